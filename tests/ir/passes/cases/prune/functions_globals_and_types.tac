struct Kept { part: Part }
struct Part { x: int }
struct Gone { x: int }
extern @never_called() -> int
global @unread: int
global @read: Kept

func @unused(g: Gone) {
entry:
    call @unused, g
    return
}

func @f() -> int {
entry:
    init_global @unread, 1
    nothing = store_global @unread, 2
    pair = tuple nothing, 1
    part = struct Part, 3
    kept = struct Kept, part
    init_global @read, kept
    x = load_global @read.part.x
    return x
}

func @start() {
entry:
    r0 = call @f
    print r0
    return
}
