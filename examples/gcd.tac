// Euclid's algorithm, in TAC.
//
//     toyc run examples/gcd.tac

func @gcd(a: int, b: int) -> int {
entry:
    jump test
test:
    more = ne b, 0
    branch more, body, done
body:
    check_divisor b
    rest = rem a, b
    a = b
    b = rest
    jump test
done:
    return a
}

func @start() {
entry:
    large = mul 21, 51
    divisor = call @gcd, large, 462
    print divisor
    return
}
