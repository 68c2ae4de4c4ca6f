struct Point { x: float, y: f32 }
enum Option[Point] { Some(Point), None }
class map.Table[string, int] { keys: [string] }

extern @length(string) -> u64 as strlen         ; main.toy:1:1

global @origin: Point                           ; main.toy:2:5
global @`math.pi`: float as pi                  ; <std>/math.toy:3:9

func @start() {                                 ; main.toy:1:1
entry:
    size = struct Point, -0.0, inf.f32          ; 2:15
    point = copy size                           ; 2:5
    `a b` = variant Option[Point].Some, point   ; 3:1
    check add 1i8, 2i8                          ; other.toy:4:3
    print "é\xff\0\"", 1.5f32                   ; 5:1
    call @map.touch[(string, int)]              ; 6:1
    return                                      ; 7:1
}

func @map.touch[(string, int)]() {              ; <std>/map.toy:9:1
entry:
    t0 = array string                           ; 10:5
    t1 = new map.Table[string, int], t0         ; 10:5
    return                                      ; 11:1
}
