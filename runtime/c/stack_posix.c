// The stacks on Linux and macOS. The program runs on a thread of its own, since the main thread's
// stack cannot be enlarged. Overflow is a fault in a guard region, so calls pay nothing for it.

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "internal.h"

#define STACK_BYTES (sizeof(void *) == 8 ? 256 * MIB : 128 * MIB)
#define GUARD_BYTES MIB // Wider than any frame, so none can step over it.
#define HANDLER_STACK_BYTES (128 * KIB)

// One mapping holds, from its low end: a guard, the call stack, which grows down, the signal
// handler's stack, the root stack, which grows up, and another guard.
static struct {
    char *low_guard, *calls, *handler, *roots, *high_guard;
    void (*run)(ToyRoots);
} stacks;

static bool in_guard(const char *guard, const void *address) {
    return (uintptr_t)address - (uintptr_t)guard < GUARD_BYTES;
}

static void on_fault(int signal_number, siginfo_t *fault, void *context) {
    (void)context;
    if (in_guard(stacks.low_guard, fault->si_addr) || in_guard(stacks.high_guard, fault->si_addr))
        stack_overflow();
    // Any other fault is a crash in C code, and ends the program as it would have without us.
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void *run_guarded(void *unused) {
    sigaltstack(&(stack_t){.ss_sp = stacks.handler, .ss_size = HANDLER_STACK_BYTES}, NULL);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    stacks.run((ToyRoots)stacks.roots);
    return unused;
}

static bool map_stacks(size_t call_bytes) {
    size_t usable = call_bytes + HANDLER_STACK_BYTES + call_bytes / 2;
    int flags = MAP_PRIVATE | MAP_ANON | MAP_NORESERVE;
    char *start = mmap(NULL, usable + 2 * GUARD_BYTES, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (start == MAP_FAILED) return false;
    stacks.low_guard = start;
    stacks.calls = start + GUARD_BYTES;
    stacks.handler = stacks.calls + call_bytes;
    stacks.roots = stacks.handler + HANDLER_STACK_BYTES;
    stacks.high_guard = stacks.calls + usable;
    return !mprotect(stacks.low_guard, GUARD_BYTES, PROT_NONE) &&
           !mprotect(stacks.high_guard, GUARD_BYTES, PROT_NONE);
}

static void system_run(void (*run)(ToyRoots)) {
    // Under a limit on address space, the stacks leave most of it to the heap.
    size_t call_bytes = STACK_BYTES;
    while (call_bytes > MIB && call_bytes > system_memory() / 8) call_bytes /= 2;
    stacks.run = run;

    pthread_attr_t attributes;
    pthread_t thread;
    if (!map_stacks(call_bytes) || pthread_attr_init(&attributes) ||
        pthread_attr_setstack(&attributes, stacks.calls, call_bytes) ||
        pthread_create(&thread, &attributes, run_guarded, NULL))
        out_of_memory();
    pthread_join(thread, NULL);
}

static uint64_t system_memory(void) {
    uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    struct rlimit space;
    return !getrlimit(RLIMIT_AS, &space) && space.rlim_cur < physical ? space.rlim_cur : physical;
}
