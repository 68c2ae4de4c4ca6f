// Numbers as text, laid out as Python lays them out.

#include "internal.h"

static size_t format_integer(char *text, int64_t value, bool is_signed) {
    bool negative = is_signed && value < 0;
    uint64_t magnitude = negative ? -(uint64_t)value : (uint64_t)value;
    size_t size = 1 + negative;
    for (uint64_t rest = magnitude; rest >= 10; rest /= 10) size++;
    text[0] = '-';
    for (size_t index = size; index-- > negative; magnitude /= 10)
        text[index] = (char)('0' + magnitude % 10);
    return size;
}

typedef struct {
    Binary magnitude;
    bool negative;
    const char *word; // The whole text of an infinity or a NaN; otherwise null.
} Parts;

static Parts take_apart(uint64_t bits, int fraction_bits, int exponent_bits) {
    uint64_t unit = (uint64_t)1 << fraction_bits, fraction = bits % unit;
    int all_ones = (1 << exponent_bits) - 1, biased = (int)(bits >> fraction_bits) & all_ones;
    int exponent = (biased ? biased : 1) - all_ones / 2 - fraction_bits;
    Parts parts = {
        .magnitude = {biased ? unit + fraction : fraction, exponent, !fraction && biased > 1},
        .negative = bits >> (fraction_bits + exponent_bits),
    };
    if (biased == all_ones) parts.word = fraction ? "nan" : parts.negative ? "-inf" : "inf";
    return parts;
}

static Parts parts_of_float(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return take_apart(bits, 52, 11);
}

// How the digits are to be set out.
typedef struct {
    bool negative, scientific;
    int64_t places;
} Style;

static int64_t text_size(const Decimal *decimal, Style style) {
    int64_t size = style.negative + (style.places ? 1 + style.places : 0);
    if (style.scientific) return size + (abs(decimal->point - 1) < 100 ? 5 : 6);
    return size + (decimal->point > 0 ? decimal->point : 1);
}

static void lay_out(char *text, const Decimal *decimal, Style style) {
    int point = style.scientific ? 1 : decimal->point;
    if (style.negative) *text++ = '-';
    for (int64_t index = point > 0 ? 0 : point - 1; index < point + style.places; index++) {
        if (index == point) *text++ = '.';
        *text++ = 0 <= index && index < decimal->count ? decimal->digits[index] : '0';
    }
    if (!style.scientific) return;
    int exponent = decimal->point - 1;
    *text++ = 'e';
    *text++ = exponent < 0 ? '-' : '+';
    if (abs(exponent) < 10) *text++ = '0';
    format_integer(text, abs(exponent), false);
}

static size_t format_shortest(char *text, Parts parts) {
    if (parts.word) return strlen(strcpy(text, parts.word));
    Decimal decimal;
    shortest_decimal(parts.magnitude, &decimal);
    Style style = {parts.negative, decimal.point < -3 || decimal.point > 16, decimal.count - 1};
    if (!style.scientific)
        style.places = decimal.count > decimal.point ? decimal.count - decimal.point : 1;
    lay_out(text, &decimal, style);
    return (size_t)text_size(&decimal, style);
}

static size_t format_float(char *text, double value) {
    return format_shortest(text, parts_of_float(value));
}

static size_t format_f32(char *text, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return format_shortest(text, take_apart(bits, 23, 8));
}

static ToyString *rounded_text(ToyRoots roots, double value, int64_t places, bool scientific) {
    Parts parts = parts_of_float(value);
    if (parts.word) return toy_from_c_string(roots, parts.word);
    if (places > TOY_MAX_LENGTH) out_of_memory();
    Decimal decimal;
    rounded_decimal(parts.magnitude, places, !scientific, &decimal);
    Style style = {parts.negative, scientific, places};
    char *bytes;
    ToyString *string = new_string(roots, text_size(&decimal, style), &bytes);
    lay_out(bytes, &decimal, style);
    return string;
}

ToyString *toy_text_signed(ToyRoots roots, int64_t value) {
    char text[NUMBER_TEXT];
    return copy_string(roots, text, format_integer(text, value, true));
}

ToyString *toy_text_unsigned(ToyRoots roots, uint64_t value) {
    char text[NUMBER_TEXT];
    return copy_string(roots, text, format_integer(text, (int64_t)value, false));
}

ToyString *toy_text_float(ToyRoots roots, double value) {
    char text[NUMBER_TEXT];
    return copy_string(roots, text, format_float(text, value));
}

ToyString *toy_text_f32(ToyRoots roots, float value) {
    char text[NUMBER_TEXT];
    return copy_string(roots, text, format_f32(text, value));
}

ToyString *toy_text_fixed(ToyRoots roots, double value, int64_t precision) {
    return rounded_text(roots, value, precision, false);
}

ToyString *toy_text_exponent(ToyRoots roots, double value, int64_t precision) {
    return rounded_text(roots, value, precision, true);
}

// What C takes for the decimal point depends on its locale, so it is given only DIGITSeEXPONENT.
double toy_parse_float(const ToyString *text) {
    char plain[MOST_DIGITS + 2 + NUMBER_TEXT];
    const char *at = text->bytes, *end = at + text->size;
    bool negative = *at == '-', after_point = false, dropped_nonzero = false;
    int64_t exponent = 0, written = 0;
    size_t count = 0;
    for (at += *at == '-' || *at == '+'; at < end && (*at | 0x20) != 'e'; at++) {
        if (*at == '.') {
            after_point = true;
            continue;
        }
        exponent -= after_point;
        if (count == MOST_DIGITS) exponent++, dropped_nonzero |= *at != '0';
        else if (count || *at != '0') plain[count++] = *at;
    }
    // One more digit stands for all that were dropped: they can only break a tie.
    plain[count++] = dropped_nonzero ? '1' : '0';
    bool shrinks = at < end && at[1] == '-';
    for (; at < end; at++)
        if ('0' <= *at && *at <= '9' && written <= 2 * TOY_MAX_LENGTH)
            written = 10 * written + (*at - '0');
    exponent += (shrinks ? -written : written) - 1;
    plain[count++] = 'e';
    exponent = exponent > 9999 ? 9999 : exponent < -9999 ? -9999 : exponent;
    plain[count + format_integer(plain + count, exponent, true)] = '\0';
    return negative ? -strtod(plain, NULL) : strtod(plain, NULL);
}
