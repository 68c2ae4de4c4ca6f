enum Maybe { Some(int), None }

func @f(n: int) -> int {
entry:
    positive = gt n, 0
    branch positive, found, missing
found:
    maybe = variant Maybe.Some, n
    jump join
missing:
    maybe = variant Maybe.None
    jump join
join:
    print "joined"
    is_some = is maybe, Maybe.Some
    branch is_some, some, none
some:
    x = payload maybe, Maybe.Some.0
    return x
none:
    return 0
}

func @start() {
entry:
    r0 = call @f, 3
    print r0
    r1 = call @f, -3
    print r1
    return
}
