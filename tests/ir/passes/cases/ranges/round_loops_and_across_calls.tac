// Every call of `@mix` is seen, and passes a small `x`. `@open` is also a closure, so it may get any.
func @mix(x: int) -> int {
entry:
    jump loop
loop:
    square = mul x, x
    x = rem square, 1000
    more = gt x, 500
    branch more, loop, done
done:
    return x
}

func @open(x: int) -> int {
entry:
    y = add x, 1
    return y
}

func @start() {
entry:
    a = call @mix, 29
    b = call @mix, a
    sum = add a, b
    negated = neg sum
    c = call @open, negated
    print c
    f = closure @open
    d = apply f, 9223372036854775807
    return
}
