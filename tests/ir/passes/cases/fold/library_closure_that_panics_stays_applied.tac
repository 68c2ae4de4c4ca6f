// A `call` would give the panic a place, which `apply` does not.
func @fail() -> int {                           ; <std>/test.toy:1:1
entry:
    panic "no"                                  ; 2:1
}

func @f() -> int {
entry:
    c = closure @fail
    x = apply c
    return x
}

func @start() {
entry:
    r0 = call @f
    print r0
    return
}
