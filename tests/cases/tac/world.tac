// Standard streams, files, arguments, the environment and the clock.
// args: first "second one"
// expect-exit: 3

func @start() {
entry:
    line = read_line
    rest = read_all
    end = read_line
    write line, rest, "[", end, "]", 1, true, "\n"
    eprint "not on standard output"
    flush

    write_file "note.txt", "a\0b"
    note = read_file "note.txt"
    bytes = size note
    no_error = file_error
    read_file "absent.txt"
    error = file_error
    print bytes, no_error, error
    write_file "a\0b", ""
    error = file_error
    print error

    count = argument_count
    second = argument 1
    is_set = has_env "TOY_NOBODY_SETS_THIS"
    value = env "TOY_NOBODY_SETS_THIS"
    print count, second, is_set, value

    before = now
    sleep 0.001
    sleep nan
    sleep -1.0
    after = now
    has_moved = gt after, before
    print has_moved
    exit 259
}
