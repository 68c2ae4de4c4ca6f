// The arm that would look at the `undef` is never taken.
func @nothing() -> int {
entry:
    return undef int
}

func @start() {
entry:
    x = call @nothing
    n = 9
    jump test
test:
    is_negative = lt n, 0
    branch is_negative, odd, stepped
odd:
    thrice = mul x, 3
    n = add thrice, 1
    jump stepped
stepped:
    n = sub n, 1
    more = gt n, 0
    branch more, test, done
done:
    print n
    return
}
