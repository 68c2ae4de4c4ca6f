// The closure is made before `@late` has a value, so its check stays.
global @late: int

func @read() -> int {
entry:
    check_init @late
    x = load_global @late
    check_init @late
    return x
}

func @start() {
entry:
    reader = closure @read
    x = apply reader
    init_global @late, 1
    y = call @read
    return
}
