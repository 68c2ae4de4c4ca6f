func @start() {                                 ; strings.toy:1:1
entry:
    t0 = array string                           ; 7:26
    t1 = call @describe, "a", 1.5, t0           ; 7:7
    t2 = tuple 1, true                          ; 7:31
    t3 = call @show[(int, bool)], t2            ; 7:1
    print t1, t3                                ; 7:1
    return                                      ; 7:41
}

func @describe(name: string, x: float, tags: [string]) -> string { ; strings.toy:1:5
entry:
    text = concat "<", name, ">"                ; 2:28
    t0 = text_fixed x, 1                        ; 3:17
    t1 = call @format.pad, name, 8, 62u8, 32u8  ; 3:25
    t2 = call @show[[string]], tags             ; 3:37
    text = concat text, " ", t0, " ", t1, t2    ; 3:10
    return text                                 ; 4:12
}
