"""Each ABI's rules for structs, with the part of its document that they come from.

Fields are numbers and pointers of up to 8 bytes at their natural alignment, so the documents' rules
for unions, bit fields, vectors, `long double` and empty structs are left out.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from toyc.backend.c_abi.passing import (
    ByAddress,
    CValue,
    InParts,
    OnStack,
    Part,
    Passing,
    Scalar,
    Signature,
    integer,
    type_of,
    whole,
    words,
)
from toyc.backend.targets import Target


class Convention:
    """One is made for each call, and is shown the result and then each argument in turn."""

    def __init__(self, signature: Signature) -> None:
        self.is_variadic = signature.fixed is not None

    def struct_result(self, value: CValue) -> Passing:
        return ByAddress()

    def struct_argument(self, value: CValue, is_fixed: bool) -> Passing:
        raise NotImplementedError

    def scalar_argument(self, is_float: bool, is_fixed: bool) -> None:
        """Only an ABI whose rules depend on the registers that are left needs to know."""


class _SystemV64(Convention):
    """System V ABI, AMD64 supplement, 3.2.3: Parameter Passing."""

    general, vector = 6, 8

    def struct_result(self, value: CValue) -> Passing:
        if value.size <= 16:
            return InParts(self._eightbytes(value))
        self.general -= 1
        return ByAddress()

    def struct_argument(self, value: CValue, is_fixed: bool) -> Passing:
        parts = self._eightbytes(value) if value.size <= 16 else []
        general = sum(part.type.startswith("i") for part in parts)
        vector = len(parts) - general
        if not parts or general > self.general or vector > self.vector:
            return OnStack(8)  # It is never split between registers and the stack.
        self.general -= general
        self.vector -= vector
        return InParts(parts)

    def scalar_argument(self, is_float: bool, is_fixed: bool) -> None:
        self.general = max(0, self.general - (not is_float))
        self.vector = max(0, self.vector - is_float)

    @staticmethod
    def _eightbytes(value: CValue) -> list[Part]:
        """One is of the class SSE if it holds only floats, and INTEGER otherwise."""
        parts = []
        for start in range(0, value.size, 8):
            pairs = zip(value.leaves, value.layout.offsets, strict=True)
            held = [leaf for leaf, offset in pairs if start <= offset < start + 8]
            if any(leaf.kind != "float" for leaf in held):
                parts.append(Part(start, integer(min(8, value.size - start))))
            else:
                parts.append(Part(start, "<2 x float>" if held[1:] else type_of(held[0])))
        return parts


class _Windows64(Convention):
    """Microsoft's x64 calling convention: Parameter passing, and Return values."""

    def struct_result(self, value: CValue) -> Passing:
        return whole(integer(value.size)) if value.size in (1, 2, 4, 8) else ByAddress()

    def struct_argument(self, value: CValue, is_fixed: bool) -> Passing:
        return self.struct_result(value)


def _homogeneous(value: CValue) -> InParts | None:
    """Arm's homogeneous floating-point aggregate: one to four floats of one type."""
    first, *others = value.leaves
    if first.kind != "float" or len(others) > 3 or any(leaf != first for leaf in others):
        return None
    return whole(f"[{len(value.leaves)} x {type_of(first)}]")


class _Arm64(Convention):
    """AAPCS64, 6.8.2 and 6.9. Apple's departures are in where things go, which LLVM knows."""

    def struct_result(self, value: CValue) -> Passing:
        return _homogeneous(value) or (words(value.size, 8) if value.size <= 16 else ByAddress())

    def struct_argument(self, value: CValue, is_fixed: bool) -> Passing:
        return self.struct_result(value)


class _Arm32(Convention):
    """AAPCS32, 6.4 and 6.5; and 7.1.2, its VFP variant, which variadic functions do not use."""

    def struct_result(self, value: CValue) -> Passing:
        return self._in_vfp(value) or (whole("i32") if value.size <= 4 else ByAddress())

    def struct_argument(self, value: CValue, is_fixed: bool) -> Passing:
        alignment = max(4, value.layout.alignment)
        if value.size > 64:  # The same places as for its words, in less code.
            return OnStack(alignment)
        return self._in_vfp(value) or words(value.size, alignment)

    def _in_vfp(self, value: CValue) -> InParts | None:
        return None if self.is_variadic else _homogeneous(value)


class _RiscV64(Convention):
    """RISC-V ELF psABI, 2.1 and 2.2: the integer and the hardware floating-point conventions."""

    general, floating = 8, 8

    def struct_result(self, value: CValue) -> Passing:
        if value.size <= 16:
            return self._in_floating_registers(value) or words(value.size, 8)
        self.general -= 1
        return ByAddress()

    def struct_argument(self, value: CValue, is_fixed: bool) -> Passing:
        floating = sum(leaf.kind == "float" for leaf in value.leaves)
        general = len(value.leaves) - floating
        fits = is_fixed and floating <= self.floating and general <= max(0, self.general)
        if fits and (parts := self._in_floating_registers(value)):
            self.floating -= floating
            self.general -= general
            return parts
        self.general -= 2 if 8 < value.size <= 16 else 1
        return words(value.size, 8) if value.size <= 16 else ByAddress()

    def scalar_argument(self, is_float: bool, is_fixed: bool) -> None:
        if is_float and is_fixed and self.floating:
            self.floating -= 1
        else:
            self.general -= 1

    @staticmethod
    def _in_floating_registers(value: CValue) -> InParts | None:
        """One float, two floats, or a float and an integer. A pointer is no integer."""
        kinds = [leaf.kind for leaf in value.leaves]
        if len(kinds) > 2 or "float" not in kinds or "pointer" in kinds:
            return None
        return InParts([*map(Part, value.layout.offsets, map(type_of, value.leaves))])


class _I386(Convention):
    """System V ABI, Intel386 supplement, 2.2.3: Parameter Passing and Returning Values."""

    def struct_argument(self, value: CValue, is_fixed: bool) -> Passing:
        return OnStack(4)


class _S390x(Convention):
    """ELF ABI s390x supplement, 1.2.3 and 1.2.5: Parameter Passing, and Return Values."""

    def struct_argument(self, value: CValue, is_fixed: bool) -> Passing:
        if [leaf.kind for leaf in value.leaves] == ["float"]:
            return whole(type_of(value.leaves[0]))
        return whole(integer(value.size)) if value.size in (1, 2, 4, 8) else ByAddress()


class _WebAssembly(Convention):
    """WebAssembly's tool conventions, BasicCABI: Function arguments and return values."""

    def struct_result(self, value: CValue) -> Passing:
        return ByAddress() if value.leaves[1:] else whole(type_of(value.leaves[0]))

    def struct_argument(self, value: CValue, is_fixed: bool) -> Passing:
        return OnStack(value.layout.alignment) if value.leaves[1:] else self.struct_result(value)


_BY_ARCHITECTURE: Final[dict[str, Callable[[Signature], Convention]]] = {
    "x86_64": _SystemV64,
    "aarch64": _Arm64,
    "armv7": _Arm32,
    "riscv64": _RiscV64,
    "i686": _I386,
    "s390x": _S390x,
    "wasm32": _WebAssembly,
}


def classify(signature: Signature, target: Target) -> tuple[list[Passing], Passing | None]:
    """How each argument travels, and the result."""
    rules = (_Windows64 if target.system == "windows" else _BY_ARCHITECTURE[target.arch])(signature)
    result: Passing | None = None
    if value := signature.result:
        result = rules.struct_result(value) if value.is_struct else Scalar(value.leaves[0])
    arguments: list[Passing] = []
    for index, value in enumerate(signature.parameters):
        is_fixed = signature.fixed is None or index < signature.fixed
        if value.is_struct:
            arguments.append(rules.struct_argument(value, is_fixed))
        else:
            rules.scalar_argument(value.leaves[0].kind == "float", is_fixed)
            arguments.append(Scalar(value.leaves[0]))
    return arguments, result
