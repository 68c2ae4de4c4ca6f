enum Shape { Dot, Circle(int), Rect(int, int) }
enum Option[int] { Some(int), None }

func @start() {                                 ; patterns.toy:1:1
entry:
    t0 = variant Shape.Dot                      ; 19:36
    t1 = call @size, t0                         ; 19:31
    t2 = variant Option[int].Some, t1           ; 19:26
    t3 = call @double, t2                       ; 19:19
    t4 = is t3, Option[int].Some                ; 19:8
    branch t4, Some, done                       ; 19:8
Some:
    n = payload t3, Option[int].Some.0          ; 19:8
    t5 = call @kind, 97u8, true                 ; 19:54
    print n, t5                                 ; 19:45
    jump done                                   ; 19:72
done:
    return                                      ; 19:72
}

func @size(shape: Shape) -> int {               ; patterns.toy:3:5
entry:
    t0 = is shape, Shape.Rect                   ; 5:9
    branch t0, Rect, otherwise                  ; 5:9
Rect:
    t1 = payload shape, Shape.Rect.0            ; 5:9
    t2 = payload shape, Shape.Rect.1            ; 5:9
    t3 = eq t1, 0                               ; 5:14
    branch t3, case, otherwise_1                ; 5:14
case:
    return 0                                    ; 5:23
otherwise_1:
    w = t1                                      ; 7:14
    h = t2                                      ; 7:17
    t4 = eq w, h                                ; 7:25
    branch t4, then, otherwise_2                ; 7:25
then:
    return w                                    ; 7:33
otherwise_2:
    w_1 = t1                                    ; 8:14
    h_1 = t2                                    ; 8:17
    t5 = add w_1, h_1                           ; 8:25
    return t5                                   ; 8:25
otherwise:
    t6 = is shape, Shape.Circle                 ; 6:9
    branch t6, Circle, otherwise_3              ; 6:9
Circle:
    r = payload shape, Shape.Circle.0           ; 6:9
    return r                                    ; 6:22
otherwise_3:
    return 1                                    ; 9:16
}

func @double(n: Option[int]) -> Option[int] {   ; patterns.toy:17:5
entry:
    t0 = is n, Option[int].Some                 ; 17:58
    branch t0, Some, None                       ; 17:58
None:
    t1 = variant Option[int].None               ; 17:58
    return t1                                   ; 17:58
Some:
    t2 = payload n, Option[int].Some.0          ; 17:58
    t3 = mul t2, 2                              ; 17:60
    t4 = variant Option[int].Some, t3           ; 17:52
    return t4                                   ; 17:52
}

func @kind(a: u8, b: bool) -> string {          ; patterns.toy:13:5
entry:
    t0 = ge a, 97u8                             ; 14:28
    branch t0, and, otherwise_1                 ; 14:28
and:
    t1 = le a, 122u8                            ; 14:28
    branch t1, case, otherwise_1                ; 14:28
case:
    jump matched                                ; 14:28
otherwise_1:
    t2 = eq a, 95u8                             ; 14:40
    branch t2, case_1, otherwise                ; 14:40
case_1:
    jump matched                                ; 14:40
matched:
    branch b, case_2, otherwise                 ; 14:45
case_2:
    return "name"                               ; 14:54
otherwise:
    t3 = eq b, false                            ; 14:66
    branch t3, case_3, otherwise_2              ; 14:66
case_3:
    return "off"                                ; 14:76
otherwise_2:
    return "other"                              ; 14:88
}
