struct Point { x: int, y: int }
class Body { at: Point }
class map.Table[string, Point] { entries: [map.Entry[string, Point]], index: [u64], draft: Option[map_index.Draft], gaps: [u32], closing: int, count: int, changes: u64 }
struct map.Entry[string, Point] { key: string, brief: (u64, u64), value: Point }
class map_index.Draft { index: [u64], homes: u64 }
enum Option[map_index.Draft] { Some(map_index.Draft), None }

global @origin: Point                           ; places.toy:4:5

func @start() {                                 ; places.toy:1:1
entry:
    t0 = struct Point, 0, 0                     ; 4:15
    init_global @origin, t0                     ; 4:5
    t1 = load_global @origin                    ; 16:7
    t2 = fill 3, t1                             ; 16:6
    t3 = load_global @origin                    ; 16:24
    t4 = new Body, t3                           ; 16:19
    t5 = call @map.Table.new[string, Point]     ; 16:33
    t6 = load_global @origin                    ; 16:39
    call @map.Table.put[string, Point], t5, "a", t6 ; 16:39
    call @move, t2, t4, t5                      ; 16:1
    return                                      ; 16:47
}

func @move(points: [Point], body: Body, named: map.Table[string, Point]) { ; places.toy:6:5
entry:
    t0 = length points                          ; 7:20
    check_index 0, t0                           ; 7:20
    p = load points[0]                          ; 7:20
    t1 = get p.x                                ; 8:5
    t2 = add t1, 1                              ; 8:9
    p = with p.x, t2                            ; 8:5
    t3 = length points                          ; 9:11
    check_index 1, t3                           ; 9:11
    t4 = load points[1].y                       ; 9:11
    t5 = mul t4, 2                              ; 9:17
    store points[1].y, t5                       ; 9:11
    t6 = length points                          ; 10:11
    check_index 1, t6                           ; 10:11
    t7 = load points[1].x                       ; 10:11
    t8 = call @array.pop[Point], points         ; 10:27
    t9 = get t8.x                               ; 10:27
    t10 = add t7, t9                            ; 10:17
    t11 = length points                         ; 10:11
    check_index 1, t11                          ; 10:11
    store points[1].x, t10                      ; 10:11
    check_init @origin                          ; 11:18
    t12 = load_global @origin.y                 ; 11:18
    store_field body.at.y, t12                  ; 11:10
    t13 = call @map.Table.slot_of[string, Point], named, "a" ; 12:10
    t14 = call @map.Table.value_at[string, Point], named, t13 ; 12:10
    t15 = get t14.x                             ; 12:10
    t16 = sub t15, 1                            ; 12:18
    t17 = call @map.Table.value_at[string, Point], named, t13 ; 12:10
    t18 = with t17.x, t16                       ; 12:10
    call @map.Table.set_at[string, Point], named, t13, t18 ; 12:10
    t19 = get p.y                               ; 13:23
    t20 = p                                     ; 13:23
    p = with p.x, t19                           ; 13:6
    check_init @origin                          ; 13:11
    store_global @origin, t20                   ; 13:11
    return                                      ; 14:1
}
