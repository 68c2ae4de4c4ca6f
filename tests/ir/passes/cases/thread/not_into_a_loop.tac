func @f() -> int {
entry:
    jump test
test:
    i = phi entry: 0, body: next
    more = lt i, 3
    branch more, body, done
body:
    next = add i, 1
    jump test
done:
    return i
}

func @start() {
entry:
    r0 = call @f
    print r0
    return
}
