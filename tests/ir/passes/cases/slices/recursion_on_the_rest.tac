func @spaces(line: string) -> int {
entry:
    count = size line
    is_empty = eq count, 0
    branch is_empty, none, some
none:
    return 0
some:
    first = byte line, 0
    is_space = eq first, 32u8
    here = convert int, is_space
    rest = substring line, 1, count
    later = call @spaces, rest
    total = add here, later
    return total
}

func @start() {
entry:
    n = call @spaces, "a b c"
    print n
    return
}
