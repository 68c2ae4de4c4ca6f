// The loop has no turns, so the program never looks at the `undef` that it loads.
func @f(rows: [[int]], n: int) {
entry:
    row = load rows[0]
    i = 0
    jump test
test:
    more = lt i, n
    branch more, body, done
body:
    width = length row
    print width
    i = add i, 1
    jump test
done:
    return
}

func @start() {
entry:
    rows = fill 1, undef [int]
    call @f, rows, 0
    return
}
