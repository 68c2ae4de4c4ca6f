// Float arithmetic, rounding, conversions and text.

func @arithmetic(a: float, b: float) {
entry:
    sum = add a, b
    difference = sub a, b
    product = mul a, b
    quotient = div a, b
    remainder = rem a, b
    negation = neg b
    same = eq a, a
    print sum, difference, product, quotient, remainder, negation, same
    return
}

func @rounding(x: float) {
entry:
    t0 = abs x
    t1 = floor x
    t2 = ceil x
    t3 = round x
    t4 = sqrt x
    print t0, t1, t2, t3, t4
    return
}

// Only exact results, since the last digit of the others depends on the C library.
func @library(zero: float, one: float) {
entry:
    t0 = sin zero
    t1 = cos zero
    t2 = tan zero
    t3 = asin 2.0
    t4 = acos one
    t5 = atan zero
    t6 = exp 1000.0
    t7 = log zero
    t8 = log2 8.0
    t9 = log10 one
    t10 = atan2 zero, one
    t11 = pow -0.0, -1.0
    t12 = hypot 3.0, 4.0
    print t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12
    return
}

func @narrow(n: int, x: f32) {
entry:
    once = convert f32, n
    third = div x, 3.0f32
    wide = convert float, third
    huge = convert f32, 1e300
    print once, third, wide, huge
    // Each of these powers of two is identified only by digits that lie above it.
    print 1.2621775e-29f32, 1.5474251e+26f32, 1e-45f32, 3.4028235e+38f32, nan.f32
    return
}

func @start() {
entry:
    call @arithmetic, -7.5, 2.0
    call @arithmetic, 1e16, -0.0
    call @arithmetic, nan, inf
    call @rounding, 6.25
    call @rounding, -0.5
    call @rounding, 0.49999999999999994
    call @library, 0.0, 1.0
    call @narrow, 1152921573326323713, 1.0f32
    check_fits u8, 255.9
    whole = to_integer u8, 255.9
    fixed = text_fixed 2.675, 2
    scientific = text_exponent -12345.678, 3
    parsed = parse_float "-1.25E+2"
    print whole, fixed, scientific, parsed
    return
}
