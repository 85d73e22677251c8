"""Rendering a back end's plan with Jinja. A user's template folders come before ours."""

import importlib
import re
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import jinja2

from .backends import BUILT_IN, File, Plan
from .config import Job
from .errors import InputError, nearest
from .files import data_dir, read_text
from .model.api import Api
from .model.spelling import c_declaration
from .output import Rendered


class _Loader(jinja2.FileSystemLoader):
    """Reads templates however they were saved."""

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        for folder in self.searchpath:
            if (path := Path(folder, template)).is_file():
                return read_text(path), str(path), lambda: True
        raise jinja2.TemplateNotFound(template)


def _environment(folders: tuple[Path, ...]) -> jinja2.Environment:
    ours = _Loader(data_dir("templates"))
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([_Loader(folders), ours, jinja2.PrefixLoader({"builtin": ours})]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["c"] = c_declaration
    return environment


def render(api: Api, job: Job, backend: str) -> Rendered:
    options = {key.partition(".")[2]: value for key, value in job.options.items() if key.startswith(f"{backend}.")}
    if backend in BUILT_IN:
        module = importlib.import_module(f"{__package__}.backends.{backend}")
        _check_options(backend, options, module.OPTIONS, job.where.get("options", ""))
        plan: Plan = module.plan(api, options)
    else:
        plan = _user_plan(api, job.templates, backend, options)
    environment = _environment(job.templates)
    left_out = dict(sorted((api.unbound | plan.left_out).items()))
    files = {file.path: _text(environment, api, file) for file in plan.files}
    if left_out:
        files[f"{api.spec.name}.left-out.txt"] = _text(
            environment, api, File("left-out.txt.j2", "", {"left_out": left_out})
        )
    return Rendered(files, left_out)


def _check_options(backend: str, options: Mapping[str, str], forms: Mapping[str, str], where: str) -> None:
    for key, value in options.items():
        if key not in forms:
            hint = nearest(key, forms) or f"{backend} takes {', '.join(forms) or 'no options'}"
            raise InputError(f"unknown option {backend}.{key}", where, hint)
        if not re.fullmatch(forms[key], value):
            raise InputError(f"{value!r} is not allowed for {backend}.{key}", where, f"it must match {forms[key]}")


def _user_plan(api: Api, folders: Sequence[Path], backend: str, options: Mapping[str, str]) -> Plan:
    """Every file in the back end's template folder, but those whose names start with `_` or `.`."""
    paths = (
        path.relative_to(root / backend) for root in folders for path in (root / backend).rglob("*") if path.is_file()
    )
    names = sorted({path.as_posix() for path in paths if not path.name.startswith(("_", "."))})
    view = {"options": options}
    return Plan([File(f"{backend}/{n}", n.removesuffix(".j2").replace("{lib}", api.spec.name), view) for n in names])


def _text(environment: jinja2.Environment, api: Api, file: File) -> str:
    assert environment.loader is not None
    if not file.template.endswith(".j2"):
        return environment.loader.get_source(environment, file.template)[0]
    try:
        return environment.get_template(file.template).render(file.view, api=api)
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"template error: {error.message}", f"{error.filename}:{error.lineno}") from None
    except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")]
        where = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else file.template
        raise InputError(f"template error: {error}", where, "docs/templates.md lists what a template sees") from None
