"""The stand-in. Each function asks the watcher about every range that it may use, and then uses all of it."""

import re

import recorder
import support

from gpu_bindgen import ir
from gpu_bindgen.ir.targets import FLOATS
from gpu_bindgen.model.categories import category
from guard import arguments, reading

_DECLARATIONS = """
#define REPORTED 24
#define size_t __SIZE_TYPE__
void enter(const char *function);
int touch(const char *label, const void *start, size_t count, size_t item, int writes);
void fill_text(char *start, size_t size);
size_t text_size(const char *text);
size_t up_to_zero(const void *start, size_t size);
size_t image_size(const void *image);
void *lend(size_t size);
#define pointer(name) name
#define STATE(name, value) __attribute__((weak)) long long name = value
#define NUMBER(handle) ((int)((size_t)(handle) & 0xff))
#define PUT(target, value) if (target) *(target) = (value)
"""
_SHARED = """
#include <elf.h>
#include <stdlib.h>
#include <string.h>
void (*on_entry)(const char *function);
int (*may_touch)(const char *label, const void *start, size_t count, size_t item, int writes, int is_on_stack);

void enter(const char *function) { on_entry(function); }

int touch(const char *label, const void *start, size_t count, size_t item, int writes) {
    volatile char *bytes = (volatile char *)start;
    int is_on_stack = (size_t)start - (size_t)__builtin_frame_address(0) < 1 << 20;
    if (!start || !may_touch(label, start, count, item, writes, is_on_stack)) return 0;
    for (size_t at = 0; at < count * item; at++) {
        char byte = bytes[at];
        if (writes) bytes[at] = byte;
    }
    return 1;
}

void fill_text(char *start, size_t size) {
    if (size) memset(start, 'x', size - 1), start[size - 1] = 0;
}

size_t text_size(const char *text) { return text ? strlen(text) + 1 : 0; }

size_t up_to_zero(const void *start, size_t size) {
    for (size_t at = 0; start && at < size; at++)
        if (!((const volatile char *)start)[at]) return size;
    return size + 1;
}

/* A cubin and a fat binary end where their headers say. Anything else is text. */
size_t image_size(const void *image) {
    const Elf64_Ehdr *elf = image;
    const struct { uint32_t magic; uint16_t version, header_size; uint64_t size; } *fat = image;
    if (!image) return 0;
    if (!memcmp(image, ELFMAG, SELFMAG)) return elf->e_shoff + elf->e_shnum * elf->e_shentsize;
    return fat->magic == 0xBA55ED50 ? fat->header_size + fat->size : up_to_zero(image, TEXT_SIZE);
}

void *lend(size_t size) { return calloc(1, size); }
"""
_STATE_OF = {"rccl": "nccl"}  # the libraries that have another's functions


def build(library, release, folder, symbols):
    """The path of the stand-in. The functions that are not among `symbols` do nothing, unless they are getters.

    If the library's C file defines `answer_NAME`, then NAME ends by calling it.
    """
    unit = reading.documented_unit(library, release)
    file = reading.LIBRARIES / f"{_STATE_OF.get(library, library)}.c"
    state = file.read_text() if file.exists() else ""
    getters = re.findall(r"\banswer_(\w+)\(", state)

    def body(symbol):
        statements = []
        if symbol in symbols or symbol in getters:
            function = _Function(reading.Reading(symbol, unit))
            statements = function.statements() + ([function.answer()] if symbol in getters else [])
        return "\n".join([*statements, recorder.return_statement(unit.symbols[symbol].type.result, unit, "0")])

    objects = recorder.compile_functions(library, release, folder, _DECLARATIONS + state, body)
    flags = ("-O2", f"-DTEXT_SIZE={arguments.TEXT_SIZE}", "-Wl,-Bsymbolic")
    return support.shared_library(folder / f"lib{library}-guard.so", _SHARED, *flags, *objects)


def _touch(label, pointer, reach, count):
    item = "1" if reach.in_bytes else f"sizeof *{pointer}"
    return f'touch("{label}", (const void *){pointer}, {count}, {item}, {int(reach.writes)})'


class _Function:
    def __init__(self, function):
        self.function = function
        self.unit = function.unit
        self.variables = {name: f"a{index}" for index, name in enumerate(function.types)}

    def statements(self):
        """Every extent is worked out before any count is overwritten."""
        lines = [f'enter("{self.function.symbol}");']
        for name, reach in self.function.reaches.items():
            count = "1" if reach.extent == "lent" else self._expression(reach.extent)
            lines.append(f"size_t {name}_count = {count};")
            lines.append(f"int {name}_fits = {_touch(name, self.variables[name], reach, f'{name}_count')};")
        for name, reach in self.function.reaches.items():
            lines.append(f"if ({name}_fits) {{ {self._contents(name, reach)} }}")
        for path, reach in self.function.by_value.items():
            count = reading.OPERAND.sub(lambda match: self._member(match[1]), reach.extent)
            lines.append(f"{_touch(path, self._member(path), reach, count)};")
        return lines

    def answer(self):
        """The statement that gives a getter's answer, if there is room for all of it."""
        has_room = [f"(!{self.variables[name]} || {name}_fits)" for name in self.function.reaches]
        call = f"answer_{self.function.symbol}({', '.join(self.variables.values())})"
        return f"if ({' && '.join(has_room) or 1}) return {call};"

    def _member(self, path):
        parameter, _, rest = path.partition(".")
        return f"{self.variables[parameter]}.{rest}"

    def _expression(self, extent):
        extent = re.sub(r"attribute_size\((\{(\w+)\}[^)]*)\)", self._attribute_size, extent)
        extent = re.sub(r"\{(\w+)\}(?=\[|->)|(?:(?<=text_size\()|(?<=pointer\())\{(\w+)\}", self._variable, extent)
        return reading.OPERAND.sub(self._number, extent)

    def _variable(self, match):
        return self.variables[match[1] or match[2]]

    def _number(self, match):
        """A count that is passed by address is the room on offer. With none on offer, it is only an output."""
        variable = self._variable(match)
        is_pointer = isinstance(self.function.types[match[1]], ir.Pointer)
        return f"({variable} && *{variable} ? *{variable} : REPORTED)" if is_pointer else f"(size_t){variable}"

    def _attribute_size(self, match):
        enum = self.function.types[match[2]]
        types = reading.attribute_types(enum.to if isinstance(enum, ir.Pointer) else enum, self.unit)
        return "(" + "".join(f"{match[1]} == {value} ? sizeof({type}) : " for value, type in types.items()) + "0)"

    def _contents(self, name, reach):
        """What is done with a range that fits."""
        variable = self.variables[name]
        type = self.function.types[name]
        if reach.extent == "lent":
            return f"*(void **){variable} = lend(REPORTED * sizeof **{variable});"
        if not isinstance(type, ir.Pointer):
            return ""
        if type.to == ir.CHAR and reach.writes:
            return f"fill_text({variable}, {name}_count);"
        if reach.is_single and reach.writes and self._is_integer(type.to):
            return f"*{variable} = REPORTED;"
        if reach.items:
            inner = _touch(f"{name}[]", f"{variable}[i]", reach.items, self._expression(reach.items.extent)) + ";"
        else:
            inner = self._fields(name, f"{variable}[i]", type.to)
        return inner and f"for (size_t i = 0; i < {name}_count; i++) {{ {inner} }}"

    def _is_integer(self, type):
        return category(type, self.unit) == "number" and self.unit.canonical(type).name not in FLOATS

    def _fields(self, label, struct, type, depth=0):
        """The last filling whose `given` holds is used."""
        lines = []
        for filling in reversed(reading.fillings(type, self.unit)):
            condition = " && ".join(f"{struct}.{path} == {value}" for path, value in filling.given.items()) or "1"
            lines.append(f"{'else ' if lines else ''}if ({condition}) {{")
            for path, reach in filling.fields.items():
                count = reading.OPERAND.sub(rf"(size_t){struct}.\1", reach.extent)
                lines.append(f"if ({_touch(f'{label}.{path}', f'{struct}.{path}', reach, count)}) {{")
                if not reach.in_bytes:
                    index = f"i{depth}"
                    item = reading.field_type(type, path, self.unit).to
                    inner = self._fields(f"{label}.{path}", f"{struct}.{path}[{index}]", item, depth + 1)
                    lines.append(f"for (size_t {index} = 0; {index} < {count}; {index}++) {{ {inner} }}")
                lines.append("}")
            if filling.reports:
                lines.append(f"{struct}.{filling.reports} = REPORTED;")
            lines.append("}")
        return "\n".join(lines)
