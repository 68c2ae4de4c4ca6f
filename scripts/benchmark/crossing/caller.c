// Calls `step` COUNT times. With a second argument, it prints each result.

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int64_t step(int64_t total, int64_t n);

static void *nothing(void *argument) { return argument; }

int main(int argc, char **argv) {
    // Until a process has had a second thread, its locks need no atomic instruction.
    pthread_t other;
    if (argc == 2 && !pthread_create(&other, NULL, nothing, NULL)) pthread_join(other, NULL);

    int64_t total = 0, count = atoll(argv[1]);
    for (int64_t n = 0; n < count; n++) {
        total = step(total, n);
        if (argc > 2) printf("%lld\n", (long long)total);
    }
    printf("%lld\n", (long long)total);
}
