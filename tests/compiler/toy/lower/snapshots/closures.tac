class Cell[int] { value: int }

func @start() {                                 ; closures.toy:1:1
entry:
    root = closure @start.sqrt                  ; 13:18
    t0 = call @counter, 2                       ; 14:7
    t1 = apply t0                               ; 14:7
    t2 = apply root, 3.141592653589793          ; 14:21
    print t1, t2                                ; 14:1
    return                                      ; 14:35
}

func @start.sqrt(x: float) -> float {           ; closures.toy:13:18
entry:
    t0 = sqrt x                                 ; 13:18
    return t0                                   ; 13:18
}

func @counter(step: int) -> fn() -> int {       ; closures.toy:3:5
entry:
    count = new Cell[int], 0                    ; 4:9
    scale = 1                                   ; 5:9
    scale = mul scale, step                     ; 6:11
    t0 = closure @counter.lambda, count, scale  ; 7:12
    return t0                                   ; 7:12
}

func @counter.lambda(count: Cell[int], scale: int) -> int { ; closures.toy:7:12
entry:
    t0 = load_field count.value                 ; 8:9
    t1 = add t0, scale                          ; 8:15
    store_field count.value, t1                 ; 8:9
    t2 = load_field count.value                 ; 9:16
    return t2                                   ; 9:16
}
