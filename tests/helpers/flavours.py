"""The packages that `compat` stands in for, at the versions that its flavours follow."""

import ctypes
import importlib
import importlib.util
import inspect
import sys

import pytest
import support

_TAG = f"-{sys.implementation.cache_tag}"
_NVMATH = {"nvmath-python": "1.0.0", "cuda-bindings": "13.5.1", "cuda-core": "1.3.1", "cuda-pathfinder": "1.10.2"}


def pynvml_folder():
    return support.installed_package("nvidia-ml-py", "13.620.70")


def nvmath_folders():
    return [support.installed_package(name, version, _TAG) for name, version in _NVMATH.items()]


def original_pynvml():
    """Import pynvml afresh."""
    spec = importlib.util.spec_from_file_location("pynvml", pynvml_folder() / "pynvml.py")
    module = importlib.util.module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "pynvml", module)
        spec.loader.exec_module(module)
    return module


def over(pythonic, name):
    """Import a module of `compat` from the package of a Pythonic module."""
    return importlib.import_module(f"{pythonic.__name__.rpartition('.')[0]}.compat.{name}")


def alike(theirs, own):
    """Return two results as plain data. A struct has the fields of the original's."""
    if isinstance(theirs, ctypes._Pointer) and hasattr(theirs._type_, "_fields_") and theirs:
        return alike(theirs.contents, own.contents)
    if isinstance(theirs, ctypes._Pointer):
        is_numbers = issubclass(theirs._type_, ctypes._SimpleCData) and theirs
        return (
            (theirs[0], own[0]) if is_numbers else [ctypes.cast(each, ctypes.c_void_p).value for each in (theirs, own)]
        )
    if isinstance(theirs, ctypes._SimpleCData):
        return theirs.value, own.value
    if isinstance(theirs, list | tuple | ctypes.Array):
        pairs = [alike(*pair) for pair in zip(theirs[:4], own[:4], strict=True)]
        return [
            (isinstance(each, tuple), len(each), [pair[side] for pair in pairs])
            for side, each in enumerate((theirs, own))
        ]
    if hasattr(theirs, "_fields_") or type(theirs).__name__ == "nvmlFriendlyObject":
        names = [name for name, *_ in getattr(theirs, "_fields_", ())] or list(vars(theirs))
        pairs = {name: alike(getattr(theirs, name), getattr(own, name)) for name in names if name != "version"}
        return [{name: pair[side] for name, pair in pairs.items()} for side in (0, 1)]
    return (type(theirs), theirs), (type(own), own)


def different_getters(original, ours):
    """Call each getter that needs only a device in two pynvmls. Return their names, and the results that differ."""

    def result_of(module, name):
        try:
            return getattr(module, name)(module.nvmlDeviceGetHandleByIndex(0))
        except module.NVMLError as error:
            return str(error)

    def needs_only_a_device(function):
        parameters = inspect.signature(function).parameters.values()
        return [each.name for each in parameters if each.default is each.empty] in (["handle"], ["device"])

    names = [name for name, each in vars(original).items() if name.startswith("nvmlDeviceGet") and callable(each)]
    names = [name for name in names if needs_only_a_device(getattr(original, name))]
    different = names
    for _ in range(20):  # another process can change a reading between the two calls
        pairs = {name: alike(result_of(original, name), result_of(ours, name)) for name in different}
        different = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
    return names, different
