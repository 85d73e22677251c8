"""What a back end is, and what it makes of a model: a list of files to render."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from gpu_bindgen.model.resolve import Model

SWITCH = r"(?i)true|false"
"""The pattern of an option that is on or off."""


def is_on(options: Mapping[str, str], key: str) -> bool:
    return options.get(key, "").lower() == "true"


@dataclass(frozen=True)
class File:
    template: str  # under `templates/`; one that does not end in `.j2` is copied as it is
    path: str  # under the back end's folder
    view: Mapping[str, object] = field(default_factory=dict)  # what the template sees, beside `api`
    shared: bool = False  # it is the same for every library, and any of them may renew it
    indexes: str = ""  # a glob: its last line is repeated for each such file in the folder, with that file's `{stem}`


@dataclass(frozen=True)
class Plan:
    files: list[File]
    left_out: dict[str, str] = field(default_factory=dict)  # reasons by name, beyond `Api.unbound`
    needs: list[str] = field(default_factory=list)  # the libraries whose output must lie beside this one
    warnings: list[str] = field(default_factory=list)
    uncallable: list[str] = field(default_factory=list)  # those of `left_out` that are functions, in no form there


@dataclass(frozen=True)
class CName:
    """A name whose spellings `bindgen show` asks for. C has several namespaces, so it can be more than one thing."""

    text: str
    is_value: bool  # a function, a variable or a constant
    type_keys: tuple[str, ...]


@dataclass(frozen=True)
class Backend:
    name: str
    plan: Callable[[Model, Mapping[str, str]], Plan]  # from a model and this back end's options
    spell: Callable[[Model, CName], Iterable[str]] | None = None  # what the output calls a name, if it binds any
    options: Mapping[str, str] = field(default_factory=dict)  # by key: a regular expression for the value
