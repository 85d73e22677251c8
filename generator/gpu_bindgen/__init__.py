"""bindgen for build scripts: `generate` does what `bindgen generate` does."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from . import config as _config
from . import pipeline as _pipeline
from .catalog import Catalog as _Catalog
from .errors import BindgenError, EnvironmentFailure, InputError
from .model.select import Wanted as _Wanted
from .output import Difference
from .pipeline import Generated, Result
from .releases import Release as _Release

__all__ = [
    "BindgenError",
    "Difference",
    "EnvironmentFailure",
    "Generated",
    "InputError",
    "Result",
    "generate",
]

_Path = str | PathLike[str]


def generate(
    libraries: str | Sequence[str] = (),
    *,
    versions: str | None = None,
    backends: str | Sequence[str] = (),
    out: _Path | None = None,
    check: bool = False,
    docs: bool | None = None,
    symbols: _Path | Sequence[str] | None = None,
    options: Mapping[str, str] | None = None,
    include: Mapping[str, _Path] | None = None,
    header: _Path | None = None,
    include_dirs: Sequence[_Path] = (),
    defines: Sequence[str] = (),
    config: _Path | None = None,
    index_url: str | None = None,
    offline: bool = False,
) -> Result:
    """Generate bindings, or with `check` only compare them with what is on disk.

    Each argument is the flag of that name and overrides `config`, which defaults to the current
    folder's `bindgen.yaml`. `symbols` is a file, or a list of names and globs.
    Raises `InputError` or `EnvironmentFailure`.
    """
    if isinstance(symbols, str | PathLike):
        wanted = _config.read_symbols(Path(symbols))
    else:
        wanted = tuple(map(_Wanted, symbols or ()))
    if (versions is not None and not versions.strip()) or (symbols is not None and not wanted):
        raise InputError("the range or the list of symbols is empty", hint="leave it out to get everything")
    settings = {
        "versions": versions,
        "backends": (backends,) if isinstance(backends, str) else tuple(backends),
        "out": out and Path(out),
        "symbols": wanted,
        "options": options,
        "include": {_Release.parse(release): Path(folder) for release, folder in (include or {}).items()},
        "header": header and Path(header),
        "include_dirs": tuple(map(Path, include_dirs)),
        "defines": tuple(defines),
    }
    given = {key: value for key, value in settings.items() if value} | ({} if docs is None else {"docs": docs})
    names = [libraries] if isinstance(libraries, str) else libraries
    catalog = _Catalog(_config.load(Path(config) if config else None), index_url, offline)
    whole_config = not names and not given.keys() & {"backends", "out"}
    return _pipeline.run(catalog.jobs(names, given), catalog, check, whole_config)
