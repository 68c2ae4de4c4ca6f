"""Classes that are only their fields, and cost next to nothing to define.

The trees have over a hundred classes, which every start of toyc defines and most programs use few
of. As dataclasses they would take longer to define than a small program takes to compile.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(eq_default=False)
class Fields:
    """A subclass is written and built as a dataclass is, and compares by identity."""

    _by_position: ClassVar[tuple[str, ...]] = ()
    _by_keyword: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        if kw_only:
            cls._by_keyword += tuple(cls.__annotations__)
        else:
            cls._by_position += tuple(cls.__annotations__)
        type.__setattr__(cls, "__match_args__", cls._by_position)
        type.__setattr__(cls, "__init__", _construct_first)


def _construct_first(self: Fields, *values: object, **named: object) -> None:
    """A class gets its real constructor when its first object is made."""
    constructor = _constructor(type(self))
    type.__setattr__(type(self), "__init__", constructor)
    constructor(self, *values, **named)


def _constructor(cls: type[Fields]) -> Callable[..., None]:
    """Written out as `dataclass` does it, since a loop over the fields is several times slower."""
    names = (*cls._by_position, *cls._by_keyword)
    parameters = [f"{name}=cls.{name}" if hasattr(cls, name) else name for name in names]
    if cls._by_keyword:
        parameters.insert(len(cls._by_position), "*")
    body = "; ".join(f"self.{name} = {name}" for name in names)
    scope: dict[str, Any] = {"cls": cls}
    exec(f"def __init__(self, {', '.join(parameters)}): {body}", scope)
    constructor: Callable[..., None] = scope["__init__"]
    return constructor
