// The second call has an `undef` for its array, at which the loop never looks. Nor may a guard.
func @f(a: [int], n: int, use: bool) -> int {
entry:
    i = 0
    s = 0
    jump test
test:
    more = lt i, n
    branch more, body, done
body:
    branch use, look, next
look:
    w = length a
    check_index i, w
    x = load a[i]
    s = add s, x
    jump next
next:
    i = add i, 1
    jump test
done:
    return s
}

func @start() {
entry:
    r = array int, 1, 2, 3
    rows = fill 2, undef [int]
    store rows[0], r
    k = 0
    jump loop
loop:
    row = load rows[k]
    use = eq k, 0
    s = call @f, row, 3, use
    print s
    k = add k, 1
    more = lt k, 2
    branch more, loop, out
out:
    return
}
