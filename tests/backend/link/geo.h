/* Written by toyc. Calls from several threads take turns. A panic ends the process. */

#ifndef TOY_GEO_H
#define TOY_GEO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Point {
    double x;
    double y;
} Point;

typedef struct Path {
    Point ends[2];
    long int_;
} Path;

/*
 * The area of a circle,
 * roughly: * / / * ?? /
 */
double area(double r);

/*
 * Says hello,
 * politely.
 */
char *greet(const char *name);

Point middle(Path *path);

void raise_all(int32_t *items, size_t items_count, int32_t new_);

int64_t depth(int64_t n);

void note(const char *text);

/* Frees a string that one of these functions has returned. */
void geo_free(void *text);

#ifdef __cplusplus
}
#endif

#endif
