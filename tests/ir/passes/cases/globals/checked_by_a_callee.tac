// Were the loop's check dropped because `@touch` makes one, `hoist` would move the load above both.
global @items: [int]

func @touch() {
entry:
    check_init @items
    return
}

func @start() {
entry:
    jump loop
loop:
    call @touch
    check_init @items
    items = load_global @items
    n = length items
    more = gt n, 0
    branch more, loop, done
done:
    empty = array int
    init_global @items, empty
    return
}
