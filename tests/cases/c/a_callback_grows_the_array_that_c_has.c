#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t fill(int64_t *items, size_t count, void (*between)(void)) {
    items[0] = 2;
    between();
    int64_t sum = 0;
    for (size_t index = 0; index < count; index++) sum += items[index] += 2;
    return sum;
}
