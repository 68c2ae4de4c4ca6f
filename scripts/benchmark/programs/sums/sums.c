// The sum of an array of integers, n times, with one of them changed each time.
#include <stdio.h>
#include <stdlib.h>
static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static long total(const long *numbers, long count) {
    long sum = 0;
    for (long i = 0; i < count; i++) sum += numbers[i];
    return sum;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    long count = 3000 + n % 7, *numbers = malloc(count * sizeof *numbers);
    for (long i = 0; i < count; i++) numbers[i] = random_below(2001) - 1000;
    long checksum = 0;
    for (long round = 0; round < n; round++) {
        numbers[random_below(count)] += 1;
        checksum ^= total(numbers, count);
    }
    printf("%ld\n", checksum);
}
