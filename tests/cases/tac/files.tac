// Open files, folders and children. A number that is no open file's is a failure, not a fault.

func @tell(what: string) {
entry:
    failed = system failed
    reason = system file_error
    print what, failed, reason
    return
}

func @start() {
entry:
    system make_folder, "box", false
    out = system open_file, "box/a", 1
    system file_write, out, "one\r\ntwo"
    system file_flush, out
    system file_close, out
    system rename, "box/a", "box/b"
    call @tell, "written"

    kind = system path_kind, "box/b"
    bytes = system found_size
    modified = system found_time
    clock = system unix_time
    age = sub clock, modified
    age = abs age
    is_new = lt age, 600.0
    listing = system list_folder, "box"
    is_listed = eq listing, "1b\0"
    print kind, bytes, is_new, is_listed

    file = system open_file, "box/b", 0
    line = system file_line, file
    at_end = system was_at_end
    system file_seek, file, 6
    rest = system file_read, file, 100
    print line, at_end, rest
    system file_write, file, "x"
    call @tell, "write to a reader"
    system file_close, file
    system file_line, file
    call @tell, "closed"
    system file_flush, -5
    call @tell, "never opened"
    system open_file, "box/b", 3
    call @tell, "mode"
    system remove, "box"
    call @tell, "full"

    status = system run_child, "no final NUL", ""
    call @tell, "child"
    output = system child_output
    errors = system child_errors
    system is_windows
    system under_test, ""
    root = system temporary_root
    has_root = ne root, ""
    print status, output, errors, has_root
    return
}
