// The library's panic is still blamed on the user's call, though a stretch starts with user code.
func @each(n: int) {                            ; <std>/test.toy:1:1
entry:
    a = add n, 1                                ; user.toy:7:1
    b = mul a, 2                                ; <std>/test.toy:2:1
    check_index b, 3                            ; 3:1
    c = add b, 1                                ; 4:1
    d = add c, 1                                ; 5:1
    e = add d, 1                                ; 6:1
    f = add e, 1                                ; 7:1
    g = add f, 1                                ; 8:1
    h = add g, 1                                ; 9:1
    print h                                     ; 10:1
    return                                      ; 11:1
}

func @start() {                                 ; user.toy:1:1
entry:
    call @each, 0                               ; 2:1
    call @each, 5                               ; 3:1
    return                                      ; 4:1
}
