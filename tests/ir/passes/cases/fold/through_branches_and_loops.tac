// `k` is 1 on every turn, which shows only if the branch on it is first taken to go one way.
func @f(n: int) -> int {
entry:
    t0 = mul 4, 2
    k = sub t0, 7
    jump test
test:
    more = gt n, 0
    branch more, body, done
body:
    n = sub n, k
    is_one = eq k, 1
    branch is_one, test, change
change:
    k = 2
    jump test
done:
    return k
}

func @start() {
entry:
    r0 = call @f, 3
    print r0
    return
}
