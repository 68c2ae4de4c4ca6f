// When the collector works, and for how long.
//
// A collection marks and then sweeps, in short steps between allocations. What is allocated meanwhile
// is a debt, which each step pays off with work.

#include "internal.h"

#define PACE 4                     // The work that pays for a byte.
#define STEP (32 * KIB)            // How much is allocated between two steps.
#define MOST_PAID_AT_ONCE (2 * STEP)

static struct {
    uint64_t begun, paid; // What had been allocated when it began, and what is paid for by now.
    uint64_t count;       // Of those that have finished marking.
} collection;

static void collector_start(void) {
    collector.next_step = collector.allowance = LEAST_ALLOWANCE;
    const char *period = system_env("TOY_GC_STRESS");
    if (period) stress.period = strtoul(period, NULL, 10);
}

static void begin_collection(ToyRoots roots) {
    collector.phase = MARKING;
    collection.begun = collection.paid = collector.allocated;
    collector.next_step = collector.allocated + STEP;
    stress.knows_the_live = false;
    end_runs(false); // Their cells are not marked.
    begin_marking(roots);
}

static uint64_t next_collection(void) { return collection.begun + collector.allowance; }

static void advance(int64_t work) {
    if (collector.phase == MARKING) {
        if (toy_is_marking) work = mark(work);
        if (!toy_is_marking) {
            // An allowance in step with the work keeps the collector's share of the time fixed.
            collector.allowance = LEAST_ALLOWANCE + collector.traced;
            collector.phase = SWEEPING;
            collector.live = collector.found;
            collection.count++;
            begin_sweeping();
        }
    }
    if (collector.phase == SWEEPING && sweep(work)) collector.phase = IDLE;
    if (work > 0) give_back_surplus(PIECE);
    if (collector.phase == IDLE)
        collector.next_step = has_surplus() ? collector.allocated + STEP : next_collection();
}

// One huge allocation must not bring on a long pause, so its debt is spread over later steps. But
// it is memory too, and so what passes the allowance is paid at once.
SMALL static void take_step(ToyRoots roots, size_t size) {
    int64_t due = MOST_PAID_AT_ONCE; // At first, so that a small heap needs no second step.
    bool is_first = collector.phase == IDLE;
    if (is_first && collector.allocated + size < next_collection()) {
        advance(due); // There is only memory to give back.
        return;
    }
    if (is_first) begin_collection(roots);
    int64_t debt = (int64_t)(collector.allocated + size - collection.paid);
    if (!is_first && debt < due) due = debt;
    if (debt - (int64_t)collector.allowance > due) due = debt - (int64_t)collector.allowance;
    collection.paid += (uint64_t)due;
    collector.next_step = collector.allocated + STEP;
    advance(due * PACE);
}

static inline void spend(ToyRoots roots, size_t size) {
    if (stress.period) stress_collector(roots);
    if (collector.allocated + size >= collector.next_step) take_step(roots, size);
    collector.allocated += size;
}

static void collect(ToyRoots roots) {
    advance(INT64_MAX);
    collector.is_thorough = true;
    begin_collection(roots);
    advance(INT64_MAX);
    retire_large_buffers(); // Spares become surplus.
    give_back_surplus(SIZE_MAX);
    collector.is_thorough = false;
}

// ---- The `gc` module

void toy_system_collect(ToyRoots roots) { collect(roots); }

static bool is_busy(void) { return collector.phase != IDLE || has_surplus(); }

// The work is paid in advance, so the steps that it was for are not taken.
int64_t toy_system_collect_for(ToyRoots roots, double seconds) {
    bool is_due_soon = collector.allocated - collection.begun >= collector.allowance / 2;
    if (collector.phase == IDLE && is_due_soon && seconds > 0) begin_collection(roots);
    for (double end = system_now() + seconds; is_busy() && system_now() < end;) {
        collection.paid += STEP / PACE;
        collector.next_step += STEP / PACE;
        advance(STEP);
    }
    return !is_busy();
}

int64_t toy_system_heap_figure(UNUSED ToyRoots roots, int64_t which) {
    uint64_t figures[] = {collection.count, collector.allocated, collector.live, blocks.held};
    return (int64_t)figures[which];
}
