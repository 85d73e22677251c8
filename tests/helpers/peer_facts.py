"""Print, as JSON, what NVIDIA's own Python bindings say of themselves. The arguments are the folders that hold them."""

import importlib
import json
import re
import sys
import types
from pathlib import Path

import numpy as np

CUDA_BINDINGS = {"cuda": "driver", "cudart": "runtime", "nvrtc": "nvrtc"}
NVMATH = {"cublas": "cublas", "cublaslt": "cublasLt"}


def docstrings(module):
    functions = {name: value for name, value in vars(module).items() if "function" in type(value).__name__}
    return {name: function.__doc__ or "" for name, function in functions.items()}


def parameters(docstring):
    """Return the parameter names from the signature that Cython puts at the start of a docstring."""
    arguments = docstring.partition("(")[2].partition(")")[0]
    without_subscripts = re.sub(r"\[[^()]*?\]+", "", arguments)
    declarations = [re.split("[:=]", argument)[0] for argument in without_subscripts.split(",") if argument.strip()]
    return [re.findall(r"\w+", declaration)[-1] for declaration in declarations]


def cuda_bindings_calls(module):
    calls = {}
    for name, docstring in docstrings(module).items():
        returns = docstring.partition("\nReturns\n")[2].partition("\nSee Also\n")[0]
        calls[name] = {"takes": parameters(docstring), "returns": re.findall(r"^(\w+) : ", returns, re.MULTILINE)}
    return calls


def nvmath_calls(module):
    calls = {}
    for docstring in docstrings(module).values():
        if c_name := re.search(r"(?:See|seealso::) `(cublas\w+)`", docstring):
            calls[c_name[1]] = {"takes": parameters(docstring)}
    return calls


def attribute_sizes(module):
    """Return each attribute's size in bytes, by the name of its enum class and then by its value."""
    sizes = {}
    for name, members in vars(module).items():
        if name.endswith("Attribute"):
            words = re.sub("(?<=.)(?=[A-Z])", "_", name).lower()
            dtype_of = getattr(module, f"get_{words}_dtype")
            sizes[name] = {member.value: np.dtype(dtype_of(member)).itemsize for member in members}
    return sizes


def import_nvmath(name):
    """Import a module of nvmath.bindings without nvmath's `__init__`, which needs many other packages."""
    root = next(Path(folder, "nvmath") for folder in sys.path if Path(folder, "nvmath").is_dir())
    for package, folder in (("nvmath", root), ("nvmath.bindings", root / "bindings")):
        sys.modules.setdefault(package, types.ModuleType(package)).__path__ = [str(folder)]
    return importlib.import_module(f"nvmath.bindings.{name}")


if __name__ == "__main__":
    sys.path[:0] = sys.argv[1:]
    facts = {"attributes": attribute_sizes(import_nvmath("cublasLt"))}
    for library, name in CUDA_BINDINGS.items():
        facts[library] = cuda_bindings_calls(importlib.import_module(f"cuda.bindings.{name}"))
    for library, name in NVMATH.items():
        facts[library] = nvmath_calls(import_nvmath(name))
    json.dump(facts, sys.stdout)
