"""A stand-in for a real library that records each call, as the C compiler received it.

It is compiled against the vendor's own header, so a signature that we read wrongly does not compile.
It writes through no pointer, so the version probe says nothing: pin the release.
"""

import ctypes
from pathlib import Path
from typing import NamedTuple

import support

from gpu_bindgen import ir
from gpu_bindgen.ir.c_syntax import c_declaration
from gpu_bindgen.ir.layout import extent
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.pipeline.build import source

TEXT = b"recorded"
"""What every function with a `const char *` result returns."""
_CAPACITY = 1 << 16

_SHARED = f"""
const char *recorded_name;
unsigned char recorded_bytes[{_CAPACITY}];
unsigned recorded_ends[64], recorded_count, recorded_calls;
long long recorded_status;
const char *recorded_only;
static int ignoring;
void record_call(const char *name) {{
    ignoring = recorded_only && __builtin_strcmp(name, recorded_only);
    if (!ignoring) recorded_name = name, recorded_count = 0, recorded_calls++;
}}
void record_argument(const void *value, unsigned size) {{
    if (ignoring) return;
    unsigned start = recorded_count ? recorded_ends[recorded_count - 1] : 0;
    __builtin_memcpy(recorded_bytes + start, value, size);
    recorded_ends[recorded_count++] = start + size;
}}
"""
_DECLARATIONS = """
extern long long recorded_status;
void record_call(const char *);
void record_argument(const void *, unsigned);
"""
# The real half and bfloat16 headers choose between host and device code with <nv/target>, from another wheel.
_NV_TARGET = """
#define NV_IF_TARGET(...)
#define NV_IF_ELSE_TARGET(...)
"""
_built = {}


class Call(NamedTuple):
    name: str  # the linker name
    args: list[bytes]  # each argument's bytes; a struct's padding is indeterminate

    def integers(self, signed=False):
        """Return the arguments as numbers, with a pointer as its address."""
        return [int.from_bytes(each, "little", signed=signed) for each in self.args]


class Recorder:
    """A view of a built stub. All views of one file share its state, and making one resets it."""

    def __init__(self, path):
        self.path = str(path)
        self._library = ctypes.CDLL(self.path)
        self._cell(ctypes.c_char_p, "name").value = None
        self._cell(ctypes.c_uint, "calls").value = 0
        self.status = 0
        self.watch(None)

    def watch(self, symbol):
        """Record only this function from now on, or with None every one. A wrapper may make several calls."""
        self._only = symbol and symbol.encode()
        self._cell(ctypes.c_char_p, "only").value = self._only

    def _cell(self, type, name):
        return type.in_dll(self._library, f"recorded_{name}")

    @property
    def status(self):
        """What every function with an integer or enum result returns."""
        return self._cell(ctypes.c_longlong, "status").value

    @status.setter
    def status(self, value):
        self._cell(ctypes.c_longlong, "status").value = value

    @property
    def calls(self):
        return self._cell(ctypes.c_uint, "calls").value

    @property
    def last(self):
        """The latest call, or None."""
        if not (name := self._cell(ctypes.c_char_p, "name").value):
            return None
        ends = [0, *self._cell(ctypes.c_uint * self._cell(ctypes.c_uint, "count").value, "ends")]
        data = bytes(self._cell(ctypes.c_ubyte * ends[-1], "bytes"))
        return Call(name.decode(), [data[ends[index] : end] for index, end in enumerate(ends[1:])])


def build(library, release, folder):
    """Return the path of a stub with every function of a pinned release. It is built once in each process."""
    if not Path(_built.get((library, release), "")).is_file():
        _built[library, release] = _build(library, release, Path(folder) / f"recorder-{library}-{release}")
    return _built[library, release]


def _build(library, release, folder):
    (unit,) = support.api(library, release).units.values()
    objects = compile_functions(library, release, folder, _DECLARATIONS, lambda name: _body(name, unit))
    return support.shared_library(folder / f"lib{library}-recorder.so", _SHARED, "-Wl,-Bsymbolic", *objects)


def compile_functions(library, release, folder, declarations, body):
    """Compile a definition of every function. `body(name)` gives its statements, which use `a0`, `a1`, ..."""
    api = support.api(library, release)
    ((chosen, unit),) = api.units.items()
    added = unit.symbols.keys() - api.declared[chosen].symbols.keys()  # by a patch
    declared = api.declared[chosen].symbols
    retyped = [name for name, each in unit.symbols.items() if declared.get(name, each).type != each.type]
    headers = source(support.inputs(library, release), chosen)
    (folder / "nv").mkdir(parents=True, exist_ok=True)
    (folder / "nv" / "target").write_text(_NV_TARGET)
    objects = []
    for view, defines in enumerate(headers.headers.configurations):
        functions = {name: each for name, each in unit.symbols.items() if unit.configurations.get(name, 0) == view}
        text = declarations + "".join(_must_be_declared(name) for name in functions if name not in (*added, *retyped))
        text += "".join(f"\n#undef {name}\n" for name in retyped)  # the header's prototype gets another name
        text += "".join(_definition(name, each.type, body(name)) for name, each in functions.items())
        if "__cplusplus" in defines:  # with the vendor's own headers where we read stubs
            text = f'extern "C" {{{text}}}\n' + "".join(
                _same_storage(k, unit) for k in unit.configurations if k in unit.types
            )
            command = [support.tool("c++"), "-xc++"]
            command += [f"-I{path}" for path in (folder, *headers.folders)]
            command += [f"-D{define}" for define in defines if define != "__cplusplus"]
            command += [flag for file in headers.files for flag in ("-include", file)]
        else:
            command = [support.tool("cc"), "-xc", *headers.flags(view)]
        objects.append(folder / f"view{view}.o")
        command += [f"-D{name}=declared_{name}" for name in retyped]
        support.run(*command, "-O0", "-w", "-fPIC", "-c", "-", "-o", objects[-1], input=text)
    return objects


def _definition(name, signature, body):
    params = [c_declaration(type, f"a{index}") for index, type in enumerate(signature.params)]
    head = c_declaration(signature.result, f"{name}({', '.join(params + ['...'] * signature.variadic) or 'void'})")
    return f"#undef {name}\n{head} {{ {body} }}\n"


def _must_be_declared(name):
    return f"#undef {name}\ntypedef char the_header_declares_{name}[sizeof &{name}];\n"


def _body(name, unit):
    signature = unit.symbols[name].type
    records = "".join(f"record_argument(&a{index}, sizeof a{index}); " for index in range(len(signature.params)))
    return f'record_call("{name}"); {records}{return_statement(signature.result, unit, "recorded_status")}'


def return_statement(type, unit, status):
    if type == ir.VOID:
        return ""
    if unit.canonical(type) == ir.Pointer(ir.CHAR, const=True):
        return f'return "{TEXT.decode()}";'
    if isinstance(unit.definition(type), ir.Record):
        return f"static {c_declaration(type, 'zero')}; return zero;"
    return f"return ({c_declaration(type)}){status};"


def _same_storage(key, unit):
    size, align, *_ = extent(ir.Named(key), unit.types.__getitem__, TARGETS[0])
    return f'static_assert(sizeof({key}) == {size} && alignof({key}) == {align}, "the stub of {key} is wrong");\n'
