func @f(a: [int]) -> int {
entry:
    size = length a
    sum = 0
    i = 0
    jump test
test:
    more = lt i, size
    branch more, body, done
body:
    x = load a[i]
    sum = add sum, x
    store a[i], sum
    i = add_unchecked i, 1
    jump test
done:
    return sum
}

func @start() {
entry:
    a = fill 20, -3
    small = call @f, a
    store a[0], 9223372036854775807
    large = call @f, a
    print small, large
    store a[1], 1
    never = call @f, a
    return
}
