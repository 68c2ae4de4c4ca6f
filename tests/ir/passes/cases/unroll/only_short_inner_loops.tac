// The loop over `d` has an early way out, which each copy keeps. The loop around it is not nested.
func @start() {
entry:
    sum = argument_count
    i = 0
    jump outer
outer:
    jump inner
inner:
    d = phi outer: -1, step: following
    more = le d, 1
    branch more, body, next
body:
    term = mul i, d
    sum = add sum, term
    low = lt sum, -1
    branch low, next, step
step:
    following = add d, 1
    jump inner
next:
    print sum
    i = add i, 1
    again = lt i, 3
    branch again, outer, done
done:
    return
}
