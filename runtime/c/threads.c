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

#include <sys/syscall.h>

static Stack own_stack(void) {
    pthread_attr_t attributes;
    void *low = NULL;
    size_t size = 0;
    if (!pthread_getattr_np(pthread_self(), &attributes)) {
        pthread_attr_getstack(&attributes, &low, &size);
        pthread_attr_destroy(&attributes);
    }
    // The main thread's stack grows on demand, and musl tells only how far it has grown so far.
    uintptr_t high = (uintptr_t)low + size;
    uint64_t limit = soft_limit(RLIMIT_STACK);
    if (getpid() == syscall(SYS_gettid) && limit < high && size < limit / 2) size = (size_t)limit;
    return (Stack){high - size, size};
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
