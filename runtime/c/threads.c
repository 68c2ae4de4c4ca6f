// What a library needs of its callers' threads: a lock, and the bounds of their stacks.
//
// It may install no signal handler, so a function that may recurse looks for itself.

#include "internal.h"

#define ROOT_BYTES (32 * MIB)
#define HEADROOM (256 * KIB) // For the calls between one look and the next.

typedef struct {
    uintptr_t low;
    size_t size;
} Stack;

#ifdef _WIN32

static SRWLOCK turn = SRWLOCK_INIT;

static void system_lock(void) { AcquireSRWLockExclusive(&turn); }
static bool system_try_lock(void) { return TryAcquireSRWLockExclusive(&turn); }
static void system_unlock(void) { ReleaseSRWLockExclusive(&turn); }

static Stack own_stack(void) {
    ULONG_PTR low, high;
    GetCurrentThreadStackLimits(&low, &high);
    return (Stack){low, high - low};
}

#else

#include <pthread.h>

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

static void system_lock(void) { pthread_mutex_lock(&turn); }
static bool system_try_lock(void) { return !pthread_mutex_trylock(&turn); }
static void system_unlock(void) { pthread_mutex_unlock(&turn); }

#ifdef __APPLE__

static Stack own_stack(void) {
    size_t size = pthread_get_stacksize_np(pthread_self());
    return (Stack){(uintptr_t)pthread_get_stackaddr_np(pthread_self()) - size, size};
}

#else

#include <sys/auxv.h>
#include <sys/syscall.h>

#define LARGEST_MAIN_STACK (256 * MIB)

static Stack own_stack(void) {
    void *low = NULL;
    size_t size = 0;
    pthread_attr_t attributes;
    if (getpid() == syscall(SYS_gettid)) {
        // This one grows on demand, down from the program's name. musl would not tell how far.
        size = (size_t)least(soft_limit(RLIMIT_STACK), LARGEST_MAIN_STACK);
        low = (char *)getauxval(AT_EXECFN) - size;
    } else if (!pthread_getattr_np(pthread_self(), &attributes)) {
        pthread_attr_getstack(&attributes, &low, &size);
        pthread_attr_destroy(&attributes);
    }
    return (Stack){(uintptr_t)low, size};
}

#endif
#endif

static ToyRoots roots_limit;

static ToyRoots system_library_roots(void) {
    char *roots = malloc(ROOT_BYTES);
    if (!roots) out_of_memory();
    roots_limit = (ToyRoots)(roots + ROOT_BYTES - HEADROOM);
    return (ToyRoots)roots;
}

void toy_enter(ToyRoots roots) {
    static _Thread_local Stack end; // The last part of the thread's stack.
    if (!end.size) {
        end = own_stack();
        end.size = end.size / 4 < HEADROOM ? end.size / 4 + 1 : HEADROOM;
    }
    if ((uintptr_t)__builtin_frame_address(0) - end.low < end.size || roots > roots_limit)
        stack_overflow("");
}

void toy_leave(void) {}
