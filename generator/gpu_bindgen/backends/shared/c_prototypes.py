"""Writes a library's own declarations as C for a person to read."""

from gpu_bindgen.backends.shared.lines import fill
from gpu_bindgen.ir import Address, Constant, Function, Symbol, Typedef
from gpu_bindgen.ir.c_syntax import c_declaration, c_value
from gpu_bindgen.model.api import Api, Variants, group, releases_of


def declaration(name: str, item: Symbol | Constant | Address | Typedef, width: int = 1_000_000) -> str:
    """Return the declaration of a name, without a semicolon. A function's parameters are wrapped at `width`."""
    if isinstance(item, Function):
        params = [*map(c_declaration, item.type.params, item.params), *["..."] * item.type.variadic]
        before, _, after = c_declaration(item.type.result, f"{name}(\0)").partition("\0")
        return fill(before, params or ["void"], after, width=width)
    if isinstance(item, Constant):
        return f"{c_declaration(item.type, name)} = {c_value(item.value)}"
    if isinstance(item, Address):
        return f"{c_declaration(item.type, name)} = &{item.symbol}"
    keyword = "typedef" if isinstance(item, Typedef) else "extern"
    return f"{keyword} {c_declaration(item.type, name, qualifiers='const ' if item.const else '')}"


def needed_defines(api: Api, link_name: str) -> Variants[str]:
    """Return the compiler's flags without which the header does not declare a symbol. Most symbols need none."""
    configurations = api.spec.headers.configurations

    def flags(index: int) -> str:
        return " ".join(f"-D{define}" for define in configurations[index] if define not in configurations[0])

    releases = releases_of(api.symbols[link_name])
    return group((release, flags(api.units[release].configurations.get(link_name, 0))) for release in releases)
