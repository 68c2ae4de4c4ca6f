// What maps are made of, and the collector's system functions.

func @start() {
entry:
    key = concat "-", "abcdefghij"
    long = word key, 1, 11
    short = word key, 2, 5
    none = word key, 3, 3
    same = eq_slice key, 1, 4, "abc"
    longer = eq_slice key, 1, 5, "abc"
    print long, short, none, same, longer

    one = mix 0u64, 1u64
    two = mix 0u64, 2u64
    in_place = mix_slice key, 1, 4, one
    alone = mix_slice "abc", 0, 3, one
    after_two = mix_slice "abc", 0, 3, two
    agree = eq in_place, alone
    differ = ne alone, after_two
    print agree, differ

    items = array string, "a", "b", "c", "d"
    move items, 1, 0, 3
    move items, 0, 2, 2
    move items, 4, 4, 0
    system collect
    is_done = system collect_for, 1.0
    held = system heap_figure, 3
    is_sane = ge held, 0
    a = load items[0]
    b = load items[1]
    c = load items[2]
    d = load items[3]
    print a, b, c, d, is_done, is_sane
    return
}
