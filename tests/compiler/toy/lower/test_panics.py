"""Each panic names the column that the language gives it."""

import pytest
from support.lowering import lowered
from support.tac import outcome

# The panic is at the character after the `@`.
PANICS = [
    ("print(1 + 9223372036854775806 @+ 1);", "integer overflow"),
    ("var n: i8 := 127; n @+= 1;", "integer overflow"),
    ("let n := -9223372036854775808; print(@-n);", "integer overflow"),
    ("print(@abs(i8(128)));", "integer overflow"),
    ("print(7 * 1 @/ 0);", "division by zero"),
    ("var n := 1; n @%= 0;", "division by zero"),
    ("print(1 @<< 64);", "shift count"),
    ("print(u8(1) @>> -1);", "shift count"),
    ("print([[1]][0]@[1]);", "index 1 out of bounds for length 1"),
    ("let a := [(1, 2)]; a@[-1].0 := 3;", "index -1 out of bounds for length 1"),
    ('print("ab"@[2]);', "index 2 out of bounds for length 2"),
    ("[1].@remove(1);", "index 1 out of bounds for length 1"),
    ("print([1, 2]@[2..1]);", "slice"),
    ('print("ab"@[..u64(-1)]);', "slice"),
    ("print(@[0; -1]);", "negative length"),
    ("print([1: 2]@[2]);", "key not found"),
    ("let m := [1: 2]; m@[2] += 1;", "key not found"),
    ("let m := [1: (2, 3)]; m@[2].0 := 1;", "key not found"),
    ("let m := [1: 2]; @for k in m { m[k + 1] := 0; }", "map changed during iteration"),
    ("let m := [1: 2]; @for _, _ in m { m.clear(); continue; }", "map changed during iteration"),
    ("for _ in 0..1 by @0 {}", "zero step"),
    ("for _ in u8(0)..=1 by @1 - 1 {}", "zero step"),
    ("print(@u8(256.0));", "float does not fit"),
    ('print("x".to_int()@?);', "unwrap of None"),
    ('"x".to_int().@unwrap();', "unwrap of None"),
    ('"x".to_int().ok_or("why")@?;', 'unwrap of Err("why")'),
    ("[0; 0].@pop();", "pop from empty array"),
    ('"a".@split("");', "empty separator"),
    ("@assert(1 > 2);", "assertion failed"),
    ("@assert(1 + 1 == 3);", "assertion failed\n  left: 2\n right: 3\n"),
    ('@assert(["a"] >= ["b"], "m");', 'assertion failed: m\n  left: ["a"]\n right: ["b"]\n'),
    (
        'var n := 1; @assert(n != 1, match 0 { _ => { n := 2; "m" } });',
        "assertion failed: m\n  left: 1",
    ),
    ("@assert(1 == 2 || false);", "assertion failed\n"),
    ('"a".@split_once("");', "empty separator"),
    ('"x".to_int().@expect("a number");', "a number\n"),
    ('@assert(false, "m");', "assertion failed: m"),
    ('let _: int := @panic("own words");', "own words"),
    ("f(); let g := 1; def f() { print(1 + @g); }", "g used before it is initialised"),
    ("f(); var g := (1, 2); def f() { @g.0 := 1; }", "g used before it is initialised"),
    ("S(); let g := 1; struct S { n: int := @g }", "g used before it is initialised"),
    ('struct S { def to_string(self) -> string { @panic("no"); } } print([(S(), 1)]);', "no"),
]


@pytest.mark.parametrize(("marked", "message"), PANICS)
def test_the_place_of_a_panic(marked, message):
    result = outcome(lowered(marked.replace("@", "")))
    assert result.status == 101
    assert result.errors.startswith(f"main.toy:1:{marked.index('@') + 1}: panic: {message}")


def test_an_error_from_main_is_written_as_print_would():
    text = """
    struct Why[T] { held: T, def to_string(self) -> string { return f"because {self.held}"; } }
    def main() -> Result[(), Why[int]] { defer print("left"); return Err(Why(7)); }"""
    assert outcome(lowered(text)) == (1, "left\n", "error: because 7\n")
