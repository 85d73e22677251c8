"""Works out the base name and version to pass to a library's own look-up function to get each symbol."""

import re
from typing import NamedTuple

from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.specs.style import Style


class Request(NamedTuple):
    """The arguments for which the look-up function returns one symbol."""

    name: str  # without the symbol's suffixes
    version: int  # the lowest version for which it returns this symbol
    is_per_thread: bool


_Family = tuple[str, str]
"""The versions of one function: their name without suffixes, and their per-thread suffix or an empty string."""


def requests(model: Model) -> dict[str, Request]:
    """Return the request for each symbol of the whole library, by link name. Call it as `model.derive(requests)`.

    A symbol has no entry if the headers do not say which version introduced it and it has other versions.
    """
    if model is not model.whole:
        return model.whole.derive(requests)
    found: dict[str, Request] = {}
    for release in model.api.releases if model.api.spec.proc_address else ():
        introduced = _introducing_versions(model, release)
        for family, link_names in _families(model, release).items():
            name, suffix = family
            if len(introduced.get(family, ())) == len(link_names):
                versions = sorted(introduced[family])
                found |= {
                    link_name: Request(name, at, bool(suffix))
                    for link_name, at in zip(link_names, versions, strict=True)
                }
            elif len(link_names) == 1:  # with no other version to mistake it for, any release that has it will do
                found.setdefault(link_names[0], Request(name, model.api.version_number(release), bool(suffix)))
    return found


def _families(model: Model, release: Release) -> dict[_Family, list[str]]:
    """Return the link names in each family, oldest version first."""
    style = model.style(release)
    families: dict[_Family, list[str]] = {}
    for link_name in sorted(model.api.units[release].symbols, key=lambda link_name: (len(link_name), link_name)):
        families.setdefault((style.stem(link_name), _per_thread_suffix(link_name, style)), []).append(link_name)
    return families


def _per_thread_suffix(link_name: str, style: Style) -> str:
    return next((suffix for suffix in style.per_thread_suffixes if link_name.endswith(suffix)), "")


def _introducing_versions(model: Model, release: Release) -> dict[_Family, set[int]]:
    """Return the versions that introduced each family's symbols, read from the names of the headers' typedefs."""
    spec = model.api.spec.proc_address
    assert spec is not None
    typedef = re.escape(spec.typedef).replace(r"\{name\}", r"(?P<name>\w+)").replace(r"\{version\}", r"(?P<at>\d+)")
    suffixes = "|".join(map(re.escape, ("", *model.style(release).per_thread_suffixes)))
    introduced = {(name, ""): {version} for name, version in spec.undated.items()}
    for match in re.finditer(rf"{typedef}(?P<suffix>{suffixes})\s*\)", model.api.read_headers(release, spec.headers)):
        introduced.setdefault((match["name"], match["suffix"]), set()).add(int(match["at"]))
    return introduced
