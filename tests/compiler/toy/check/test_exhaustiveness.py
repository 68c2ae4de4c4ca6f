"""The coverage of random matches, against trying every value."""

import random
from itertools import product

from support.checking import check_text

# A type is "bool", "int", ("option", type) or ("tuple", type, type).
# A pattern is its text, and a function that tests a value.
INTEGERS = range(5)
"""Patterns name only the first four, so the last stands for all the others."""


def random_type(choose, depth):
    kind = choose.choice(["bool", "int", "option", "tuple", "tuple"][: 5 if depth else 2])
    if kind in ("bool", "int"):
        return kind
    return (kind, *(random_type(choose, depth - 1) for _ in range(1 + (kind == "tuple"))))


def spell(type):
    if isinstance(type, str):
        return type
    parts = ", ".join(map(spell, type[1:]))
    return f"Option[{parts}]" if type[0] == "option" else f"({parts})"


def values(type):
    if isinstance(type, str):
        return [False, True] if type == "bool" else INTEGERS
    inner = list(product(*map(values, type[1:])))
    return [None, *inner] if type[0] == "option" else inner


def random_pattern(choose, type):
    roll = choose.random()
    if roll < 0.25:
        return "_", lambda value: True
    if roll < 0.35:
        (one, fits), (other, fits_too) = random_pattern(choose, type), random_pattern(choose, type)
        return f"{one} | {other}", lambda value: fits(value) or fits_too(value)
    if type == "bool":
        truth = choose.random() < 0.5
        return str(truth).lower(), lambda value: value == truth
    if type == "int":
        low, high = sorted(choose.choices(INTEGERS[:-1], k=2))
        return f"{low}..={high}" if low < high else str(low), lambda value: low <= value <= high
    if type[0] == "option" and roll < 0.55:
        return "None", lambda value: value is None
    texts, tests = zip(*(random_pattern(choose, part) for part in type[1:]), strict=True)
    text = f"{'Some' * (type[0] == 'option')}({', '.join(texts)})"
    return text, lambda value: bool(value) and all(t(v) for t, v in zip(tests, value, strict=True))


def test_missing_cases_and_unreached_arms_are_exact():
    choose = random.Random(1)
    for _ in range(200):
        type = random_type(choose, 3)
        lines = [f"def f(x: {spell(type)}) {{ match x {{"]
        left, unreached = list(values(type)), set()
        for _ in range(choose.randint(1, 8)):
            text, fits = random_pattern(choose, type)
            is_guarded = choose.random() < 0.15
            lines.append(f"{text} {'if true' * is_guarded} => {{ }}")
            if not any(map(fits, left)):
                unreached.add(len(lines))
            left = [value for value in left if is_guarded or not fits(value)]
        program = "\n".join([*lines, "} }"])
        checked = check_text(program)
        warned = {d.span.position.line for d in checked.diagnostics if d.severity == "warning"}
        assert (bool(checked.errors), warned) == (bool(left), unreached), program
        if left:
            # The case that the error names is truly missing: an arm for it is reached.
            missing = checked.errors[0].message.split("`")[-2]
            again = check_text("\n".join([*lines, f"{missing} => {{ }}", "} }"]))
            assert all(d.span.position.line <= len(lines) for d in again.diagnostics), program
