"""The declarations in AMD's Python package, which clang made from each release's header, beside ours.

Both are brought to one form. A *shape* is a size and the leaves in it, each under its offset and its field's name.
"""

import ctypes
import re
import types
from dataclasses import dataclass, replace
from unittest import mock

import support

from gpu_bindgen import ir
from gpu_bindgen.ir.targets import FLOATS, TARGETS
from gpu_bindgen.model.categories import category, pointee

_SPARE = re.compile(r"reserved\d*|rsvd|PADDING_\d+")
_RENAMED = {"xgmi_physical_id": "oam_id"}
_COUNTER = re.compile(r".*(_LAST|_MAX)")


@dataclass(frozen=True)
class Shape:
    size: int
    leaves: dict  # each is a word, an enum's members, or the shape that a pointer points to


class _AnyLibrary:
    def __init__(self, *_):
        self.functions = {}

    def __getattr__(self, name):
        return self.functions.setdefault(name, types.SimpleNamespace())


def theirs(version):
    """Return the shape of each function's parameters in a version of AMD's package. No library is loaded."""
    path = support.installed_package("amdsmi", version) / "amdsmi/amdsmi_wrapper.py"
    source = re.sub(r"(?m)^((?:\w+ = -?\d+\n)+)(\w+) = (ctypes\.\w+) # enum$", _enum_class, path.read_text())
    names = {"__file__": str(path)}
    with mock.patch("ctypes.CDLL", _AnyLibrary), mock.patch.dict("os.environ", ROCM_PATH="/absent"):
        exec(source, names)
    functions = {name: each for name, each in names.items() if isinstance(each, types.SimpleNamespace)}
    return {name: [_of_ctypes(_decayed(type)) for type in each.argtypes] for name, each in functions.items()}


def _decayed(type):
    return ctypes.POINTER(type._type_) if issubclass(type, ctypes.Array) else type


def _enum_class(match):
    """Return the source of an integer type that knows its enumerators, in place of the package's plain one."""
    members = {_plain(name): int(value) for name, value in re.findall(r"(\w+) = (.*)", match[1])}
    return f"{match[2]} = type('Enum', ({match[3]},), {{'members': {members}}})"


def ours(unit, withheld):
    """Return the shape of each function's parameters in a release. Enums lack the `withheld` enumerators."""
    unit = replace(unit, constants={name: each for name, each in unit.constants.items() if not withheld(name)})
    return {name: [_of_ir(type, unit) for type in each.type.params] for name, each in unit.symbols.items()}


def agree(our_parameters, their_parameters):
    """True if the calls are the same, but for fields and enumerators that one has where the other has room."""
    return len(our_parameters) == len(their_parameters) and all(map(_agree, our_parameters, their_parameters))


def _agree(one, other):
    if isinstance(one, Shape) and isinstance(other, Shape):
        fewer, more = sorted((one.leaves, other.leaves), key=len)
        return one.size == other.size and all(key in more and _agree(fewer[key], more[key]) for key in fewer)
    if isinstance(one, dict) and isinstance(other, dict):
        shared = [name for name in one.keys() & other.keys() if not _COUNTER.fullmatch(name)]
        return bool(shared) and all(one[name] == other[name] for name in shared)
    return one == other


def _plain(enumerator):
    return re.sub("^(AMDSMI_)?(PROCESSOR_TYPE_)?", "", enumerator)


def _record(size, fields):
    """Return the shape of a struct from each field's name, offset and shape.

    AMD's package rewrites the fields beside a bit-field, so of a small struct that has any only the names count.
    """
    leaves = {}
    for name, offset, shape in fields:
        if not _SPARE.fullmatch(name):
            leaves |= {
                (offset + at, inner or _RENAMED.get(name, name)): leaf for (at, inner), leaf in shape.leaves.items()
            }
    if size <= 12 and "bits" in leaves.values():
        leaves = {(0, name): "bits" for _, name in leaves}
    return Shape(size, leaves)


def _leaf(size, what):
    return Shape(size, {(0, ""): what})


_BITS = _leaf(0, "bits")


def _array(item, length):
    """Only its ends are listed, since some have thousands of items."""
    return _record(item.size * length, [("", item.size * index, item) for index in (0, length - 1)])


def _of_ctypes(type):
    size = ctypes.sizeof(type)
    if issubclass(type, ctypes.Structure | ctypes.Union):
        fields = getattr(type, "_fields_", ())
        shapes = {name: _BITS if bits else _of_ctypes(inner) for name, inner, *bits in fields}
        return _record(size, [(name, getattr(type, name).offset, shape) for name, shape in shapes.items()])
    if issubclass(type, ctypes.Array):
        return _array(_of_ctypes(type._type_), type._length_)
    if issubclass(type, ctypes._Pointer):
        return _leaf(size, _of_ctypes(type._type_))
    word = {"P": "address", "f": "float", "d": "float"}.get(type._type_, "integer")
    return _leaf(size, getattr(type, "members", f"{word} of {size}"))


def _of_ir(type, unit):
    size, canonical = unit.extent(type, TARGETS[0]).size, unit.canonical(type)
    match category(type, unit):
        case "record":
            members = unit.members(unit.definition(type), TARGETS[0])
            return _record(size, [(n, bit // 8, _BITS if f.bits else _of_ir(f.type, unit)) for n, f, bit in members])
        case "array":
            return _array(_of_ir(canonical.of, unit), TARGETS[0].pick(canonical.length))
        case "enum":
            members = {name: each.value for name, each in unit.constants.items() if each.enum == canonical.key}
            return _leaf(size, {_plain(name): TARGETS[0].pick(value) for name, value in members.items()})
        case "pointer" if unit.canonical(pointee(type, unit)) == ir.VOID:
            return _leaf(size, f"address of {size}")
        case "pointer":
            return _leaf(size, _of_ir(pointee(type, unit), unit))
    return _leaf(size, f"{'float' if canonical.name in FLOATS else 'integer'} of {size}")
