// What the machine makes of each operation. A function gives 0 where the program would panic.

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define DEFINE(name, A, B, R, ...) \
    int name(A a, B b, R *r) { __VA_ARGS__; return 1; }

#define COMPARISONS(N, T)                      \
    DEFINE(eq_##N, T, T, bool, *r = a == b)    \
    DEFINE(ne_##N, T, T, bool, *r = a != b)    \
    DEFINE(lt_##N, T, T, bool, *r = a < b)     \
    DEFINE(le_##N, T, T, bool, *r = a <= b)    \
    DEFINE(gt_##N, T, T, bool, *r = a > b)     \
    DEFINE(ge_##N, T, T, bool, *r = a >= b)

#define CONVERSIONS(N, T)                                  \
    DEFINE(convert_##N##_float, T, T, double, *r = a)      \
    DEFINE(convert_##N##_f32, T, T, float, *r = a)

#define CHECKED(op, N, T, SIGNED)                                                       \
    DEFINE(op##_##N, T, T, T, if (__builtin_##op##_overflow(a, b, r) && SIGNED) return 0) \
    DEFINE(op##_wrapping_##N, T, T, T, __builtin_##op##_overflow(a, b, r))                \
    DEFINE(op##_overflows_##N, T, T, _Bool, T low; *r = __builtin_##op##_overflow(a, b, &low)) \
    DEFINE(op##_unchecked_##N, T, T, T, if (__builtin_##op##_overflow(a, b, r)) return 0)

#define FROM(N, T, M, S) DEFINE(convert_##M##_##N, S, S, T, *r = (T)a)

#define TRUNCATION(N, T, M, F)                                          \
    DEFINE(to_integer_##M##_##N, F, F, T,                               \
           if (!(fabs(a) < 1e30) || (__int128)a != (T)(__int128)a) return 0; *r = (T)(__int128)a)

#define QUOTIENT(T) if (!b || (__int128)a / b != (T)((__int128)a / b)) return 0; *r = a / b

#define INTEGER(N, T, U, BITS, SIGNED)                                                     \
    COMPARISONS(N, T) CONVERSIONS(N, T)                                                    \
    CHECKED(add, N, T, SIGNED) CHECKED(sub, N, T, SIGNED) CHECKED(mul, N, T, SIGNED)       \
    DEFINE(div_##N, T, T, T, QUOTIENT(T))                                                  \
    DEFINE(div_unchecked_##N, T, T, T, QUOTIENT(T))                                        \
    DEFINE(rem_##N, T, T, T, if (!b) return 0; *r = (__int128)a % b)                       \
    DEFINE(neg_##N, T, T, T, if (__builtin_sub_overflow(0, a, r) && SIGNED) return 0)      \
    DEFINE(and_##N, T, T, T, *r = a & b)                                                   \
    DEFINE(or_##N, T, T, T, *r = a | b)                                                    \
    DEFINE(xor_##N, T, T, T, *r = a ^ b)                                                   \
    DEFINE(not_##N, T, T, T, *r = ~a)                                                      \
    DEFINE(shl_##N, T, T, T, if ((U)b >= BITS) return 0; *r = (uint64_t)a << b)            \
    DEFINE(shr_##N, T, T, T, if ((U)b >= BITS) return 0; *r = a >> b)                      \
    DEFINE(count_ones_##N, T, T, int64_t, *r = __builtin_popcountll((U)a))                 \
    DEFINE(leading_zeros_##N, T, T, int64_t, *r = a ? __builtin_clzll((U)a) - 64 + BITS : BITS) \
    DEFINE(trailing_zeros_##N, T, T, int64_t, *r = a ? __builtin_ctzll((U)a) : BITS)       \
    FROM(N, T, int, int64_t) FROM(N, T, i32, int32_t) FROM(N, T, i16, int16_t)             \
    FROM(N, T, i8, int8_t) FROM(N, T, u64, uint64_t) FROM(N, T, u32, uint32_t)             \
    FROM(N, T, u16, uint16_t) FROM(N, T, u8, uint8_t) FROM(N, T, truth, bool)              \
    TRUNCATION(N, T, float, double) TRUNCATION(N, T, f32, float)

INTEGER(int, int64_t, uint64_t, 64, 1)
INTEGER(i32, int32_t, uint32_t, 32, 1)
INTEGER(i16, int16_t, uint16_t, 16, 1)
INTEGER(i8, int8_t, uint8_t, 8, 1)
INTEGER(u64, uint64_t, uint64_t, 64, 0)
INTEGER(u32, uint32_t, uint32_t, 32, 0)
INTEGER(u16, uint16_t, uint16_t, 16, 0)
INTEGER(u8, uint8_t, uint8_t, 8, 0)

#define FLOATING(N, T)                            \
    COMPARISONS(N, T) CONVERSIONS(N, T)           \
    DEFINE(add_##N, T, T, T, *r = a + b)          \
    DEFINE(sub_##N, T, T, T, *r = a - b)          \
    DEFINE(mul_##N, T, T, T, *r = a * b)          \
    DEFINE(div_##N, T, T, T, *r = a / b)          \
    DEFINE(rem_##N, T, T, T, *r = fmod(a, b))     \
    DEFINE(neg_##N, T, T, T, *r = -a)             \
    DEFINE(abs_##N, T, T, T, *r = fabs(a))

FLOATING(float, double)
FLOATING(f32, float)

// C's `bool` is a macro, so that type is called `truth` here.
COMPARISONS(truth, bool)
DEFINE(and_truth, bool, bool, bool, *r = a && b)
DEFINE(or_truth, bool, bool, bool, *r = a || b)
DEFINE(xor_truth, bool, bool, bool, *r = a != b)
DEFINE(not_truth, bool, bool, bool, *r = !a)

#define BIT_CASTS(M, F, N, T, QUIET_NAN)                                 \
    DEFINE(bit_cast_##N##_##M, T, T, F, memcpy(r, &a, sizeof a))         \
    DEFINE(bit_cast_##M##_##N, F, F, T, memcpy(r, &a, sizeof a); if (a != a) *r = QUIET_NAN)

BIT_CASTS(float, double, int, int64_t, 0x7ff8000000000000)
BIT_CASTS(float, double, u64, uint64_t, 0x7ff8000000000000)
BIT_CASTS(f32, float, i32, int32_t, 0x7fc00000)
BIT_CASTS(f32, float, u32, uint32_t, 0x7fc00000)

#define UNARY(op) DEFINE(op##_float, double, double, double, *r = op(a))
#define BINARY(op) DEFINE(op##_float, double, double, double, *r = op(a, b))

UNARY(sqrt) UNARY(floor) UNARY(ceil) UNARY(round)
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan)
UNARY(exp) UNARY(log) UNARY(log2) UNARY(log10)
BINARY(atan2) BINARY(pow) BINARY(hypot)

float read_f32(const char *text) { return strtof(text, NULL); }
