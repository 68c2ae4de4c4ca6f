// n scans of a text for three keywords, through a scanner that gives each word in turn.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { const char *bytes; long size; } Text;
typedef struct { Text text; long at; } Scanner;
static long seed = 42;

static long random_below(long limit) {
    seed = seed * 48271 % 2147483647;
    return seed % limit;
}

static bool next_word(Scanner *scanner, Text *word) {
    long start = scanner->at;
    if (start >= scanner->text.size) return false;
    while (scanner->at < scanner->text.size && scanner->text.bytes[scanner->at] != ' ') scanner->at++;
    *word = (Text){scanner->text.bytes + start, scanner->at++ - start};
    return true;
}

static bool is(Text word, const char *keyword) {
    return word.size == (long)strlen(keyword) && !memcmp(word.bytes, keyword, word.size);
}

int main(int argc, char **argv) {
    long n = atol(argv[1]);
    const char *words[] = {"if", "then", "else", "total", "while", "x", "count", "for"};
    char *bytes = malloc(20000 * 6 + 1), *end = bytes;
    for (int i = 0; i < 20000; i++) end += sprintf(end, "%s ", words[random_below(8)]);
    long checksum = 0;
    for (long round = 0; round < n; round++) {
        Scanner scanner = {{bytes, end - bytes - 1}, round % 100};
        for (Text word; next_word(&scanner, &word);)
            checksum += is(word, "if") ? 1 : is(word, "while") ? 2 : is(word, "for") ? 3 : 0;
    }
    printf("%ld\n", checksum);
}
