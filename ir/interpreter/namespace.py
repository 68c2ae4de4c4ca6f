"""The Python names that translated functions share. No name from the program is among them."""

from __future__ import annotations

import math
from collections.abc import Hashable
from types import GeneratorType
from typing import Any, Final

from toyc.ir.interpreter import values
from toyc.ir.panic import BrokenGuard, Panic


class Namespace:
    def __init__(self) -> None:
        self.globals: Final[dict[str, Any]] = {
            "inf": math.inf,
            "nan": math.nan,
            "undef": values.UNDEFINED,
            "replaced": values.replaced,
            "Frame": GeneratorType,
            "Panic": Panic,
            "BrokenGuard": BrokenGuard,
            "returned": (),
        }
        """`returned` is the result of the last frame to finish."""
        self._names: dict[Hashable, str] = {}

    def define(self, key: Hashable, value: object) -> str:
        """The name for a key. The first call for each key gives that name its value."""
        if key not in self._names:
            self._names[key] = f"g{len(self._names)}"
            self.globals[self._names[key]] = value
        return self._names[key]

    def __contains__(self, key: Hashable) -> bool:
        return key in self._names

    def __getitem__(self, key: Hashable) -> str:
        return self._names[key]
