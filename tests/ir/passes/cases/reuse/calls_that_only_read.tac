class Box { value: int }

func @peek(box: Box) -> int {
entry:
    value = load_field box.value
    return value
}

func @make() -> Box {
entry:
    box = new Box, 1
    return box
}

func @start() {
entry:
    box = call @make
    other = call @make
    a = call @peek, box
    b = call @peek, box
    store_field box.value, 2
    c = call @peek, box
    d = call @peek, other
    print a, b, c, d
    return
}
