// An unsigned sum may wrap, and `i <= n` leaves room for `i + 1` to overflow.
func @f(byte: u8, i: int, n: int) -> int {
entry:
    next = add byte, 1u8
    grew = gt next, byte
    wide = convert int, byte
    check_index wide, 256
    square = mul wide, wide
    print grew, square
    within = le i, n
    branch within, step, done
step:
    j = add i, 1
    return j
done:
    return 0
}

func @start() {
entry:
    first = call @f, 0u8, 0, 1
    print first
    r0 = call @f, 255u8, 9223372036854775807, 9223372036854775807
    print r0
    return
}
