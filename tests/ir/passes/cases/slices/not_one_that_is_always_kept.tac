func @f(line: string) -> string {
entry:
    word = substring line, 1, 3
    is_it = eq word, "bc"
    print is_it
    return word
}

func @start() {
entry:
    word = call @f, "abcd"
    print word
    return
}
