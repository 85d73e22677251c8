"""How far each pointer reaches, from the header's types, names and comments, and from the tables alone."""

import functools
import re
from dataclasses import dataclass, replace
from pathlib import Path

import support
import yaml

from gpu_bindgen import ir
from gpu_bindgen.ir.c_syntax import c_declaration
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.categories import category, find_key
from gpu_bindgen.pipeline.build import build

TABLE = yaml.safe_load(Path(__file__).with_name("extents.yaml").read_text())
LIBRARIES = Path(__file__).with_name("libraries")
_LIBRARY_TABLES = [yaml.safe_load(path.read_text()) for path in sorted(LIBRARIES.glob("*.yaml"))]
_TABLES = [*_LIBRARY_TABLES, TABLE]
OPERAND = re.compile(r"\{([\w.|]+)\}")
_SAYS_ARRAY = re.compile(r"(?i)(?<!mipmapped )(?<!mipmap )\barray (of|in which|to)\b|\blist of (?!valid flags)")
_UNTOUCHED = ("none", "unknown")


@dataclass(frozen=True)
class Reach:
    extent: str  # a C expression with `{name}` for each operand, or `lent`
    writes: bool
    in_bytes: bool = False
    items: "Reach | None" = None  # of what item `i` points to
    is_single: bool = False  # nothing but its type is known
    side: str = ""  # host or device, where its name does not say
    is_scalar: bool = False  # one real or complex number


@dataclass(frozen=True)
class Filling:
    """One way to fill a struct. Names are paths of fields."""

    given: dict[str, int]
    fields: dict[str, Reach]
    reports: str = ""
    is_refused: bool = False


@functools.cache
def documented_unit(library, release):
    inputs = support.inputs(library, release)
    (unit,) = build(replace(inputs, job=replace(inputs.job, docs=True)), support.catalog()).units.values()
    return unit


def table_of(symbol):
    return next(table for table in _TABLES if re.fullmatch(table.get("functions", ".*"), symbol))


def is_untyped(type, unit):
    """A `void *` or a device pointer, and no handle."""
    if isinstance(type, ir.Named):
        return "eviceptr" in type.key
    return isinstance(type, ir.Pointer) and unit.canonical(type.to) == ir.VOID


def may_be_on_device(label):
    return re.fullmatch(TABLE["on_device"], re.findall(r"[A-Za-z]\w*", label)[-1]) is not None


def enumerators(type, unit):
    key = unit.canonical(type).key
    return {name: constant.value for name, constant in unit.constants.items() if constant.enum == key}


def field_type(record, path, unit):
    for name in path.split("."):
        members = unit.members(unit.definition(record), TARGETS[0])
        record = next(member.field.type for member in members if member.field.name == name)
    return record


def _descriptor(name):
    """The operand for the descriptor that is named after a parameter."""
    stem = name.removesuffix("Data").lower()
    return f"{{{stem}Desc|{stem}desc}}"


def _reach(text, type, unit, side=""):
    is_const = getattr(unit.canonical(type), "const", False)
    extent = text.removeprefix("read ")
    return Reach(extent, writes=extent == text and not is_const, in_bytes=is_untyped(type, unit), side=side)


class Reading:
    """Of one function. `unexplained` has the pointers whose reach is neither plain nor in the table."""

    def __init__(self, symbol, unit):
        self.symbol = symbol
        self.unit = unit
        function = unit.symbols[symbol]
        self.types = dict(zip(function.params, function.type.params, strict=True))
        self.unexplained = []
        reaches = {name: self._parameter(name, type) for name, type in self.types.items()}
        self.reaches = {name: reach for name, reach in reaches.items() if reach}
        rules = [fields for pattern, fields in TABLE["by_value"].items() if re.fullmatch(pattern, symbol)]
        self.by_value = {path: Reach(text, True, True) for fields in rules for path, text in fields.items()}

    def _comment(self, name):
        """The parameter's `\\param` paragraph."""
        match = re.search(rf"(?m)^- {name}\b(.*(\n  .*)*)", self.unit.docs.get(self.symbol, ""))
        return " ".join(match[1].split()) if match else ""

    def _parameter(self, name, type):
        pointer = self.unit.canonical(type)
        has_items = isinstance(pointer, ir.Pointer) and category(pointer.to, self.unit) not in ("opaque", "function")
        if not has_items and not is_untyped(type, self.unit):
            return None
        for rule in table_of(self.symbol)["parameters"]:
            rule = rule | {"extent": rule["extent"].replace("{descriptor}", _descriptor(name))}
            if self._applies(rule, name, type):
                return self._by_rule(rule, name, type)
        if is_untyped(type, self.unit):
            self.unexplained.append(name)
            return None
        return None if isinstance(type, ir.Named) else self._by_type(name, type)  # a pointer with a name is a handle

    def _applies(self, rule, name, type):
        if not re.fullmatch(rule["names"], name) or not re.fullmatch(rule.get("functions", ".*"), self.symbol):
            return False
        if rule.get("void_only") and not is_untyped(type, self.unit):
            return False
        if not re.fullmatch(rule.get("types", ".*"), c_declaration(type)):
            return False
        return all(map(self._operand, OPERAND.findall(rule["extent"])))

    def _operand(self, choices):
        """Return the first of `a|b|0` that is a number or, in braces, a parameter; or None."""
        first = next((each for each in choices.split("|") if each in self.types or each.isdigit()), None)
        return f"{{{first}}}" if first in self.types else first

    def _chosen(self, text):
        return OPERAND.sub(lambda match: self._operand(match[1]), text)

    def _by_rule(self, rule, name, type):
        if rule["extent"] in _UNTOUCHED:
            return None
        reach = _reach(self._chosen(rule["extent"]), type, self.unit, rule.get("side", ""))
        reach = replace(reach, is_scalar=rule.get("scalar", False))
        count = OPERAND.fullmatch(reach.extent)
        if rule.get("bytes"):
            reach = replace(reach, in_bytes=True)
        elif count and not reach.in_bytes and "in bytes" in self._comment(count[1]):
            reach = replace(reach, extent=f"{reach.extent} / sizeof({c_declaration(type.to)})")
        if "items" in rule:
            reach = replace(reach, items=_reach(self._chosen(rule["items"]), type.to, self.unit))
        elif isinstance(type, ir.Pointer) and type.to == ir.Pointer(ir.CHAR, const=True) and reach.extent != "lent":
            reach = replace(reach, items=Reach(f"text_size({{{name}}}[i])", False, True))
        return reach

    def _by_type(self, name, type):
        if type.to == ir.CHAR and type.const:
            return Reach(f"text_size({{{name}}})", writes=False)
        comment = self._comment(name)
        if type.to == ir.CHAR or (_SAYS_ARRAY.search(comment) and not fillings(type.to, self.unit)):
            self.unexplained.append(name)
        return Reach("1", writes=not type.const and not comment.startswith("[in]"), is_single=True)


def fillings(type, unit):
    """Each way to fill a struct of this type that makes the library follow its pointers."""
    if category(type, unit) != "record":
        return []
    name = ir.bare_name(unit.canonical(type).key)
    entries = [entry for table in _TABLES for entry in table.get("structs", ()) if re.fullmatch(entry["types"], name)]
    return [filling for entry in entries for filling in _entry_fillings(entry, type, unit)]


def _entry_fillings(entry, record, unit):
    if "overfull" in entry:
        counts = {count: field_type(record, array, unit).length + 1 for array, count in entry["overfull"].items()}
        return [Filling(counts, {}, is_refused=True)]
    given = {path: _number(text, field_type(record, path, unit), unit) for path, text in entry.get("given", {}).items()}
    for path, text in entry["fields"].items():
        if text == "nested":
            return [_within(path, inner, given) for inner in fillings(field_type(record, path, unit), unit)]
    side = entry.get("side", "")
    fields = {path: _reach(text, field_type(record, path, unit), unit, side) for path, text in entry["fields"].items()}
    return [Filling(given, fields, entry.get("reports", ""), entry.get("refused", False))]


def _number(text, type, unit):
    """A number, or the pattern of an enumerator."""
    if isinstance(text, int):
        return text
    return next(value for name, value in enumerators(type, unit).items() if re.fullmatch(text, name))


def _within(prefix, inner, given):
    fields = {
        f"{prefix}.{path}": replace(reach, extent=OPERAND.sub(rf"{{{prefix}.\1}}", reach.extent))
        for path, reach in inner.fields.items()
    }
    return Filling(given | {f"{prefix}.{path}": value for path, value in inner.given.items()}, fields)


def attribute_types(enum, unit):
    """The C type that each enumerator selects, by its value."""
    types = {}
    for name, value in enumerators(enum, unit).items():
        if stated := re.search(r"\(value type = (?:enum )?([\w ]+)\)", unit.docs.get(name, "")):
            types[value] = find_key(stated[1], unit) or stated[1].replace("cuuint64_t", "unsigned long long")
        else:
            rules = [rule for table in _TABLES for rule in table.get("attributes", {}).items()]
            listed = [type for pattern, type in rules if re.fullmatch(pattern, name)]
            assert listed, f"extents.yaml needs the type of {name}, of {c_declaration(enum)}"
            types[value] = listed[0]
    return types
