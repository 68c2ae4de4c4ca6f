"""Extensions: passes and front ends that one set of options adds to the built-in ones."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from toyc.compiler.driver.errors import OptionError, unknown_name

if TYPE_CHECKING:
    from toyc.compiler.driver.pipeline import FrontEnd
    from toyc.ir.passes.context import Pass


@dataclass(slots=True)
class Registry:
    _front_ends: dict[str, FrontEnd] = field(default_factory=dict)
    _passes: list[tuple[Pass, str | None]] = field(default_factory=list)

    def add_front_end(self, ending: str, front_end: FrontEnd) -> None:
        """Compile the files whose names end so, as in `.rpn`, with this."""
        self._front_ends[ending.lower()] = front_end

    def add_pass(self, a_pass: Pass, after: str | None = None) -> None:
        """Make a pass known by its name. With `after`, it follows each default run of that one."""
        if a_pass.name in self.passes:
            raise OptionError(f"there is already a pass called `{a_pass.name}`")
        if after is not None and after not in self.passes:
            raise unknown_name("pass", after, list(self.passes))
        self._passes.append((a_pass, after))

    @property
    def has_passes(self) -> bool:
        return bool(self._passes)

    @property
    def front_ends(self) -> dict[str, FrontEnd]:
        from toyc.compiler.driver.pipeline import FRONT_ENDS

        return FRONT_ENDS | self._front_ends

    @property
    def passes(self) -> dict[str, Pass]:
        from toyc.ir.passes.pipeline import PASSES

        return PASSES | {added.name: added for added, _ in self._passes}

    def default_passes(self, level: int) -> list[Pass]:
        if not level:
            return []  # And none need be loaded.
        from toyc.ir.passes.pipeline import default_passes

        order = default_passes(level)
        for added, after in self._passes:
            order = [p for each in order for p in ([each, added] if each.name == after else [each])]
        return order
