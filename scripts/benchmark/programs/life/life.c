// n generations of Conway's Life, with a loop over each cell's neighbours.
#include <stdio.h>
#include <stdlib.h>
static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static long neighbours(long **grid, long size, long y, long x) {
    long count = 0;
    for (long dy = -1; dy < 2; dy++)
        for (long dx = -1; dx < 2; dx++) {
            long row = y + dy, column = x + dx;
            if ((dy != 0 || dx != 0) && row >= 0 && row < size && column >= 0 && column < size)
                count += grid[row][column];
        }
    return count;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    long size = 200 + n % 7;
    long **grid = malloc(size * sizeof *grid), **next = malloc(size * sizeof *next);
    for (long y = 0; y < size; y++) {
        grid[y] = malloc(size * sizeof **grid);
        next[y] = calloc(size, sizeof **next);
        for (long x = 0; x < size; x++) grid[y][x] = random_below(2);
    }
    for (long generation = 0; generation < n; generation++) {
        for (long y = 0; y < size; y++)
            for (long x = 0; x < size; x++) {
                long count = neighbours(grid, size, y, x);
                next[y][x] = count == 3 || (count == 2 && grid[y][x] == 1);
            }
        long **old = grid;
        grid = next;
        next = old;
    }
    long alive = 0;
    for (long y = 0; y < size; y++)
        for (long x = 0; x < size; x++) alive += grid[y][x];
    printf("%ld\n", alive);
}
