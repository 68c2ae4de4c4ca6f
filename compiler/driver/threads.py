"""Stacks, and threads, with room for the deepest tree that the parser lets through."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

_RECURSION_LIMIT = 50_000
"""About fifty Python frames for each level of nesting."""
_STACK_BYTES = 128 << 20
_ENOUGH_BYTES = 7 << 20
"""Python's own frames are not on the stack, so the usual main thread of Linux or macOS will do."""
_JOIN_SECONDS = 0.1
"""On Windows, Ctrl-C cannot interrupt a wait that has no end."""

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Worker = TypeVar("_Worker")


def on_deep_stack(work: Callable[[], _Result]) -> _Result:
    """Do the work on this thread if its stack is large enough, or if there can be no other."""
    if sys.platform in ("emscripten", "wasi") or _has_deep_stack():
        _allow_deep_recursion()
        return work()
    return _map_on_threads(lambda _: work(), [None])[0]


def _has_deep_stack() -> bool:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        return False
    import resource

    size, _ = resource.getrlimit(resource.RLIMIT_STACK)
    return size == resource.RLIM_INFINITY or size >= _ENOUGH_BYTES


def _allow_deep_recursion() -> None:
    # The limit belongs to the whole process, so lowering it again could break another compilation.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))


def _map_on_threads(work: Callable[[_Item], _Result], items: Sequence[_Item]) -> list[_Result]:
    """Do the work for every item at once, and raise the first exception that any raises.

    Ctrl-C interrupts the caller at once. Unlike a pool's threads, these do not hold up its exit.
    """
    _allow_deep_recursion()
    results: dict[int, _Result] = {}
    failures: list[BaseException] = []

    def attempt(index: int) -> None:
        try:
            results[index] = work(items[index])
        except BaseException as failure:
            failures.append(failure)

    indices = range(len(items))
    threads = [threading.Thread(target=attempt, args=[index], daemon=True) for index in indices]
    usual_size = threading.stack_size(_STACK_BYTES)
    try:
        for thread in threads:
            thread.start()
    finally:
        threading.stack_size(usual_size)
    for thread in threads:
        while thread.is_alive():
            thread.join(_JOIN_SECONDS)
    if failures:
        raise failures[0]
    return [results[index] for index in indices]


def share_out(
    work: Callable[[_Worker, _Item], _Result], items: Sequence[_Item], workers: Sequence[_Worker]
) -> list[_Result]:
    """Each worker, on a thread of its own, takes the next item until none is left."""
    waiting = list(range(len(items)))[::-1]
    results: dict[int, _Result] = {}

    def take() -> int | None:
        with suppress(IndexError):  # Asking first would race with the other workers.
            return waiting.pop()
        return None

    def job(worker: _Worker) -> None:
        for index in iter(take, None):
            results[index] = work(worker, items[index])

    if len(workers) == 1:
        on_deep_stack(lambda: job(workers[0]))
    else:
        _map_on_threads(job, workers)
    return [results[index] for index in range(len(items))]
