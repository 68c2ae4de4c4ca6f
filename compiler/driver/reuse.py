"""What one compilation may take from earlier ones, and leave for later ones."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from toyc.compiler.database import Database
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.pipeline import FrontEnd
from toyc.compiler.workspace import Workspace
from toyc.system.store import Store, open_store


class Reuse:
    def __init__(self, path: str, front_end: FrontEnd, options: Options) -> None:
        self._options = options
        self.place = path, os.path.realpath(path)
        """Tells this program from others in the cache."""
        self.may_skip_stages = (
            front_end.is_built_in
            and not (options.registry.files or options.registry.may_run(options.passes or ()))
            and not (options.remarks or options.dump_after or options.verify_each)
        )
        """Only if nothing but toyc's own code makes, or looks at, what lies between them."""

    @cached_property
    def store(self) -> Store | None:
        return open_store() if self._options.cache and not self._options.verify_each else None

    def flush(self) -> None:
        if store := vars(self).get("store"):  # One that was never opened has nothing to write.
            store.flush()

    @contextmanager
    def database(self, workspace: Workspace, *, lowers: bool) -> Iterator[None]:
        """Lend the front end the program's database, so that it works item by item."""
        if not self.may_skip_stages:
            yield
            return
        database, store, key = self._options.database, None, ""
        if not database and (store := self.store):
            key = store.key("database", self.place[1])
            database = Database(*store.get(key) or ())
        workspace.database = database = database or Database()
        workspace.trees = database.trees if workspace.is_being_typed else None
        is_complete = False
        try:
            yield
            is_complete = lowers
        finally:
            database.end_compilation(is_complete=is_complete)
            if store and database.has_changed:
                store.put(key, [database.stored()])
