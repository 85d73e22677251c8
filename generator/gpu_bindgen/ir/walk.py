"""Finds the types that a declaration refers to."""

from collections.abc import Container, Iterable, Iterator, Mapping

from gpu_bindgen.ir.nodes import (
    Array,
    Constant,
    Definition,
    Function,
    Named,
    Pointer,
    Record,
    Signature,
    Symbol,
    Type,
    Typedef,
    Variable,
)

Item = Type | Definition | Constant | Symbol


def references(item: Item) -> Iterator[str]:
    """Yield the keys of the types that `item` names directly."""
    match item:
        case Named(key):
            yield key
        case Pointer(inner) | Array(inner) | Typedef(inner) | Constant(inner):
            yield from references(inner)
        case Function(inner) | Variable(inner):
            yield from references(inner)
        case Signature(result, params):
            for inner in (result, *params):
                yield from references(inner)
        case Record(fields=fields):
            for member in fields:
                yield from references(member.type)


def reachable(roots: Iterable[Item], types: Mapping[str, Definition], stop: Container[str] = ()) -> set[str]:
    """Return the keys of the types that `roots` refer to, directly or not. Keys in `stop` are not followed."""
    pending = [key for root in roots for key in references(root)]
    reached = set()
    while pending:
        key = pending.pop()
        if key not in reached and key not in stop:
            reached.add(key)
            pending += references(types[key])
    return reached


def contained(item: Type | Definition) -> Iterator[str]:
    """Yield the keys of the types that `item` directly holds by value, on which its layout therefore depends."""
    match item:
        case Named(key):
            yield key
        case Array(inner) | Typedef(inner):
            yield from contained(inner)
        case Record(fields=fields):
            for member in fields:
                yield from contained(member.type)


def needed_whole(item: Item) -> Iterator[str]:
    """Yield the keys of the types that `item` needs complete: those it passes, returns or has an array of."""
    match item:
        case Signature(result, params):
            for inner in (result, *params):
                if isinstance(inner, Named):
                    yield inner.key
                else:
                    yield from needed_whole(inner)
        case Array(Named(key)):
            yield key
        case Pointer(inner) | Array(inner) | Typedef(inner) | Function(inner) | Variable(inner):
            yield from needed_whole(inner)
        case Record(fields=fields):
            for member in fields:
                yield from needed_whole(member.type)
