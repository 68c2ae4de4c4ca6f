class map.Table[string, int] { entries: [map.Entry[string, int]], index: [u64], draft: Option[map_index.Draft], gaps: [u32], closing: int, count: int, changes: u64 }
struct map.Entry[string, int] { key: string, brief: (u64, u64), value: int }
class map_index.Draft { index: [u64], homes: u64 }
enum Option[map_index.Draft] { Some(map_index.Draft), None }

func @start() {                                 ; loops.toy:1:1
entry:
    call @ranges, 3, 1                          ; 18:1
    t0 = array int, 1, 2                        ; 19:12
    t1 = call @map.Table.new[string, int]       ; 19:20
    call @map.Table.put[string, int], t1, "a", 1 ; 19:20
    call @containers, t0, t1                    ; 19:1
    return                                      ; 19:29
}

func @ranges(n: int, step: int) {               ; loops.toy:1:5
entry:
    i = 0                                       ; 2:14
    jump for                                    ; 2:5
for:
    t0 = lt i, n                                ; 2:5
    branch t0, body, done                       ; 2:5
body:
    print i                                     ; 2:21
    i = add_unchecked i, 1                      ; 2:5
    jump for                                    ; 2:5
done:
    i_1 = 1                                     ; 3:14
    t1 = le i_1, n                              ; 3:5
    branch t1, for_1, done_1                    ; 3:5
for_1:
    jump body_1                                 ; 3:5
body_1:
    print i_1                                   ; 3:22
    t2 = lt i_1, n                              ; 3:5
    branch t2, step, done_1                     ; 3:5
step:
    i_1 = add_unchecked i_1, 1                  ; 3:5
    jump body_1                                 ; 3:5
done_1:
    i_2 = 9                                     ; 4:14
    jump for_2                                  ; 4:5
for_2:
    t3 = ge i_2, 0                              ; 4:5
    branch t3, body_2, done_2                   ; 4:5
body_2:
    print i_2                                   ; 4:28
    i_2 = add_unchecked i_2, -3                 ; 4:5
    jump for_2                                  ; 4:5
done_2:
    i_3 = 0                                     ; 5:14
    t4 = lt i_3, n                              ; 5:5
    branch t4, for_3, done_3                    ; 5:5
for_3:
    t5 = sub_unchecked n, 1                     ; 5:5
    t6 = convert u64, i_3                       ; 5:5
    t7 = convert u64, t5                        ; 5:5
    t8 = convert u64, 2                         ; 5:5
    t9 = sub t7, t6                             ; 5:5
    t10 = rem t9, t8                            ; 5:5
    t11 = convert int, t10                      ; 5:5
    t12 = sub_unchecked t5, t11                 ; 5:5
    jump body_3                                 ; 5:5
body_3:
    print i_3                                   ; 5:26
    t13 = lt i_3, t12                           ; 5:5
    branch t13, step_1, done_3                  ; 5:5
step_1:
    i_3 = add_unchecked i_3, 2                  ; 5:5
    jump body_3                                 ; 5:5
done_3:
    i_4 = 0                                     ; 6:14
    t14 = eq step, 0                            ; 6:22
    branch t14, failed, passed                  ; 6:22
failed:
    panic "zero step"                           ; 6:22
passed:
    t15 = lt step, 0                            ; 6:5
    branch t15, downward, upward                ; 6:5
downward:
    t16 = gt i_4, n                             ; 6:5
    branch t16, for_4, done_4                   ; 6:5
for_4:
    t17 = add_unchecked n, 1                    ; 6:5
    t18 = convert u64, i_4                      ; 6:5
    t19 = convert u64, t17                      ; 6:5
    t20 = convert u64, step                     ; 6:5
    t21 = sub t18, t19                          ; 6:5
    t22 = neg t20                               ; 6:5
    t23 = rem t21, t22                          ; 6:5
    t24 = convert int, t23                      ; 6:5
    last = add_unchecked t17, t24               ; 6:5
    jump ready                                  ; 6:5
upward:
    t25 = lt i_4, n                             ; 6:5
    branch t25, for_5, done_4                   ; 6:5
for_5:
    t26 = sub_unchecked n, 1                    ; 6:5
    t27 = convert u64, i_4                      ; 6:5
    t28 = convert u64, t26                      ; 6:5
    t29 = convert u64, step                     ; 6:5
    t30 = sub t28, t27                          ; 6:5
    t31 = rem t30, t29                          ; 6:5
    t32 = convert int, t31                      ; 6:5
    last = sub_unchecked t26, t32               ; 6:5
    jump ready                                  ; 6:5
ready:
    jump body_4                                 ; 6:5
body_4:
    print i_4                                   ; 6:29
    t33 = ne i_4, last                          ; 6:5
    branch t33, step_2, done_4                  ; 6:5
step_2:
    i_4 = add_unchecked i_4, step               ; 6:5
    jump body_4                                 ; 6:5
done_4:
    return                                      ; 7:1
}

func @containers(items: [int], table: map.Table[string, int]) { ; loops.toy:9:5
entry:
    i = 0                                       ; 10:5
    jump for                                    ; 10:5
for:
    t0 = length items                           ; 10:5
    t1 = lt i, t0                               ; 10:5
    branch t1, body, done                       ; 10:5
body:
    item = load items[i]                        ; 10:5
    t2 = lt item, 0                             ; 11:17
    branch t2, then, done_1                     ; 11:17
then:
    jump next                                   ; 11:23
done_1:
    print i                                     ; 12:9
    jump next                                   ; 13:5
next:
    i = add_unchecked i, 1                      ; 10:5
    jump for                                    ; 10:5
done:
    version = call @map.Table.version[string, int], table ; 14:5
    slot = 0                                    ; 14:5
    jump for_1                                  ; 14:5
for_1:
    t3 = call @map.Table.version[string, int], table ; 14:5
    t4 = ne t3, version                         ; 14:5
    branch t4, failed, passed                   ; 14:5
failed:
    panic "map changed during iteration"        ; 14:5
passed:
    slot = call @map.Table.next_slot[string, int], table, slot ; 14:5
    t5 = ge slot, 0                             ; 14:5
    branch t5, body_1, done_2                   ; 14:5
body_1:
    key = call @map.Table.key_at[string, int], table, slot ; 14:5
    value = call @map.Table.value_at[string, int], table, slot ; 14:9
    print key, value                            ; 14:31
    slot = add_unchecked slot, 1                ; 14:5
    jump for_1                                  ; 14:5
done_2:
    jump while                                  ; 15:5
while:
    t6 = length items                           ; 15:17
    t7 = gt t6, 0                               ; 15:23
    branch t7, body_2, done_3                   ; 15:23
body_2:
    call @array.clear[int], items               ; 15:35
    jump while                                  ; 15:44
done_3:
    return                                      ; 16:1
}
