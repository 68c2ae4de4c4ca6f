// Tuples, structs and enums are values. Objects and globals are places.

struct Point { x: int, y: int }
class Player { name: string, at: Point }
enum List { Cons(int, List), Nil }

global @origin: (Point, bool)

func @sum(list: List) -> int {
entry:
    jump test
test:
    rest = phi entry: list, step: tail
    total = phi entry: 0, step: more
    found = is rest, List.Cons
    branch found, step, done
step:
    head = payload rest, List.Cons.0
    tail = payload rest, List.Cons.1
    more = add total, head
    jump test
done:
    return total
}

func @start() {
entry:
    point = struct Point, 1, 2
    pair = tuple point, true
    moved = with pair.0.y, 20
    before = get pair.0.y
    after = get moved.0.y
    print before, after

    player = new Player, "Ada", point
    twin = new Player, "Ada", point
    alias = player
    store_field alias.at.x, 7
    store_field alias.name, "Eve"
    name = load_field player.name
    x = load_field player.at.x
    twin_x = load_field twin.at.x
    same = eq player, alias
    differs = ne player, twin
    print name, x, twin_x, same, differs

    init_global @origin, pair
    check_init @origin
    store_global @origin.0.x, 9
    whole = load_global @origin
    store_global @origin, moved
    x = get whole.0.x
    y = load_global @origin.0.y
    print x, y

    list = variant List.Nil
    list = variant List.Cons, 3, list
    list = variant List.Cons, 4, list
    total = call @sum, list
    print total
    return
}
