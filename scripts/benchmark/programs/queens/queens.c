// The ways to place n queens on an n by n board, by backtracking.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { long size; bool *columns, *rising, *falling; } Board;

static void mark(Board *board, long row, long column, bool taken) {
    board->columns[column] = taken;
    board->rising[row + column] = taken;
    board->falling[row - column + board->size] = taken;
}

static long solutions(Board *board, long row) {
    if (row == board->size) return 1;
    long count = 0;
    for (long column = 0; column < board->size; column++) {
        if (!board->columns[column] && !board->rising[row + column]
            && !board->falling[row - column + board->size]) {
            mark(board, row, column, true);
            count += solutions(board, row + 1);
            mark(board, row, column, false);
        }
    }
    return count;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    Board board = {n, calloc(n, 1), calloc(2 * n, 1), calloc(2 * n, 1)};
    printf("%ld\n", solutions(&board, 0));
}
