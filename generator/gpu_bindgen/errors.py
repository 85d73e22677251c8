"""The errors that a user sees, each with the exit status that it gives the command."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from gpu_bindgen.recursion import deep_recursion


class BindgenError(Exception):
    """A failure with its place (`file:line`), its message, and a hint that says what to do."""

    exit_status: int

    def __init__(self, message: str, where: str = "", hint: str = "") -> None:
        super().__init__(message, where, hint)
        self.message = message
        self.where = where
        self.hint = hint

    def __str__(self) -> str:
        text = f"{self.where}: {self.message}" if self.where else self.message
        return f"{text}\n  hint: {self.hint}" if self.hint else text


class InputError(BindgenError):
    """A flag, header or YAML file is wrong."""

    exit_status = 2


class EnvironmentFailure(BindgenError):
    """The network, the compiler or the disk failed."""

    exit_status = 3


class Unbindable(Exception):
    """Raised for valid C that cannot be bound exactly. The declaration is left out, with the argument as the reason."""


@contextmanager
def depth_limit(where: str = "") -> Iterator[None]:
    """Raise Python's recursion limit for the block, and report an overflow as an `InputError` at `where`.

    Types are walked by recursion, so a chain of them that is too long counts as bad input.
    """
    try:
        with deep_recursion():
            yield
    except RecursionError:
        hint = "a hundred levels are safe; bind the rest with --symbols"
        raise InputError("the header's types nest too deeply", where, hint) from None


def nearest(name: str, known: Iterable[str]) -> str:
    """Return a "did you mean" hint with the known names that look like `name`, or "" if there are none."""
    by_lower = {other.lower(): other for other in sorted(known)}
    close = get_close_matches(name.lower(), by_lower, n=3)
    if not close:
        return ""
    suggestions = " or ".join(by_lower[other] for other in close)
    return f"did you mean {suggestions}?"
