"""The pieces of a generated program, each in TOY, C, OCaml and Go.

Every stored number stays in 0..1000002, so nothing overflows and every index is in bounds.
Expressions have no effects, so their order of evaluation does not matter.
"""

from string import Template
from textwrap import indent
from typing import NamedTuple


class Code(NamedTuple):
    """One piece of a program in four languages. `$name` is a hole."""

    toy: str
    c: str
    ocaml: str
    go: str

    def fill(self, **holes: "Code | str | int") -> "Code":
        def filled(language: int) -> str:
            texts = {k: v[language] if isinstance(v, Code) else v for k, v in holes.items()}
            return Template(self[language]).substitute(texts)

        return Code(*map(filled, range(len(self))))


def lines_of(pieces: list[Code], margin: str = "") -> Code:
    return Code(*(indent("\n".join(texts), margin) for texts in zip(*pieces, strict=True)))


def _alike(text: str) -> Code:
    return Code(text, text, text, text)


VARIABLE = Code("$name", "$name", "!$name", "$name")
FIELD = Code("box.$name", "box.$name", "!box.$name", "box.$name")
ELEMENT = Code(
    "data[$a % data.len()]",
    "data[$a % length]",
    "data.($a mod Array.length data)",
    "data[$a % len(data)]",
)
CONSTANT = _alike("$name")
"""A parameter or a loop's counter."""

EXPRESSIONS = (
    _alike("$a + $b"),
    _alike("$a * $k + $b"),
    _alike("$a * $b + $k"),
    _alike("$a / $k + $b"),
    Code("max($a, $b) + $k", "max($a, $b) + $k", "Int.max $a $b + $k", "max($a, $b) + $k"),
    Code("abs($a - $b)", "labs($a - $b)", "abs ($a - $b)", "abs($a - $b)"),
)
REDUCED = Code("($a) % 1000003", "($a) % 1000003", "($a) mod 1000003", "($a) % 1000003")

TESTS = (
    _alike("$a < $b"),
    _alike("$a + $k > $b"),
    Code("$a % 3 == 0", "$a % 3 == 0", "$a mod 3 = 0", "$a % 3 == 0"),
    Code(
        "$a > $k && $b % 2 != 0",
        "$a > $k && $b % 2 != 0",
        "$a > $k && $b mod 2 <> 0",
        "$a > $k && $b % 2 != 0",
    ),
)

UPDATE = Code(
    "$v := ($v + $sum) % 1000003;",
    "$v = ($v + $sum) % 1000003;",
    "$v := (!$v + $sum) mod 1000003;",
    "$v = ($v + $sum) % 1000003",
)
STORE = Code(
    "$element := $value;", "$element = $value;", "$element <- $value;", "$element = $value"
)
SET_FIELD = Code(
    "box.$field := $value;",
    "box.$field = $value;",
    "box := { !box with $field = $value };",
    "box.$field = $value",
)
FORMAT = Code(
    'text := f"$word {$a}";\n$v := ($v + int(text[$b % text.len()])) % 1000003;',
    'snprintf(text, sizeof text, "$word %ld", $a);\n$v = ($v + text[$b % strlen(text)]) % 1000003;',
    'text := Printf.sprintf "$word %d" $a;\n'
    "$v := (!$v + Char.code !text.[$b mod String.length !text]) mod 1000003;",
    'text = fmt.Sprintf("$word %d", $a)\n$v = ($v + int(text[$b % len(text)])) % 1000003',
)
CALL = Code(
    "$v := ($v + step$callee($a, $b, data)) % 1000003;",
    "$v = ($v + step$callee($a, $b, data, length)) % 1000003;",
    "$v := (!$v + step$callee $a $b data) mod 1000003;",
    "$v = ($v + step$callee($a, $b, data)) % 1000003",
)

IF = Code(
    "if $test {\n$body\n}",
    "if ($test) {\n$body\n}",
    "if $test then begin\n$body\nend;",
    "if $test {\n$body\n}",
)
IF_ELSE = Code(
    "if $test {\n$body\n} else {\n$other\n}",
    "if ($test) {\n$body\n} else {\n$other\n}",
    "if $test then begin\n$body\nend else begin\n$other\nend;",
    "if $test {\n$body\n} else {\n$other\n}",
)
FOR_RANGE = Code(
    "for $i in 0..$a % $k {\n$body\n}",
    "for (long $i = 0, end = $a % $k; $i < end; $i++) {\n$body\n}",
    "for $i = 0 to $a mod $k - 1 do\n$body\ndone;",
    "for $i, end := 0, $a % $k; $i < end; $i++ {\n$body\n}",
)
FOR_ARRAY = Code(
    "for $i in 0..data.len() {\n    $v := ($v + data[$i]) % 1000003;\n$body\n}",
    "for (long $i = 0; $i < length; $i++) {\n    $v = ($v + data[$i]) % 1000003;\n$body\n}",
    "for $i = 0 to Array.length data - 1 do\n    $v := (!$v + data.($i)) mod 1000003;\n"
    "$body\ndone;",
    "for $i := 0; $i < len(data); $i++ {\n    $v = ($v + data[$i]) % 1000003\n$body\n}",
)

FUNCTION = Code(
    """\
def step$number(a: int, b: int, data: [int]) -> int {
    var x := a;
    var y := b;
    var z := (a + b) % $k;
    var box := Box$group(a, b, z);
    var text := "";
$body
    return (x + y + z + box.low + box.high + box.total + text.len()) % 1000003;
}
""",
    """\
static long step$number(long a, long b, long *data, long length) {
    long x = a;
    long y = b;
    long z = (a + b) % $k;
    Box$group box = {a, b, z};
    char text[32] = "";
$body
    return (x + y + z + box.low + box.high + box.total + (long)strlen(text)) % 1000003;
}
""",
    """\
let step$number a b data =
    let x = ref a in
    let y = ref b in
    let z = ref ((a + b) mod $k) in
    let box = ref { low = a; high = b; total = !z } in
    let text = ref "" in
$body
    (!x + !y + !z + !box.low + !box.high + !box.total + String.length !text) mod 1000003
""",
    """\
func step$number(a int, b int, data []int) int {
    x := a
    y := b
    z := (a + b) % $k
    box := Box$group{a, b, z}
    text := ""
$body
    return (x + y + z + box.low + box.high + box.total + len(text)) % 1000003
}
""",
)

GROUP = Code(
    """\
struct Box$group { low: int, high: int, total: int }

$functions
def group$group(a: int, data: [int]) -> int {
    var x := a;
$calls
    return x;
}
""",
    """\
typedef struct { long low, high, total; } Box$group;

$functions
static long group$group(long a, long *data, long length) {
    long x = a;
$calls
    return x;
}
""",
    """\
type box$group = { low : int; high : int; total : int }

$functions
let group$group a data =
    let x = ref a in
$calls
    !x
""",
    """\
type Box$group struct{ low, high, total int }

$functions
func group$group(a int, data []int) int {
    x := a
$calls
    return x
}
""",
)

RUN_GROUP = Code(
    "print(group$group(start, data));",
    'printf("%ld\\n", group$group(start, data, length));',
    'Printf.printf "%d\\n" (group$group start data);',
    "fmt.Println(group$group(start, data))",
)

PROGRAM = Code(
    """\
use os;

$groups
def main() {
    let start := abs(os.args()[0].to_int().unwrap()) % 1000003;
    let data := [start; 8 + start % 8];
$runs
}
""",
    """\
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long max(long a, long b) { return b > a ? b : a; }

$groups
int main(int argc, char **argv) {
    long start = labs(atol(argv[1])) % 1000003, length = 8 + start % 8;
    long *data = malloc(length * sizeof *data);
    for (long i = 0; i < length; i++) data[i] = start;
$runs
}
""",
    """\
$groups
let () =
    let start = abs (int_of_string Sys.argv.(1)) mod 1000003 in
    let data = Array.make (8 + start mod 8) start in
$runs
""",
    """\
package main

import ("fmt"; "os"; "strconv")

func abs(a int) int { return max(a, -a) }

$groups
func main() {
    given, _ := strconv.Atoi(os.Args[1])
    start := abs(given) % 1000003
    data := make([]int, 8 + start % 8)
    for i := range data { data[i] = start }
$runs
}
""",
)
