func @note(seen: [string], word: string) {
entry:
    last = load seen[0]
    differs = ne word, last
    branch differs, keep, done
keep:
    store seen[0], word
    jump done
done:
    return
}

func @f(line: string, seen: [string], i: int) {
entry:
    j = add i, 3
    word = substring line, i, j
    count = size word
    first = byte word, 0
    tail = substring word, 1, count
    is_nd = eq tail, "nd"
    bits = word tail, 0, 2
    print count, first, is_nd, bits
    call @note, seen, word
    return
}

func @start() {
entry:
    seen = array string, "and"
    call @f, "sand end", seen, 1
    call @f, "sand end", seen, 5
    kept = load seen[0]
    print kept
    return
}
