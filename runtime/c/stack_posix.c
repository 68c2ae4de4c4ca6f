// The stacks on Linux and macOS. Overflow is a fault in a guard region, which costs calls nothing.
//
// The program runs on the main thread, as signals and window libraries expect. On macOS the linker
// makes that thread's stack large. Linux has no such way, so there the thread moves to a new stack.

#include <signal.h>
#include <sys/mman.h>

#include "internal.h"

#define STACK_BYTES (sizeof(void *) == 8 ? 256 * MIB : 128 * MIB)
#define LEAST_STACK_BYTES (128 * KIB)
#define HANDLER_STACK_BYTES (128 * KIB)

// A large frame probes its pages in turn, except on Armv7, where LLVM cannot have it do so.
#ifdef __arm__
#define GUARD_BYTES (16 * MIB)
#else
#define GUARD_BYTES MIB
#endif

// One mapping holds, from its low end: a guard, the call stack, which grows down, the signal
// handler's stack, the root stack, which grows up, and another guard.
static struct {
    char *low_guard, *handler, *roots, *high_guard;
    void (*run)(ToyRoots);
} stacks;

static bool in_guard(const char *guard, const void *address) {
    return (uintptr_t)address - (uintptr_t)guard < GUARD_BYTES;
}

// A crash in C code ends the program as it would have without us.
static void on_crash(int signal_number) {
    signal(signal_number, SIG_DFL);
    if (before_crash) before_crash();
    raise(signal_number);
}

static void system_watch_crashes(void) {
    const int others[] = {SIGABRT, SIGFPE, SIGILL, SIGTRAP};
    for (size_t index = 0; index < sizeof others / sizeof *others; index++)
        replace_disposition(others[index], SIG_DFL, on_crash);
}

static void on_fault(int signal_number, siginfo_t *fault, void *context) {
    (void)context;
    if (in_guard(stacks.low_guard, fault->si_addr) || in_guard(stacks.high_guard, fault->si_addr))
        stack_overflow("");
    on_crash(signal_number);
}

static bool map_stacks(size_t call_bytes, size_t root_bytes) {
    size_t usable = call_bytes + HANDLER_STACK_BYTES + root_bytes, whole = usable + 2 * GUARD_BYTES;
    char *start = mmap(NULL, whole, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return false;
    if (mprotect(start + GUARD_BYTES, usable, PROT_READ | PROT_WRITE)) {
        munmap(start, whole);
        return false;
    }
    stacks.low_guard = start;
    stacks.handler = start + GUARD_BYTES + call_bytes;
    stacks.roots = stacks.handler + HANDLER_STACK_BYTES;
    stacks.high_guard = stacks.roots + root_bytes;
    return true;
}

#ifdef __APPLE__

#include <pthread.h>

#define HAS_LARGE_STACK true

static void run_on_large_stack(void) {
    pthread_t self = pthread_self();
    char *end = (char *)pthread_get_stackaddr_np(self) - pthread_get_stacksize_np(self);
    stacks.low_guard = end - GUARD_BYTES / 2; // The system's guard lies at the end, or just past it.
    stacks.run((ToyRoots)stacks.roots);
}

#else

#define HAS_LARGE_STACK false

// Sets the stack pointer to %0, and calls %1, which never returns.
#if defined(__x86_64__)
#define SWITCH_AND_CALL "mov %0, %%rsp; call *%1"
#elif defined(__i386__)
#define SWITCH_AND_CALL "mov %0, %%esp; call *%1"
#elif defined(__aarch64__)
#define SWITCH_AND_CALL "mov sp, %0; blr %1"
#elif defined(__arm__)
#define SWITCH_AND_CALL "mov sp, %0; blx %1"
#elif defined(__riscv)
#define SWITCH_AND_CALL "mv sp, %0; jalr %1"
#elif defined(__s390x__)
#define SWITCH_AND_CALL "lgr %%r15, %0; lgr %%r1, %1; basr %%r14, %%r1"
#endif
#define CALLER_AREA 256 // On s390x, a callee saves registers above the stack pointer.

// AddressSanitizer, if it is linked in, must be told of the move.
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **, const void *bottom, size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *, const void **, size_t *);

static void arrive(void) {
    if (__sanitizer_finish_switch_fiber) __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
    stacks.run((ToyRoots)stacks.roots);
}

// It has a frame pointer, by which a debugger finds its way back to the old stack.
static __attribute__((noinline)) void run_on_large_stack(void) {
    char *bottom = stacks.low_guard + GUARD_BYTES;
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(NULL, bottom, (size_t)(stacks.handler - bottom));
    void *top = stacks.handler - CALLER_AREA, *frame = __builtin_frame_address(0);
    __asm__ volatile(SWITCH_AND_CALL : : "r"(top), "r"(arrive), "r"(frame) : "memory");
    __builtin_unreachable();
}

#endif

SMALL static void system_run(void (*run)(ToyRoots)) {
    // Where memory is limited, the stacks leave most of it to the heap.
    size_t size = STACK_BYTES;
    while (size > LEAST_STACK_BYTES && size > system_memory() / 8) size /= 2;
    while (!map_stacks(HAS_LARGE_STACK ? 0 : size, size / 2))
        if ((size /= 2) < LEAST_STACK_BYTES) out_of_memory();
    sigaltstack(&(stack_t){.ss_sp = stacks.handler, .ss_size = HANDLER_STACK_BYTES}, NULL);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    stacks.run = run;
    run_on_large_stack();
}
