func @first(items: [int]) -> int {              ; <std>/test.toy:1:1
entry:
    n = length items                            ; 2:1
    check_index 0, n                            ; 3:1
    item = load items[0]                        ; 4:1
    return item                                 ; 5:1
}

func @give_up() -> int {
entry:
    panic "gave up"
}

func @start() {
entry:
    empty = array int
    x = call @first, empty
    y = call @give_up
    print x, y
    return
}
