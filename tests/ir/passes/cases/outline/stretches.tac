// A stretch gives what later code reads, and says which way it left. The loop stays whole.
func @work(n: int) -> int {
entry:
    a = add n, 1
    b = mul a, 3
    big = gt b, 100
    branch big, early, before
early:
    return a
before:
    c = sub b, a
    print c
    d = add c, 2
    i = 0
    jump loop
loop:
    print i, d
    i = add i, 1
    more = lt i, 3
    branch more, loop, done
done:
    sum = add a, b
    sum = add sum, i
    return sum
}

func @start() {
entry:
    x = call @work, 1
    y = call @work, 50
    print x, y
    return
}
