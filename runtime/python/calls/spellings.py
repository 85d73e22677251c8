"""Finds the Pythonic name for a C name, to tell a user who typed the latter."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..core.tables import Tables
    from .builder import Names


def hint(c_name: str, names: Names, tables: Tables) -> str:
    """Return the end of the message for a missing attribute. It needs no library, so it covers every release."""
    spellings = " or ".join(dict.fromkeys(_spellings(c_name, names, tables)))
    if spellings:
        return f"; that is a C name, and here it is {spellings}"
    return "; that is a C type, and here its values are plain numbers" if c_name in tables.types else ""


def _spellings(c_name: str, names: Names, tables: Tables) -> Iterator[str]:
    symbols = {c_name, *(symbol for _, symbol in tables.names.get(c_name, ()))}
    for table in (names.CALLS, names.VARIABLES):
        yield from (name for name, rows in table.items() if any(row[1] in symbols for row in rows))
    yield from (name for name, constant in names.CONSTANTS.items() if constant == c_name)
    for key, members in names.ENUMS.items():
        yield from (f"{names.CLASSES[key]}.{name}" for name, member in members.items() if member == c_name)
    keys = [c_name, f"struct {c_name}", f"union {c_name}", f"enum {c_name}"]
    for key in keys:  # the list grows as typedefs are followed
        keys += [row[2] for row in tables.types.get(key, ()) if row[1] == "typedef" and row[2] not in keys]
    yield from (names.CLASSES[key] for key in keys if key in names.CLASSES)
