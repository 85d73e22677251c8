"""Lists every path that can affect the preprocessor's output, including paths at which there is no file.

The files that were read are not enough. A file that appears earlier on the include path takes the place of another, and
`__has_include` depends on a file without reading it. So each included name is listed in each folder.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gpu_bindgen.parse.cpp.ownership import paths_consulted
from gpu_bindgen.parse.cpp.preprocess import Source
from gpu_bindgen.parse.cpp.scan import Scanned
from gpu_bindgen.parse.lex.tokens import LITERAL

_IMPLICIT = "stdc-predef.h"  # gcc includes it by itself
_COMMENT_OR_LITERAL = re.compile(rf"(?s)/\*.*?\*/|//[^\n]*|(?P<literal>{LITERAL})")
_ASKS_FOR_FEATURE = re.compile(r"\b(?:ifn?def|defined|define|undef)\b[\s(]*__has_(?:include|embed)\w*")
_HAS_INCLUDE = re.compile(r'\b__has_include\w*(?:\s*\(\s*(?P<quote>[<"])(?P<name>[^>"\n]+))?')
_UNTRACEABLE = re.compile(r"#\s*define\b.*__has_include|\b__has_embed\b|#\s*embed\b")


class Untraceable(Exception):
    """The headers test for a file whose name a macro supplies, so their dependencies cannot be listed."""


@dataclass(frozen=True)
class Trace:
    """The files and `#include` names that the preprocessor used for one release, in all configurations."""

    source: Source
    opened: frozenset[str]
    angled: frozenset[str]  # the names in `#include <...>`
    quoted: frozenset[str]

    @classmethod
    def of(cls, scanned: Scanned) -> "Trace":
        configurations = [configuration.preprocessed for configuration in scanned.configurations]
        includes = [include for configuration in configurations for include in configuration.includes]
        return cls(
            scanned.source,
            opened=frozenset(
                path for configuration in configurations for path in configuration.opened if not _is_pseudo_file(path)
            ),
            angled=frozenset(include.name for include in includes if not include.quoted),
            quoted=frozenset(include.name for include in includes if include.quoted),
        )


def dependencies(trace: Trace, compiler_folders: Iterable[str]) -> set[str]:
    """Return every path that the trace depends on. Raise `OSError` if a file that was read is gone."""
    headers = trace.source.headers
    angled = {_IMPLICIT, *headers.include, *trace.angled}
    quoted = set(trace.quoted)
    texts = [Path(path).read_bytes().decode("latin-1") for path in trace.opened]
    texts += [f"#define {define}" for configuration in headers.configurations for define in configuration]
    for text in texts:
        for test in _existence_tests(text):
            names = quoted if test["quote"] == '"' else angled
            names.add(os.fsdecode(test["name"].encode("latin-1", errors="replace")))

    search = [*(str(folder.absolute()) for folder in trace.source.search), *compiler_folders]
    beside = {os.path.dirname(path) for path in trace.opened}
    paths = set(trace.opened)
    paths.update(os.path.join(folder, name) for folder in search for name in angled | quoted)
    paths.update(os.path.join(folder, name) for folder in beside for name in quoted)
    paths.update(str(consulted) for path in trace.opened for consulted in paths_consulted(path))
    return paths


def _is_pseudo_file(path: str) -> bool:
    return path in ("<built-in>", "<command line>", "<command-line>")


def _existence_tests(text: str) -> list[re.Match[str]]:
    """Return each `__has_include` in a header, including those in branches that were not taken."""
    if "__has_include" not in text and "embed" not in text:
        return []
    spliced = re.sub(r"\\\r?\n", "", text)
    code = _COMMENT_OR_LITERAL.sub(lambda match: match["literal"] or " ", spliced)
    code = _ASKS_FOR_FEATURE.sub("", code)
    tests = list(_HAS_INCLUDE.finditer(code))
    if _UNTRACEABLE.search(code) or not all(test["name"] for test in tests):
        raise Untraceable
    return tests
