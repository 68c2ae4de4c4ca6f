#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int64_t (*kept)(int64_t);

bool keep(int64_t (*f)(int64_t)) {
    bool is_same = f == kept;
    kept = f;
    return is_same;
}

int64_t run_kept(int64_t n) { return kept(n); }

size_t with_words(size_t (*f)(const char *, const char *, const char **)) {
    return f("one", NULL, (const char *[]){"two", "three", NULL});
}

long apply(long (*f)(long), long n) { return f(n); }
