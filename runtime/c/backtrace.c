// The callers of a panic, in the words of ir/backtrace.py. None of this allocates.

#include "internal.h"

#define MOST_PLACES 100

const ToyCall *toy_trail;

void toy_blame(const ToyPlace *place) {
    static ToyCall last;
    last = (ToyCall){toy_trail, place};
    toy_trail = &last;
}

static const char *function_at(const ToyPlace *place) {
    return (const char *)place + place->to_name;
}

static bool is_same_place(const ToyPlace *one, const ToyPlace *other) {
    if (one == other) return true;
    if (one->site != other->site) return false;
    const char *name = function_at(one);
    return !strncmp(name, function_at(other), strlen(name) + 1);
}

// Moves to the next place outwards, whose `place` is null after the last.
static void step_out(ToyCall *at) {
    if (at->place->is_inlined) at->place++;
    else *at = at->caller ? *at->caller : (ToyCall){0};
}

SMALL static void put_place(const ToyPlace *place) {
    put_text("  in ");
    put_text(function_at(place));
    put_text(", at ");
    put_site(place->site, "\n");
}

SMALL static void put_repeats(int64_t count, const ToyPlace *last) {
    if (count == 1) put_place(last);
    if (count <= 1) return;
    put_text("  ... ");
    put_integer(count, true, " more calls from those places\n");
}

static void put_places(ToyCall at) {
    const ToyPlace *seen[MOST_PLACES], *previous = NULL;
    int64_t seen_count = 0, repeats = 0;
    for (; at.place; previous = at.place, step_out(&at)) {
        int64_t index = 0;
        while (index < seen_count && !is_same_place(seen[index], at.place)) index++;
        if (index < seen_count) {
            repeats++;
            continue;
        }
        put_repeats(repeats, previous);
        repeats = 0;
        if (seen_count == MOST_PLACES) break;
        put_place(seen[seen_count++] = at.place);
    }
    put_repeats(repeats, previous);

    int64_t others = 0;
    for (; at.place; step_out(&at)) others++;
    if (!others) return;
    put_text("  ... and ");
    put_integer(others, true, " more\n");
}

SMALL void toy_write_backtrace(void) {
    const ToyCall *innermost = toy_trail;
    toy_trail = NULL; // What runs at exit may call, and panic, afresh.
    if (innermost) {
        const char top_level[] = "<top level>";
        bool has_callers = innermost->caller || innermost->place->is_inlined;
        if (has_callers || strncmp(function_at(innermost->place), top_level, sizeof top_level))
            put_places(*innermost);
    }
    flush_output();
    system_stop_debugger();
}
