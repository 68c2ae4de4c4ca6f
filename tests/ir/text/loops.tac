// Nested loops, a block that nothing reaches, and text that means something to Graphviz.
enum Answer { No, Yes(int) }
struct Pair { left: int, right: float }
extern @puts(string) -> i32
global @total: int

func @start() {
entry:
    init_global @total, 0
    pair = struct Pair, 9223372036854775807, nan
    n = get pair.left
    answer = variant Answer.Yes, n
    jump outer
outer:
    more = gt n, 0
    branch more, inner, done
inner:
    n = sub n, 1
    again = gt n, 5
    branch again, inner, outer
lost:
    jump inner
done:
    call_c @puts, "\" ]; \\N \\l &lt; <b> {|} é"
    return
}
