"""The command `bindgen verify`, which checks bindings against the real headers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from gpu_bindgen.cli import options
from gpu_bindgen.errors import InputError
from gpu_bindgen.ir import targets
from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.reports.audit.library import audit_headers
from gpu_bindgen.reports.verify import locate
from gpu_bindgen.reports.verify.exports import closest_release, exports, is_dll
from gpu_bindgen.reports.verify.library import verify
from gpu_bindgen.reports.verify.probe import compiler_for
from gpu_bindgen.reports.verify.report import CheckedOutput, Report
from gpu_bindgen.specs.globs import Globs
from gpu_bindgen.specs.settings import Settings

_ROW = "{:<10} {:<8} {:<15} {:>9} {:>7} {:>7} {:>11}  {}"
_HEADING = _ROW.format("library", "release", "target", "constants", "types", "symbols", "differences", "").rstrip()
_TARGET_NAMES = ", ".join(target.name for target in targets.TARGETS)


@options.command("verify")
@options.libraries(default="those in --out, else the config's, else all")
@click.option("--out", metavar="DIR", type=options.PATH, help="Check the files there. Default: a fresh rendering.")
@click.option(
    "--target", "target_names", metavar="NAME", multiple=True, help=f"{_TARGET_NAMES} or all. Default: this machine."
)
@click.option("--library", metavar="PATH", type=options.PATH, help="Also compare with this file's exports.")
@options.settings("verify")
@options.catalog
def command(
    names: Sequence[str],
    out: Path | None,
    target_names: Sequence[str],
    library: Path | None,
    settings: Settings,
    catalog: Catalog,
) -> int:
    """Have a C compiler check the bindings against the real headers."""
    chosen = targets.choose(target_names)
    survey = locate.on_disk(out, names, settings, catalog) if out else locate.fresh(names, settings, catalog)
    if library and len({subject.inputs.job.name for subject in survey.subjects}) > 1:
        raise InputError("--library needs one --lib", hint="name the library that the file holds")
    exported = exports(library) if library else set()
    for target in chosen:
        compiler_for(target)  # report a missing compiler before any download
    catalog.fetch(*(subject.inputs for subject in survey.subjects))

    reports: list[Report] = []
    for subject in survey.subjects:
        report = verify(subject, chosen, catalog)
        if not reports:
            print(_HEADING)
        _print_rows(report)
        reports.append(report)
    _print_scope(reports, survey)
    _print_audit(survey, catalog)
    differences = [difference for report in reports for difference in report.differences()]
    if library:
        differences += _print_exports(reports[0], exported, library)
    _section("Differences", differences)
    print(f"\n{_count(len(differences), 'difference')}")
    return 1 if differences else 0


def _print_rows(report: Report) -> None:
    for row in report.rows:
        checked = row.verdict.checked
        counts = (checked["constants"], checked["types"], checked["symbols"], len(row.differences))
        line = _ROW.format(report.library, str(row.release), row.target.name, *counts, "; ".join(report.notes(row)))
        print(line.rstrip(), flush=True)


def _print_scope(reports: Sequence[Report], survey: locate.Survey) -> None:
    """Print what was left unbound or patched, and which outputs were and were not checked."""
    for report in reports:
        _section(f"Left unbound in {report.library}", report.unbound())
        _section(f"Patched in {report.library}", report.patches())
    _section("Checked", [_describe(report, output) for report in reports for output in report.outputs])
    _section("Not checked", [*survey.omissions, *(omission for report in reports for omission in report.omissions)])


def _print_audit(survey: locate.Survey, catalog: Catalog) -> None:
    """Print the contracts that the headers' comments contradict, and the pointers that no contract covers.

    These do not count as differences, since the comment may be what is wrong.
    """
    lines: list[str] = []
    for subject in survey.subjects:
        inputs = replace(subject.inputs, releases=tuple(subject.releases))
        findings = audit_headers(inputs, catalog)
        if inputs.override_files or inputs.spec.shared_rules:
            lines += map(str, findings)
        elif findings:
            count = _count(len(findings), "finding")
            lines.append(f"{inputs.job.name}: {count}, listed once it has a file of overrides")
    _section("Contracts to review", list(dict.fromkeys(lines)))


def _describe(report: Report, output: CheckedOutput) -> str:
    parts = []
    if output.facts:
        parts.append(f"{_count(output.facts, 'fact')} on {output.targets}")
    if output.compared_files:
        parts.append(f"{_count(output.compared_files, 'file')} compared with a fresh rendering")
    return f"{report.library} {output.backend}: {'; '.join(parts)}"


def _print_exports(report: Report, exported: set[str], path: Path) -> list[str]:
    """Print how a shared library's exports compare with the bindings, and return the differences.

    Only a bound symbol that the file lacks is a difference, since libraries export more than their headers declare.
    """
    loader = report.api.spec.loader
    known_to_lack = set(Globs(loader.not_exported).among(report.api.symbols))
    of_other_platforms = Globs(loader.not_on_windows if is_dll(path) else loader.only_on_windows)
    excused = known_to_lack.union(of_other_platforms.among(report.api.symbols))
    match = closest_release({release: report.api.units[release] for release in report.releases}, exported, excused)
    closest = f", the closest of {report.api.span(report.releases)}" if len(report.releases) > 1 else ""
    shared = match.bound - len(match.missing)
    print(f"\n{path} exports {shared} of the {match.bound} symbols of {match.release}{closest}")
    _section("Exported, but not bound", match.unbound)
    lacking = known_to_lack.intersection(report.api.units[match.release].symbols) - exported
    _section("Declared and not exported, as the spec says", sorted(lacking))
    return [f"{report.library} {match.release}: {name} is not exported by {path.name}" for name in match.missing]


def _section(title: str, lines: Sequence[str]) -> None:
    if lines:
        print(f"\n{title}:", *lines, sep="\n  ")


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
