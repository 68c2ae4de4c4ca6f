#include <stdbool.h>
#include <stdint.h>

/* Widening shows an argument whose upper bits are wrong, and narrowing a result whose are. */
#define BOTH_WAYS(name, type)                          \
    int64_t widen_##name(type x) { return (int64_t)x; } \
    type narrow_##name(int64_t x) { return (type)x; }

BOTH_WAYS(i8, int8_t)
BOTH_WAYS(i16, int16_t)
BOTH_WAYS(i32, int32_t)
BOTH_WAYS(i64, int64_t)
BOTH_WAYS(u8, uint8_t)
BOTH_WAYS(u16, uint16_t)
BOTH_WAYS(u32, uint32_t)
BOTH_WAYS(u64, uint64_t)
BOTH_WAYS(bool, bool)

float halve_f32(float x) { return x / 2; }
double halve_f64(double x) { return x / 2; }

static int64_t cell = 41;
void *cell_address(void) { return &cell; }
int64_t read_cell(const int64_t *address) { return *address; }

const char *after_first(const char *text) { return text + 1; }
void fill(int16_t *elements, int32_t count) {
    for (int32_t i = 0; i < count; i++) elements[i] = (int16_t)(-300 * i);
}

/* More than any target has registers for. */
double sum_of_many(int8_t a, float b, uint16_t c, double d, int64_t e, bool f, int32_t g, uint8_t h,
                   int16_t i, uint32_t j, float k, int8_t l, uint64_t m, double n) {
    return (double)a + b + c + d + (double)e + f + g + h + i + j + k + l + (double)m + n;
}
