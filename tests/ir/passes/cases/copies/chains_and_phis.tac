func @f(n: int, c: bool) -> int {
entry:
    a = n
    b = a
    jump outer
outer:
    x = phi entry: b, latch: y
    again = phi entry: c, latch: false
    jump inner
inner:
    y = phi outer: x, inner: y
    branch false, inner, latch
latch:
    branch again, outer, done
done:
    return y
}

func @start() {
entry:
    r0 = call @f, 4, true
    print r0
    return
}
