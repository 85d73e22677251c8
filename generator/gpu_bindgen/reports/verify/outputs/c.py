"""Checks the C output: the table is expanded after the real header, and the compiler checks each row."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gpu_bindgen import ir
from gpu_bindgen.errors import InputError, Unbindable
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import Target
from gpu_bindgen.model.substitutes import with_substitutes
from gpu_bindgen.reports.verify.compare import Findings
from gpu_bindgen.reports.verify.facts import Claims
from gpu_bindgen.reports.verify.outputs.base import Checker, Unusable, read
from gpu_bindgen.reports.verify.probe import Probe, Rejected, Value, undefine

_MARKED_ROW = "bindgen_row #name result bindgen_takes __VA_ARGS__ bindgen_end"
_ROW = re.compile(r'bindgen_row "(\w+)" (.*?) bindgen_takes (.*?) bindgen_end', re.DOTALL)


@dataclass(frozen=True)
class Row:
    link_name: str
    result: str
    params: str

    @property
    def type(self) -> str:
        return f"__typeof__({self.result}) ({self.params})"


class CChecker(Checker):
    judged = ("{lib}_symbols.h",)

    def can_check(self, target: Target) -> bool:
        return True

    def prepare(self) -> None:
        self._table = read(self.site.folder / f"{self.site.library}_symbols.h")
        in_banner = re.search(r"(\w+)_PFN_RET_DECL\(", self._table)
        default = in_banner[1] if in_banner else self.site.library.upper()
        self._prefix = self.site.inputs.job.options.get("c.macro_prefix", default)

    def check(self, release: Release, target: Target) -> Findings:
        unit = self.api.units[release]
        whole = self.site.model.whole.api.units[release]
        claims = Claims(whole, target)
        findings = Findings()
        seen: set[Row] = set()
        for configuration in sorted({0, *unit.configurations.values()}):
            probe = Probe(
                self.site.source(release), configuration, target, claims.hidden_names(), forward_declarations(whole)
            )
            rows = self._rows(probe, release)
            findings.differences += self._compare_link_names(rows, unit, configuration)
            new = [row for row in rows if row not in seen and row.link_name in unit.symbols]
            findings.add(_compare_types(new, unit, claims, probe))
            seen.update(new)
        return findings

    def _rows(self, probe: Probe, release: Release) -> list[Row]:
        """Expand the table with the preprocessor, and return its rows.

        The macros that hide symbols are undefined first, so every symbol of the configuration has a row.
        """
        status = self.api.spec.status
        request = "base, version, per_thread, " if "(name, base, version, per_thread," in self._table else ""
        lines = [
            *self._version_macros(release),
            *(f"#ifndef {macro}\n#define {macro}\n#endif" for macro in self.api.spec.row_guards),
            undefine(probe.hidden),
            f"#define BINDGEN_ROW(result, name, {request}...) {_MARKED_ROW}",
            f"#define {self._prefix}_PFN_RET_DECL BINDGEN_ROW",
            f"#define {self._prefix}_PFN_STR_DECL(...) BINDGEN_ROW(const char *, __VA_ARGS__)",
        ]
        if status:
            lines.append(f"#define {self._prefix}_PFN_DECL(...) BINDGEN_ROW({status.type}, __VA_ARGS__)")
        lines += ["bindgen_table", f'#line 1 "{self.site.library}_symbols.h"', self._table]
        try:
            expanded = probe.preprocess("\n".join(lines)).rpartition("bindgen_table")[2]
        except InputError as error:
            raise Unusable(f"the table does not compile {error.message} ({error.where})") from None
        expanded = " ".join(re.sub(r"(?m)^#.*", "", expanded).split())
        if stray := _ROW.sub("", expanded).strip():
            raise Unusable(f"the table has something that is not a row of {self._prefix}: {stray[:100]}")
        return [Row(*parts) for parts in _ROW.findall(expanded)]

    def _version_macros(self, release: Release) -> Iterator[str]:
        """Yield the version macros that a user would define.

        A derived release uses another release's headers, so their definitions are replaced.
        """
        version = self.api.spec.version_macro
        names = re.findall(r"\b[A-Za-z_]\w*", version.expression) if version else [f"{self._prefix}_RELEASE"]
        parts = self.api.header_version(release)
        number = self.api.version_number(release)
        for name, value in zip(names, [number] if len(names) == 1 else parts, strict=False):
            if release in self.api.derived:
                yield f"#undef {name}"
            yield f"#ifndef {name}\n#define {name} {value}\n#endif"

    def _compare_link_names(self, rows: Sequence[Row], unit: ir.Unit, configuration: int) -> Iterator[str]:
        link_names = set()
        for row in rows:
            is_hidden = configuration == 0 and row.link_name in unit.configurations
            if row.link_name not in unit.symbols or is_hidden:
                yield f"{row.link_name} is in the file, but not in C"
            elif row.link_name in link_names:
                yield f"{row.link_name} has two rows"
            link_names.add(row.link_name)
        for link_name in unit.symbols:
            if (
                unit.configurations.get(link_name, 0) == configuration
                and link_name not in link_names
                and link_name not in self.site.left_out
            ):
                yield f"{link_name} is neither bound nor listed as left out: it has no row"


def forward_declarations(unit: ir.Unit) -> str:
    """Return C declarations of the tags that a patch names, and that none of the library's headers declares."""
    return "".join(f"{key};" for key in unit.types if " " in key and key not in unit.headers and "." not in key)


def _compare_types(rows: Sequence[Row], unit: ir.Unit, claims: Claims, probe: Probe) -> Findings:
    findings = Findings()
    c_types = [claims.spell(_as_the_header_can(unit.symbols[row.link_name].type, unit)) for row in rows]
    questions = [Value(f"BINDGEN_SAME({row.type}, {c_type})") for row, c_type in zip(rows, c_types, strict=True)]
    for row, c_type, answer in zip(rows, c_types, probe.ask(questions), strict=True):
        if isinstance(answer, Rejected):
            findings.differences.append(f"the type of {row.link_name}: the compiler says: {answer.message}")
        else:
            findings.record(answer == 1, f"the type of {row.link_name}", f"{row.result} ({row.params})", c_type)
    return findings


def _as_the_header_can(type: ir.Type, unit: ir.Unit) -> ir.Type:
    """Return a signature with substitutes for the types that the header cannot spell.

    If there is no substitute, the type is returned unchanged, and the compiler reports the row that uses it.
    """
    if isinstance(type, ir.Signature):
        with contextlib.suppress(Unbindable):
            return with_substitutes(type, unit)
    return type
