"""The process that holds llvmlite, and answers the requests of `embedded.EmbeddedLlvm`.

A request is a pickled function name and arguments on standard input; the answer is the pickled
result on standard output. Any failure ends the process, with its reason on standard error.
This file is run as a script, so it starts quickly from any install. It loads toyc's code generator
only for a program that has partitions.
"""

from __future__ import annotations

import gc
import os
import pickle
import re
import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

from llvmlite import binding as llvm

TargetMachine = tuple[str, str, str, str, str, int]
"""The fields of `target_machine.TargetMachine`."""
_RECURSION_LIMIT = 50_000


def version() -> tuple[int, ...]:
    return tuple(llvm.llvm_version_info)


def host_cpu() -> tuple[str, str]:
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def load_code_generator() -> None:
    """Load the very toyc that started this process, which the search path need not lead to."""
    if "toyc" not in sys.modules:
        package = sys.modules["toyc"] = ModuleType("toyc")
        package.__path__ = sys.argv[1:]
        import_module("toyc.backend.codegen")
        sys.setrecursionlimit(_RECURSION_LIMIT)
        gc.freeze()
        gc.set_threshold(1_000_000)


def generate(partition: str, verify: bool) -> object:
    load_code_generator()
    from toyc.backend.codegen import generate_partition

    return generate_partition(partition, verify)


def optimise(text: str, machine: TargetMachine) -> str:
    target_machine = _target_machine(machine)
    level = machine[-1]
    tuning = llvm.create_pipeline_tuning_options(speed_level=level)
    tuning.loop_vectorization = tuning.slp_vectorization = level >= 2
    builder = llvm.create_pass_builder(target_machine, tuning)
    with _parse(text, target_machine) as module:
        builder.getModulePassManager().run(module, builder)
        return str(module)


def emit(text: str, machine: TargetMachine, form: str) -> bytes:
    target_machine = _target_machine(machine)
    target_machine.set_asm_verbosity(form == "asm")
    with _parse(text, target_machine) as module:
        if form == "asm":
            return str(target_machine.emit_assembly(module)).encode()
        return bytes(target_machine.emit_object(module))


def _target_machine(machine: TargetMachine) -> Any:
    triple, cpu, features, abi, relocation, level = machine
    return llvm.Target.from_triple(triple).create_target_machine(
        cpu, features, level, reloc=relocation, codemodel="default", abiname=abi
    )


def _parse(text: str, target_machine: Any) -> Any:
    # The parser takes unstated alignments from the layout, so it cannot be set afterwards.
    text = re.sub(r"^target datalayout = .*", "", text, count=1, flags=re.MULTILINE)
    layout = f'target datalayout = "{target_machine.target_data}" '
    module = llvm.parse_assembly(layout + text, llvm.create_context())
    module.name = "program"
    module.verify()
    return module


def serve() -> None:
    requests: list[Callable[..., object]] = [version, host_cpu, optimise, emit]
    requests += load_code_generator, generate
    by_name = {request.__name__: request for request in requests}
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    # LLVM itself may write to standard output, so the answers move to a descriptor of their own.
    with open(os.dup(1), "wb") as answers:
        os.dup2(2, 1)
        while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
            name, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(by_name[name](*arguments), answers)
            answers.flush()


if __name__ == "__main__":
    try:
        serve()
    except RuntimeError as refusal:
        sys.exit(str(refusal))
    except Exception as fault:  # The first line of what it says becomes the message.
        print(f"{type(fault).__name__}: {fault}", file=sys.stderr)
        raise
