"""Run time and peak memory of the programs, against C's."""

from collections.abc import Sequence
from statistics import geometric_mean

from benchmark.catalogue import PROGRAMS, Program
from benchmark.languages import GO, OCAML, TOY, C, Language, build_or_reuse
from benchmark.measure import Usage, compare
from benchmark.report import Report, Table, Target

Results = dict[str, dict[str, Usage]]
"""By the name of the program, then of the language."""

Ratios = dict[str, dict[str, float]]
"""By the name of the language, then of the program."""


def time_program(
    program: Program, languages: Sequence[Language], runs: int, quick: bool
) -> dict[str, Usage]:
    argument = program.argument(quick)
    twins = [each for each in languages if program.source(each).exists()]
    executables = {each.name: build_or_reuse(each, program.source(each)) for each in twins}
    return compare({name: [path, argument] for name, path in executables.items()}, runs)


def time_ratios(results: Results) -> Ratios:
    """The CPU time of each other language over C's."""
    ratios: Ratios = {}
    for program, usages in results.items():
        for language, usage in usages.items():
            if language != C.name:
                ratio = usage.cpu_seconds / usages[C.name].cpu_seconds
                ratios.setdefault(language, {})[program] = ratio
    return ratios


def report(results: Results) -> Report:
    """Each language's mean is over the programs that it has."""
    ratios = time_ratios(results)
    means = {language: geometric_mean(column.values()) for language, column in ratios.items()}
    return Report(
        {"programs": results, "ratios": ratios, "geometric_means": means},
        [_time_table(results, ratios, means), _memory_table(results)],
        _targets(results, ratios, means) if TOY.name in ratios else (),
    )


def _time_table(results: Results, ratios: Ratios, means: dict[str, float]) -> Table:
    rows = [["CPU time", "C, seconds", *(f"{language} / C" for language in ratios)]]
    for program, usages in results.items():
        cells = (
            f"{column[program]:.2f}" if program in column else "" for column in ratios.values()
        )
        rows.append([program, f"{usages[C.name].cpu_seconds:.3f}", *cells])
    rows.append(["geometric mean", "", *(f"{mean:.2f}" for mean in means.values())])
    rows.append(["worst", "", *(f"{max(column.values()):.2f}" for column in ratios.values())])
    return rows


def _memory_table(results: Results) -> Table:
    languages = [*dict.fromkeys(name for usages in results.values() for name in usages)]
    peers = [name for name in (C.name, GO.name) if {TOY.name, name} <= set(languages)]
    rows = [["peak memory, MiB", *languages, *(f"TOY / {peer}" for peer in peers)]]
    for program, usages in results.items():
        mib = {language: usage.peak_mib for language, usage in usages.items()}
        peaks = (f"{mib[each]:.1f}" if each in mib else "" for each in languages)
        ratios = (f"{mib[TOY.name] / mib[peer]:.2f}" if peer in mib else "" for peer in peers)
        rows.append([program, *peaks, *ratios])
    return rows


def _targets(results: Results, ratios: Ratios, means: dict[str, float]) -> list[Target]:
    """Those that the chosen programs and languages can speak to."""
    mean = means[TOY.name]
    targets = [Target("run time against C, geometric mean", mean, 1.05)]
    targets += [
        Target(
            f"run time against {peer}, geometric mean",
            geometric_mean(ratios[TOY.name][program] for program in ratios[peer]) / means[peer],
            1,
        )
        for peer in (GO.name, OCAML.name)
        if peer in means
    ]
    targets.append(_worst("run time against C", ratios[TOY.name], 1.6))
    memory = {
        program: usages[TOY.name].peak_mib / usages[GO.name].peak_mib
        for program, usages in results.items()
        if PROGRAMS[program].allocates and GO.name in usages
    }
    if memory:
        targets.append(_worst("peak memory against Go", memory, 2))
    return targets


def _worst(measure: str, ratios: dict[str, float], limit: float) -> Target:
    program = max(ratios, key=ratios.__getitem__)
    return Target(f"{measure}, worst program ({program})", ratios[program], limit)
