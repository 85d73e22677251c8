"""Lets mypy check that a `match` covers every case of a union."""

from typing import NoReturn


def assert_never(value: NoReturn) -> NoReturn:
    """Call it in a `match`'s last case; mypy reports any class that can get there. `typing` has it from 3.11 on."""
    raise AssertionError(f"no case for {value!r}")
