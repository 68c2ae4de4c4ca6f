#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void forever(int32_t (*f)(int32_t)) {
    for (volatile int32_t n = 1;;) n = f(n);
}
