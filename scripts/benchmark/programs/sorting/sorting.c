// Points sorted by their distance from a centre, with a merge sort and a comparing function.
// qsort is not stable, and passes its function no context.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { long x, y; } Point;
typedef bool Less(Point a, Point b, const void *context);

static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static Point random_point(void) {
    long x = random_below(10000);
    return (Point){x, random_below(10000)};
}

static long distance(Point a, Point b) { return labs(a.x - b.x) + labs(a.y - b.y); }

static bool nearer(Point a, Point b, const void *context) {
    const Point *centre = context;
    return distance(a, *centre) < distance(b, *centre);
}

static void merge_sort(Point *items, Point *spare, long n, Less *less, const void *context) {
    if (n < 2) return;
    long middle = n / 2;
    merge_sort(items, spare, middle, less, context);
    merge_sort(items + middle, spare, n - middle, less, context);
    memcpy(spare, items, middle * sizeof *items);
    for (long left = 0, right = middle, out = 0; left < middle; out++) {
        if (right < n && less(items[right], spare[left], context))
            items[out] = items[right++];
        else
            items[out] = spare[left++];
    }
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    Point *points = malloc(n * sizeof *points), *spare = malloc(n / 2 * sizeof *spare);
    for (long i = 0; i < n; i++) points[i] = random_point();
    for (int round = 0; round < 4; round++) {
        Point centre = random_point();
        merge_sort(points, spare, n, nearer, &centre);
        long sum = 0;
        for (long i = 0; i < n; i++) sum = (sum * 31 + points[i].x) % 1000000007;
        printf("%ld\n", sum);
    }
}
