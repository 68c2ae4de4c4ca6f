func @f(x: float, n: int) -> int {
entry:
    sum = add x, 0.0
    same = eq x, x
    zero = mul n, 0
    one = mul 1, n
    wrapped = add 255u8, 1u8
    check_divisor 2
    half = div -7, 2
    print sum, same, zero, one, wrapped, half
    big = add 9223372036854775807, 1
    check_divisor 0
    never = div 1, 0
    return never
}

func @start() {
entry:
    r0 = call @f, -0.0, 5
    print r0
    return
}
