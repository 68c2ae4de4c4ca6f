"""Which stores have a write barrier."""

import pytest
from support.programs import dump_text

DECLARATIONS = """
class Node { name: string, size: int }
var latest := "";
def f(node: Node, names: [string], name: string, flag: bool) {
"""


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("node.name := name; names[0] := name;", 2),
        ("node.size := 1; latest := name; names.push(name);", 0),
        ("let new := Node(name, 0); if flag { new.name := latest; }", 0),
        ("let new := [name]; new[0] := latest;", 0),
        ("let new := Node(name, 0); new.name := name + name;", 1),
        ("let new := Node(name, 0); while flag { new.name := name; print(name + name); }", 1),
        ("node.name := name; node.name := latest;", 1),
        ("node.name := name; node.name := name + name;", 2),
        ("if flag { node.name := name; } node.name := latest;", 2),
    ],
)
def test_only_those_that_may_hide_an_object(body, count):
    text = DECLARATIONS + body + '} f(Node("", 0), [""], "", false);'
    assert dump_text(text, "llvm", opt_level=0).count("call void @toy_shade(") == count
