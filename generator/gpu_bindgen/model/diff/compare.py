"""Finds the differences between two releases of a library, and which of them break code built for the older."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import get_args

from gpu_bindgen.ir import Constant, Function, Named, Symbol, Unit, Variable, references
from gpu_bindgen.ir.c_syntax import c_parameters, c_value
from gpu_bindgen.model.diff.changes import Change, Detail, Entity
from gpu_bindgen.model.diff.types import TypeComparer, anonymous_members, harmless, is_untagged
from gpu_bindgen.specs.globs import Globs


def compare(old: Unit, new: Unit, counters: Iterable[str] = ()) -> list[Change]:
    """Return the changes from `old` to `new`, with the ABI breaks first.

    A constant that matches a pattern in `counters` is expected to change its value, so that is not a break.
    """
    pair = _Pair(old, new)
    changes = [
        *_added(old, new),
        *_removed(old, new),
        *pair.symbols(),
        *pair.macros(),
        *pair.types(),
        *pair.constants(Globs(counters)),
    ]
    return sorted(changes, key=_report_order)


def _report_order(change: Change) -> tuple[bool, str, int, str]:
    return not change.breaks, change.kind, get_args(Entity).index(change.entity), change.name


def _entity(item: Symbol | Constant) -> Entity:
    if isinstance(item, Constant):
        return "enumerator" if item.enum else "constant"
    return "function" if isinstance(item, Function) else "variable"


def _only_in(unit: Unit, other: Unit) -> Iterator[tuple[Entity, str]]:
    for name in unit.symbols.keys() - other.symbols.keys():
        yield _entity(unit.symbols[name]), name
    for name in unit.names.keys() - other.names.keys():
        if unit.names[name] != name:
            yield "macro", name
    for name in unit.addresses.keys() - other.addresses.keys():
        yield "macro", name
    for key in unit.types.keys() - other.types.keys():
        if not is_untagged(key):
            yield "type", key
    for name in unit.constants.keys() - other.constants.keys():
        yield _entity(unit.constants[name]), name


def _added(old: Unit, new: Unit) -> Iterator[Change]:
    for entity, name in _only_in(new, old):
        yield Change("added", entity, name)


def _removed(old: Unit, new: Unit) -> Iterator[Change]:
    for entity, name in _only_in(old, new):
        is_symbol = entity in ("function", "variable")
        if name in new.unbound:
            yield Change(
                "removed", entity, name, (Detail(f"left out: {new.unbound[name]}", breaks=is_symbol, has_code=False),)
            )
        elif is_symbol:
            yield Change("removed", entity, name, (Detail("no longer declared", breaks=True),))
        else:
            yield Change("removed", entity, name)


class _Pair:
    """Compares the symbols, macros, constants and types that both releases have."""

    def __init__(self, old: Unit, new: Unit) -> None:
        self._old = old
        self._new = new
        self._types = TypeComparer(old, new)

    def symbols(self) -> Iterator[Change]:
        for name in self._old.symbols.keys() & self._new.symbols.keys():
            old = self._old.symbols[name]
            new = self._new.symbols[name]
            details = list(self._symbol(old, new))
            if isinstance(old, Function) and isinstance(new, Function):
                if old.deprecated is None and new.deprecated is not None:
                    message = (Detail(new.deprecated, breaks=False, has_code=False),) if new.deprecated else ()
                    yield Change("deprecated", "function", name, message)
                elif old.deprecated is not None and new.deprecated is None:
                    details.append(Detail("no longer deprecated", breaks=False))
            if details:
                yield Change("changed", _entity(new), name, tuple(details))

    def macros(self) -> Iterator[Change]:
        for name in self._old.names.keys() & self._new.names.keys():
            old = self._old.names[name]
            new = self._new.names[name]
            if old != new:
                meaning = Detail(f"meant `{old}`, now means `{new}`", breaks=True)
                details = self._symbol(self._old.symbols[old], self._new.symbols[new])
                yield Change("changed", "macro", name, (meaning, *details))

    def constants(self, counters: Globs) -> Iterator[Change]:
        for name in self._old.constants.keys() & self._new.constants.keys():
            old = self._old.constants[name]
            new = self._new.constants[name]
            details = []
            if c_value(old.value) != c_value(new.value):
                text = f"value changed from {c_value(old.value)} to {c_value(new.value)}"
                details.append(Detail(text, breaks=not counters.match(name), has_code=False))
            if not old.enum and not new.enum:
                details += harmless(self._types.retyped("type", old.type, new.type))
            if details:
                yield Change("changed", _entity(new), name, tuple(details))

    def types(self) -> Iterator[Change]:
        keys = self._old.types.keys() & self._new.types.keys()
        for definition in self._new.types.values():  # an anonymous member is reported with its parent
            keys -= {key for key in anonymous_members(definition) if is_untagged(key)}
        for key in keys:
            details = tuple(self._types.redefined(key))
            if details:
                yield Change("changed", "type", key, details, self._aliases(key), self._reaching(key))

    def _symbol(self, old: Symbol, new: Symbol) -> Iterator[Detail]:
        if isinstance(old, Function) and isinstance(new, Function):
            yield from self._function(old, new)
            return
        yield from self._types.retyped("type", old.type, new.type)
        if isinstance(old, Variable) and isinstance(new, Variable) and old.const != new.const:
            yield Detail("now const" if new.const else "no longer const", breaks=new.const)

    def _function(self, old: Function, new: Function) -> Iterator[Detail]:
        yield from self._types.retyped("result", old.type.result, new.type.result)
        if len(old.params) != len(new.params) or old.type.variadic != new.type.variadic:
            yield Detail(f"parameters changed from `{c_parameters(old)}` to `{c_parameters(new)}`", breaks=True)
            return
        for index, name in enumerate(new.params):
            what = f"parameter {index + 1} (`{name}`)"
            yield from self._types.retyped(what, old.type.params[index], new.type.params[index])

    def _aliases(self, key: str) -> tuple[str, ...]:
        others = sorted(self._new.types.keys() - {key})
        return tuple(other for other in others if self._new.canonical(Named(other)) == Named(key))

    def _reaching(self, key: str) -> tuple[str, ...]:
        """Return the C names and link names, present in both releases, of the symbols that use a type at any depth."""
        keys = self._with_users(key)
        link_names = {
            link_name for link_name, symbol in self._new.symbols.items() if keys.intersection(references(symbol))
        }
        c_names = {name for name, link_name in self._new.names.items() if link_name in link_names}
        known_before = self._old.symbols.keys() | self._old.names.keys()
        return tuple(sorted((link_names | c_names) & known_before))

    def _with_users(self, key: str) -> set[str]:
        """Return the keys of a type and of all types that refer to it, directly or through others."""
        keys = set()
        pending = [key]
        while pending:
            user = pending.pop()
            if user not in keys:
                keys.add(user)
                pending += self._users.get(user, ())
        return keys

    @cached_property
    def _users(self) -> dict[str, list[str]]:
        """For each type, the types that refer to it directly."""
        users: dict[str, list[str]] = {}
        for key, definition in self._new.types.items():
            for used in references(definition):
                users.setdefault(used, []).append(key)
        return users
