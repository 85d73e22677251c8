"""Checks which files a program has loaded for a library in real wheels. It also runs on Windows.

`sites` has the folder of each library's wheel, from `platforms/wheels.py`. The program prints the release and the path
that it has found, and waits for its input to end, so that the system can be asked for its files.
"""

import ctypes
import json
import subprocess
import sys
from pathlib import Path

PYTHON_PROGRAM = """
import ctypes, importlib, sys
package, name, *preloaded = sys.argv[1:]
list(map(ctypes.CDLL, preloaded))
library = importlib.import_module(f"{package}.{name}").library
print(library.version, library.path, sep="\\n", flush=True)
sys.stdin.read()
"""
_NEED_A_NETWORK_CARD = {"libcufile_rdma.so.1"}  # it links against that card's own libraries


def names_by_file(sites):
    """Return each file of the wheels, with the names of shared libraries that it has among its strings."""
    lists = {Path(site).resolve(): json.loads(Path(site, "names.json").read_text()) for site in sites.values()}
    return {site / member: names for site, files in lists.items() for member, names in files.items()}


def needed_by(library, named):
    """Return a library's file and all files of the wheels that it names, directly or not, perhaps with no version."""
    needed = [library]
    for each in needed:
        starts = tuple(name.rstrip(".") + "." for name in named[each])
        needed += [file for file in named if f"{file.name}.".startswith(starts) and file not in needed]
    return set(needed)


def observe(command, environment):
    """Run a program, and return the release and the path that it prints, and the files that it has loaded."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(list(map(str, command)), env=environment, encoding="utf-8", **pipes) as process:
        release, path = (process.stdout.readline().strip() for _ in range(2))
        assert Path(path).is_file(), "\n".join([release, path, process.communicate()[0]])
        return release, Path(path).resolve(), {Path(file).resolve() for file in _loaded_files(process)}


def _loaded_files(process):
    if sys.platform != "win32":
        lines = Path(f"/proc/{process.pid}/maps").read_text().splitlines()
        return {line[line.index("/") :] for line in lines if "/" in line}
    kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p(int(process._handle))
    modules, path = (ctypes.c_void_p * 1024)(), ctypes.create_unicode_buffer(32768)
    assert kernel.K32EnumProcessModules(handle, modules, ctypes.sizeof(modules), ctypes.byref(ctypes.c_uint32()))
    loaded = map(ctypes.c_void_p, filter(None, modules))
    return {path.value for module in loaded if kernel.K32GetModuleFileNameExW(handle, module, path, len(path))}


def check(library, sites, command, environment):
    """Check that a program loads the library and all that it needs from the wheels alone. Returns the release."""
    named = names_by_file(sites)
    release, path, loaded = observe(command, environment)
    assert path.is_relative_to(Path(sites[library]).resolve())
    assert {file for file in needed_by(path, named) if file.name not in _NEED_A_NETWORK_CARD} <= loaded
    names = {file.name for file in named}
    assert {file for file in loaded if file.name in names} <= named.keys()
    return release
