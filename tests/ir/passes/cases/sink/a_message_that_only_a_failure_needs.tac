func @f(n: int) -> string {
entry:
    digits = text n
    message = concat "got ", digits
    label = concat "#", digits
    copied = substring label, 0, 1
    small = lt n, 9
    branch small, loop, failed
failed:
    panic message
loop:
    print copied
    n = add n, 4
    again = lt n, 9
    branch again, loop, done
done:
    return label
}

func @start() {
entry:
    x = call @f, 1
    y = call @f, 9
    return
}
