// The exact decimal digits of a float, by long division of big integers (Steele and White's way).
// The C library's printf is no substitute: it has no shortest form, and differs between systems.

#include "internal.h"

// Large enough for ten times 2^1076. The limbs run from the least significant.
typedef struct {
    int count;
    uint32_t limbs[36];
} Big;

static void big_multiply(Big *big, uint32_t factor) {
    uint64_t carry = 0;
    for (int index = 0; index < big->count; index++) {
        carry += (uint64_t)big->limbs[index] * factor;
        big->limbs[index] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry) big->limbs[big->count++] = (uint32_t)carry;
}

// Sets it to value * 2^twos * 10^tens, where a negative power counts as 0.
static void big_set(Big *big, uint64_t value, int twos, int tens) {
    for (big->count = 0; value; value >>= 32) big->limbs[big->count++] = (uint32_t)value;
    for (; twos > 0; twos -= 31) big_multiply(big, (uint32_t)1 << (twos < 31 ? twos : 31));
    for (; tens >= 9; tens -= 9) big_multiply(big, 1000000000);
    for (; tens > 0; tens--) big_multiply(big, 10);
}

static inline uint32_t limb(const Big *big, int index) {
    return index < big->count ? big->limbs[index] : 0;
}

static int big_compare(const Big *a, const Big *b) {
    if (a->count != b->count) return a->count - b->count;
    for (int index = a->count; index--;)
        if (a->limbs[index] != b->limbs[index]) return a->limbs[index] < b->limbs[index] ? -1 : 1;
    return 0;
}

// Compares a + b with c.
static int big_compare_sum(const Big *a, const Big *b, const Big *c) {
    Big sum;
    uint64_t carry = 0;
    for (sum.count = 0; sum.count < a->count || sum.count < b->count || carry; carry >>= 32) {
        carry += (uint64_t)limb(a, sum.count) + limb(b, sum.count);
        sum.limbs[sum.count++] = (uint32_t)carry;
    }
    return big_compare(&sum, c);
}

static void big_subtract(Big *from, const Big *amount) {
    uint64_t borrow = 0;
    for (int index = 0; index < from->count; index++) {
        uint64_t difference = (uint64_t)from->limbs[index] - limb(amount, index) - borrow;
        from->limbs[index] = (uint32_t)difference;
        borrow = difference >> 63;
    }
    while (from->count && !from->limbs[from->count - 1]) from->count--;
}

// What is left of the number is rest / whole, in units of the last digit so far. Anything less
// than `below` under it, or `above` over it, is nearer to it than to another float.
typedef struct {
    Big rest, whole, below, above;
} Division;

// Scales a positive number so that its first digit comes next.
static void start_division(Binary number, Division *division, Decimal *decimal) {
    int bits = number.exponent + 63 - __builtin_clzll(number.mantissa);
    // 78913 / 2^18 is just under log10(2), which makes this right or up to two too small.
    int point = (bits * 78913 >> 18) + (bits >= 0);
    big_set(&division->rest, 4 * number.mantissa, number.exponent, -point);
    big_set(&division->whole, 4, -number.exponent, point);
    big_set(&division->above, 2, number.exponent, -point);
    big_set(&division->below, number.closer_below ? 1 : 2, number.exponent, -point);
    for (; big_compare(&division->rest, &division->whole) >= 0; point++)
        big_multiply(&division->whole, 10);
    decimal->point = point;
    decimal->count = 0;
}

static void add_digit(Division *division, Decimal *decimal) {
    char digit = '0';
    big_multiply(&division->rest, 10);
    for (; big_compare(&division->rest, &division->whole) >= 0; digit++)
        big_subtract(&division->rest, &division->whole);
    decimal->digits[decimal->count++] = digit;
}

// Halves go to the even digit.
static bool is_nearer_above(const Division *division, const Decimal *decimal) {
    int order = big_compare_sum(&division->rest, &division->rest, &division->whole);
    return order > 0 || (order == 0 && decimal->count && decimal->digits[decimal->count - 1] % 2);
}

static void round_up(Decimal *decimal) {
    while (decimal->count && decimal->digits[decimal->count - 1] == '9') decimal->count--;
    if (decimal->count) {
        decimal->digits[decimal->count - 1]++;
    } else {
        decimal->digits[decimal->count++] = '1';
        decimal->point++;
    }
}

static void set_zero(Decimal *decimal) {
    decimal->count = 0;
    decimal->point = 1;
}

// The fewest digits that read back as this float and, of those, the nearest.
static void shortest_decimal(Binary number, Decimal *decimal) {
    set_zero(decimal);
    if (!number.mantissa) return;
    Division division;
    start_division(number, &division, decimal);
    int ties_win = number.mantissa % 2 == 0; // Reading rounds a half to the even mantissa.
    bool down_will_do, up_will_do;
    do {
        add_digit(&division, decimal);
        big_multiply(&division.below, 10);
        big_multiply(&division.above, 10);
        down_will_do = big_compare(&division.rest, &division.below) < ties_win;
        up_will_do = big_compare_sum(&division.rest, &division.above, &division.whole) > -ties_win;
    } while (!down_will_do && !up_will_do);
    if (up_will_do && (!down_will_do || is_nearer_above(&division, decimal))) round_up(decimal);
}

// The number rounded to so many places after the point, or else after its first digit.
static void rounded_decimal(Binary number, int64_t places, bool after_point, Decimal *decimal) {
    set_zero(decimal);
    if (!number.mantissa) return;
    Division division;
    start_division(number, &division, decimal);
    int64_t wanted = places + (after_point ? decimal->point : 1);
    while (decimal->count < wanted && division.rest.count) add_digit(&division, decimal);
    if (wanted >= 0 && is_nearer_above(&division, decimal)) round_up(decimal);
}
