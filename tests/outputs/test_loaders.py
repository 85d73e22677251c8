"""Every loader passes the cases of the YAML files in tests/data/loading.

A loader joins with a driver: a program that takes `PRELOAD FILE RELEASE FUNCTION...`, of which the first three may be
empty. It loads the library, calls each function with zeros, and prints lines of a key, a tab and a value: `error`, or
`path`, `release` and `reported`; and for each function its status or `refused: ` and why.
"""

import functools
import os
import shutil
import sys
import sysconfig

import jinja2
import packages
import pytest
import support
import yaml
from crates import LOADER, Crate

DATA = support.DATA / "loading"
PARTS = {file.stem: yaml.safe_load(file.read_text()) for file in sorted(DATA.glob("*.yaml"))}
TABLE = {
    key: {name: each for part in PARTS.values() for name, each in part[key].items()} for key in ("libraries", "cases")
}
GIVEN = {"library", "files", "environment", "preload", "open", "pin", "conda", "not_for"}
EXPECTED = {"path", "release", "reported", "error", "serves", "refuses", "adapts", "loads"}
ANNOUNCE = r"""
#include <dlfcn.h>
#include <stdio.h>
__attribute__((constructor)) static void announce(void) { dprintf(1, "loaded %s\t\n"); %s }
"""


def python_driver(library, generated, folder, calls):
    shutil.copytree(generated, folder / "gpu")
    shutil.copy(DATA / "drivers/python_driver.py", folder)
    template = jinja2.Template((DATA / "drivers" / f"{generated.name}_{calls}.j2").read_text())
    (folder / calls).write_text(template.render(library=library, **TABLE["libraries"][library]))
    return [sys.executable, "-S", folder / "python_driver.py"]


def ctypes_driver(library, generated, folder):
    return python_driver(library, generated, folder, "calls.py")


def cython_driver(library, generated, folder):
    command = python_driver(library, generated, folder, "calls.pyx")
    packages.cythonize(f"gpu/cy{library}.pyx", "calls.pyx", cwd=folder)
    return command


def rust_driver(library, generated, folder):
    return [Crate(generated / library).program((DATA / "drivers/rust_driver.rs").read_text(), folder, LOADER)]


def c_driver(library, generated, folder):
    template = jinja2.Template((DATA / "drivers/c_driver.c.j2").read_text())
    source = template.render(library=library, **TABLE["libraries"][library])
    support.run(support.tool("cc"), f"-I{generated}", "-xc", "-", "-ldl", "-o", folder / "driver", input=source)
    return [folder / "driver"]


DRIVERS = {"ctypes": ctypes_driver, "cython": cython_driver, "rust": rust_driver, "c-loader": c_driver}
ADAPTIVE = {"ctypes"}
"""The loaders whose plain names take on the ABI of the loaded release."""


@pytest.fixture(scope="session")
def driver(tmp_path_factory):
    @functools.cache
    def generated(library):
        folder = tmp_path_factory.mktemp(library)
        wanted = TABLE["libraries"][library]
        if "project" in wanted:
            shutil.copytree(DATA / wanted["project"], folder, dirs_exist_ok=True)
        (folder / "symbols.txt").write_text("\n".join([*wanted["functions"], *wanted.get("uncalled", ())]))
        flags = ("--versions", wanted["versions"], "--symbols", "symbols.txt", *(f"--backend={b}" for b in DRIVERS))
        support.bindgen("generate", "--lib", library, *flags, cwd=folder)
        return folder / "generated"

    @functools.cache
    def build(backend, library):
        return DRIVERS[backend](library, generated(library) / backend, tmp_path_factory.mktemp(f"{backend}-{library}"))

    return build


@pytest.fixture(scope="session")
def stand_ins(tmp_path_factory):
    """`stand_ins(title)` is the folder with a case's libraries, which are compiled once for all loaders."""

    @functools.cache
    def build(title):
        folder = tmp_path_factory.mktemp("stand-ins")
        build_files(TABLE["cases"][title], folder)
        return folder

    return build


def build_files(case, folder):
    for name, facts in case["files"].items():
        macros = dict(facts)
        source = macros.pop("source", None) or (DATA / "stand-ins" / f"{case['library']}.c").read_text()
        source += "".join(f"\nint {function}(void) {{ return 0; }}" for function in macros.pop("exports", ()))
        opening = "".join(f'dlopen("{opened}", RTLD_NOW);' for opened in macros.pop("opens", ()))
        source += ANNOUNCE % (name, opening) if "loads" in case else ""
        linked = ["-Wl,--no-as-needed", folder / macros.pop("links")] if "links" in macros else []
        defines = [f"-D{macro}={value}" for macro, value in macros.items()]
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        support.shared_library(path, source, f"-Wl,-soname,{path.name}", *defines, *linked)


def inside_conda(prefix, command, environment):
    """Make a conda environment that holds the driver or its Python, and return the command that runs it there."""
    for name in ("bin", "conda-meta"):
        (prefix / name).mkdir(parents=True, exist_ok=True)
    if command[0] != sys.executable:
        return [shutil.copy(command[0], prefix / "bin")]
    modules = (sysconfig.get_path("stdlib"), sysconfig.get_config_var("DESTSHARED"))
    environment.update(PYTHONHOME=str(prefix), PYTHONPATH=os.pathsep.join(modules))
    return command


def run_case(case, command, folder):
    """What the driver printed, by key, with `$` for the folder."""

    def placed(text):
        return text.replace("$", str(folder))

    only_file = "" if "environment" in case else f"$/{next(iter(case['files']))}"
    arguments = [case.get("preload", ""), case.get("open", only_file), case.get("pin", "")]
    functions = [name for key in ("serves", "refuses", "adapts") for name in case.get(key, ())]
    environment = {name: placed(value) for name, value in case.get("environment", {}).items()}
    environment["PATH"] = os.environ["PATH"]
    if case["library"] != "cuda":  # this machine's driver must not choose the major version
        environment.setdefault("BINDGEN_CUDA_LIBRARY", "/absent.so")
    if "conda" in case:
        command = inside_conda(folder / case["conda"], command, environment)
    output = support.run(*command, *map(placed, arguments), *functions, cwd=folder, env=environment)
    return dict(line.split("\t") for line in output.replace(str(folder), "$").splitlines())


def runs():
    """Yield each loader with each case. Cython loads with ctypes' code, so its extra builds count as large."""
    for backend in DRIVERS:
        for title, case in TABLE["cases"].items():
            is_large = backend == "cython" and case["library"] not in PARTS["cases"]["libraries"]
            is_large |= TABLE["libraries"][case["library"]].get("large", False)
            if backend not in case.get("not_for", ()):
                yield pytest.param(backend, title, marks=pytest.mark.large if is_large else ())


@pytest.mark.parametrize(("backend", "title"), list(runs()))
def test_a_loader_passes_the_case(backend, title, driver, stand_ins):
    case = TABLE["cases"][title]
    assert case.keys() <= GIVEN | EXPECTED and case.keys() & EXPECTED
    seen = run_case(case, driver(backend, case["library"]), stand_ins(title))
    for key in case.keys() & {"path", "release", "reported"}:
        assert seen.get(key) == case[key], seen
    if "loads" in case:
        loaded = {key.removeprefix("loaded ") for key in seen if key.startswith("loaded ")}
        assert loaded == {*case["loads"], seen["path"].removeprefix("$/")}, seen
    for words in case.get("error", ()):
        assert words in seen.get("error", ""), seen
    for name in case.get("serves", ()):
        assert seen.get(name) == "0", seen
    for name, message in case.get("refuses", {}).items():
        assert all(words in seen[name] for words in ("refused: ", *message)), seen
    for name in case.get("adapts", ()):
        assert seen[name] == "0" if backend in ADAPTIVE else seen[name].startswith("refused: "), seen


@pytest.mark.parametrize("backend", ["ctypes", "rust", "c-loader"])
@pytest.mark.parametrize(("versions", "own_name"), [("6.0", "libhipblas.so.2"), ("5.7,7.2", "libhipblas.so.3")])
def test_exports_prove_nothing_if_another_major_version_has_them_and_the_files_name(
    versions, own_name, backend, tmp_path, monkeypatch
):
    """Each hipBLAS exports these two, in the range or outside it, and in HIP 7 hipblasGemmEx takes other enums."""
    functions = ["hipblasSgemm", "hipblasGemmEx"]
    monkeypatch.setitem(TABLE["libraries"], "hipblas", {"functions": functions})
    (tmp_path / "symbols.txt").write_text("\n".join(functions))
    flags = ("--lib=hipblas", f"--versions={versions}", "--symbols=symbols.txt", f"--backend={backend}")
    support.bindgen("generate", *flags, cwd=tmp_path)
    command = DRIVERS[backend]("hipblas", tmp_path / "generated" / backend, tmp_path)
    for name, is_served in ((own_name, True), ("libhipblas.so", False)):
        case = {"library": "hipblas", "files": {name: {"source": "\n", "exports": functions}}, "serves": functions}
        build_files(case, tmp_path)
        seen = run_case(case, command, tmp_path)
        assert (seen["hipblasSgemm"], seen["hipblasGemmEx"] == "0") == ("0", is_served), seen
