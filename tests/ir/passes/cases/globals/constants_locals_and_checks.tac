global @size: int
global @sum: (int, int)
global @count: int

func @area() -> int {
entry:
    check_init @size
    size = load_global @size
    check_init @count
    store_global @count, 1
    return size
}

func @start() {
entry:
    init_global @size, 8
    zeros = tuple 0, 0
    init_global @sum, zeros
    init_global @count, 0
    area = call @area
    store_global @sum.1, area
    sum = load_global @sum.1
    count = load_global @count
    print sum, count
    return
}
