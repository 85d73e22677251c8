"""What many tests need: the command, tools, real libraries, and generated packages under fresh names."""

import contextlib
import functools
import importlib
import io
import itertools
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
CASES = sorted((DATA / "cases").glob("*.h"))
LIBRARIES = tuple(sorted(path.parent.name for path in (ROOT / "specs").glob("*/library.yaml")))
CORE = ("cublas", "cublaslt", "cuda", "cudart", "nvml", "nvrtc")
_SPECS = {name: (ROOT / "specs" / name / "library.yaml").read_text() for name in LIBRARIES}
FROM_DEBIAN = tuple(name for name, text in _SPECS.items() if "source: debian" in text or "uses: [hip]" in text)
"""The libraries with a pin that Debian may withdraw. Only `make test-large` may need those."""
MIRROR_VARIABLE = "BINDGEN_DEBIAN_MIRROR"
_packages = itertools.count()


@dataclass
class Outcome:
    status: int
    out: str
    err: str


def bindgen(*args, cwd=None, status=0):
    """Run the command in this process and check its exit status. Give `cwd`, or it reads our bindgen.yaml."""
    from gpu_bindgen.cli import main

    out, err, before = io.StringIO(), io.StringIO(), Path.cwd()
    os.chdir(cwd or ROOT)
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            outcome = Outcome(main([str(arg) for arg in args]), out.getvalue(), err.getvalue())
    finally:
        os.chdir(before)
    assert outcome.status == status, outcome
    return outcome


def tool(name):
    """Return the path of a program. A missing one fails the test that needs it, and never skips it."""
    path = shutil.which(name) or shutil.which(name, path=Path(sys.executable).parent)
    assert path, f"the tests need {name}"
    return path


def run(*command, **options):
    """Run a program that must succeed, and return what it printed."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}"
    return done.stdout


def call_in_new_process(function, *arguments, cwd=None, **variables):
    """Call a test file's function where no library is loaded yet, and no active conda environment offers one."""
    paths = [ROOT / "generator", ROOT / "tests" / "helpers", Path(function.__code__.co_filename).parent]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths)), **variables}
    environment.pop("CONDA_PREFIX", None)
    script = f"import {function.__module__} as file; file.{function.__name__}(*{arguments!r})"
    run(sys.executable, "-c", script, env=environment, cwd=cwd)


def shared_library(path, source, *flags, language="c"):
    """Compile `source` into a shared library at `path`."""
    compiler = tool("c++" if language == "c++" else "cc")
    run(compiler, "-shared", "-fPIC", "-w", *flags, "-x", language, "-", "-o", path, input=source)
    return str(path)


def nm_exports(path):
    """Return the symbols that nm lists for a shared library, without their version suffixes."""
    listing = run(tool("nm"), "-D", "--defined-only", path)
    return {line.split()[-1].partition("@")[0] for line in listing.splitlines()}


def import_copy(package, *modules, first=None):
    """Import modules of a generated package under a new package name, so that nothing is loaded yet.

    A module in the folder `first` takes the place of the package's own.
    """
    name = f"vendored_{next(_packages)}"
    sys.modules[name] = type(sys)(name)
    sys.modules[name].__path__ = [str(folder) for folder in (first, package) if folder]
    found = [importlib.import_module(f"{name}.{module}") for module in modules]
    return found[0] if len(found) == 1 else found


def case(library, *others, core=CORE):
    """Return one set of a test's parameters. `make test` runs the `core` libraries, and `make test-large` the rest."""
    import pytest

    return pytest.param(library, *others, marks=() if library in core else pytest.mark.large)


def each_library(test, core=CORE):
    """Decorate a test to run once for each library."""
    import pytest

    return pytest.mark.parametrize("library", [case(name, core=core) for name in LIBRARIES])(test)


def sweep(*core):
    """Like `each_library`, for a test that takes many seconds a library. `make test` runs only the `core` ones."""
    return functools.partial(each_library, core=core)


@functools.cache
def committed(library):
    """Return the first and the last release that generated/ holds of a library."""
    from gpu_bindgen.specs.project import load
    from gpu_bindgen.specs.settings import Job

    versions = load(ROOT / "bindgen.yaml").libraries[library].versions
    releases = catalog().inputs(Job(library, versions=versions)).releases
    return str(releases[0]), str(releases[-1])


@functools.cache
def catalog():
    from gpu_bindgen.pipeline.catalog import Catalog
    from gpu_bindgen.specs.project import Config

    return Catalog(Config())


@functools.cache
def inputs(library, versions="all"):
    """Return a pinned library's inputs, with the headers fetched."""
    from gpu_bindgen.specs.settings import Job

    found = catalog().inputs(Job(library, versions=versions))
    catalog().fetch(found)
    return found


def headers(library, release):
    """Return the `Source` with which a compiler finds the vendor's headers of one release."""
    from gpu_bindgen.pipeline.build import source

    found = inputs(library, release)
    return source(found, found.releases[0])


@functools.cache
def api(library, versions="all"):
    from gpu_bindgen.pipeline.build import build

    return build(inputs(library, versions), catalog())


@functools.cache
def model(library, versions="all"):
    from gpu_bindgen.model.resolve import resolve

    return resolve(api(library, versions))


def installed_wheel(library, release):
    """Install the wheel with a pinned release's real library, and return its folder."""
    pin = inputs(library, release).pins[0]
    return installed_package(pin.package, pin.version)


def filled_once(name, fill):
    """Return a folder in the cache. `fill(folder)` is called first, unless an earlier call of it has finished."""
    import disk

    from gpu_bindgen.files import cache_dir

    folder = cache_dir() / name
    with disk.locked(folder):
        if not (folder / "done").exists():
            fill(folder)
            (folder / "done").touch()
    return folder


def installed_package(name, version, tag=""):
    """Install one package into the cache, and return its folder. `tag` tells apart builds for other Pythons."""
    from filelock import FileLock

    from gpu_bindgen.files import cache_dir

    folder = cache_dir() / "test-wheels" / f"{name}-{version}{tag}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            partial = folder.with_name(f"{folder.name}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            pip = (sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-cache-dir", "--target", partial)
            run(*pip, f"{name}=={version}")
            partial.rename(folder)
    return folder


def real_library(library, release):
    """Return the path of a pinned release's real shared library, which is taken from its wheel."""
    stem = inputs(library, release).spec.loader.linux[0].partition(".so")[0]
    return str(next(installed_wheel(library, release).rglob(f"{stem}.so*")))
