#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { bool flag; double wide; long count; size_t sizes[2]; } Mixed;
typedef struct { uint16_t first; uint8_t rows[8][10]; } Grid;

void advance(Mixed *items, size_t count) {
    for (Mixed *m = items; m < items + count; m++)
        *m = (Mixed){!m->flag, 2 * m->wide, m->count - 1, {m->sizes[1], m->sizes[0]}};
}

int size_of_mixed(void) { return sizeof(Mixed); }

Grid transposed(Grid grid) {
    Grid result = grid;
    result.first++;
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 8; column++) result.rows[row][column] = grid.rows[column][row];
    return result;
}
