"""What the checker hands to lowering."""

import struct
from pathlib import Path

import pytest
from support.checking import check_file, check_text, program_of

from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.dump import dump_typed
from toyc.compiler.toy.typed.walk import walk
from toyc.runtime import STD_FOLDER

HERE = Path(__file__).parent
LIBRARY_MODULES = sorted(path.stem for path in STD_FOLDER.glob("*.toy"))


def nodes(program, kind):
    return [n for n in walk(program.modules[-1].top_level.body) if isinstance(n, kind)]


def test_dump(snapshot):
    snapshot(HERE / "everything.typed", dump_typed(check_file(HERE / "everything.toy").program))


@pytest.mark.parametrize("path", sorted(HERE.glob("accepted/*.toy")), ids=lambda path: path.stem)
def test_no_type_is_left_open(path):
    for module in check_file(path).program.modules:
        methods = [f for type in module.types for f in type.functions.values()]
        for function in [module.top_level, *module.functions, *methods]:
            for node in (
                walk(function.body) if function.make_body or not function.parameters else ()
            ):
                types = [getattr(node, "type", None), *getattr(node, "type_arguments", ())]
                assert not any(type and type.is_open for type in types)


def test_how_variables_are_kept():
    program = program_of("""
        var (copied, shared, everywhere, plain) := (1, (2, 3), 4, 5);
        let outer := fn() => fn() => copied + shared.0 + everywhere;
        shared.0 += plain;
        def peek() -> int { return everywhere; }
    """)
    for closure in nodes(program, tree.Lambda):
        captures = [(variable.name, variable.is_assigned) for variable in closure.captures]
        assert captures == [("copied", False), ("shared", True)]
    assert [variable.name for variable in program.modules[0].globals] == ["everywhere"]


@pytest.mark.parametrize(
    ("text", "is_called"),
    [
        ("def main() { }", True),
        ("def main() { } def other() { let main := 1; print(main); }", True),
        ("def main() { } main();", False),
        ("def main() { let _ := main; }", False),
        ("def main(n: int) { }", False),
        ("extern def main();", False),
    ],
)
def test_main_is_called_unless_it_is_mentioned(text, is_called):
    assert (program_of(text).main is not None) == is_called


@pytest.mark.parametrize(
    ("literal", "bits"),
    [
        ("0.1", 0x3DCCCCCD),
        ("-0", 0),
        ("-0.0", 0x80000000),
        ("16777217", 0x4B800000),
        # The next two round to a tie as doubles, and would then go the wrong way.
        ("1.00000005960464477539062500001", 0x3F800001),
        ("1.00000017881393432617187499999", 0x3F800001),
        ("3.4028235677973366e38", 0x7F7FFFFF),
    ],
)
def test_an_f32_literal_is_rounded_once(literal, bits):
    [constant] = nodes(program_of(f"let _: f32 := {literal};"), tree.Constant)
    assert struct.pack("<d", constant.value) == struct.pack(
        "<d", *struct.unpack("<f", struct.pack("<I", bits))
    )


@pytest.mark.parametrize("name", LIBRARY_MODULES)
def test_the_whole_library_checks(name):
    checked = check_text("")
    namespace = checked.program.library.namespace(name)
    namespace.finish_all()
    for functions in namespace.bodies.values():
        for function in functions:
            assert isinstance(function.body, tree.Block)
    assert checked.diagnostics == []


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ('use math; let n: int := 1; print(f"{n}");', []),
        ("use math; print(math.pi);", ["<std>/math.toy"]),
        ("print([1].len());", ["<std>/array.toy"]),
    ],
)
def test_the_library_is_read_only_as_needed(text, files):
    assert list(check_text(text).workspace.sources) == ["main.toy", *files]
