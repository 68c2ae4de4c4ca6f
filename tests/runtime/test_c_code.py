"""The C runtime is clean by C's own tools, and agrees with the code generator."""

import re
import sys

import pytest
from support.cases import CASES
from support.command import execute

import toyc
from toyc.backend.codegen.abi import RUNTIME_FUNCTIONS
from toyc.compiler.c_names import why_not_exported
from toyc.runtime import C_FOLDER, C_MAIN_FILE

WARNINGS = ["-std=c11", "-O2", "-Wall", "-Wextra", "-Werror", "-c", C_MAIN_FILE]
REAL_PROGRAMS = [case for case in CASES if case.name.startswith("programs/")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "triple", ["x86-linux-musl", "aarch64-macos", "x86_64-windows-gnu", "wasm32-wasi"]
)
@pytest.mark.parametrize("is_library", [0, 1])
def test_clang_gives_no_warning(triple, is_library, tmp_path):
    zig = [sys.executable, "-m", "ziglang", "cc", "-target", triple, f"-DTOY_LIBRARY={is_library}"]
    assert execute(*zig, *WARNINGS, "-o", tmp_path / "runtime.o") == (0, "", "")


@pytest.mark.slow
@pytest.mark.parametrize("case", REAL_PROGRAMS, ids=lambda case: case.name)
def test_real_programs_are_clean_under_valgrind(case, need, tmp_path):
    toyc.build(case.path, toyc.Options(output=tmp_path / "program"))
    valgrind = [need("valgrind"), "--quiet", "--error-exitcode=99"]
    command = [*valgrind, tmp_path / "program", *case.arguments]
    run = execute(*command, stdin=case.stdin, cwd=tmp_path, env={"TOY_GC_STRESS": 1009})
    assert "==" not in run.stderr
    case.judge(run)


def test_the_header_and_the_code_generator_agree():
    llvm_types = {"void": "void", "int64_t": "i64", "uint64_t": "i64", "ToySite": "i64"}
    llvm_types |= {"double": "double", "float": "float", "ToyRoots": "ptr"}

    def llvm_type(c_type):
        return "ptr" if "*" in c_type else llvm_types[c_type.split()[0]]

    header = (C_FOLDER / "toy.h").read_text().replace("_Noreturn ", "").replace("(void)", "()")
    declared = {
        name: [llvm_type(each) for each in (result, *parameters.split(",")) if each]
        for result, name, parameters in re.findall(
            r"^(\w[\w *]*?)(toy_\w+)\((.*?)\);", header, re.M
        )
    }
    assert declared == {
        name: [str(row.result), *["ptr"] * row.collects, *map(str, row.parameters)]
        for name, row in RUNTIME_FUNCTIONS.items()
    }


@pytest.mark.parametrize("is_library", [0, 1])
def test_gcc_gives_no_warning_and_no_export_can_replace_what_it_calls(is_library, need, tmp_path):
    flags = [*WARNINGS, f"-DTOY_LIBRARY={is_library}", "-o", tmp_path / "runtime.o"]
    assert execute(need("gcc"), *flags) == (0, "", "")
    called = re.findall(r" U (\w+)", execute(need("nm"), tmp_path / "runtime.o").stdout)
    assert len(called) > 50
    assert [name for name in called if not why_not_exported(name)] == []
