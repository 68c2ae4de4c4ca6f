// `keep` outlives a loop in which `a` and `b` form a cycle with two entries.
// allocates-much
func @start() {
entry:
    first = array int, 7
    keep = array int, 1, 2, 3
    s0 = text 123456
    t0 = length first
    print s0, t0
    i = 0
    jump head
head:
    s1 = text i
    c = lt i, 100000
    branch c, body, done
body:
    n = and i, 3
    odd = eq n, 1
    branch odd, a, b
a:
    junk = array int, i, i, i
    j2 = slice junk, 0, 3
    n = sub n, 1
    ca = lt n, 0
    branch ca, next, b
b:
    s2 = concat s1, "x"
    n = sub n, 1
    cb = lt n, 0
    branch cb, next, a
next:
    i = add i, 1
    jump head
done:
    v = load keep[0]
    print v
    return
}
