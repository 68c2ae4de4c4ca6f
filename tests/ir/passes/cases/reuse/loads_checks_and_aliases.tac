// `a` and `b` may be one array, but neither can be `flags`, and a store changes no length.
func @f(a: [int], b: [int], flags: [bool], i: int) -> int {
entry:
    n = length a
    check_index i, n
    store a[i], 1
    store flags[0], true
    again = length a
    check_index i, again
    forwarded = load a[i]
    check add i, n
    sum = add n, i
    far = gt i, 0
    branch far, write, join
write:
    store b[i], 2
    branch far, join, never
never:
    panic "never"
join:
    reloaded = load a[i]
    print forwarded, sum
    return reloaded
}

func @start() {
entry:
    a = fill 2, 0
    flags = fill 1, false
    n = length a
    x = call @f, a, a, flags, 1
    print n, x
    return
}
