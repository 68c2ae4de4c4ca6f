// toyc --static-lib spelling.toy && cc main.c libspelling.a -lm -o main && ./main

#include <stdio.h>

#include "spelling.h"

int main(void) {
    int32_t found[3];
    learn("parser compiler linker");
    distances("linter", found, 3);
    printf("%d %d %d\n", found[0], found[1], found[2]);

    const char *typed[] = {"compyler", "banana"};
    for (int index = 0; index < 2; index++) {
        char *word = suggest(typed[index], 2);
        printf("%s: %s\n", typed[index], word ? word : "no idea");
        spelling_free(word);
    }
}
