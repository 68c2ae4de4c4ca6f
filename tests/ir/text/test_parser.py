"""Any text gives a module or a located error."""

import random
import re
from pathlib import Path

import pytest
from support.tac import TAC_CASES, outcome, program, refusals, verified

from toyc.ir.errors import TacError
from toyc.ir.position import Position
from toyc.ir.text.parser import parse_module, parse_verified
from toyc.ir.text.printer import print_module
from toyc.ir.verifier import verify

HERE = Path(__file__).parent


def parse(text):
    return parse_module(text, "test.tac")


def test_errors(snapshot):
    snapshot(HERE / "refused.expected", refusals(HERE / "refused.txt", parse))


def test_a_fault_in_an_edited_dump_is_placed_in_the_dump():
    text = "func @start() { ; a.toy:1:1\nentry:\n  return 1 ; <std>/b.toy:40:5\n}"
    with pytest.raises(TacError, match="`return`") as caught:
        parse_verified(text, "test.tac")
    assert caught.value.position == Position("test.tac", 3, 3)


def test_positions_default_to_the_text_and_to_the_function_file():
    text = "func @f() { ; a.toy:1:1\nentry:\n  flush ; 2:3\n  flush ; b.toy:4:5\n  return ; why\n}"
    assert [each.position for each in parse(text).functions[0].instructions()] == [
        Position("a.toy", 2, 3),
        Position("b.toy", 4, 5),
        Position("test.tac", 5, 3),
    ]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_other_line_ends_and_a_byte_order_mark(line_end):
    text = "\ufeff" + program("print 1", "return").replace("\n", line_end)
    assert outcome(verified(text)).output == "1\n"


def test_an_f32_is_rounded_once():
    just_above_a_tie = "1.00000005960464477539062500000001f32"
    assert outcome(verified(program(f"print {just_above_a_tie}", "return"))).output == "1.0000001\n"


@pytest.mark.parametrize(
    "text",
    [
        "global @g: " + "[" * 100_000,
        "global @g: " + "fn() -> " * 100_000 + "int",
        "global @g: A" + "[" * 100_000,
        program("x = " + "9" * 100_000),
        program("x = 1e" + "9" * 100_000),
        program('x = "' + "\\" * 100_001),
        program("t0 = 1", *(f"t{n + 1} = tuple t{n}, t{n}" for n in range(100))),
    ],
    ids=["arrays", "closures", "name", "digits", "exponent", "escapes", "doubling type"],
)
def test_outsized_text_is_refused(text):
    with pytest.raises(TacError) as caught:
        parse(text)
    assert caught.value.position.file == "test.tac"


def test_a_long_chain_of_blocks_in_reverse_order():
    blocks = [f"b{n}:\nx{n + 1} = add x{n}, 1\njump b{n + 1}" for n in reversed(range(5000))]
    text = program(
        "jump first", "b5000:", "print x5000", "return", *blocks, "first:\nx0 = 0\njump b0"
    )
    assert outcome(verified(text)).output == "5000\n"


def mutate(rng, text):
    lines = text.split("\n")
    words = re.findall(r"\w+|\S", text)
    for _ in range(rng.choice([1, 1, 2, 4])):
        here, there = rng.randrange(len(lines)), rng.randrange(len(lines))
        pieces = re.findall(r"\w+|.", lines[here]) or [""]
        place = rng.randrange(len(pieces))
        match rng.randrange(6):
            case 0:
                pieces = []
            case 1:
                pieces, lines[there] = [lines[there]], lines[here]
            case 2:
                pieces = pieces[:place]
            case 3:
                pieces[place] = rng.choice(["", *'`"\\[](){}@.:;=-\0\udc80\ud800٣', "undef int"])
            case _:
                pieces[place] = rng.choice(words)
        lines[here] = "".join(pieces)
    return "\n".join(lines)


@pytest.mark.parametrize("path", TAC_CASES, ids=lambda path: path.stem)
def test_mutated_text_is_refused_or_round_trips(path, rounds=300):
    rng, original = random.Random(path.name), path.read_text(encoding="utf-8")
    accepted = 0
    for _ in range(rounds):
        text = mutate(rng, original)
        try:
            module = parse(text)
            verify(module)
        except TacError as error:
            assert error.position or "no function @start" in error.message, text
        else:
            accepted += 1
            printed = print_module(module)
            assert print_module(verified(printed)) == printed
    assert 0 < accepted < rounds
