// The stacks on WebAssembly, which has no guard pages and whose engine ends a program that calls
// too deep. So functions that may recurse count their depth, and panic before the engine objects.

#include "internal.h"

#define DEFAULT_DEPTH 10000 // Engines stop at about 15,000 small calls unless told otherwise.
#define ROOT_BYTES ((TOY_LIBRARY ? 2 : 16) * MIB) // An archive holds each of these zeros.
#define HEADROOM (256 * KIB) // For the calls between one count and the next.

static unsigned long calls_left;
static ToyRoots roots_limit;

#if TOY_LIBRARY
extern char __stack_low[], __stack_high[];
#define STACK_FLOOR ((uintptr_t)__stack_low + (uintptr_t)(__stack_high - __stack_low) / 8)
#else
#define STACK_FLOOR HEADROOM // The stack in linear memory is placed first, so it ends at address 0.
#endif

void toy_enter(ToyRoots roots) {
    bool memory_stack_is_full = (uintptr_t)__builtin_frame_address(0) < STACK_FLOOR;
    if (roots > roots_limit || memory_stack_is_full) stack_overflow("");
    if (!calls_left--)
        stack_overflow("help: TOY_MAX_DEPTH sets how many calls deep WebAssembly may go\n");
}

void toy_leave(void) { calls_left++; }

static ToyRoots root_stack(void) {
    const char *depth = system_env("TOY_MAX_DEPTH");
    calls_left = depth ? strtoul(depth, NULL, 10) : DEFAULT_DEPTH;
    // Not from malloc: that would grow the memory, which Node 20's WASI does not always survive.
    static _Alignas(16) char roots[ROOT_BYTES];
    roots_limit = (ToyRoots)(roots + ROOT_BYTES - HEADROOM);
    return (ToyRoots)roots;
}

#if TOY_LIBRARY
static ToyRoots system_library_roots(void) { return root_stack(); }

// There is only one thread.
static void system_lock(void) {}
static bool system_try_lock(void) { return true; }
static void system_unlock(void) {}
#else
static void system_run(void (*run)(ToyRoots)) { run(root_stack()); }
static void system_watch_crashes(void) {} // A trap cannot be caught.
#endif

static uint64_t system_memory(void) { return SIZE_MAX; }
