#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int32_t count; double sum; unsigned long total; } Counter;

static Counter *held[10];

void hold(int slot, Counter *counter) { held[slot] = counter; }

int step(int slot) {
    held[slot]->sum += 0.5;
    held[slot]->total += 10;
    return ++held[slot]->count;
}

void visit(int slot, void (*f)(Counter *)) {
    Counter own = {70, 0, 0};
    f(held[slot]);
    f(&own);
    printf("C's own is %d\n", own.count);
}
