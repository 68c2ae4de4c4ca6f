"""Maps, sorting, strings and format specs give what Python's do."""

import itertools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command import execute
from support.programs import build_text

MAPS = """
use io;
var m: [string: int] := [:];
while let Some(line) := io.read_line() {
    let words := line.words();
    let (start, count) := (words[1].to_int().unwrap(), words[2].to_int().unwrap());
    for n in start..start + count {
        match words[0] {
            "put" => m[str(n)] := start,
            "remove" => write(m.remove(str(n)).unwrap_or(-1), " "),
            "get" => write(m.get(str(n)).unwrap_or(-1), " "),
            "copy" => m := m.copy(),
            _ => m.clear(),
        }
    }
    var walked: [(string, int)] := [];
    for key, value in m {
        walked.push((key, value));
    }
    assert(walked == m.items() && m == m.copy());
    print(m.len(), m.keys(), m.values());
}
"""

SORTING = """
use io;
let numbers := io.read_all().words().map(fn(word) => word.to_int().unwrap());
let by_tens := numbers.copy();
by_tens.sort_by(fn(a, b) => a / 10 < b / 10);
numbers.sort();
print(numbers, by_tens);
"""

STRINGS = """
use io;
let parts := io.read_all().split("|");
let (text, part) := (parts[0], parts[1]);
def show(pieces: [string]) { print(pieces.map(fn(piece) => piece.bytes())); }
show(text.split(part));
show(text.words());
show(text.chars());
show([text.trim(), text.replace(part, "<>"), text.ascii_upper(), text.ascii_lower()]);
print([text.find(part).unwrap_or(-1), int(text.starts_with(part)), int(text.ends_with(part))]);
"""


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    texts = {"maps": MAPS, "sorting": SORTING, "strings": STRINGS}
    return {name: build_text(text, tmp_path_factory.mktemp(name)) for name, text in texts.items()}


def output(program, stdin):
    run = execute(program, stdin=stdin, env={"TOY_GC_STRESS": 17})
    assert (run.status, run.stderr) == (0, "")
    return run.stdout


VERBS = st.sampled_from(["put"] * 5 + ["remove"] * 5 + ["get", "get", "copy", "clear"])


@settings(max_examples=150)
@given(st.lists(st.tuples(VERBS, st.integers(0, 100), st.integers(1, 100)), max_size=30))
def test_a_map_is_a_dict(programs, steps):
    model, expected = {}, ""
    for verb, start, count in steps:
        for key in map(str, range(start, start + count)):
            match verb:
                case "put":
                    model[key] = start
                case "remove":
                    expected += f"{model.pop(key, -1)} "
                case "get":
                    expected += f"{model.get(key, -1)} "
                case "clear":
                    model.clear()
        expected += f"{len(model)} {json.dumps(list(model))} {list(model.values())}\n"
    script = "".join(f"{verb} {start} {count}\n" for verb, start, count in steps)
    assert output(programs["maps"], script) == expected


@given(st.integers(0, 150).flatmap(lambda n: st.lists(st.integers(0, 99), min_size=n, max_size=n)))
def test_sorting_is_sorted(programs, numbers):
    expected = f"{sorted(numbers)} {sorted(numbers, key=lambda n: n // 10)}\n"
    assert output(programs["sorting"], " ".join(map(str, numbers))) == expected


PIECES = st.sampled_from(
    [bytes([byte]) for byte in b"aaZ \t\n\x0b\r\0\x80\x8f\x90\xa0\xbf\xc1\xc2\xe0\xed\xf0\xf4\xf5"]
    + [character.encode() for character in "\u00e9\u20ac\U0001f600"]
)


@settings(max_examples=200)
@given(st.lists(PIECES).map(b"".join), st.lists(PIECES, min_size=1, max_size=2).map(b"".join))
def test_string_methods_are_those_of_bytes(programs, text, part):
    decoded = text.decode(errors="surrogateescape")
    lists = [
        text.split(part),
        text.split(),
        [character.encode(errors="surrogateescape") for character in decoded],
        [text.strip(), text.replace(part, b"<>"), text.upper(), text.lower()],
    ]
    expected = [[list(piece) for piece in pieces] for pieces in lists]
    expected.append([text.find(part), int(text.startswith(part)), int(text.endswith(part))])
    assert output(programs["strings"], text + b"|" + part) == "".join(f"{e}\n" for e in expected)


def specs(zeros, kinds):
    return list(map("".join, itertools.product(["", *"<>^"], zeros, ["", "1", "9", "24"], kinds)))


FORMATS = {
    "int": specs(["", "0"], ["", "x", "b"]),
    "float": specs(["", "0"], ["", "f", ".0f", ".3f", "e", ".0e"]),
    "string": specs([""], [""]),
}


@pytest.fixture(scope="module")
def formatter(tmp_path_factory):
    text = "use io; use math;\n"
    for kind, kind_specs in FORMATS.items():
        prints = "".join(f'print(f"{{value:{spec}}}");\n' for spec in kind_specs)
        text += f"def show_{kind}(value: {kind}) {{\n{prints}}}\n"
    text += """
        show_int(io.read_line().unwrap().to_int().unwrap());
        show_float(match io.read_line().unwrap() {
            "inf" => math.inf,
            "-inf" => -math.inf,
            "nan" => math.nan,
            digits => digits.to_float().unwrap(),
        });
        show_string(io.read_all());
    """
    return build_text(text, tmp_path_factory.mktemp("formats"), opt_level=0)


@given(st.integers(-(2**63), 2**63 - 1), st.floats(), st.text(max_size=12))
def test_format_specs_are_pythons(formatter, integer, real, text):
    values = {"int": integer, "float": real, "string": text}
    expected = "".join(f"{values[kind]:{spec}}\n" for kind in FORMATS for spec in FORMATS[kind])
    assert output(formatter, f"{integer}\n{real!r}\n{text}") == expected
