// The second call stores to a row that it reads, so its guesses fail. The third overflows in the
// fourth lane, which must not panic before three sums are printed.
func @f(rows: [[int]], out: [int]) {
entry:
    height = length rows
    j = 0
    jump columns
columns:
    more = lt j, 6
    branch more, column, done
column:
    sum = 0
    k = 0
    jump test
test:
    more = lt k, height
    branch more, body, summed
body:
    row = load rows[k]
    width = length row
    check_index j, width
    x = load row[j]
    sum = add sum, x
    k = add_unchecked k, 1
    jump test
summed:
    store out[5], sum
    print sum
    j = add_unchecked j, 1
    jump columns
done:
    return
}

func @start() {
entry:
    row = array int, 1, 2, 3, 4, 5, 6
    rows = array [int], row, row
    out = fill 6, 0
    call @f, rows, out
    call @f, rows, row
    store row[3], 9223372036854775807
    call @f, rows, out
    return
}
