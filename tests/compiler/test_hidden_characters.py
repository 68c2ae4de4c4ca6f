"""Characters that make source look other than it runs are reported."""

import pytest

import toyc

TAC = "func @start() {\nentry:\nreturn\n}"


@pytest.mark.parametrize(
    ("name", "text", "column", "words"),
    [
        ("a.toy", 'print("a\u202e b\u202c");', 9, "right-to-left override (U+202E) can reorder"),
        ("a.toy", 'print(f"{1}\u2066 b");', 12, "left-to-right isolate"),
        ("a.toy", "print(1); // \u200f note", 14, "right-to-left mark"),
        ("a.toy", "/* \u2067 */ print(1);", 4, "right-to-left isolate"),
        ("a.toy", "// note\u2028print(2);\nprint(1);", 8, "may look like a line end"),
        ("a.toy", "// note\x85print(2);\nprint(1);", 8, "next line (U+0085)"),
        ("a.toy", "let a\u3164 := 1; print(a\u3164);", 6, "looks like a space"),
        ("a.toy", "let a\ufe00 := 1; print(a\ufe00);", 6, "names that look alike"),
        ("a.kal", "1; # \u202e", 6, "can reorder"),
        ("a.tac", f"// \u202e\n{TAC}", 4, "can reorder"),
    ],
)
def test_each_line_with_one_gets_a_warning(name, text, column, words):
    [warning] = toyc.check(toyc.Text(text, name))
    assert (warning.severity, warning.span.position[1:3]) == ("warning", (1, column))
    assert words in warning.message


@pytest.mark.parametrize(
    "text",
    [
        r"\u{202E}",
        "\u05e9\u05dc\u05d5\u05dd",
        "\u2764\ufe0f 1\ufe0f\u20e3 \U0001f469\u200d\U0001f4bb",
    ],
)
def test_escapes_other_scripts_and_emoji_are_fine(text):
    assert toyc.check(toyc.Text(f'print("{text}");')) == []


def test_a_module_is_looked_at_too(folder):
    (folder / "part.toy").write_text("// \u202e", encoding="utf-8")
    (folder / "main.toy").write_text("use part;")
    assert "part.toy" in [each.span.source.name for each in toyc.check("main.toy")]
