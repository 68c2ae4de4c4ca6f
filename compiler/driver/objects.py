"""The object code for a link: one object, or one for each partition that the cache lacks."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from toyc.backend.llvm.embedded import EmbeddedLlvm
from toyc.backend.plan.partition_text import Shape
from toyc.backend.plan.partitions import Partitions, needs_partitions
from toyc.backend.toolchain import Toolchain
from toyc.compiler.driver.compilation import Compilation
from toyc.compiler.driver.context import TargetContext
from toyc.compiler.driver.pipeline import BACK_END, TO_OBJECT, Stage, first
from toyc.compiler.driver.resources import BuildResources
from toyc.compiler.driver.steps import note_outdated_llc, warn_of_large_functions
from toyc.compiler.driver.threads import share_out
from toyc.ir.module import Module


class _Compiled(NamedTuple):
    code: bytes
    shapes: list[Shape]


def compile_objects(
    compilation: Compilation, resources: BuildResources, module: Module, toolchain: Toolchain
) -> list[bytes]:
    options = compilation.options
    if options.is_library or not needs_partitions(module, toolchain.target, options.debug):
        toolchain.expect("obj")
        return [compilation.run(BACK_END, module, toolchain)]
    partitions = compilation.run(first(Stage("partition", _partition)), module, toolchain)
    compiler = _PartitionCompiler(compilation, resources, toolchain)
    compiled = compiler.compile(partitions.texts, first_number=1)
    tables = partitions.tables(shape for each in compiled for shape in each.shapes)
    compiled += compiler.compile([tables], first_number=len(compiled) + 1)
    return [each.code for each in compiled]


def _partition(module: Module, context: TargetContext) -> Partitions:
    warn_of_large_functions(module, context)
    note_outdated_llc(context)
    options = context.options
    return Partitions(module, context.toolchain.target, options.opt_level, options.debug)


def _generate(text: str, context: TargetContext) -> tuple[str, list[Shape]]:
    return context.toolchain.llvm.generate(text, context.options.verify_each)


class _PartitionCompiler:
    def __init__(
        self, compilation: Compilation, resources: BuildResources, toolchain: Toolchain
    ) -> None:
        self._compilation, self._resources, self._toolchain = compilation, resources, toolchain
        self._store = compilation.reuse.store
        toolchain.code_generator = toolchain.chosen_generator

    def compile(self, texts: Sequence[str], first_number: int) -> list[_Compiled]:
        def work(llvm: EmbeddedLlvm, index: int) -> None:
            name = f"part {first_number + index}"
            toolchain = self._toolchain.with_llvm(llvm)
            done[index] = self._compile(texts[index], keys[index], toolchain, name)

        keys = [self._key(text) for text in texts]
        done = {index: known for index, key in enumerate(keys) if (known := self._recall(key))}
        # The largest go first, so that all the processes end together.
        missing = sorted(set(range(len(texts))) - set(done), key=lambda index: -len(texts[index]))
        share_out(work, missing, [self._toolchain.llvm, *self._resources.helpers(len(missing) - 1)])
        return [done[index] for index in range(len(texts))]

    def _key(self, text: str) -> str:
        """Empty if there is no store."""
        store = self._store
        return store.key("object", self._toolchain.identity, content=text) if store else ""

    def _compile(self, text: str, key: str, toolchain: Toolchain, name: str) -> _Compiled:
        run = self._compilation.run
        toolchain.expect("obj")
        llvm_ir, shapes = run(first(Stage("llvm", _generate)), text, toolchain, f" {name}")
        code = run(TO_OBJECT, llvm_ir, toolchain, f" {name}")
        if self._store:
            self._store.put(key, [code, json.dumps(shapes).encode()])
        return _Compiled(code, shapes)

    def _recall(self, key: str) -> _Compiled | None:
        if self._store and (entry := self._store.get(key)):
            return _Compiled(entry[0], [*map(tuple, json.loads(entry[1]))])
        return None
