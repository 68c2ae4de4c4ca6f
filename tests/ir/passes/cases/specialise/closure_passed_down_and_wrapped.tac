func @scale(factor: int, x: int) -> int {
entry:
    y = mul factor, x
    return y
}

func @twice(f: fn(int) -> int, x: int) -> int {
entry:
    y = apply f, x
    z = apply f, y
    return z
}

// It makes a new closure at each depth, which must not make copies without end.
func @nest(f: fn(int) -> int, depth: int) -> int {
entry:
    last = eq depth, 0
    branch last, base, deeper
base:
    x = call @twice, f, 1
    return x
deeper:
    g = closure @twice, f
    less = sub depth, 1
    y = call @nest, g, less
    return y
}

func @start() {
entry:
    triple = closure @scale, 3
    x = call @nest, triple, 2
    print x
    return
}
