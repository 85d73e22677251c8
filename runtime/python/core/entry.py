"""The little that runs when a Pythonic module is imported. The rest, even ctypes, is imported at first use."""

from __future__ import annotations

import sys

from . import FIRST_USE, check_format, import_part

__all__ = ["FIRST_USE", "Calls", "import_part", "kept_on_reload"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..calls import Module
    from ..calls.call import Call


class Calls(dict):  # type: ignore[type-arg]
    """Maps each function's name to its `Call`, which is built when it is first looked up.

    `start` finishes the module's initialisation, and may be called any number of times.
    """

    def __init__(self, module: str, format: int, start: Callable[[], Module]) -> None:
        check_format(format, module)
        self._name = module
        self._start = start

    def module(self) -> Module:
        with FIRST_USE:
            return self._start()

    def __missing__(self, name: str) -> Call:
        call = self[name] = self.module().call(name)
        return call

    def attribute(self, name: str) -> Any:
        """The module's `__getattr__`."""
        if name.startswith("_") and name != "__all__":  # the import system asks for such names
            raise AttributeError(f"module {self._name!r} has no attribute {name!r}")
        return self.module().attribute(name)

    def directory(self) -> list[str]:
        """The module's `__dir__`."""
        module = self.module()
        return module.exports() if module.c_names.must_hide_names() else module.directory()


def kept_on_reload(cls: type) -> type:
    """Keep the old class across `importlib.reload`, so that existing `except` clauses still match."""
    module = sys.modules.get(cls.__module__)
    kept: type = vars(module).get(cls.__name__, cls) if module else cls
    return kept
