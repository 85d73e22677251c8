"""Compares a ctypes module with what a compiled C program says of the same header, as in data/cases/*.json."""

import ctypes
import json

from support import bindgen, import_copy, run, tool

from gpu_bindgen import ir
from gpu_bindgen.ir.c_syntax import c_declaration
from gpu_bindgen.ir.layout import members
from gpu_bindgen.ir.targets import host
from gpu_bindgen.parse.assemble import assemble
from gpu_bindgen.parse.cpp.preprocess import Source
from gpu_bindgen.parse.cpp.scan import scan
from gpu_bindgen.specs.library import Headers

_PRINTERS = r"""
#define SAY __builtin_printf
static void say_bytes(const char *label, const void *start, unsigned long size) {
    SAY("%s x", label);
    for (unsigned long at = 0; at < size; at++) SAY("%02x", ((const unsigned char *)start)[at]);
    SAY("\n");
}
"""


def read(header, docs=False):
    """Parse a header, and return its unit and its `Source`."""
    source = Source(Headers((str(header),), system=True))
    return assemble(scan("sample", source), docs), source


def bind(header, folder, *flags):
    """Generate and import a header's raw ctypes module, which has loaded no library yet."""
    bindgen(
        "generate", "--header", header, "--lib", "sample", "--backend", "ctypes", "--out", "out", *flags, cwd=folder
    )
    return import_copy(folder / "out" / "ctypes", "c_sample")


def c_facts(unit, source, folder):
    """Return the constants and layouts that a C compiler finds in the header. `unit` only supplies the names."""
    numbers, statements = [], []
    for name, constant in unit.constants.items():
        if isinstance(constant.value, bytes):
            statements.append(f'say_bytes("strings {name}", {name}, {len(constant.value)});')
        elif constant.is_aggregate and _is_array_of_strings(constant.type, unit):  # whose addresses differ
            each = f"for (unsigned at = 0; at < sizeof {name} / sizeof *{name}; at++)"
            statements.append(f'{each} say_bytes("texts {name}", {name}[at], __builtin_strlen({name}[at]));')
        elif constant.is_aggregate:
            copy = f"static {c_declaration(constant.type, 'it')} = {name};" if constant.is_initializer else ""
            value = "it" if copy else name
            statements.append(f'{{ {copy} say_bytes("memory {name}", &{value}, sizeof {value}); }}')
        elif isinstance(constant.value, float):
            statements.append(f'SAY("floats {name} %a\\n", (double)({name}));')
        else:
            numbers.append(f'{{"constants {name}", ({name}) < 0, (unsigned long long)({name})}},')
    for name, (code, record) in _records(unit).items():
        numbers.append(f'{{"size {name}", 0, sizeof({code})}},')
        for member, field, _ in members(record, unit.types.__getitem__, host()):
            if field.bits is None:
                numbers.append(f'{{"offsets {name} {member}", 0, __builtin_offsetof({code}, {member})}},')
            else:
                statements.append(
                    f'{{ static {code} it; it.{member} = -1; SAY("signed {name} {member} %d\\n", it.{member} < 0);'
                )
                statements.append(f'say_bytes("bits {name} {member}", &it, sizeof it); }}')
    lines = [
        _PRINTERS,
        "static const struct { const char *label; int negative; unsigned long long value; } numbers[] = {",
    ]
    lines += [*numbers, "{0}};", "int main(void) {", "for (int at = 0; numbers[at].label; at++)"]
    lines += ['SAY(numbers[at].negative ? "%s %lld\\n" : "%s %llu\\n", numbers[at].label, numbers[at].value);']
    program = "\n".join([*lines, *statements, "}"])
    run(tool("cc"), "-std=gnu11", "-w", *source.flags(0), "-xc", "-", "-o", folder / "facts", input=program)
    return _parsed(run(folder / "facts"))


def _is_array_of_strings(type, unit):
    array = unit.canonical(type)
    item = unit.canonical(array.of) if isinstance(array, ir.Array) else None
    return isinstance(item, ir.Pointer) and item.to == ir.CHAR


def _records(unit):
    """Return the defined records by their Python names. A tag gives way to an ordinary name that is the same."""
    taken = {*unit.types, *unit.constants, *unit.names}
    found = {}
    for key in unit.types:
        name, record = key.rpartition(" ")[2], unit.definition(ir.Named(key))
        if (
            isinstance(record, ir.Record)
            and not record.opaque
            and "." not in key
            and (name == key or name not in taken)
        ):
            found[name] = key, record
    return found


def _parsed(output):
    facts = {"constants": {}, "records": {}}
    for kind, name, *member, text in map(str.split, output.splitlines()):
        if kind in ("constants", "strings", "floats"):
            read = {"constants": int, "floats": float.fromhex, "strings": lambda x: _text(bytes.fromhex(x[1:]))}[kind]
            facts["constants"][name] = read(text)
        elif kind == "memory":
            facts.setdefault("memory", {})[name] = text[1:]
        elif kind == "texts":
            facts.setdefault("texts", {}).setdefault(name, []).append(text[1:])
        elif kind == "size":
            facts["records"][name] = {"size": int(text)}
        else:
            value = _set_bits(bytes.fromhex(text[1:])) if kind == "bits" else int(text)
            facts["records"][name].setdefault(kind, {})[member[0]] = value
    return facts


def differences(module, facts):
    """Return each fact that the module gets wrong, as (what, our value, C's value)."""
    found = [(name, _constant(module, name), value) for name, value in facts.get("constants", {}).items()]
    for name, record in facts.get("records", {}).items():
        type = getattr(module, name)
        found.append((f"sizeof({name})", ctypes.sizeof(type), record["size"]))
        for kind, measure in {"offsets": _offset, "bits": _bits, "signed": _signed}.items():
            found += [(f"{kind} {name}.{m}", measure(type, m), value) for m, value in record.get(kind, {}).items()]
    found += [(name, bytes(getattr(module, name)).hex(), digits) for name, digits in facts.get("memory", {}).items()]
    for name, texts in facts.get("texts", {}).items():
        found.append((name, [ctypes.string_at(each).hex() for each in getattr(module, name)], texts))
    found += [(f"has {name}", module.library.has(name), True) for name in facts.get("functions", ())]
    unnamed = (*facts.get("absent", ()), *facts.get("hidden", ()))  # a hidden export has only its linker name
    found += [(f"{name} exists", hasattr(module, name), False) for name in unnamed]
    assert found, "there is nothing to compare"
    return [(what, ours, theirs) for what, ours, theirs in found if json.dumps(ours) != json.dumps(theirs)]


def _constant(module, name):
    value = getattr(module, name)
    if isinstance(value, ctypes._Pointer | ctypes._CFuncPtr):
        value = ctypes.cast(value, ctypes.c_void_p)
    value = getattr(value, "value", value)
    return _text(value) if isinstance(value, bytes) else 0 if value is None else value


def _text(data):
    return data.decode(errors="surrogateescape")


def _offset(type, member):
    return getattr(type, member).offset


def _filled(type, member):
    record = type()
    setattr(record, member, -1)
    return record


def _bits(type, member):
    return _set_bits(bytes(_filled(type, member)))


def _signed(type, member):
    return int(getattr(_filled(type, member), member) < 0)


def _set_bits(data):
    """Return the position of the first bit that is set, and the number of set bits."""
    number = int.from_bytes(data, "little")
    return [(number & -number).bit_length() - 1, number.bit_count()]
