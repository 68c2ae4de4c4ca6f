"""What `--json` prints."""

from __future__ import annotations

import json
from collections.abc import Iterable

from toyc.compiler.diagnostics import Diagnostic
from toyc.compiler.driver.observer import Build


def json_report(builds: Iterable[Build], diagnostics: Iterable[Diagnostic]) -> str:
    report = {
        "builds": [build._asdict() for build in builds],
        "diagnostics": [diagnostic_fields(diagnostic) for diagnostic in diagnostics],
    }
    return json.dumps(report, indent=2, default=str)


def diagnostic_fields(diagnostic: Diagnostic) -> dict[str, object]:
    span = diagnostic.span
    line, column = span.source.locate(span.start) if span else (None, None)
    end_line, end_column = span.source.locate(span.end) if span else (None, None)
    return {
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "file": span.source.path if span else None,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
        "help": diagnostic.help,
    } | ({"detail": diagnostic.detail} if diagnostic.detail else {})
