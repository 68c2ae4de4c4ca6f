func @noisy() -> int {
entry:
    print "called"
    return 1
}

func @f(a: int, n: int) -> int {
entry:
    unused = lt a, n
    items = array int, a, n
    sized = fill n, 0
    ignored = call @noisy
    jump loop
loop:
    idle = phi entry: 0u8, loop: busy
    busy = add idle, 1u8
    branch false, loop, done
done:
    sum = add a, n
    return 0
}

func @start() {
entry:
    r0 = call @f, 1, 2
    print r0
    r1 = call @f, 9223372036854775807, 1
    print r1
    return
}
