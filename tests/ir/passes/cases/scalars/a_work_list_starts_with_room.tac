func @f(n: int) -> [int] {
entry:
    pending = array int
    kept = array int
    push pending, n
    last = load pending[0]
    truncate pending, 0
    push kept, last
    return kept
}

func @start() {
entry:
    kept = call @f, 7
    n = load kept[0]
    print n
    return
}
