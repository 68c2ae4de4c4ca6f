"""The standard library, whose files are parsed when something first needs them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from toyc.compiler.toy.check.infer.unification import is_integer
from toyc.compiler.toy.check.resolve.files import parse_file
from toyc.compiler.toy.check.resolve.namespace import Import, Namespace
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.declarations import Enum, Function, Module, Record
from toyc.compiler.toy.typed.types import STRING, ArrayType, EnumType, MapType, Type
from toyc.compiler.workspace import Workspace
from toyc.ir.position import LIBRARY_FOLDER
from toyc.runtime import STD_FOLDER

PUBLIC_MODULES = (
    *("c", "collections", "flags", "fs", "gc", "io", "json", "math"),
    *("os", "path", "process", "random", "time"),
)
PRELUDE = "prelude"


class StandardLibrary:
    def __init__(
        self, workspace: Workspace, declare: Callable[[Namespace, dict[ast.Use, Import]], None]
    ) -> None:
        self._workspace = workspace
        self._declare = declare
        self._loaded: dict[str, Namespace] = {}

    def namespace(self, name: str) -> Namespace:
        if name not in self._loaded:
            path = STD_FOLDER / f"{name}.toy"
            file = parse_file(self._workspace, path, LIBRARY_FOLDER + path.name, None)
            module = Module(name, file.span.source, is_library=True)
            self._loaded[name] = Namespace(module, file, STD_FOLDER, self.prelude)
            uses = [item for item in file.items if isinstance(item, ast.Use)]
            self._declare(self._loaded[name], {use: self.lazily(use.path[0].text) for use in uses})
        return self._loaded[name]

    def lazily(self, name: str) -> Import:
        return Import(partial(self.namespace, name), is_library=True)

    def prelude(self) -> Namespace:
        return self.namespace(PRELUDE)

    def function(self, module: str, name: str) -> Function:
        namespace = self.namespace(module)
        function = namespace.methods.get(name) or namespace.own(name)
        assert isinstance(function, Function), f"the library has no function {module}.{name}"
        namespace.finish(function)
        return function

    def type(self, module: str, name: str) -> Record | Enum:
        declaration = self.namespace(module).own(name)
        assert isinstance(declaration, (Record, Enum)), f"the library has no type {module}.{name}"
        return declaration

    def methods_of(self, type: Type) -> Namespace | None:
        """The file that holds the methods of a built-in type."""
        if isinstance(type, ArrayType):
            return self.namespace("array")
        if isinstance(type, MapType):
            return self.namespace("map")
        if type is STRING:
            return self.namespace("string")
        return self.namespace("integer") if is_integer(type) else None


def in_prelude(declaration: Function | Enum) -> bool:
    return declaration.module.is_library and declaration.module.name == PRELUDE


def is_prelude_enum(type: Type, name: str) -> bool:
    """Whether `type` is the real `Option` or `Result`, and not a file's own of that name."""
    return (
        isinstance(type, EnumType)
        and type.declaration.name == name
        and in_prelude(type.declaration)
    )
