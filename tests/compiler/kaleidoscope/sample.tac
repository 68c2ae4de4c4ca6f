extern @sqrt(float) -> float                    ; sample.kal:1:8

func @start() {                                 ; sample.kal:1:1
entry:
    t0 = call @total, 4.0                       ; 8:1
    print t0                                    ; 8:1
    return                                      ; 8:1
}

func @`binary:`(a: float, b: float) -> float {  ; sample.kal:3:12
entry:
    return b                                    ; 3:22
}

func @total(n: float) -> float {                ; sample.kal:4:5
entry:
    sum = 0.0                                   ; 5:7
    i = 1.0                                     ; 6:10
    jump loop                                   ; 6:10
loop:
    t0 = sum                                    ; 6:32
    t1 = call_c @sqrt, i                        ; 6:38
    t2 = add t0, t1                             ; 6:36
    sum = t2                                    ; 6:26
    t3 = ge i, n                                ; 6:19
    t4 = not t3                                 ; 6:19
    i = add i, 1.0                              ; 6:6
    branch t4, loop, done                       ; 6:6
done:
    t6 = sum                                    ; 7:8
    t7 = abs t6                                 ; 7:8
    t8 = gt t7, 0.0                             ; 7:8
    branch t8, then, else                       ; 7:5
then:
    t9 = sum                                    ; 7:18
    t10 = neg t9                                ; 7:17
    t5 = t10                                    ; 7:17
    jump done_1                                 ; 7:17
else:
    t11 = ge n, 2.0                             ; 7:36
    t12 = not t11                               ; 7:36
    t13 = convert int, t12                      ; 7:36
    t14 = convert float, t13                    ; 7:36
    t15 = call @printd, t14                     ; 7:27
    t5 = t15                                    ; 7:27
    jump done_1                                 ; 7:27
done_1:
    t16 = call @`binary:`, 0.0, t5              ; 6:47
    return t16                                  ; 5:3
}
