#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { float x, y; } Point;

char *greet(const char *, const char *);
char *nothing(void);
void remember(int32_t *, size_t);
long double_and_grow(int32_t *, size_t);
void add_into(double *, size_t, double *, size_t);
int64_t count(const Point *, size_t);
Point twice(Point (*)(Point, const char *), Point);

static Point moved(Point p, const char *text) {
    fputs(text, stdout);
    return (Point){p.x + 1, p.y};
}

void drive(void) {
    char *text = greet("Who", "Dr ");
    printf("%s, %d\n", text, nothing() == NULL);
    free(text);

    int32_t *items = memcpy(malloc(12), (int32_t[]){1, 2, 3}, 12);
    remember(NULL, 0);
    remember(items, 3);
    long length = double_and_grow(items, 3);
    printf("%ld: %d %d %d\n", length, items[0], items[1], items[2]);
    free(items);

    double same[] = {1.5, 2.5};
    add_into(same, 2, same, 2);
    printf("%g %g\n", same[0], same[1]);

    static const Point read_only[] = {{1, 2}, {4, 3}};
    printf("%d\n", (int)count(read_only, 2));

    Point p = twice(moved, (Point){1, 2});
    printf(" %g %g\n", p.x, p.y);
}
