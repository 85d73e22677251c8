"""The entry of a type: its typedefs, its size, and its fields or enumerators."""

import re
from collections.abc import Iterator

from gpu_bindgen import ir
from gpu_bindgen.backends.python.hints import Hints
from gpu_bindgen.backends.python.signatures import readable
from gpu_bindgen.backends.reference.entries import Context, Entry, Table, spellings, table
from gpu_bindgen.backends.reference.outputs import Spelling
from gpu_bindgen.backends.reference.topics import Topic
from gpu_bindgen.backends.shared.markdown import code, text
from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir.c_syntax import c_declaration, c_value
from gpu_bindgen.ir.layout import Member
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import TARGETS, Target
from gpu_bindgen.model.api import Variant, Variants, group, regroup, releases_of
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.handles import handles


def entry(context: Context, topic: Topic) -> Entry:
    api = context.api
    variants = [(key, variant) for key in topic.types for variant in api.types[key]]
    made = context.entry(topic, {release for _, variant in variants for release in variant.releases}, topic.types)
    owners = {origin.value.library for origin in context.model.origins.get(topic.title, ())}
    made.facts = [f"It belongs to {code(owner)}." for owner in sorted(filter(None, owners - {api.spec.name}))]
    made.facts += _sizes(context, topic)
    typedefs = [(key, Variant(v.value, v.releases)) for key, v in variants if isinstance(v.value, ir.Typedef)]
    context.declare(made, typedefs, topic)
    records = [(key, variant.value) for key, variant in variants if isinstance(variant.value, ir.Record)]
    context.link_types(made, (used for _, record in records for used in ir.references(record)), topic)

    in_outputs = (each for key in dict.fromkeys([topic.title, *topic.types]) for each in context.outputs.of_type(key))
    made.tables = spellings([*_classes(context, topic), *in_outputs])
    for key in dict.fromkeys(key for key, _ in records):
        made.tables += _fields(context, key)
    made.tables += _enumerators(context, topic)
    return made


def _classes(context: Context, topic: Topic) -> Iterator[Spelling]:
    releases = releases_of(context.api.types[topic.types[0]])
    for each in sorted(context.pythonic.of_definition(topic.types[0]), key=lambda each: (len(each.value), each.value)):
        is_always = set(each.releases).issuperset(releases)
        yield context.in_python(each.value, "" if is_always else f"({context.span(each.releases)})")


def _on_targets(spelled: list[str]) -> str:
    """Return what holds on the first of `TARGETS`, followed in brackets by what holds on any that differs."""
    usual = spelled[0]
    others = [f"{each} on {text(target.name)}" for each, target in zip(spelled, TARGETS, strict=True) if each != usual]
    return f"{usual} ({'; '.join(others)})" if others else usual


def _sizes(context: Context, topic: Topic) -> Iterator[str]:
    """Yield sentences with the size and alignment of the definition, and of each typedef whose own are others."""
    told: set[tuple[Release, tuple[str, str]]] = set()
    for key in topic.types:
        found: dict[Release, tuple[str, str]] = {}
        for segment in context.model.types[key]:
            found |= dict.fromkeys(segment.releases, _size(key, context.api.units[segment.releases[-1]]))
        if not told.issuperset(found.items()):
            sizes = group((release, found[release][0]) for release in sorted(found) if found[release][0])
            alignments = group((release, found[release][1]) for release in sorted(found) if found[release][1])
            yield from [f"{code(key)} is {context.by_release(sizes)}."] if sizes else []
            yield from [f"Its alignment is {context.by_release(alignments)}."] if alignments else []
        told.update(found.items())


def _size(key: str, unit: ir.Unit) -> tuple[str, str]:
    """Describe a type's size and its alignment. Each is empty if it has none, as `void` and a function's type."""
    type = ir.Named(key)
    definition = unit.definition(type)
    if isinstance(definition, ir.Record) and definition.opaque:
        return "opaque", ""
    if isinstance(definition, ir.Enum):
        return f"stored as {_on_targets([code(base) for base in definition.base])}", ""
    try:
        extents = [unit.extent(type, target) for target in TARGETS]
    except Unbindable:
        return "", ""
    sizes = ["1 byte" if extent.size == 1 else f"{extent.size} bytes" for extent in extents]
    return _on_targets(sizes), _on_targets([str(extent.align) for extent in extents])


def _fields(context: Context, key: str) -> list[Table]:
    """Return one table for all releases of a record: the newest release's fields, and then those that it lost."""
    offsets: dict[tuple[str, str], list[Variant[str]]] = {}  # by a field's name and declaration
    defined = [each for each in context.model.types[key] if isinstance(each.value, ir.Record) and not each.value.opaque]
    for segment in reversed(defined):
        for name, declared, offset in _members(key, context.api.units[segment.releases[-1]]):
            offsets.setdefault((name, declared), []).append(Variant(offset, segment.releases))
    rows = []
    everywhere = releases_of(tuple(defined))
    for (name, declared), found in offsets.items():
        merged = group(sorted((release, each.value) for each in found for release in each.releases))
        releases = releases_of(merged)
        row = {
            "Field": declared,
            "Offset": context.by_release(merged),
            "Python": _field_in_python(context, key, name, releases[-1]),
            "Only in": "" if releases == everywhere else context.span(releases),
            "Description": text(context.api.docs.get(f"{key}.{name}", "")),
        }
        rows.append(row)
    return table(rows)


def _members(key: str, unit: ir.Unit) -> Iterator[tuple[str, str, str]]:
    """Yield the name, the declaration and the offset of each field, with those of anonymous members."""
    record = unit.types[key]
    assert isinstance(record, ir.Record)
    for places in zip(*(unit.members(record, target) for target in TARGETS), strict=True):
        yield (
            places[0].name,
            _on_targets(list(map(_declared, places, TARGETS))),
            _on_targets(list(map(_offset, places))),
        )


def _declared(member: Member, target: Target) -> str:
    bits = "" if member.field.bits is None else f" : {target.pick(member.field.bits)}"
    return code(c_declaration(member.field.type, member.name, number=target.pick) + bits)


def _offset(member: Member) -> str:
    byte, bit = divmod(member.bit_offset, 8)
    return str(byte) if member.field.bits is None else f"{byte}, bit {bit}"


def _field_in_python(context: Context, key: str, c_name: str, release: Release) -> str:
    """Return a field's Pythonic name, and the type that reading it gives."""
    model = context.python_model
    names = model.derive(classes)
    fields = (field for each in model.fields[key] if release in each.releases for field in each.value)
    field = next((field for field in fields if field.name == c_name), None)
    if field is None or key not in names.primary:
        return ""
    hints = Hints(model.api.units[release], names, model.derive(handles))
    return code(f"{names.field(c_name, release)}: {readable(hints.read_field(field))}")


def _enumerators(context: Context, topic: Topic) -> list[Table]:
    """Return the table of an enum's members. The spellings that follow a pattern are told once, in its caption."""
    api = context.api
    patterns: dict[str, str] = {}
    rows = []
    everywhere = releases_of(api.types[topic.types[0]])
    for name in topic.names:
        variants: Variants[ir.Constant] = tuple(each for each in api.constants[name] if each.value.enum in topic.types)
        irregular = context.outputs.pythonic_omissions([name])
        for each in context.outputs.of_value(name):
            if not each.remark and re.fullmatch(rf"(\w+(\.|::))?{re.escape(name)}", each.name):
                patterns[each.output] = f"{each.name.removesuffix(name)}NAME"
            else:
                irregular.append(each)
        row = {
            "Name": code(name),
            "Value": context.by_release(regroup(variants, lambda constant, _: text(c_value(constant.value)))),
            "Python": ", ".join(code(each.rpartition(".")[2]) for each in context.pythonic.of_value(name)),
            "Only in": "" if releases_of(variants) == everywhere else context.span(releases_of(variants)),
            "Notes": "; ".join(f"{each.output}: {each.markdown}" for each in irregular),
            "Description": text(api.docs.get(name, "")),
        }
        rows.append(row)
    spelled = ", ".join(f"{code(pattern)} ({output})" for output, pattern in patterns.items())
    return table(rows, f"In Python, each member is an attribute of the class. Unless noted, it is also {spelled}.")
