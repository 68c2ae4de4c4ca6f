// n searches of a tree of intervals, each with a stack that is made afresh and never escapes.
#include <stdio.h>
#include <stdlib.h>

typedef struct { long node, start, end; } Part;
static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

// The sum of the leaves from `low` up to `high`.
static long range_sum(const long *sums, long size, long low, long high) {
    Part pending[64];
    long count = 0, total = 0;
    pending[count++] = (Part){1, 0, size / 2};
    while (count) {
        Part part = pending[--count];
        if (low <= part.start && part.end <= high) {
            total += sums[part.node];
        } else if (low < part.end && part.start < high) {
            long middle = (part.start + part.end) / 2;
            pending[count++] = (Part){2 * part.node + 1, middle, part.end};
            pending[count++] = (Part){2 * part.node, part.start, middle};
        }
    }
    return total;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    static long sums[2048];
    for (long node = 0; node < 2048; node++) sums[node] = random_below(100);
    for (long node = 1023; node > 0; node--) sums[node] = sums[2 * node] + sums[2 * node + 1];
    long checksum = 0;
    for (long round = 0; round < n; round++) {
        long low = random_below(1000);
        checksum += range_sum(sums, 2048, low, low + random_below(24));
    }
    printf("%ld\n", checksum);
}
