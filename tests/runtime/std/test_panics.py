"""Each panic of the library, and that it is reported at the user's call."""

import pytest

import toyc

PRELUDE = "use math; use random; let a := [1, 2]; let empty: [int] := []; let m := [1: 2];\n"

# `@` marks the place that is reported.
PANICS = {
    "m.get(0).@unwrap();": "unwrap of None",
    'm.get(0).ok_or("a\\n").@unwrap();': 'unwrap of Err("a\\n")',
    "m.get(0).ok_or((1, 2.0)).@unwrap();": "unwrap of Err((1, 2.0))",
    "@abs(math.int_min);": "integer overflow",
    "@abs(i8(-128));": "integer overflow",
    "empty.@pop();": "pop from empty array",
    "empty.@last();": "index -1 out of bounds for length 0",
    "a.@insert(3, 0);": "index 3 out of bounds for length 2",
    "a.@insert(-1, 0);": "index -1 out of bounds for length 2",
    "a.@remove(2);": "index 2 out of bounds for length 2",
    "a.@remove(-1);": "index -1 out of bounds for length 2",
    "[math.int_max, 1, -1].@sum();": "integer overflow",
    "a.sort_by(fn(x, y) => x @/ (y - y) < 0);": "division by zero",
    "print(m@[0]);": "key not found",
    "@for k in m { m.remove(k); m[k] := 0; }": "map changed during iteration",
    "@for _ in m { m.clear(); }": "map changed during iteration",
    '"ab".@find_from("", 3);': "slice",
    '"ab".@find_from("a", -1);': "slice",
    '"ab".@split("");': "empty separator",
    '"".@replace("", "a");': "empty separator",
    '"".@repeat(-1);': "negative length",
    "random.seeded(1).@below(0);": "assertion failed",
}


@pytest.mark.parametrize("statement", PANICS)
def test_panic(statement, capfd):
    program = toyc.Text(PRELUDE + statement.replace("@", ""), "main.toy")
    assert toyc.interpret(program, options=toyc.Options(opt_level=0)) == 101
    place = f"main.toy:2:{statement.index('@') + 1}"
    assert capfd.readouterr().err.startswith(f"{place}: panic: {PANICS[statement]}")
