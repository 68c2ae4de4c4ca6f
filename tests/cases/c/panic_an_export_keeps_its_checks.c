#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t pick(int64_t);

void drive(void) {
    printf("%d\n", (int)pick(1));
    printf("%d\n", (int)pick(3));
}
