// The start below n with the longest Collatz sequence.
#include <stdio.h>
#include <stdlib.h>

static long steps_from(long number) {
    long steps = 0;
    while (number != 1) {
        number = number % 2 == 0 ? number / 2 : 3 * number + 1;
        steps++;
    }
    return steps;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    long best = 1, longest = 0;
    for (long start = 1; start < n; start++) {
        long steps = steps_from(start);
        if (steps > longest) {
            best = start;
            longest = steps;
        }
    }
    printf("%ld %ld\n", best, longest);
}
