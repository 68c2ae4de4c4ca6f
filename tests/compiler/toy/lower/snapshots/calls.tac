extern @abs(i32) -> i32                         ; calls.toy:1:12
extern @never_called(string)                    ; calls.toy:2:12

func @start() {                                 ; calls.toy:1:1
entry:
    t0 = call @main                             ; <std>/generated:1:1
    exit t0                                     ; 8:5
}

func @main() -> int {                           ; calls.toy:8:5
entry:
    t0 = array string, "a"                      ; 9:17
    t1 = call @first[string], t0                ; 9:11
    t2 = call_c @abs, -1i32                     ; 9:25
    print t1, t2                                ; 9:5
    t3 = array int, 12                          ; 10:22
    t4 = call @first[int], t3                   ; 10:16
    t5 = call @gcd, t4, 18                      ; 10:12
    return t5                                   ; 10:12
}

func @first[string](items: [string]) -> string { ; calls.toy:5:5
entry:
    t0 = length items                           ; 5:45
    check_index 0, t0                           ; 5:45
    t1 = load items[0]                          ; 5:45
    return t1                                   ; 5:45
}

func @first[int](items: [int]) -> int {         ; calls.toy:5:5
entry:
    t0 = length items                           ; 5:45
    check_index 0, t0                           ; 5:45
    t1 = load items[0]                          ; 5:45
    return t1                                   ; 5:45
}

func @gcd(a: int, b: int) -> int {              ; calls.toy:4:5
entry:
    jump again                                  ; 4:5
again:
    t0 = eq b, 0                                ; 4:46
    branch t0, then, else                       ; 4:46
then:
    return a                                    ; 4:56
else:
    check_divisor b                             ; 4:72
    t1 = rem a, b                               ; 4:72
    a = b                                       ; 4:63
    b = t1                                      ; 4:63
    jump again                                  ; 4:63
}
