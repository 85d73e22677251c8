"""Importing the committed Python packages, and compiling Cython modules."""

import functools
import json
import os
import shutil
import sys
import sysconfig
import tempfile
from importlib.metadata import version
from pathlib import Path

import disk
import freshness
from support import bindgen, import_copy, run

BACKENDS = ("ctypes", "cython")
_EXTENSION = sysconfig.get_config_var("EXT_SUFFIX")
_INCLUDED = (".pxd", ".pxi", ".h")
_ENGINE = "_runtime/engine"
# A module's own flags come after CFLAGS, so only a wrapper can turn optimising off. That saves two thirds of the time.
QUICK_COMPILER = f"""sh -c '"$0" "$@" -O0' {"clang" if shutil.which("clang") else "cc"}"""
_CYTHONIZE = "import gc, Cython.Build.Cythonize as c; gc.disable(); c.main()"  # collecting takes 40% of Cython's time
_scratch = tempfile.TemporaryDirectory(prefix="packages-")


def cythonize(*files, cwd, optimised=False):
    """Compile each .pyx file into C and an extension module beside it, or reuse a build of the same sources."""
    cwd, compiler = Path(cwd), "cc" if optimised else QUICK_COMPILER
    included = [file for file in disk.files_under(cwd) if file.suffix in _INCLUDED]
    for file in files:
        key = disk.digest(cwd, [cwd / file, *included], sys.version, version("cython"), compiler)
        cached = Path(tempfile.gettempdir(), f"bindgen-tests-{os.getuid()}", f"cython-{key}")
        with disk.locked(cached):
            if cached.exists():
                shutil.copytree(cached, (cwd / file).parent, dirs_exist_ok=True)
            else:
                _compile(file, cwd, compiler, cached)


def _compile(file, cwd, compiler, cached):
    environment = os.environ | {"CC": compiler}
    run(sys.executable, "-c", _CYTHONIZE, "-i", "-q", file, cwd=cwd, env=environment)
    partial = Path(tempfile.mkdtemp(dir=cached.parent))
    for suffix in (".c", _EXTENSION):
        shutil.copy((cwd / file).with_suffix(suffix), partial)
    partial.rename(cached)


@functools.cache
def _copy(package):
    copy = shutil.copytree(package, Path(_scratch.name, "vendored"))
    for parts in copy.glob("_tables/*.pxi"):
        shutil.copy(copy / "_runtime" / "imported.pxi", parts)
    return copy


def built(*modules):
    """Return a copy of generated/cython, named `vendored`, in which `modules` are compiled and share one engine."""
    package = _copy(freshness.generated(*(module.removeprefix("cy") for module in modules)) / "cython")
    for module in (*modules, _ENGINE):
        if not (package / f"{module}{_EXTENSION}").exists():
            cythonize(f"vendored/{module}.pyx", cwd=package.parent)
    return package


def pythonic(backend, folder, *names):
    """Import Pythonic modules afresh, so that they have loaded no library yet."""
    if backend == "ctypes":
        return import_copy(freshness.generated(*names) / "ctypes", *names)
    # An extension module keeps its state for as long as the process lives, so each import needs a file of its own.
    package, extensions = built(*names), Path(tempfile.mkdtemp(dir=folder))
    (extensions / "_runtime").mkdir()
    (extensions / "_runtime" / "__init__.py").write_text(f"__path__.append({str(package / '_runtime')!r})")
    for name in (*names, _ENGINE):
        shutil.copy(package / f"{name}{_EXTENSION}", extensions / f"{name}{_EXTENSION}")
    # An engine also registers under the name that it was compiled with, which is where Cython's imports look first.
    sys.modules.pop("vendored._runtime.engine", None)
    return import_copy(package, *names, first=extensions)


def raw(*names):
    """Import the ctypes modules with the libraries' C names afresh."""
    return import_copy(freshness.generated(*names) / "ctypes", *(f"c_{name}" for name in names))


@functools.cache
def _part(backend, library, release, symbols):
    folder = Path(tempfile.mkdtemp(dir=_scratch.name))
    settings = {"libraries": [library], "versions": release, "backends": [backend], "symbols": symbols}
    (folder / "bindgen.yaml").write_text(json.dumps(settings))
    bindgen("generate", cwd=folder)
    package = (folder / "generated" / backend).rename(folder / "part")
    if backend == "cython":
        cythonize(f"part/{library}.pyx", cwd=folder)
    return package


def part(backend, library, release, symbols):
    """Import afresh a Pythonic module that has only some symbols, and so compiles quickly."""
    package = _part(backend, library, release, tuple(symbols))
    if backend == "ctypes":
        return import_copy(package, library)
    extensions = tempfile.mkdtemp(dir=_scratch.name)
    shutil.copy(package / f"{library}{_EXTENSION}", extensions)
    return import_copy(package, library, first=extensions)
