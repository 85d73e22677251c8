"""Back ends. Each turns an `Api` into a `Plan`, and imports no other back end.

A back end is a module here with `OPTIONS`, its `--option` keys with a pattern for each value, and
`plan(api, options) -> Plan`. Its templates are in `templates/<name>/`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

BUILT_IN = ("ctypes", "cython", "rust", "c")


@dataclass(frozen=True)
class File:
    template: str  # under `templates/`; one that does not end in `.j2` is copied as it is
    path: str  # under the back end's folder
    view: Mapping[str, object] = field(default_factory=dict)  # what the template sees, beside `api`


@dataclass(frozen=True)
class Plan:
    files: list[File]
    left_out: dict[str, str] = field(default_factory=dict)  # reasons by name, beyond `Api.unbound`
