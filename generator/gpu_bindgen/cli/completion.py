"""Shell completion for the values of flags."""

from collections.abc import Iterable

import click

from gpu_bindgen.errors import BindgenError
from gpu_bindgen.pipeline.choose import known_backends
from gpu_bindgen.specs import library, project
from gpu_bindgen.specs.project import Config


def libraries(ctx: click.Context, option: click.Parameter, typed: str) -> list[str]:
    config = _config(ctx)
    return _starting_with(typed, [*library.find_all(config.spec_roots), *config.libraries])


def backends(ctx: click.Context, option: click.Parameter, typed: str) -> list[str]:
    config = _config(ctx)
    names = []
    for job in (config.defaults, *config.libraries.values()):
        names += known_backends(job)
    return _starting_with(typed, names)


BY_SETTING = {"backends": backends}


def _config(ctx: click.Context) -> Config:
    """Load the config, or return an empty one if it is faulty.

    The fault is reported when the command runs, and not in the middle of the line that is being typed.
    """
    try:
        return project.load(ctx.params.get("config"))
    except BindgenError:
        return Config()


def _starting_with(typed: str, names: Iterable[str]) -> list[str]:
    return sorted({name for name in names if name.startswith(typed)})
