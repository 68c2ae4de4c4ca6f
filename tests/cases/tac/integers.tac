// Integer arithmetic, bits, comparisons and conversions.

func @signed(a: int, b: int) {
entry:
    sum = add a, b
    difference = sub a, b
    product = mul a, b
    check_divisor b
    quotient = div a, b
    remainder = rem a, b
    negation = neg a
    check add a, b
    print sum, difference, product, quotient, remainder, negation
    sum = add_unchecked a, b
    difference = sub_unchecked a, b
    product = mul_unchecked a, b
    quotient = div_unchecked a, b
    print sum, difference, product, quotient
    return
}

func @unsigned(a: u8, b: u8) {
entry:
    sum = add a, b
    difference = sub b, a
    product = mul a, b
    check_divisor b
    quotient = div a, b
    remainder = rem a, b
    negation = neg a
    below = lt b, a
    print sum, difference, product, quotient, remainder, negation, below
    return
}

func @bits(a: i16, b: i16, count: u8) {
entry:
    both = and a, b
    either = or a, b
    one = xor a, b
    flipped = not a
    check_shift count, 16
    left = shl a, count
    right = shr a, count
    ones = count_ones a
    leading = leading_zeros b
    trailing = trailing_zeros b
    print both, either, one, flipped, left, right, ones, leading, trailing
    return
}

func @compare(a: i32, b: i32) {
entry:
    t0 = eq a, b
    t1 = ne a, b
    t2 = lt a, b
    t3 = le a, b
    t4 = gt a, b
    t5 = ge a, b
    t6 = xor t2, t3
    hinted = likely t6
    t7 = not hinted
    t8 = lt t0, t1
    print t0, t1, t2, t3, t4, t5, t6, t7, t8
    return
}

func @start() {
entry:
    call @signed, -7, 2
    call @signed, 7, -2
    call @unsigned, 200u8, 90u8
    call @bits, -300i16, 40i16, 7u8
    call @bits, 1i16, 0i16, 15u8
    call @compare, -1i32, 1i32
    call @compare, 5i32, 5i32
    zero = rem -9223372036854775808, -1
    low = convert i8, 456
    wide = convert u64, -1i8
    one = convert int, true
    address = convert ptr, 0
    is_null = eq address, null
    print zero, low, wide, one, is_null
    return
}
