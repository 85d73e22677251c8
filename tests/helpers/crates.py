"""Generating crates, compiling programs against them, and asking Rust and C the same questions."""

import functools
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import support

from gpu_bindgen import ir
from gpu_bindgen.backends.rust.names import Names, local_names
from gpu_bindgen.backends.rust.shapes import bare, shape
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.identifiers import unique
from gpu_bindgen.pipeline.build import build, source
from gpu_bindgen.specs.settings import Job

LOADER = ("loader", "std")
_FAST = ("--edition=2021", "-Cdebuginfo=0", "-Cdebug-assertions=off")
_scratch = tempfile.TemporaryDirectory(prefix="crates-")


def listed(name):
    return [line for line in (support.DATA / name).read_text().splitlines() if not line.startswith("#")]


def feature(release):
    return "v" + str(release).replace(".", "_")


def rustc(*args, driver="rustc", **options):
    return support.run(support.tool(driver), *_FAST, *args, **options)


@dataclass(frozen=True)
class Crate:
    path: Path
    module: str = ""  # a release's, if `compare_with_c` is to ask that and not the root

    @property
    def left_out(self):
        file = self.path.with_name(f"{self.path.name}.left-out.txt")
        return dict(line.split(": ", 1) for line in file.read_text().splitlines()[2:]) if file.exists() else {}

    @property
    def releases(self):
        """Return the names of the crate's release features, such as `v13_0`."""
        return re.findall(r"(?m)^(v\d+_\d+) = ", (self.path / "Cargo.toml").read_text())

    def flags(self, *features):
        return [self.path / "src/lib.rs", "--crate-type=lib", "--crate-name=bound", "-Dwarnings"] + [
            f'--cfg=feature="{each}"' for each in features
        ]

    def check(self, *features, driver="rustc"):
        rustc(*self.flags(*features), "--emit=metadata", "-o", self.path.parent / "checked.rmeta", driver=driver)

    @functools.cache  # noqa: B019
    def build(self, *features, driver="rustc"):
        library = self.path.parent / f"lib{'-'.join((self.path.name, *features))}.rlib"
        rustc(*self.flags(*features), "-o", library, driver=driver)
        return library

    def program(self, text, folder, features=(), flags=(), driver="rustc"):
        """Compile `text`, which knows the crate as `bound`."""
        (folder / "main.rs").write_text(text)
        extern = f"--extern=bound={self.build(*features, driver=driver)}"
        rustc(folder / "main.rs", "-Awarnings", extern, *flags, "-o", folder / "main")
        return folder / "main"


def diagnostics(crate, features, text, folder):
    """Return rustc's errors and warnings for a program that uses the crate."""
    command = [support.tool("rustc"), "--edition=2021", "--emit=metadata", "--crate-type=lib", "--out-dir", folder]
    extern = f"--extern=bound={crate.build(*features)}"
    return subprocess.run([*command, extern, "-"], input=text, text=True, capture_output=True).stderr


def linked(library):
    return [f"-Clink-arg={library}"]


@functools.cache
def generated(library):
    """Generate a pinned library's Rust and C output for the range in our bindgen.yaml, and return the folder."""
    out = Path(_scratch.name)
    support.bindgen("generate", "--lib", library, "--backend", "rust", "--backend", "c", "--out", out)
    return out


def pinned(library):
    return Crate(generated(library) / "rust" / library)


def from_header(header, folder, *flags):
    """Generate a crate named `lib` for a header, which is given as a path or as text."""
    if isinstance(header, str):
        (folder / "lib.h").write_text(header)
        header = folder / "lib.h"
    support.bindgen("generate", "--lib", "lib", "--header", header, "--backend", "rust", *flags, cwd=folder)
    return Crate(folder / "generated/rust/lib")


def header_inputs(header):
    return support.catalog().inputs(Job("lib", spelling="lib", header=(header,)))


def compare_with_c(crate, inputs, folder, features=(), driver="rustc"):
    """Check that the rendered crate and the real header give the same answers. Returns them by question."""
    api = build(inputs, support.catalog())
    ((release, unit),) = api.units.items()
    questions = _Questions(unit, Names(api, ()), crate.left_out)
    text = _C_MAIN % "\n".join(c for _, c, _ in questions.all)
    compiler = [support.tool("cc"), "-w", *source(inputs, release).flags(0)]
    support.run(*compiler, "-xc", "-", "-o", folder / "oracle", input=text)
    main = _RUST_MAIN % "\n".join(rust for *_, rust in questions.all)
    in_module = main.replace("bound::", f"bound::{crate.module}::") if crate.module else main
    program = crate.program(in_module, folder, features, (), driver)
    labels = [label for label, *_ in questions.all]
    c, rust = (dict(zip(labels, support.run(each).splitlines(), strict=True)) for each in (folder / "oracle", program))
    patched = {patch.name for patch in api.patches[release] if patch.name in unit.types}
    compared = [label for label in labels if patched.isdisjoint(re.findall(r"\w+", label))]
    differences = {label: (rust[label], c[label]) for label in compared if rust[label] != c[label]}
    assert not differences, differences
    return rust


_C_MAIN = r"""
static void number_(__int128 n) { __builtin_printf(n < 0 ? "%%lld\n" : "%%llu\n", (long long)n); }
static void bytes_(const void *p, long n) {
    for (long i = 0; i < n; i++) __builtin_printf("%%02x", ((const unsigned char *)p)[i]);
    __builtin_printf("\n");
}
int main(void) {
%s
}
"""
_RUST_MAIN = """
use std::mem::{align_of, offset_of, size_of, MaybeUninit};
fn number(n: i128) { println!("{n}") }
fn bytes(all: &[u8]) { all.iter().for_each(|byte| print!("{byte:02x}")); println!() }
unsafe fn filled<T>(byte: u8) -> *mut T { let p = Box::leak(Box::new(MaybeUninit::<T>::uninit())).as_mut_ptr(); p.write_bytes(byte, 1); p }
unsafe fn dump<T>(p: *mut T) { bytes(std::slice::from_raw_parts(p.cast(), size_of::<T>())) }
fn main() { unsafe {
%s
} }
"""  # noqa: E501


class _Questions:
    """Collects a label, a C statement and a Rust statement for each size, offset, bit-field and constant."""

    def __init__(self, unit, names, left_out):
        self.unit, self.names, self.all = unit, names, []
        for key in unit.types.keys() - unit.configurations.keys() - left_out.keys():
            if "." not in key and self.complete(ir.Named(key)):
                self.type(key, f"bound::{names.types[key]}")
        for name in unit.constants.keys() - left_out.keys():
            if not unit.constants[name].is_aggregate:  # test_aggregates.py has those
                self.constant(name, unit.constants[name], f"bound::{names.values[name]}")

    def number(self, label, c, rust):
        self.all.append((label, f"number_({c});", f"number({rust} as i128);"))

    def complete(self, type):
        type, found = self.unit.canonical(type), self.unit.definition(type)
        unsized = type == ir.VOID or isinstance(type, ir.Signature) or getattr(type, "length", 0) is None
        return not unsized and not getattr(found, "opaque", False)

    def type(self, key, rust):
        self.number(f"size {key}", f"sizeof({key})", f"size_of::<{rust}>()")
        self.number(f"align {key}", f"_Alignof({key})", f"align_of::<{rust}>()")
        record = self.unit.definition(ir.Named(key))
        if isinstance(record, ir.Record) and bare(ir.Named(key), self.unit) == ir.Named(key):
            for c, path in self.paths(record):
                self.number(f"{key}.{c}", f"__builtin_offsetof({key}, {c})", f"offset_of!({rust}, {path})")
            idents = local_names(field.name for field in record.fields if field.name)
            for field in record.fields:
                if field.name and field.bits is not None:
                    self.bit_field(key, rust, field, idents[field.name])

    def paths(self, record):
        """Yield each member's path in C and in Rust, also for the members of anonymous types."""
        idents = local_names(field.name for field in record.fields if field.name)
        for slot in shape(record, self.unit, TARGETS[0]).slots:
            if not (field := slot.field):
                continue
            rust = idents[field.name] if field.name else unique(field.type.key.rpartition(".")[2], {*idents})
            if field.name:
                yield field.name, rust
            inner = self.unit.definition(field.type)
            if isinstance(inner, ir.Record) and "." in field.type.key:
                c, rust = f"{field.name}." if field.name else "", rust + " .0 " * (slot.role == "unaligned")
                yield from ((c + more, f"{rust}.{path}") for more, path in self.paths(inner))

    def bit_field(self, key, rust, field, ident):
        """Ask which bits a store to the field changes, and what it reads from a fixed bit pattern."""
        c_value = f"{key} v_; __builtin_memset(&v_, %d, sizeof v_);"
        inner = ".0" * bool(self.unit.definition(field.type))
        ones = f"(*filled::<{rust}>(255)).{ident}()"
        self.all += [
            (
                f"{key}.{field.name} store",
                f"{{ {c_value % 0} v_.{field.name} = -1; bytes_(&v_, sizeof v_); }}",
                f"{{ let v = filled::<{rust}>(0); (*v).set_{field.name}({ones}); dump(v); }}",
            ),
            (
                f"{key}.{field.name} load",
                f"{{ {c_value % 0xB6} number_(v_.{field.name}); }}",
                f"number((*filled::<{rust}>(0xB6)).{ident}(){inner} as i128);",
            ),
        ]

    def constant(self, name, constant, rust):
        if isinstance(constant.value, bytes):
            rust += "" if 0 in constant.value else ".to_bytes_with_nul()"
            self.all.append((name, f"bytes_({name}, sizeof({name}));", f"bytes({rust});"))
        elif isinstance(constant.value, float):
            c = f"{{ double v_ = {name}; bytes_(&v_, 8); }}"
            self.all.append((name, c, f"bytes(&({rust} as f64).to_le_bytes());"))
        elif isinstance(self.unit.canonical(constant.type), ir.Pointer):
            self.number(name, f"(unsigned long){name}", f"std::mem::transmute::<_, usize>({rust})")
        else:
            self.number(name, name, rust + ".0" * bool(self.unit.definition(constant.type)))
