"""`-g` for macOS leaves debug information where a debugger looks for it."""

from pathlib import Path

import pytest
from support.command import execute, toyc

PROGRAM = """var count := 3;
def bump(step: int) {
    count += step;
}
bump(2);
print(count);
"""


@pytest.mark.slow
@pytest.mark.parametrize("target", ["aarch64-macos", "x86_64-macos"])
def test_the_dsym_describes_the_executable(target, folder, need):
    Path("p.toy").write_text(PROGRAM)
    assert toyc("-g", "-O0", "--target", target, "p.toy") == (0, "", "")
    dump = need("llvm-dwarfdump-22")
    assert execute(dump, "--verify", "p.dSYM").status == 0
    ids = [line.split()[1] for line in execute(dump, "--uuid", "p", "p.dSYM").stdout.splitlines()]
    assert ids == ids[:1] * 2

    symbols = execute(need("llvm-nm-22"), "p").stdout.splitlines()
    addresses = {line.split()[-1]: line.split()[0].lstrip("0") for line in symbols}
    assert f"DW_OP_addr 0x{addresses['_global.count']}" in execute(dump, "p.dSYM").stdout
    steps = [
        "target symbols add p.dSYM/Contents/Resources/DWARF/p",
        "b p.toy:3",
        "image lookup -v -n bump",
    ]
    said = execute(
        need("lldb-22"), "--batch", *(word for step in steps for word in ("-o", step)), "p"
    )
    assert "at p.toy:3:" in said.stdout
    assert 'name = "step", type = "int"' in said.stdout
