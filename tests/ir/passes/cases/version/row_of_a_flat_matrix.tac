// The second call runs off the end, and must first store all that it can.
func @f(a: [int], row: int, n: int) -> int {
entry:
    j = 0
    jump test
test:
    more = lt j, n
    branch more, body, done
body:
    base = mul row, n
    index = add base, j
    size = length a
    check_index index, size
    store a[index], j
    j = add_unchecked j, 1
    jump test
done:
    return j
}

func @start() {
entry:
    a = fill 7, 0
    x = call @f, a, 1, 3
    print x
    y = call @f, a, 2, 3
    return
}
