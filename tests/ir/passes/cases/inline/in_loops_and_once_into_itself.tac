// `@clamp` is too long for code that runs once, and `@count` goes only into itself.
func @clamp(x: int) -> int {
entry:
    a = mul x, x
    b = add a, x
    c = xor b, 1
    d = xor c, x
    e = and d, 15
    big = gt e, 9
    branch big, high, low
high:
    return 9
low:
    return e
}

func @count(n: int) -> int {
entry:
    last = eq n, 0
    branch last, base, deeper
base:
    return 0
deeper:
    less = sub n, 1
    rest = call @count, less
    return rest
}

func @start() {
entry:
    i = call @clamp, 0
    jump loop
loop:
    x = call @clamp, i
    y = call @count, x
    print x, y
    i = add i, 1
    more = lt i, 4
    branch more, loop, done
done:
    return
}
