// Arrays and strings.

func @arrays() {
entry:
    pair = tuple 1, "one"
    pairs = fill 3, pair
    count = length pairs
    check_index 2u8, count
    store pairs[2].0, 5
    check_slice 1, 3, count
    part = slice pairs, 1, 3
    store pairs[1].1, "changed"
    word = load part[0].1
    number = load part[1].0
    print count, word, number

    bytes = reserve u8, 1
    push bytes, 62u8
    append_bytes bytes, " hello"
    truncate bytes, 6
    copied = from_bytes bytes
    listed = array u8, 104u8, 0u8, 255u8
    store listed[1], 105u8
    last = load listed[2]
    print copied, last
    return
}

func @strings(words: string) {
entry:
    bytes = size words
    high = byte words, 1
    tail = substring words, 7, bytes
    number = text -12i8
    truth = text true
    joined = concat tail, number, truth
    first = find words, "l", 0
    later = find words, "l", 5
    absent = find words, "x", 0
    empty = find words, "", bytes
    print bytes, high, joined, first, later, absent, empty
    by_bytes = lt "z", "\xc3\xa9"
    prefix = lt "a", "a\0"
    same = eq tail, "world"
    mixed = hash words
    nothing = hash ""
    print by_bytes, prefix, same, mixed, nothing
    return
}

func @start() {
entry:
    call @arrays
    call @strings, "héllo world"
    return
}
