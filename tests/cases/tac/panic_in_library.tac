// A panic at a library position is reported at the call that led into the library.

func @library.inner(message: string) {          ; <std>/library.toy:1:1
entry:
    panic message                               ; 2:5
}

func @library.outer() {                         ; <std>/library.toy:5:1
entry:
    call @library.inner, "gave up"              ; 6:5
    return                                      ; 7:1
}

func @start() {
entry:
    print "before"
    call @library.outer // expect-panic: gave up
    return
}
