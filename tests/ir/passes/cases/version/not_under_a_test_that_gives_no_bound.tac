func @f(a: [int], n: int) -> int {
entry:
    size = length a
    j = 0
    jump test
test:
    more = lt j, n
    branch more, body, done
body:
    inner = ne j, 0
    branch inner, then, next
then:
    left = sub_unchecked j, 1
    check_index left, size
    store a[left], j
    jump next
next:
    j = add_unchecked j, 1
    jump test
done:
    return j
}

func @start() {
entry:
    a = fill 3, 0
    x = call @f, a, 3
    print x
    return
}
