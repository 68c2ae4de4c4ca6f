"""The functions in the table of stages.

Each imports its own work, so that a run pays at start-up only for the stages that it reaches.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from toyc.compiler.diagnostics import Diagnostic
from toyc.compiler.driver.context import Context, TargetContext, Uncalled
from toyc.compiler.driver.errors import diagnostic_at, located
from toyc.compiler.source import Source
from toyc.compiler.workspace import Workspace
from toyc.ir.errors import TacError
from toyc.ir.position import Position

if TYPE_CHECKING:
    from toyc.backend.link.linker import Linked, ObjectCode
    from toyc.compiler.kaleidoscope.ast import File as KalFile
    from toyc.compiler.kaleidoscope.check import Program as KalProgram
    from toyc.compiler.parsing.tokens import Token
    from toyc.compiler.parsing.tree import Node
    from toyc.compiler.toy.syntax.ast import File
    from toyc.compiler.toy.typed.declarations import Program
    from toyc.ir.module import Linkage, Module
    from toyc.ir.remarks import Remark


def tokenize_toy(source: Source, context: Context) -> list[Token]:
    from toyc.compiler.toy.syntax.lexer import tokenize

    return tokenize(source, context.workspace.report, context.workspace.database)


def parse_toy(tokens: list[Token], context: Context) -> File:
    from toyc.compiler.toy.syntax.parser import parse

    workspace = context.workspace
    report, database = workspace.report, workspace.database
    return parse(context.source, tokens, report, database, workspace.is_being_typed)


def check_toy(file: File, context: Context) -> Program:
    from toyc.compiler.toy.check import check

    return check(file, context.workspace)


def lower_toy(program: Program, context: Context) -> Module:
    from toyc.compiler.toy.lower import lower
    from toyc.compiler.toy.typed.tree import Declare

    options = context.options
    if options.is_library:
        program = program._replace(main=None)
    statements = program.modules[-1].top_level.body.statements
    runs = options.tests or program.main or not all(isinstance(s, Declare) for s in statements)
    if linkage := _linkage_of_uncalled(context, has_only_definitions=not runs):
        module = lower(program, options.debug, options.tests, program.plain_functions, linkage)
    else:
        module = lower(program, options.debug, options.tests)
    return _verified(module, context, ssa=False)


def _linkage_of_uncalled(context: Context, has_only_definitions: bool) -> Linkage | None:
    from toyc.ir.module import Linkage

    if has_only_definitions and context.uncalled is not Uncalled.LEFT_OUT:
        return Linkage.KEPT
    return Linkage.INTERNAL if context.uncalled is Uncalled.SHOWN else None


def tokenize_kal(source: Source, context: Context) -> list[Token]:
    from toyc.compiler.kaleidoscope.lexer import tokenize

    return tokenize(source, context.workspace.report)


def parse_kal(tokens: list[Token], context: Context) -> KalFile:
    from toyc.compiler.kaleidoscope.parser import parse

    return parse(tokens, context.workspace.report)


def check_kal(file: KalFile, context: Context) -> KalProgram:
    from toyc.compiler.kaleidoscope.check import check

    return check(file, context.workspace.report)


def lower_kal(program: KalProgram, context: Context) -> Module:
    from toyc.compiler.kaleidoscope.ast import Function
    from toyc.compiler.kaleidoscope.lower import lower

    has_only_definitions = all(isinstance(each, Function) for each in program.file.items)
    module = lower(program, _linkage_of_uncalled(context, has_only_definitions))
    return _verified(module, context, ssa=False)


def parse_tac(source: Source, context: Context) -> Module:
    from toyc.compiler.c_names import why_not_exported, why_reserved
    from toyc.compiler.hidden_characters import warn_of_hidden_characters
    from toyc.ir.text.parser import parse_verified

    warn_of_hidden_characters(source, context.workspace.report)
    with located(context.workspace, otherwise=Position(source.name, 1, 1)):
        module = parse_verified(source.text, source.name, context.uncalled is Uncalled.LEFT_OUT)
        for extern in module.externs:
            if reason := why_reserved(extern.symbol):
                raise TacError(reason, extern.position)
        for function in module.named_exports:
            if reason := why_not_exported(function.source_name):
                raise TacError(reason, function.position)
    return module


def make_ssa(module: Module, context: Context) -> Module:
    from toyc.ir.passes.ssa import construct_ssa

    remarks = _run_passes(module, context, before_ssa=True)
    for remark in remarks if context.options.remarks else ():
        context.observer.remark(remark)
    construct_ssa(module)
    return _verified(module, context, ssa=True)


def optimise_tac(module: Module, context: Context) -> Module:
    remarks = _run_passes(module, context, before_ssa=False)
    if context.options.remarks:
        from toyc.ir.remarks import explain

        for remark in explain(module, remarks):
            context.observer.remark(remark)
    return module


def _run_passes(module: Module, context: Context, *, before_ssa: bool) -> list[Remark]:
    passes = [each for each in context.options.chosen_passes() if each.before_ssa == before_ssa]
    if not passes:
        return []
    from toyc.compiler.driver.optimiser import run_chosen_passes

    return run_chosen_passes(module, passes, context)


def generate_llvm(module: Module, context: TargetContext) -> str:
    from toyc.backend.codegen import generate

    options = context.options
    warn_of_large_functions(module, context)
    return generate(
        module,
        context.toolchain.target,
        options.opt_level,
        debug=options.debug,
        line_tables=context.line_tables,
        verify=options.verify_each,
        library=context.toolchain.settings.library,
    )


def warn_of_large_functions(module: Module, context: TargetContext) -> None:
    if context.options.opt_level:
        context.tell([*_too_large_to_optimise(module, context.workspace)])


def _too_large_to_optimise(module: Module, workspace: Workspace) -> Iterator[Diagnostic]:
    from toyc.backend.plan.effort import LARGEST_TO_OPTIMISE, is_too_large_to_optimise

    for function in filter(is_too_large_to_optimise, module.functions):
        name = "the top level" if function is module.entry else f"`{function.source_name}`"
        message = f"{name} is too large to optimise fully, so it may run slowly"
        help = (
            f"LLVM leaves alone a function of over {LARGEST_TO_OPTIMISE:,} TAC instructions: "
            "move its loops into functions of their own"
        )
        if function.in_library:  # It was generated for an enormous type.
            yield Diagnostic("warning", message)
        else:
            yield diagnostic_at("warning", function.position, message, workspace, help)


def optimise_llvm(text: str, context: TargetContext) -> str:
    note_outdated_llc(context)
    return context.toolchain.optimise(text)


def note_outdated_llc(context: TargetContext) -> None:
    if llc := context.toolchain.outdated_llc:
        message = (
            f"{llc.path} is LLVM {llc.version}, older than toyc's optimiser, "
            "so it is given the unoptimised IR"
        )
        context.tell([Diagnostic("note", message)])


def emit_assembly(text: str, context: TargetContext) -> str:
    return context.toolchain.emit(text, "asm").decode()


def emit_object(text: str, context: TargetContext) -> bytes:
    return context.toolchain.emit(text, "obj")


def link(code: ObjectCode, context: TargetContext) -> Linked:
    with located(context.workspace, code.imports):
        return context.toolchain.link(code)


def show_tokens(tokens: list[Token], context: Context) -> str:
    from toyc.compiler.parsing.tokens import dump_tokens

    return dump_tokens(tokens)


def show_tree(root: Node, context: Context) -> str:
    from toyc.compiler.parsing.tree import dump_tree

    return dump_tree(root)


def show_toy_ast(file: File, context: Context) -> str:
    from toyc.compiler.toy.syntax.dump import dump_ast

    return dump_ast(file)


def show_toy_types(program: Program, context: Context) -> str:
    from toyc.compiler.toy.typed.dump import dump_typed

    return dump_typed(program)


def show_tac(module: Module, context: Context, is_ssa: bool = False) -> str:
    from toyc.compiler.driver.analyses import notes_on
    from toyc.ir.text.formats import FORMATS

    options, notes = context.options, notes_on(module, context, is_ssa=is_ssa)
    return FORMATS[options.dump_format](module, options.with_std, notes)


def show_ssa(module: Module, context: Context) -> str:
    return show_tac(module, context, is_ssa=True)


def show_text(text: str, context: TargetContext) -> str:
    return text


def _verified(module: Module, context: Context, *, ssa: bool) -> Module:
    if context.options.verify_each:
        from toyc.ir.verifier import verify

        verify(module, ssa=ssa)
    return module
