#include <string.h>

size_t measure(const char *text, void (*between)(void)) {
    between();
    return strlen(text);
}
