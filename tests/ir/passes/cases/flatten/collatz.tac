func @start() {
entry:
    n = 27
    sum = 0
    jump test
test:
    low = and n, 1
    is_even = eq low, 0
    branch is_even, halve, triple
halve:
    n = div_unchecked n, 2
    jump stepped
triple:
    thrice = mul n, 3
    n = add thrice, 1
    jump stepped
stepped:
    is_big = gt n, 1000
    branch is_big, count, counted
count:
    sum = add sum, n
    jump counted
counted:
    more = ne n, 1
    branch more, test, done
done:
    print sum
    return
}
