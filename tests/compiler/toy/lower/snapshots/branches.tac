func @start() {                                 ; branches.toy:1:1
entry:
    t0 = call @clamp, 7                         ; 17:13
    t1 = call @grade, t0, true                  ; 17:7
    print t1                                    ; 17:1
    return                                      ; 17:29
}

func @clamp(x: int) -> int {                    ; branches.toy:1:5
entry:
    t0 = mul 4, 2                               ; 2:24
    limit = add 4, t0                           ; 2:20
    t1 = gt x, limit                            ; 3:10
    branch t1, then, done                       ; 3:10
then:
    return limit                                ; 3:27
done:
    return x                                    ; 4:12
}

func @grade(n: int, strict: bool) -> string {   ; branches.toy:7:5
entry:
    t0 = ge n, 50                               ; 8:21
    branch t0, and, or                          ; 8:21
and:
    branch strict, or, decided                  ; 8:31
or:
    passes = ge n, 60                           ; 8:43
    jump done                                   ; 8:43
decided:
    passes = true                               ; 8:38
    jump done                                   ; 8:38
done:
    t1 = lt n, 0                                ; 9:10
    branch t1, then, or_1                       ; 9:10
or_1:
    t2 = gt n, 100                              ; 9:19
    branch t2, then, else                       ; 9:19
then:
    panic "no such mark"                        ; 10:9
else:
    branch passes, done_1, then_1               ; 11:16
then_1:
    return "fail"                               ; 12:16
done_1:
    t3 = gt n, 90                               ; 14:17
    branch t3, then_2, else_1                   ; 14:17
then_2:
    return "top"                                ; 14:27
else_1:
    return "pass"                               ; 14:38
}
