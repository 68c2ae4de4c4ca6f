#include <stdint.h>

int64_t step(int64_t total, int64_t n) { return total ^ n; }
