enum Named { Cat(Cat), Bird(Bird) }
struct Cat { lives: int }
enum Bird { Owl, Hen(bool) }

func @start() {                                 ; generated.toy:1:1
entry:
    t0 = struct Cat, 9                          ; 6:23
    t1 = variant Named.Cat, t0                  ; 6:23
    t2 = variant Bird.Owl                       ; 6:31
    t3 = variant Named.Bird, t2                 ; 6:31
    pets = array Named, t1, t3                  ; 6:22
    t4 = length pets                            ; 7:11
    check_index 0, t4                           ; 7:11
    t5 = load pets[0]                           ; 7:11
    t6 = call @Named.name, t5                   ; 7:15
    t7 = length pets                            ; 7:27
    check_index 1, t7                           ; 7:27
    t8 = load pets[1]                           ; 7:27
    t9 = variant Bird.Owl                       ; 7:32
    t10 = variant Bird.Hen, true                ; 7:39
    t11 = call @equal[Bird], t9, t10            ; 7:36
    t12 = tuple 1, 2.5                          ; 7:50
    t13 = tuple 1, 3.5                          ; 7:62
    t14 = call @less_or_equal[(int, float)], t12, t13 ; 7:59
    t15 = call @show[Named], t8                 ; 7:1
    print t6, t15, t11, t14                     ; 7:1
    return                                      ; 7:71
}

func @Named.name(self: Named) -> string {       ; <std>/generated:1:1
entry:
    t0 = is self, Named.Cat                     ; 1:1
    branch t0, case, otherwise                  ; 1:1
case:
    t1 = payload self, Named.Cat.0              ; 1:1
    t2 = call @Cat.name, t1                     ; 1:1
    return t2                                   ; 1:1
otherwise:
    t3 = payload self, Named.Bird.0             ; 1:1
    t4 = call @Bird.name, t3                    ; 1:1
    return t4                                   ; 1:1
}

func @Cat.name(self: Cat) -> string {           ; generated.toy:3:37
entry:
    return "cat"                                ; 3:67
}

func @Bird.name(self: Bird) -> string {         ; generated.toy:4:40
entry:
    return "bird"                               ; 4:70
}

func @equal[Bird](a: Bird, b: Bird) -> bool {   ; <std>/generated:1:1
entry:
    t0 = is a, Bird.Owl                         ; 1:1
    branch t0, case, otherwise                  ; 1:1
case:
    t1 = is b, Bird.Owl                         ; 1:1
    branch t1, same, different                  ; 1:1
same:
    return true                                 ; 1:1
otherwise:
    t2 = is b, Bird.Hen                         ; 1:1
    branch t2, same_1, different                ; 1:1
same_1:
    t3 = payload a, Bird.Hen.0                  ; 1:1
    t4 = payload b, Bird.Hen.0                  ; 1:1
    t5 = eq t3, t4                              ; 1:1
    branch t5, same_2, different                ; 1:1
same_2:
    return true                                 ; 1:1
different:
    return false                                ; 1:1
}

func @less_or_equal[(int, float)](a: (int, float), b: (int, float)) -> bool { ; <std>/generated:1:1
entry:
    t0 = get a.0                                ; 1:1
    t1 = get b.0                                ; 1:1
    t2 = eq t0, t1                              ; 1:1
    branch t2, same, different                  ; 1:1
different:
    t3 = le t0, t1                              ; 1:1
    return t3                                   ; 1:1
same:
    t4 = get a.1                                ; 1:1
    t5 = get b.1                                ; 1:1
    t6 = le t4, t5                              ; 1:1
    return t6                                   ; 1:1
}

func @show[Named](value: Named) -> string {     ; <std>/generated:1:1
entry:
    out = array u8                              ; 1:1
    call @show_into[Named], out, value          ; 1:1
    t0 = from_bytes out                         ; 1:1
    return t0                                   ; 1:1
}

func @show_into[Named](out: [u8], self: Named) { ; <std>/generated:1:1
entry:
    t0 = is self, Named.Cat                     ; 1:1
    branch t0, case, otherwise                  ; 1:1
case:
    t1 = payload self, Named.Cat.0              ; 1:1
    call @show_into[Cat], out, t1               ; 1:1
    return                                      ; 1:1
otherwise:
    t2 = payload self, Named.Bird.0             ; 1:1
    call @show_into[Bird], out, t2              ; 1:1
    return                                      ; 1:1
}

func @show_into[Cat](out: [u8], self: Cat) {    ; <std>/generated:1:1
entry:
    append_bytes out, "Cat"                     ; 1:1
    t0 = get self.lives                         ; 1:1
    append_bytes out, "(lives: "                ; 1:1
    t1 = text t0                                ; 1:1
    append_bytes out, t1                        ; 1:1
    append_bytes out, ")"                       ; 1:1
    return                                      ; 1:1
}

func @show_into[Bird](out: [u8], self: Bird) {  ; <std>/generated:1:1
entry:
    t0 = is self, Bird.Owl                      ; 1:1
    branch t0, case, otherwise                  ; 1:1
case:
    append_bytes out, "Owl"                     ; 1:1
    return                                      ; 1:1
otherwise:
    append_bytes out, "Hen"                     ; 1:1
    t1 = payload self, Bird.Hen.0               ; 1:1
    append_bytes out, "("                       ; 1:1
    t2 = text t1                                ; 1:1
    append_bytes out, t2                        ; 1:1
    append_bytes out, ")"                       ; 1:1
    return                                      ; 1:1
}
