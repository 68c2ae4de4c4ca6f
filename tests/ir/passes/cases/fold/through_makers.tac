struct Point { x: int, y: int }
enum Maybe { Some(int), None }

func @plus(a: int, b: int) -> int {
entry:
    sum = add a, b
    return sum
}

func @f(n: int) -> int {
entry:
    p = struct Point, n, 2
    pair = tuple p, true
    moved = with pair.0.y, 5
    x = get moved.0.x
    y = get moved.0.y
    inner = get moved.0
    y2 = get inner.y
    maybe = variant Maybe.Some, x
    found = is maybe, Maybe.Some
    missing = not found
    branch missing, none, some
some:
    held = payload maybe, Maybe.Some.0
    adder = closure @plus, held
    result = apply adder, y
    print y2
    return result
none:
    return 0
}

func @start() {
entry:
    r0 = call @f, 1
    print r0
    return
}
