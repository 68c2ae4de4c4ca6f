"""Trial runs in the interpreter, which touch nothing real and are the same each time.

`measure` gives what a program did, and what it cost. `check_passes` holds every pass to that.
"""

from toyc.compiler.trials.checking import check_passes
from toyc.compiler.trials.measuring import Outcome, measure

__all__ = ["Outcome", "check_passes", "measure"]
