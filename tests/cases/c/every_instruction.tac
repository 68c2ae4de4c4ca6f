// The instructions and declarations for C.
extern struct Pair { count: c_long, parts: (f32, f32) }
extern class Box { size: c_size }

extern @printf(string, ..., i32, float) -> i32
extern @calloc(c_size, c_size) -> ptr
extern @strcpy(ptr, string) -> ptr
extern @clear(Box, i32, c_size) -> ptr as memset
extern @call(ptr, c_long) -> c_long indirect

callback func @negated(n: c_long) -> c_long {
entry:
    result = neg n
    check_c c_long, result
    return result
}

func @start() {
entry:
    call_c @printf, "%d %.1f\n", 1i32, 2.5
    size = c_size_of Pair
    wide = convert u64, size
    memory = call_c @calloc, 2u64, wide
    parts = tuple 0.5f32, 1.5f32
    pair = struct Pair, -7, parts
    c_write memory, 1, pair
    second = c_offset memory, size
    copy = c_read Pair, second, 0
    count = get copy.count
    address = c_pointer @negated
    positive = call_c @call, address, count
    call_c @strcpy, memory, "text"
    text = system c_text, memory
    bytes = system c_bytes, memory, 2
    error = system c_errno
    is_known = ge error, 0
    box = new Box, 5u64
    call_c @clear, box, 0i32, 4u64
    keep box
    print positive, text, bytes, is_known
    return
}
