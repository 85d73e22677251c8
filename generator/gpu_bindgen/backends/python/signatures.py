"""The types of a Pythonic function: exactly for its stub, and in short for `help()` and the reference."""

import ast
import functools
from collections.abc import Iterator
from typing import NamedTuple

from gpu_bindgen.backends.python.body import returned, taken
from gpu_bindgen.backends.python.emitters.base import CallSite
from gpu_bindgen.backends.python.emitters.result import Result
from gpu_bindgen.backends.python.hints import Hints
from gpu_bindgen.backends.python.stored import attribute_value
from gpu_bindgen.backends.shared.lines import WIDTH, fill
from gpu_bindgen.model.categories import key_of
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.attributes import Attribute
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.handles import handles
from gpu_bindgen.pythonic.plan import Wrapper

Accessor = kinds.AttributeIn | kinds.AttributeOut

_IN_SHORT = {
    "Address": ("Buffer", "DeviceArray", "int"),
    "Arguments": ("Packed", "Iterable[Buffer | DeviceArray]", "int"),
    "Buffers": ("Buffer",),
    "Device": ("DeviceArray", "int"),
    "Handle": ("int",),
    "Host": ("Buffer", "int"),
    "HostArray": ("Buffer",),
    "Int": (),
    "Stream": ("HasStream", "int"),
    "Text": ("str", "bytes", "PathLike"),
    "Untyped": (),
}
"""What `readable` writes for the aliases of `runtime/python/hints.pyi`. `python/module.j2` explains these words."""


class Param(NamedTuple):
    name: str
    hint: str
    default: str

    def __str__(self) -> str:
        return f"{self.name}: {self.hint} = {self.default}" if self.default else f"{self.name}: {self.hint}"


class Signature(NamedTuple):
    parameters: list[Param]
    returns: str

    @property
    def params(self) -> list[str]:
        """Its parameters as the stub declares them."""
        return list(map(str, self.parameters))

    def readable(self, name: str, width: int = WIDTH) -> str:
        """Return the function's name with its parameters and its result, as a person would write their types."""
        params = [str(param._replace(hint=readable(param.hint))) for param in self.parameters]
        return fill(f"{name}(", params, f") -> {readable(self.returns)}", width=width)


def signature(site: CallSite, selector: int = -1, selected: str = "", value: str = "_t.Any") -> Signature:
    """In a typed accessor, `selected` is the hint of the parameter `selector`, and `value` the attribute's."""
    hints = Hints(site.unit, site.model.derive(classes), site.model.derive(handles), attribute=value)
    params = [
        Param(each.name, selected if each.index == selector else each.hint(hints), each.default) for each in taken(site)
    ]
    return Signature(params, _returns(site, hints))


def _returns(site: CallSite, hints: Hints) -> str:
    answer = site.contract.answer
    results = [each.result_hint(hints) for each in returned(site)]
    if answer and answer.gives == "false":
        results.insert(0, "bool")
    elif result := Result.of(site):
        results.insert(0, result.hint(hints))
    if not results:
        return "None"
    returns = results[0] if len(results) == 1 else f"tuple[{', '.join(results)}]"
    return f"{returns} | None" if answer and answer.gives == "none" else returns


def result_names(site: CallSite) -> list[str]:
    """Return a name for each of the function's results, in their order."""
    answer = site.contract.answer
    own = ["succeeded"] if answer and answer.gives == "false" else ["result"] if Result.of(site) else []
    return own + [each.name for each in returned(site)]


@functools.lru_cache(maxsize=4096)
def readable(hint: str) -> str:
    """Return a stub's hint without private names, the int that stands for a handle or an enum, or a list's tuple."""
    return _in_short(ast.parse(hint, mode="eval").body)


def _in_short(hint: ast.expr) -> str:
    choices = sorted(dict.fromkeys(_choices(hint)), key=lambda choice: (choice == "None", choice == "int"))
    like_lists = {f"tuple[{choice[len('list[') : -1]}, ...]" for choice in choices if choice.startswith("list[")}
    return " | ".join(choice for choice in choices if choice not in like_lists) or "int"


def _choices(hint: ast.expr) -> Iterator[str]:
    """Yield each member of a union."""
    match hint:
        case ast.BinOp(left, ast.BitOr(), right):
            yield from (*_choices(left), *_choices(right))
        case ast.Subscript(ast.Attribute(attr="Typed"), ast.Subscript(slice=ast.Constant(tag))):
            yield str(tag)  # a handle of another library, by its C name
        case ast.Subscript(generic, arguments):
            yield f"{_in_short(generic)}[{_in_short(arguments)}]"
        case ast.Tuple(items):
            yield ", ".join(map(_in_short, items))
        case ast.List(items):
            yield f"[{', '.join(map(_in_short, items))}]"
        case ast.Attribute(attr=name):
            yield from _IN_SHORT.get(name, (name,))
        case _:
            yield ast.unparse(hint)


def accessor_of(contract: kinds.Contract) -> Accessor | None:
    """Return the kind of the parameter that holds an attribute's value, if the call is a typed accessor."""
    return next((each.kind for each in contract.parameters if isinstance(each.kind, Accessor)), None)


def attributes_by_hint(model: Model, wrapper: Wrapper, accessor: Accessor) -> dict[str, list[str]]:
    """Group an accessor's attributes, each as `Enum.MEMBER`, by their hint in the newest release that has them."""
    names = model.derive(classes)
    hint_of: dict[str, str] = {}
    calls = {release: choice.contract for choice in wrapper.choices for release in choice.releases}
    for release in sorted(calls, reverse=True):
        hints = Hints(model.api.units[release], names, model.derive(handles))
        enum = key_of(calls[release].parameters[accessor.selector].type, hints.unit)
        attributes = model.contracts(release).attributes
        for name, c_name in names.members[enum].items():
            member = f"{names.primary[enum]}.{name}"
            if member not in hint_of and isinstance(attribute := attributes.get(c_name), Attribute):
                hint_of[member] = _attribute_hint(attribute, hints, accessor)
    by_hint: dict[str, list[str]] = {}
    for member, hint in hint_of.items():
        by_hint.setdefault(hint, []).append(member)
    return by_hint


def _attribute_hint(attribute: Attribute, hints: Hints, accessor: Accessor) -> str:
    kind, is_list, dtype = attribute_value(attribute, hints.unit, hints.handles)
    if dtype == "text":
        return "str"
    if isinstance(accessor, kinds.AttributeOut):
        return f"list[{hints.read(kind)}]" if is_list or accessor.is_counted else hints.read(kind)
    several = [f"_h.Sequence[{hints.write(kind)}]"] if is_list or accessor.is_counted else []
    return " | ".join(several if is_list else [*several, hints.write(kind)])
