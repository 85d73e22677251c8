"""Spelling types as C, and giving every type an identifier that no other name has."""

from collections.abc import Callable, Collection, Iterable

from ..ir import Array, Named, Number, Pointer, Scalar, Signature, Type, Typedef
from ..targets import TARGETS
from .api import Api


def _plain(type: Scalar | Named) -> str:
    return type.name if isinstance(type, Scalar) else type.key


def c_declaration(
    type: Type,
    name: str = "",
    leaf: Callable[[Scalar | Named], str] = _plain,
    number: Callable[[Number], object] = TARGETS[0].pick,
    no_params: str = "void",
    qualifiers: str = "",
) -> str:
    """`name` declared as `type`, such as `const char *name`; with no name, the type alone."""
    match type:
        case Scalar() | Named():
            return f"{qualifiers}{leaf(type)} {name}".rstrip()
        case Pointer(to, const, volatile):
            inner = f"(*{qualifiers}{name})" if isinstance(to, Array | Signature) else f"*{qualifiers}{name}"
            return c_declaration(to, inner, leaf, number, no_params, "const " * const + "volatile " * volatile)
        case Array(of, length):
            inner = f"{name}[{'' if length is None else number(length)}]"
            return c_declaration(of, inner, leaf, number, no_params, qualifiers)
        case Signature(result, params, variadic):
            spelled = [c_declaration(param, "", leaf, number, no_params) for param in params] + ["..."] * variadic
            return c_declaration(result, f"{name}({', '.join(spelled) or no_params})", leaf, number, no_params)


def escape(names: Iterable[str], reserved: Collection[str]) -> dict[str, str]:
    """Each name in a language that reserves some. Those get underscores until they differ from all the others."""
    names = list(names)
    taken, result = set(names), {}
    for name in names:
        result[name] = name
        if name in reserved:
            result[name] = unique(name + "_", taken, reserved)
    return result


def unique(name: str, taken: set[str], reserved: Collection[str] = ()) -> str:
    """`name`, with underscores until it is not taken. It is then."""
    while name in taken or name in reserved:
        name += "_"
    taken.add(name)
    return name


def identifiers(api: Api) -> dict[str, str]:
    """An identifier for each type key, for languages with one namespace.

    A tag keeps its name unless an ordinary name has it, and is then `struct_foo`. In
    `typedef struct foo foo` both keys get `foo`: an output declares the tag and skips the typedef.
    """
    result = {key: key for key in api.types if key.isidentifier()}
    taken = {*result, *api.names, *api.symbols, *api.constants}
    for key in sorted(api.types.keys() - result.keys(), key=lambda key: ("." in key, key)):
        keyword, _, name = key.rpartition(" ")
        if name in result and all(variant.value == Typedef(Named(key)) for variant in api.types[name]):
            result[key] = name
        else:
            result[key] = unique(f"{keyword}_{name}" if keyword and name in taken else name.replace(".", "_"), taken)
    return result
