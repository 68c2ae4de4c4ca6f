// Pancake flips for every permutation of n items: an alternating sum, and the most.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static long count_flips(long *pile) {
    long flips = 0;
    while (pile[0] != 0) {
        for (long low = 0, high = pile[0]; low < high; low++, high--) {
            long held = pile[low];
            pile[low] = pile[high];
            pile[high] = held;
        }
        flips++;
    }
    return flips;
}

// Step to the next permutation, if there is one.
static bool advance(long *order, long *turns, long n) {
    for (long i = 1; i < n; i++) {
        long first = order[0];
        for (long j = 0; j < i; j++) order[j] = order[j + 1];
        order[i] = first;
        if (++turns[i] <= i) return true;
        turns[i] = 0;
    }
    return false;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    long *order = calloc(n, sizeof *order);
    long *turns = calloc(n, sizeof *turns);
    long *pile = calloc(n, sizeof *pile);
    for (long i = 0; i < n; i++) order[i] = i;
    long checksum = 0, most = 0, sign = 1;
    do {
        for (long i = 0; i < n; i++) pile[i] = order[i];
        long flips = count_flips(pile);
        checksum += sign * flips;
        if (flips > most) most = flips;
        sign = -sign;
    } while (advance(order, turns, n));
    printf("%ld %ld\n", checksum, most);
}
