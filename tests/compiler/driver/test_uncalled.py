"""Functions that nothing calls are there to be seen, and change nothing that is run."""

import re
from pathlib import Path

import pytest
from support.command import toyc as command
from support.explorer import Recorded, write_page

import toyc

ALONE = {
    "a.toy": "let base := 3;\ndef cube(x: int) -> int { return x * x * base; }\n",
    "a.kal": "def cube(x) x * x * x;\n",
    "a.tac": "func @cube(x: int) -> int {\nentry:\n    y = mul x, x\n    return y\n}\n",
}
PROGRAM = """
interface Shape { def area(self) -> int; def twice(self) -> int { return 2 * self.area(); } }
struct Square: Shape { side: int, def area(self) -> int { return self.side * self.side; } }
struct Dot: Shape { size: int := 0, def area(self) -> int { return 0; } }
def same[T](x: T) -> T { return x; }
def unused() -> Shape { return Dot(); }
test "nothing" { }
let shape: Shape := Square(3);
print(shape.area());
"""


def functions(text):
    return set(re.findall(r"func @([\w.]+)", text))


@pytest.mark.parametrize("name", ALONE)
def test_in_a_file_of_definitions_they_are_roots_at_every_stage(name, folder):
    stages = ["tac", "ssa", "tac-opt", "llvm", "llvm-opt", "asm"]
    for stage, text in toyc.dump(toyc.Text(ALONE[name], name), stages).items():
        assert "cube" in text and "mul" in text, stage
    toyc.build(toyc.Text(ALONE[name], name), toyc.Options(emit="asm"))
    assert "cube" in Path("a.s").read_text()
    assert (
        Recorded(write_page(folder, ALONE[name], name)).history["functions"][-1]["name"] == "cube"
    )


def test_passes_can_be_watched_on_them(folder):
    Path("a.toy").write_text(ALONE["a.toy"])
    assert "kept func @cube" in command("--dump-after=outline", "--interpret", "a.toy").stdout


def test_a_tac_file_still_needs_its_entry_to_run(folder):
    Path("a.tac").write_text(ALONE["a.tac"])
    assert "there is no function @start" in command("--interpret", "a.tac").stderr


def test_in_a_program_only_tac_and_ssa_show_them():
    dumps = toyc.dump(toyc.Text(PROGRAM), "all")
    for stage in ("tac", "ssa"):
        shown = functions(dumps[stage]) - {"Shape.area"}
        assert shown == {"start", "unused", "Square.area", "Dot.area"}
    for stage in ("tac-opt", "llvm"):
        assert dumps[stage] == toyc.dump(toyc.Text(PROGRAM), stage)[stage]
        assert "Dot" not in dumps[stage]


def test_the_page_gives_their_going_a_step_of_its_own(tmp_path):
    steps = Recorded(write_page(tmp_path, PROGRAM)).replay()
    present = [(step["name"], "unused" in texts) for step, texts in steps]
    assert present[:3] == [("tac", True), ("ssa", True), ("uncalled", False)]


def test_a_kaleidoscope_function_that_could_not_be_called_is_left_out(folder):
    text = "extern binary| 5 (a b); extern absent(x); def f(x) x | x; def g(x) absent(x);"
    assert functions(toyc.dump(toyc.Text(text, "a.kal"))["tac"]) == {"start", "g"}
    assert toyc.run(toyc.Text(text, "a.kal")) == 0
