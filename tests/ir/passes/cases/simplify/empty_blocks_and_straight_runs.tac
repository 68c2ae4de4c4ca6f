// The second branch must stay, since the phi tells its two ways apart.
func @f(c: bool) -> int {
entry:
    branch c, then, else
then:
    jump onward
onward:
    jump join
else:
    jump join
join:
    print c
    jump second
second:
    flag = phi join: c
    branch flag, left, right
left:
    jump done
right:
    jump done
done:
    x = phi left: 1, right: 2
    return x
}

func @forever() {
entry:
    jump ping
ping:
    jump pong
pong:
    jump ping
}

func @start() {
entry:
    r0 = call @f, true
    print r0
    r1 = call @f, false
    print r1
    return
}
