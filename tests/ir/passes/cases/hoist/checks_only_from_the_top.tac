// `@log` writes a global and no array. The second check follows output, so it must wait its turn.
global @last: int

func @log(x: int) {
entry:
    init_global @last, x
    print x
    return
}

func @f(rows: [[int]], i: int, k: int) -> int {
entry:
    j = 0
    jump test
test:
    count = length rows
    check_index i, count
    row = load rows[i]
    n = length row
    more = lt j, n
    branch more, body, done
body:
    call @log, j
    check_index k, count
    last = load_global @last
    j = add last, 1
    jump test
done:
    return j
}

func @start() {
entry:
    row = fill 2, 0
    rows = array [int], row
    x = call @f, rows, 0, 0
    y = call @f, rows, 0, 1
    return
}
