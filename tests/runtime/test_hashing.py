"""The hash of maps."""

from support.command import execute
from support.programs import build_text
from support.tac import program


def test_each_process_hashes_with_keys_of_its_own(tmp_path):
    lines = [
        "number = mix 0u64, 1u64",
        'letters = mix_slice "abc", 0, 3, 0u64',
        "print number, letters",
        "return",
    ]
    executable = build_text(program(*lines), tmp_path, "program.tac")
    assert len({word for _ in range(3) for word in execute(executable).stdout.split()}) == 6
