func @f(c: bool) -> int {
entry:
    x = 1
    branch c, then, join
then:
    x = 2
    jump join
join:
    y = phi entry: x, then: 7
    y = add y, x
    return y
}

func @start() {
entry:
    r0 = call @f, true
    print r0
    r1 = call @f, false
    print r1
    return
}
