#include <stdio.h>

int ffs(int x) { return printf("called with %d\n", x); }
int toascii(int x) { return -x; }
