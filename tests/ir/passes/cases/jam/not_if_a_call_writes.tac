// The call changes what the next run of the inner loop reads.
func @change(weights: [float], to: float) {
entry:
    store weights[0], to
    return
}

func @start() {
entry:
    weights = fill 2, 0.5
    j = 0
    jump outer
outer:
    more = lt j, 6
    branch more, before, done
before:
    sum = convert float, j
    k = 0
    jump test
test:
    more = lt k, 2
    branch more, body, summed
body:
    x = load weights[k]
    sum = add sum, x
    k = add k, 1
    jump test
summed:
    call @change, weights, sum
    print sum
    j = add j, 1
    jump outer
done:
    return
}
