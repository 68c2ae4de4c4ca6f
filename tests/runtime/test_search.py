"""Searching a string, where the quick way and the linear way must agree with Python."""

import random

from support.command import execute
from support.programs import build_text

FINDER = """
use io;
while let Some(line) := io.read_line() {
    let words := line.words();
    print(words[0].find(words[1]).unwrap_or(-1));
}
"""


def test_repetitive_text(tmp_path):
    generator = random.Random(1)

    def mostly_a(size):
        return "".join(generator.choices("ab", [40, 1], k=size))

    pairs = [(mostly_a(3000), mostly_a(generator.randrange(1, 200))) for _ in range(500)]
    pairs.append(("a" * 4_000_000 + "b", "a" * 2_000_000 + "b"))
    run = execute(build_text(FINDER, tmp_path), stdin="\n".join(map(" ".join, pairs)))
    assert run.stdout.split() == [str(text.find(part)) for text, part in pairs]
