// `t` is assigned in two blocks but never crosses one, so it needs no phi. `dead` is unreachable.
func @f(n: int) -> int {
entry:
    sum = 0
    jump test
dead:
    sum = 9
    jump test
test:
    t = gt n, 0
    branch t, body, done
body:
    t = eq n, 2
    print t
    sum = add sum, n
    n = sub n, 1
    jump test
done:
    return sum
}

func @start() {
entry:
    r0 = call @f, 3
    print r0
    return
}
