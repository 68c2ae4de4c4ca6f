// The loop looks at `scale` only on the path that gave it a value.
func @show(wanted: bool) {
entry:
    scale = undef float
    turns = 0
    branch wanted, set, before
set:
    scale = 2.0
    jump before
before:
    jump loop
loop:
    branch wanted, use, next
use:
    square = mul scale, scale
    print square
    jump next
next:
    turns = add turns, 1
    more = lt turns, 3
    branch more, loop, done
done:
    return
}

func @start() {
entry:
    call @show, true
    call @show, false
    return
}
