"""Reads types and linker symbols from an ELF object file that rustc wrote with debug information."""

import io
import re
from collections.abc import Collection, Iterator
from typing import Any

from elftools.dwarf.constants import DW_ATE_signed, DW_ATE_unsigned
from elftools.elf.elffile import ELFFile

from gpu_bindgen.reports.verify import shapes
from gpu_bindgen.reports.verify.shapes import Shape

_Entry = Any
"""One of DWARF's debugging information entries, as pyelftools gives it."""

_INTEGERS = {DW_ATE_signed: "int", DW_ATE_unsigned: "uint"}
_NAMED = {
    "()": shapes.VOID,
    "c_void": shapes.VOID,
    "va_list": shapes.VA_LIST,
    "bool": shapes.Scalar("_Bool"),
    "f32": shapes.Scalar("float"),
    "f64": shapes.Scalar("double"),
    "c_longdouble": shapes.Scalar("long double"),
}


class DebugInfo:
    """The types of an object file's variables, and the symbols that its statics point to.

    `wrappers` names the structs that only change the alignment of their one field, `value`.
    """

    def __init__(self, object_file: bytes, wrappers: Collection[str]) -> None:
        elf = ELFFile(io.BytesIO(object_file))
        entries = (entry for unit in elf.get_dwarf_info().iter_CUs() for entry in unit.iter_DIEs())
        self.symbols = dict(_pointed_symbols(elf))
        """The linker symbol that each static called `bindgen_<name>` points to, by that name."""
        self.records: dict[str, shapes.Record] = {}
        self._variables = {_name(entry): entry for entry in entries if entry.tag == "DW_TAG_variable"}
        self._wrappers = wrappers
        self._shapes: dict[int, Shape] = {}
        self._pending: list[_Entry] = []

    def pointee(self, variable: str) -> Shape:
        """Return the type that a local variable points to, and add each record that it reaches to `records`.

        A variable that holds a function is a pointer too.
        """
        pointer = self._type_of(self._variables[variable])
        while self._pending:
            record = self._pending.pop()
            self.records[str(record.offset)] = self._record(record)
        return shapes.pointee(pointer)

    def _record(self, record: _Entry) -> shapes.Record:
        members = {
            name: shapes.Member(8 * _number(member, "data_member_location"), self._type_of(member))
            for name, member in _members(record).items()
        }
        return shapes.Record(_number(record, "byte_size"), _number(record, "alignment"), members)

    def _type_of(self, entry: _Entry) -> Shape:
        if "DW_AT_type" not in entry.attributes:
            return shapes.VOID
        type = entry.get_DIE_from_attribute("DW_AT_type")
        if type.offset not in self._shapes:
            self._shapes[type.offset] = self._shape(type)
        return self._shapes[type.offset]

    def _shape(self, type: _Entry) -> Shape:
        name = _name(type)
        if name in _NAMED:
            return _NAMED[name]
        match type.tag:
            case "DW_TAG_base_type" if sign := _INTEGERS.get(_number(type, "encoding")):
                return shapes.Scalar(f"{sign}{8 * _number(type, 'byte_size')}")
            case "DW_TAG_pointer_type":
                return self._pointer(name, type)
            case "DW_TAG_array_type":
                return shapes.Array(self._type_of(type), _number(_children(type, "subrange_type")[0], "count"))
            case "DW_TAG_structure_type" | "DW_TAG_union_type":
                return self._composite(name, type)
        return shapes.Scalar(name)

    def _pointer(self, name: str, type: _Entry) -> Shape:
        if name.startswith(("*const ", "*mut ")):
            return shapes.Pointer(self._type_of(type), const=name.startswith("*const "))
        if not name.startswith(('unsafe extern "system" fn(', 'unsafe extern "C" fn(')):
            return shapes.Scalar(name)  # a reference, or a function with Rust's own ABI
        function = type.get_DIE_from_attribute("DW_AT_type")
        params = tuple(map(self._type_of, _children(function, "formal_parameter")))
        return shapes.Pointer(shapes.Function(self._type_of(function), params, _is_variadic(name)))

    def _composite(self, name: str, type: _Entry) -> Shape:
        if name.startswith("Option<unsafe extern "):
            some = next(variant for variant in _children(type, "structure_type") if _name(variant) == "Some")
            return self._type_of(_members(some)["__0"])
        if name.startswith("NonNull<"):
            return shapes.Pointer(self._type_of(_children(type, "template_type_param")[0]))
        members = _members(type)
        if members.keys() == {"__0"}:  # an enum's newtype, or `Unaligned`
            return self._type_of(members["__0"])
        if name in self._wrappers and "value" in members:
            return self._type_of(members["value"])
        if "<" in name or _children(type, "variant_part"):  # padding, or a type that C has nothing like
            return shapes.Scalar(name)
        self._pending.append(type)
        return shapes.Reference(str(type.offset), name)


def _pointed_symbols(elf: ELFFile) -> Iterator[tuple[str, str]]:
    """Yield the name and the target of each `bindgen_<name>`. Each static has a section, with one relocation."""
    table = elf.get_section_by_name(".symtab")
    for section in elf.iter_sections("SHT_RELA"):
        if name := section.name.partition(".data.rel.ro.bindgen_")[2]:
            yield name, table.get_symbol(section.get_relocation(0)["r_info_sym"]).name


def _name(entry: _Entry) -> str:
    name = entry.attributes.get("DW_AT_name")
    return name.value.decode() if name else ""


def _number(entry: _Entry, attribute: str) -> int:
    number = entry.attributes.get(f"DW_AT_{attribute}")
    return number.value if number else 0


def _children(entry: _Entry, tag: str) -> list[_Entry]:
    return [child for child in entry.iter_children() if child.tag == f"DW_TAG_{tag}"]


def _members(record: _Entry) -> dict[str, _Entry]:
    return {_name(member): member for member in _children(record, "member")}


def _is_variadic(name: str) -> bool:
    """True if the first list of parameters in a function type's name ends in `...`."""
    depth = 0
    for bracket in re.finditer(r"[()]", name):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return name[: bracket.start()].endswith("...")
    return False
