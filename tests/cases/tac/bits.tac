// Wrapping arithmetic, bit casts and identity. A variable may have the name of an opcode.

func @start() {
entry:
    one = system argument_count
    one = add one, 1
    system = add_wrapping 9223372036854775807, one
    bit_cast = system
    add_wrapping = sub_wrapping bit_cast, one
    back = add_wrapping
    small = convert i8, one
    product = mul_wrapping -128i8, -1i8
    product = mul_wrapping product, small
    print bit_cast, back, product

    x = convert float, one
    bits = bit_cast u64, x
    negative_zero = bit_cast float, bit_cast
    zero = sub x, x
    made = div zero, zero
    made = neg made
    quiet = bit_cast int, made
    narrow = convert f32, made
    narrow_bits = bit_cast u32, narrow
    half = bit_cast f32, 1056964608i32
    print bits, negative_zero, quiet, narrow_bits, half

    too_large = add_overflows 9223372036854775807, one
    negative = sub_overflows 0u8, 1u8
    fits = mul_overflows -128i8, small
    print too_large, negative, fits

    items = array int, one
    twin = array int, one
    same = eq items, items
    apart = ne items, twin
    print same, apart
    return
}
