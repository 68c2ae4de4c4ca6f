// `a[i + 1]` is one too far on the last turn, so its check stays.
func @f(a: [int]) -> int {
entry:
    n = length a
    i = 1
    jump test
test:
    more = lt i, n
    branch more, body, done
body:
    check_index i, n
    before = sub i, 1
    check_index before, n
    mirror = sub n, i
    check_index mirror, n
    check_divisor n
    wrapped = rem mirror, n
    check_index wrapped, n
    negative = lt before, 0
    branch negative, done, onward
onward:
    i = add i, 1
    check_index i, n
    jump test
done:
    return i
}

func @start() {
entry:
    a = fill 3, 0
    x = call @f, a
    return
}
