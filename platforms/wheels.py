"""The newest pinned wheel of each library, of which only the shared libraries are unpacked."""

import json
import re
import sys
import tempfile
import zipfile
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from platforms.cache import cached
from platforms.commands import run
from platforms.machines import ROOT, Machine

_LINUX_ONLY = ("cufile", "nccl")
_LIBRARY_FILE = re.compile(r"\.(dll|so[.0-9]*)$")


def requirements(machine: Machine) -> dict[str, str]:
    """Return the newest pin of each library whose headers come from the wheel that the loaders seek."""
    from gpu_bindgen.pipeline.catalog import Catalog  # the generator has not run on Windows, which only unpacks
    from gpu_bindgen.specs.project import Config
    from gpu_bindgen.specs.settings import Job

    catalog, found = Catalog(Config()), {}
    for library in sorted(path.parent.name for path in ROOT.glob("specs/*/library.yaml")):
        inputs = catalog.inputs(Job(library, versions="all"))
        newest = inputs.releases[-1]
        pin = inputs.known[newest].pins[0]
        folders = tuple(folder.format(major=newest.major) for folder in inputs.spec.loader.wheels)
        if pin.folder.startswith(folders) and not (machine.is_windows and library in _LINUX_ONLY):
            found[library] = f"{pin.package}=={pin.version}"
    return found


def sites(machine: Machine, wanted: dict[str, str]) -> dict[str, str]:
    """Unpack each library's wheel into a folder of its own, and return those folders by library."""
    with ThreadPoolExecutor(3) as pool:
        folders = pool.map(lambda requirement: str(_site(machine, requirement)), wanted.values())
        return dict(zip(wanted, folders, strict=True))


def c_header(libraries: Collection[str]) -> str:
    """Return the text of the `wheels.h` that `programs/installed.c` includes."""
    loaders = (f'#define {name.upper()}_LOADER_IMPLEMENTATION\n#include "{name}_loader.h"\n' for name in libraries)
    return "".join(loaders) + "#define LIBRARIES " + " ".join(f"LIBRARY({name})" for name in libraries) + "\n"


def _site(machine: Machine, requirement: str) -> Path:
    tags = [f"--platform={tag}" for tag in machine.wheel_tags]
    download = ("download", "--only-binary=:all:", "--no-deps", "--no-cache-dir", *tags, requirement)

    def unpack(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            run(sys.executable, "-m", "pip", *download, "--dest", scratch)
            with zipfile.ZipFile(next(Path(scratch).iterdir())) as wheel:
                members = list(filter(_LIBRARY_FILE.search, wheel.namelist()))
                wheel.extractall(folder, members)
        named = {member: _names_in(folder / member) for member in members}
        (folder / "names.json").write_text(json.dumps(named))

    return cached(requirement.replace("==", "-"), download, unpack)


def _names_in(file: Path) -> list[str]:
    """Return the names of shared libraries among a file's strings: all that it links against or may open."""
    data = file.read_bytes()
    endings = re.finditer(rb"\.dll\0" if file.suffix == ".dll" else rb"\.so[.0-9]*\0", data)
    texts = (data[max(ending.start() - 60, 0) : ending.end() - 1] for ending in endings)
    return sorted({re.split(rb"[^\w.-]", text)[-1].decode() for text in texts})
