// The Mandelbrot set on an n by n grid: the points inside, and the steps taken.
#include <stdio.h>
#include <stdlib.h>

static long escape_time(double cx, double cy, long limit) {
    double x = 0, y = 0;
    long steps = 0;
    while (steps < limit && x * x + y * y <= 4.0) {
        double next_x = x * x - y * y + cx;
        y = 2.0 * x * y + cy;
        x = next_x;
        steps++;
    }
    return steps;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    long limit = 200, inside = 0, total = 0;
    for (long row = 0; row < n; row++) {
        for (long column = 0; column < n; column++) {
            double cx = 2.0 * column / n - 1.5;
            double cy = 2.0 * row / n - 1.0;
            long steps = escape_time(cx, cy, limit);
            if (steps == limit) inside++;
            total += steps;
        }
    }
    printf("%ld %ld\n", inside, total);
}
