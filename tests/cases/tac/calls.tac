// Calls, closures, C functions, and phis that swap.

extern @puts(string) -> i32
extern @same(string, string) -> i32 as strcmp

func @scale(factor: int, n: int) -> int {
entry:
    product = mul factor, n
    return product
}

func @factorial(n: int) -> int {
entry:
    small = le n, 1
    branch small, base, step
base:
    return 1
step:
    less = sub n, 1
    rest = call @factorial, less
    product = mul n, rest
    return product
}

func @twice(f: fn(int) -> int, n: int) -> int {
entry:
    n = apply f, n
    n = apply f, n
    return n
}

func @swap(turns: int) {
entry:
    jump loop
done:
    print a, b
    return
loop:
    a = phi entry: "left", loop: b
    b = phi entry: "right", loop: a
    turn = phi entry: 0, loop: next
    next = add turn, 1
    again = lt turn, turns
    branch again, loop, done
}

func @start() {
entry:
    triple = closure @scale, 3
    t0 = call @twice, triple, 5
    plain = closure @factorial
    t1 = call @twice, plain, 3
    print t0, t1
    call @swap, 3
    call @swap, 4
    order = call_c @same, "a", "a"
    equal = eq order, 0i32
    branch equal, done, impossible
impossible:
    unreachable
done:
    print "before C"
    call_c @puts, "from C"
    print "after C"
    return
}
