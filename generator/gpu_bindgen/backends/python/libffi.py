"""Finds where ctypes would lay a record out, or pass it by value, differently from C."""

from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir import VA_LIST, VOID, Array, Named, Record, Scalar, Signature, Type, Typedef, Unit
from gpu_bindgen.ir.abi import Leaf, leaves
from gpu_bindgen.ir.targets import FLOATS, TARGETS, Target

AbiProxy = tuple[tuple[str, int], ...]
"""The (scalar, count) pairs of a plain struct that is passed in the same registers as the real one."""
_IN_REGISTERS = 16  # bytes


def is_natural(type: Type, unit: Unit, known: dict[str, bool] | None = None) -> bool:
    """True if ctypes lays a type out correctly from its list of fields. `known` caches the answers for one unit."""
    known = {} if known is None else known
    while isinstance(type, Array):
        type = type.of
    if not isinstance(type, Named):
        return True
    if type.key not in known:
        match unit.types[type.key]:
            case Typedef(inner, align=align):
                natural = align is None and is_natural(inner, unit, known)
            case Record(fields=fields) as record if not (record.align or record.packed or record.pack):
                marked = any(each.align or each.packed or each.bits is not None for each in fields)
                natural = not marked and all(is_natural(each.type, unit, known) for each in fields)
            case other:
                natural = not isinstance(other, Record)
        known[type.key] = natural
    return known[type.key]


def check_registers(signature: Signature, unit: Unit) -> None:
    """Raise `Unbindable` for a signature that libffi 3.4 corrupts on x86-64.

    It overwrites the first float register when it puts the integer half of a record in the last integer register and
    has a float half to follow.
    """
    if not any(isinstance(type, Named) and isinstance(unit.definition(type), Record) for type in signature.params):
        return
    integers, floats = int(_registers(signature.result, unit) == "memory"), 0
    for type in signature.params:
        classes = _registers(type, unit)
        if integers + classes.count("I") <= 6 and floats + classes.count("F") <= 8:
            if classes == "IF" and integers == 5 and floats:
                raise Unbindable("libffi, under ctypes, corrupts a float argument that comes before its record")
            integers, floats = integers + classes.count("I"), floats + classes.count("F")


def _registers(type: Type, unit: Unit) -> str:
    """Classify a type as Linux x86-64 passes it: `I` or `F` for each eight bytes in a register, or `memory`."""
    record = unit.definition(type)
    if unit.canonical(type) in (VOID, VA_LIST, Scalar("long double")):
        return "I" * (unit.canonical(type) == VA_LIST)
    if isinstance(record, Record) and record.layouts[0].size > _IN_REGISTERS:
        return "memory"
    inside = list(leaves(type, unit, TARGETS[0]))
    halves = ([leaf.scalar in FLOATS for leaf in inside if leaf.offset // 8 == half] for half in (0, 1))
    return "".join("F" if all(half) else "I" for half in halves if half)


def _is_flat(type: Type, unit: Unit) -> bool:
    """True if a type has no unions and no arrays, which ctypes describes wrongly to libffi."""
    record = unit.definition(type)
    if isinstance(record, Record):
        return record.kind == "struct" and all(_is_flat(field.type, unit) for field in record.fields)
    return not isinstance(unit.canonical(type), Array)


def abi_proxies(type: Type, unit: Unit) -> tuple[AbiProxy, ...] | None:
    """Return a proxy for each target, or None if ctypes passes `type` as C does. Raise `Unbindable` if none fits."""
    record = unit.definition(type)
    if not isinstance(record, Record):
        return None
    if record.opaque or not record.layouts[0].size:
        raise Unbindable("it passes an empty record by value")
    size, align = record.layouts[0].size, record.layouts[0].align
    if is_natural(type, unit) and _is_flat(type, unit) and (align <= 8 or size > _IN_REGISTERS):
        return None
    if align > 8:
        raise Unbindable(f"ctypes cannot pass a record by value that is aligned to {align} bytes")
    return tuple(_abi_proxy(type, record, unit, target) for target in TARGETS)


def _abi_proxy(type: Type, record: Record, unit: Unit, target: Target) -> AbiProxy:
    size = record.layouts[target.index].size
    as_bytes = (("uint8_t", size),)
    if target.microsoft or size > 2 * _IN_REGISTERS:
        return as_bytes
    inside = list(leaves(type, unit, target))
    if target.name.endswith("aarch64"):  # up to four floats of one type, with no padding, use float registers
        count = len({leaf.offset for leaf in inside})
        alike = {leaf.scalar for leaf in inside} in ({"float"}, {"double"})
        return ((inside[0].scalar, count),) if alike and count <= 4 and count * inside[0].size == size else as_bytes
    if size > _IN_REGISTERS:
        return as_bytes
    if any(leaf.offset % leaf.size or leaf.size > 8 for leaf in inside):
        raise Unbindable("ctypes cannot pass a small record by value that has a misaligned member")
    return tuple(
        _eightbyte([x for x in inside if x.offset // 8 == at // 8], min(size - at, 8)) for at in range(0, size, 8)
    )


def _eightbyte(inside: list[Leaf], size: int) -> tuple[str, int]:
    if not inside:
        raise Unbindable("ctypes cannot pass a record by value that is half padding")
    return ("float", -(-size // 4)) if all(leaf.scalar in FLOATS for leaf in inside) else ("uint8_t", size)
