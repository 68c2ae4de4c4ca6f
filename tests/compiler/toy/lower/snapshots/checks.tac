func @start() {                                 ; checks.toy:1:1
entry:
    call @checks, 1, 2, 0.5, "abc", 0u8         ; 7:1
    return                                      ; 7:28
}

func @checks(a: int, b: int, x: float, text: string, i: u8) { ; checks.toy:1:5
entry:
    check_divisor b                             ; 2:13
    t0 = div a, b                               ; 2:13
    t1 = rem a, 2                               ; 2:20
    check_shift b, 64                           ; 2:27
    t2 = shl a, b                               ; 2:27
    t3 = shr a, 3                               ; 2:35
    t4 = neg a                                  ; 2:41
    t5 = div x, x                               ; 2:47
    check_fits i32, x                           ; 2:52
    t6 = to_integer i32, x                      ; 2:52
    print t0, t1, t2, t3, t4, t5, t6            ; 2:5
    t7 = size text                              ; 3:15
    check_index i, t7                           ; 3:15
    t8 = convert int, i                         ; 3:15
    t9 = byte text, t8                          ; 3:15
    t10 = size text                             ; 3:24
    check_slice a, t10, t10                     ; 3:24
    t11 = substring text, a, t10                ; 3:24
    t12 = lt b, 0                               ; 3:31
    branch t12, failed, passed                  ; 3:31
failed:
    panic "negative length"                     ; 3:31
passed:
    t13 = fill b, x                             ; 3:31
    t14 = call @show[[float]], t13              ; 3:5
    print t9, t11, t14                          ; 3:5
    t15 = lt a, b                               ; 4:14
    branch t15, passed_1, failed_1              ; 4:5
failed_1:
    t16 = text a                                ; 4:5
    t17 = text b                                ; 4:5
    t18 = concat "assertion failed: ", text, "\n  left: ", t16, "\n right: ", t17 ; 4:5
    panic t18                                   ; 4:5
passed_1:
    return                                      ; 5:1
}
