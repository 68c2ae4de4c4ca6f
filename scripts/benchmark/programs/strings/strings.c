// A number of comma-separated reports, each built line by line, then split and added up.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 64 };

static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static char *report(long rows) {
    static const char *goods[] = {"apple", "banana", "cherry", "damson", "elderberry"};
    size_t length = 0, capacity = LONGEST_LINE;
    char *text = calloc(capacity, 1);
    for (long row = 0; row < rows; row++) {
        if (capacity - length < LONGEST_LINE) text = realloc(text, capacity *= 2);
        const char *name = goods[random_below(5)];
        length += sprintf(text + length, "%ld,%s,%ld\n", row, name, random_below(100000));
    }
    return text;
}

// Splits the text in place.
static long add_up(char *text) {
    long total = 0;
    for (char *line; (line = strsep(&text, "\n")) && *line;) {
        char *fields[3];
        for (int i = 0; i < 3; i++) fields[i] = strsep(&line, ",");
        total += atol(fields[0]);
        if (strstr(fields[1], "err")) total += atol(fields[2]);
    }
    return total;
}

int main(int argc, char **argv) {
    long reports = atol(argv[1]), bytes = 0, total = 0;
    for (long i = 0; i < reports; i++) {
        char *text = report(10000);
        bytes += strlen(text);
        total += add_up(text);
        free(text);
    }
    printf("%ld %ld\n", bytes, total);
}
