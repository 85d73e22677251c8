"""Makes identifiers that clash with no other name and no reserved word."""

from collections.abc import Collection, Iterable

from gpu_bindgen.ir import Named, Typedef
from gpu_bindgen.model.api import Api


def escape(names: Iterable[str], reserved: Collection[str]) -> dict[str, str]:
    """Map each name to itself or, if it is reserved, to itself with enough underscores to be unique."""
    escaped = {name: name for name in names}
    taken = set(escaped)
    for name in escaped:
        if name in reserved:
            escaped[name] = unique(name, taken, reserved)
    return escaped


def unique(name: str, taken: set[str], reserved: Collection[str] = ()) -> str:
    """Append underscores to `name` until it is neither taken nor reserved. Add the result to `taken`, and return it."""
    while name in taken or name in reserved:
        name += "_"
    taken.add(name)
    return name


def identifiers(api: Api) -> dict[str, str]:
    """Return an identifier for each type key, for languages in which tags and other names share one namespace.

    A tag keeps its name unless an ordinary name has it, and is then `struct_foo`. In `typedef struct foo foo` both keys
    get `foo`: an output declares the tag and skips the typedef.
    """
    by_key = {key: key for key in api.types if key.isidentifier()}
    taken = {*by_key, *api.names, *api.symbols, *api.constants}
    others = sorted(api.types.keys() - by_key.keys())
    tags = [key for key in others if "." not in key]
    anonymous = [key for key in others if "." in key]
    for key in (*tags, *anonymous):
        keyword, _, name = key.rpartition(" ")
        if name in by_key and _is_typedef_of(name, key, api):
            by_key[key] = name
        elif keyword and name in taken:
            by_key[key] = unique(f"{keyword}_{name}", taken)
        else:
            by_key[key] = unique(name.replace(".", "_"), taken)
    return by_key


def _is_typedef_of(name: str, key: str, api: Api) -> bool:
    return all(variant.value == Typedef(Named(key)) for variant in api.types[name])
