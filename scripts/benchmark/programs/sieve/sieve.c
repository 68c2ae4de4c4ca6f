// The sieve of Eratosthenes, for a number of limits just over a million.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static long count_primes(long limit) {
    bool *composite = calloc(limit + 1, sizeof *composite);
    long count = 0;
    for (long i = 2; i <= limit; i++) {
        if (!composite[i]) {
            count++;
            for (long multiple = i * i; multiple <= limit; multiple += i)
                composite[multiple] = true;
        }
    }
    free(composite);
    return count;
}

int main(int argc, char **argv) {
    long rounds = atol(argv[1]), total = 0;
    for (long round = 0; round < rounds; round++) total += count_primes(1000000 + 100 * round);
    printf("%ld\n", total);
}
