"""Works out a test's markers from what it uses, so that a new test joins the right set by itself.

A test uses the names and strings in its own code, in its fixtures, and in the functions of their files that these
call. CONTRIBUTING.md lists the markers.
"""

import functools
import inspect

from support import FROM_DEBIAN, LIBRARIES

_SIGNS = {
    "cython": {"cythonize", "built", "pythonic", "pen_package"},
    "rust": {"crates", "Crate", "cargo", "rustc"},
    "wheel": {"real_library", "installed_package", "installed_wheel"},
    "vendor": {*LIBRARIES, "LIBRARIES"},
}
_QUICK_FOLDERS = ("commands", "unit")
_QUICK_LIBRARY = "test_contracts_nvml.py"  # one real library's contracts, which need no wheel
_NEVER_QUICK = {"cython", "rust", "wheel", "slow", "large", "gpu"}


def derived(item):
    """Return the names of the markers that follow for a pytest item."""
    fixtures = [definitions[-1].func for definitions in item._fixtureinfo.name2fixturedefs.values()]
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    chosen = {word for value in parameters if isinstance(value, str) for word in value.split()[:1]}
    used = chosen.union(*map(_words, [item.function, *fixtures]))
    found = {marker for marker, signs in _SIGNS.items() if signs & used} | chosen & {"cython", "rust"}
    if "ctypes" in chosen:  # its code serves other back ends too, but not in this case
        found -= {"cython", "rust"}
    if (chosen & set(LIBRARIES) or used) & set(FROM_DEBIAN):
        found.add("large")
    if {"pen", "inert_pen", "kiln"} & set(item.fixturenames):
        found.add("pen")
    if _is_quick(item.path, found | {marker.name for marker in item.iter_markers()}):
        found.add("quick")
    return found


def _is_quick(file, markers):
    if markers & _NEVER_QUICK:
        return False
    if "vendor" in markers:
        return file.name == _QUICK_LIBRARY
    return "pen" in markers or file.parent.name in _QUICK_FOLDERS


@functools.cache
def _words(function):
    """Return the names and strings in a function, and in those of its file that it reaches."""
    function = inspect.unwrap(function)
    words, waiting = set(), [function.__code__]
    while waiting:
        code = waiting.pop()
        for name in set(code.co_names) - words:
            value = inspect.unwrap(function.__globals__.get(name))
            if inspect.isfunction(value) and value.__module__ == function.__module__:
                waiting.append(value.__code__)
        words.update(code.co_names, _strings(code.co_consts))
        waiting += filter(inspect.iscode, code.co_consts)
    return words


def _strings(constants):
    for constant in constants:
        if isinstance(constant, str):
            yield constant
        elif isinstance(constant, tuple):
            yield from _strings(constant)
