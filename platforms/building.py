"""Cross-compiles all that the probes load or start into each platform's stage."""

import json
import shutil
import sys
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.specs.project import Config, load
from gpu_bindgen.specs.settings import Job
from platforms import downloads, layouts, wheels
from platforms.cache import cached
from platforms.commands import run
from platforms.machines import BUILD, HERE, ROOT, Machine

Step = Callable[[], object]

PROGRAMS = HERE / "programs"
GENERATED = ROOT / "generated"
SOURCES = BUILD / "sources"
MADE_UP = {"pen": ROOT / "tests" / "data" / "pen", "abi": PROGRAMS / "abi"}
LAYOUTS = {"cublaslt": "13.0", "cuda": "13.0", "cudart": "13.0", "hip": "7.1", "nvml": "13.0"}
CYTHON_MODULES = ("abi", "pen", "nvrtc", "cynvrtc")  # a large one takes minutes, and has the same runtime


def write_sources() -> None:
    """Write the sources that all platforms share, with the made-up libraries in a copy of generated/cython."""
    run(sys.executable, ROOT / "tests" / "helpers" / "freshness.py")
    shutil.rmtree(SOURCES, ignore_errors=True)
    SOURCES.mkdir(parents=True)
    specs = ", ".join(map(str, MADE_UP.values()))
    config = f"specs: [{specs}]\nlibraries: [{', '.join(MADE_UP)}]\nbackends: [ctypes, cython]\n"
    (SOURCES / "bindgen.yaml").write_text(config)
    run(sys.executable, "-m", "gpu_bindgen", "generate", cwd=SOURCES)
    for package in (SOURCES / "generated" / "cython", GENERATED / "cython"):
        shutil.copytree(package, SOURCES / "compiled", dirs_exist_ok=True)
    for library, release in LAYOUTS.items():
        unit = layouts.headers(library, release).unit
        (SOURCES / f"{library}-layouts.c").write_text(layouts.program(unit))


def cythonized(module: str) -> Path:
    """Translate a Cython module, and return the path of its C file."""
    package = SOURCES / "compiled"
    sources = [file for pattern in (f"*{module}.pxd", f"{module}.pyx", "*.pxi") for file in package.rglob(pattern)]
    inputs = (version("cython"), [file.read_text("utf-8") for file in sorted(sources)])

    def translate(folder: Path) -> None:
        folder.mkdir()
        run(sys.executable, "-m", "cython", f"compiled/{module}.pyx", "-o", folder / f"{module}.c", cwd=SOURCES)

    return cached(f"{module}.c", inputs, translate) / f"{module}.c"


class Builder:
    def __init__(self, machine: Machine, python_version: str) -> None:
        self.machine = machine
        self.stage = machine.stage
        self.python_version = python_version

    def steps(self) -> list[Step]:
        """Empty the stage, and return the steps that fill it. They may run in any order."""
        shutil.rmtree(self.stage, ignore_errors=True)
        shutil.copytree(SOURCES / "generated" / "ctypes", self.stage / "generated" / "ctypes")
        shutil.copytree(GENERATED / "ctypes", self.stage / "committed")
        only_python = shutil.ignore_patterns("*.pyx", "*.px?", "*.pyi", "__pycache__")
        shutil.copytree(SOURCES / "compiled", self.stage / "compiled", ignore=only_python)
        steps: list[Step] = [self.rust_program, self.driver, self.c_loader]
        steps += [self.windows_only, self.installed] if self.machine.is_windows else []
        steps += [partial(self.extension, module) for module in CYTHON_MODULES]
        steps += [partial(self.made_up_library, name) for name in MADE_UP]
        return steps + [partial(self.layouts, library) for library in LAYOUTS]

    def compile(self, output: Path, *arguments: str | Path) -> None:
        output.parent.mkdir(exist_ok=True)
        run(*self.machine.cc, *arguments, "-o", output)

    def library(self, output: Path, *arguments: str | Path) -> None:
        self.compile(output, "-shared", "-fPIC", *arguments)

    def program(self, name: str) -> Path:
        return self.stage / (f"{name}.exe" if self.machine.is_windows else name)

    def made_up_library(self, name: str) -> None:
        file = f"{name}.dll" if self.machine.is_windows else f"lib{name}.so"
        self.library(self.stage / file, "-O1", MADE_UP[name] / f"{name}.c")

    def extension(self, module: str) -> None:
        python = downloads.python(self.machine, self.python_version)
        if self.machine.is_windows:
            file = f"{module}.pyd"
            flags = [f"-I{python}/include", f"{python}/python{self.python_version.replace('.', '')}.dll"]
        else:
            file = f"{module}.so"
            flags = [f"-I{python}/include/python{self.python_version}"]
        arguments = [str(cythonized(module)), *flags]
        inputs = (self.machine.cc, run(*self.machine.cc, "--version"), arguments)
        built = cached(file, inputs, lambda folder: self.library(folder / file, *arguments))
        shutil.copy(built / file, self.stage / "compiled")

    def layouts(self, library: str) -> None:
        flags = layouts.headers(library, LAYOUTS[library]).flags
        output = self.program(f"layouts/{library}-{LAYOUTS[library]}")
        self.compile(output, "-w", *flags, SOURCES / f"{library}-layouts.c")

    def driver(self) -> None:
        """Compile the stand-in for the CUDA driver, and the program that calls it through the C table."""
        folders = [f"-I{folder}" for folder in layouts.headers("cuda", LAYOUTS["cuda"]).source.folders]
        file = "nvcuda.dll" if self.machine.is_windows else "libcuda.so.1"
        self.library(self.stage / "driver" / file, *folders, PROGRAMS / "driver.c")
        self.compile(self.program("table"), "-Wall", "-Werror", *folders, f"-I{GENERATED}/c", PROGRAMS / "table.c")

    def c_loader(self) -> None:
        strict = ("-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror")
        self.compile(self.program("loader"), *strict, f"-I{GENERATED}/c-loader", PROGRAMS / "loader.c")

    def installed(self) -> None:
        """List the newest wheels and the releases that they must be taken for, and compile the C that loads them."""
        newest = wheels.requirements(self.machine)
        catalog, committed = Catalog(Config()), load(ROOT / "bindgen.yaml").libraries
        jobs = {library: Job(library, versions=committed[library].versions) for library in newest}
        releases = {library: str(catalog.inputs(job).releases[-1]) for library, job in jobs.items()}
        (self.stage / "wheels.json").write_text(json.dumps(newest))
        (self.stage / "releases.json").write_text(json.dumps(releases))
        (self.stage / "wheels.h").write_text(wheels.c_header(newest))
        self.compile(self.program("installed"), f"-I{self.stage}", f"-I{GENERATED}/c-loader", PROGRAMS / "installed.c")

    def windows_only(self) -> None:
        """Check that the table's Windows-only rows compile. The `crt` headers are the same on every platform."""
        (header,) = downloads.nvidia(self.machine, "13.0").rglob("cudaD3D11.h")
        folders = (header.parent, *layouts.headers("cudart", "13.0").source.folders, GENERATED / "c")
        run(*self.machine.cc, "-w", "-fsyntax-only", *(f"-I{each}" for each in folders), PROGRAMS / "windows_only.c")

    def rust_program(self) -> None:
        rust = downloads.rust()
        crate = shutil.copytree(PROGRAMS / "rust", BUILD / f"rust-{self.machine.name}", dirs_exist_ok=True)
        build = (rust / "bin" / "cargo", "build", "--offline", "--target", self.machine.rust, "--target-dir", "target")
        run(*build, cwd=crate, env={"RUSTC": str(rust / "bin" / "rustc")})
        built = crate / "target" / self.machine.rust / "debug"
        if self.machine.is_windows:
            self._link_for_windows(rust, built / "probe.lib")
        else:
            self.compile(self.program("rust"), "-Wl,--gc-sections,-s", built / "libprobe.a")

    def _link_for_windows(self, rust: Path, archive: Path) -> None:
        """Link the Rust probe with LLVM's linker and MinGW's C runtime, which stand in for Microsoft's."""
        shim = archive.with_name("shim.o")
        self.compile(shim, "-c", PROGRAMS / "msvc_shim.s")
        start = Path(run(*self.machine.cc, "-print-file-name=crt2.o").strip())
        libgcc = run(*self.machine.cc, "-print-libgcc-file-name").strip()
        (linker,) = rust.glob("lib/rustlib/*/bin/rust-lld")
        flags = ["-flavor", "gnu", "-m", "i386pep", "-s", f"-L{start.parent}"]
        flags.append("--gc-sections")  # it also drops the import of bcryptprimitives.dll, which Wine 8 lacks
        libraries = ("-lmingw32", "-lmingwex", "-lmsvcrt", "-lkernel32", "-lntdll", "-luserenv", "-lws2_32")
        run(linker, *flags, start, shim, archive, libgcc, *libraries, "-o", self.program("rust"))
