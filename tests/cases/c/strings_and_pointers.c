#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void list(const char *const *words) {
    for (; *words; words++) printf("<%s>", *words);
    puts("");
}

const char *tail(const char *text) { return text ? text + 1 : NULL; }

void answer(const char **text, long *number) {
    *text = "hello";
    *number = -*number;
}
