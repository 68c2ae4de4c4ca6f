class Cell { at: (int, int) }
class Holder { cell: Cell }

func @f(c: bool) -> int {
entry:
    origin = tuple 1, 2
    local = new Cell, origin
    stored = new Cell, origin
    holder = new Holder, stored
    branch c, then, done
then:
    store_field local.at.1, 5
    alias = load_field holder.cell
    store_field alias.at.1, 6
    jump done
done:
    x = load_field local.at.1
    y = load_field stored.at.1
    sum = add x, y
    return sum
}

func @start() {
entry:
    r0 = call @f, true
    print r0
    r1 = call @f, false
    print r1
    return
}
