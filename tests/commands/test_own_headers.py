"""A user's own headers, brought the way they have them. The library is compiled from C, and is called."""

import ctypes
import os
import shutil
import sys

import c_oracle
import crates
import packages
import pytest
import support
from loopback import write

import gpu_bindgen

VERSIONS = "int shut(void); int shut_v2(void);"
VERSIONS_IN_C = "int shut(void) { return 1; } int shut_v2(void) { return 2; }"
ADDRESSES = """
struct group; typedef struct group *comm;
extern struct group the_world, the_self;
extern const int limit;
#define WORLD ((comm)((void *)&(the_world)))
#define SELF (&the_self)
#define LIMIT (&limit)
#define AS_NUMBER ((long)&limit)
#define OF_NOTHING ((comm)&unheard_of)
int size_of(comm);
double real_part(const double _Complex *z);
void others(__int128 wide[], _Atomic int *count, float _Complex rows[][2]);
typedef double _Complex number;
typedef number pair[2];
typedef __float128 wide_pair[2];
wide_pair *arrays(pair *, number (*rows)[2]);
struct holder { double _Complex *numbers; int count; };
double _Complex by_value(double _Complex);
"""
ADDRESSES_IN_C = """
struct group { int size; } the_world = {4}, the_self = {1};
const int limit = 9;
int size_of(struct group *group) { return group->size; }
double real_part(const double _Complex *z) { return __real__ *z; }
"""
ALL_BACKENDS = [f"--backend={name}" for name in ("ctypes", "cython", "rust", "c", "c-loader")]


def generate(folder, *args, status=0):
    return support.bindgen("generate", *args, cwd=folder, status=status)


def table(folder, name="demo"):
    return (folder / "generated" / "c" / f"{name}_symbols.h").read_text()


def loaded(folder, source):
    module = support.import_copy(folder / "generated" / "ctypes", "demo")
    module.library.use(support.shared_library(folder / "libdemo.so", source))
    return module


def test_a_header_gets_no_vendors_conventions(tmp_path):
    write(tmp_path, {"demo.h": VERSIONS + "struct box { int reserved; };"})
    generate(tmp_path, "--lib=demo", "--header=demo.h", *ALL_BACKENDS)
    demo = loaded(tmp_path, VERSIONS_IN_C)
    assert (demo.shut(), demo.shut_v2(), repr(demo.Box())) == (1, 2, "Box(reserved=0)")
    assert not any(b"sbsa" in path.read_bytes() for path in (tmp_path / "generated").rglob("*.*") if path.is_file())


@pytest.mark.parametrize(
    ("head", "called"),
    [("schema: 3", 1), ("schema: 3\nconventions: cuda", 2), ("", 1), ("schema: 1\ntoolkit: CUDA", 2)],
)
def test_a_spec_gets_a_vendors_conventions_only_if_it_asks_or_its_old_schema_did(head, called, tmp_path):
    spec = f"{head}\nheaders: {{include: [demo.h], stubs: [.]}}"
    write(tmp_path, {"demo/library.yaml": spec, "demo/demo.h": VERSIONS, "bindgen.yaml": "specs: [demo]"})
    generate(tmp_path, "--lib=demo", "--backend=ctypes")
    assert loaded(tmp_path, VERSIONS_IN_C).shut() == called


@pytest.mark.parametrize("way", ["flags", "config", "api"])
def test_headers_and_symbols_add_up(way, tmp_path, monkeypatch):
    files = {"a.h": "int one(void), spare(void);", "b.h": "int two(void);", "a.txt": "one", "b.txt": "two"}
    write(tmp_path, files)
    if way == "flags":
        generate(tmp_path, "--lib=demo", "--header=a.h", "--header=b.h", "--symbols=a.txt", "--symbols=b.txt")
    elif way == "config":
        write(tmp_path, {"bindgen.yaml": "libraries: {demo: {header: [a.h, b.h], symbols: [a.txt, b.txt]}}"})
        generate(tmp_path)
    else:
        monkeypatch.chdir(tmp_path)
        gpu_bindgen.generate("demo", header=["a.h", "b.h"], symbols=["a.txt", tmp_path / "b.txt"])
    assert " one," in table(tmp_path) and " two," in table(tmp_path) and "spare" not in table(tmp_path)


def test_ranges_add_up(project):
    assert "toy 1.9-1.10:" in project.generate("--versions", "1.9", "--versions", "1.10").out
    result = gpu_bindgen.generate(config=project.root / "bindgen.yaml", versions=["1.10", "1.9"])
    assert result.libraries[0].releases == "1.9-1.10"


def test_each_header_must_exist(tmp_path):
    write(tmp_path, {"a.h": "int one(void);"})
    assert "b.h was not found" in generate(tmp_path, "--lib=demo", "--header=a.h", "--header=b.h", status=2).err


@pytest.fixture
def wrapped(tmp_path):
    wrapper = "#define XY_TARGET 3\n#include <stdio.h>\n#include <XY/api.h>\n"
    api = '#include "more.h"\nint xy_open(int);'
    write(tmp_path, {"mine/wrapper.h": wrapper, "vendor/XY/api.h": api, "vendor/XY/more.h": "int xy_more(int);"})
    return ("--lib=demo", "--header=mine/wrapper.h", "-Ivendor", "--backend=c", "--backend=ctypes")


def test_a_run_that_binds_no_function_says_how_to(wrapped, tmp_path):
    for _ in ("rendered", "from the cache"):
        warning = generate(tmp_path, *wrapped).err
        assert "no function is bound" in warning and ": XY/api.h; to bind them, add --owns 'XY/*'" in warning
    write(tmp_path, {"empty.h": "#include <stdio.h>"})
    assert "nothing is bound" in generate(tmp_path, "--lib=demo", "--header=empty.h").err


@pytest.mark.parametrize("glob", ["XY/*", "vendor/XY/*.h", "./vendor/*", "*/XY/*"])
def test_owns_binds_included_headers(glob, wrapped, tmp_path):
    assert generate(tmp_path, *wrapped, "--owns", glob).err == ""
    assert "xy_open" in table(tmp_path) and "xy_more" in table(tmp_path) and "printf" not in table(tmp_path)
    assert "XY_TARGET" in (tmp_path / "generated/ctypes/c_demo.py").read_text()


def test_owns_reaches_the_systems_headers_and_must_match(tmp_path):
    write(tmp_path, {"wrapper.h": "#include <zlib.h>"})
    flags = ("--lib=demo", "--header=wrapper.h", "--backend=c")
    generate(tmp_path, *flags, "--owns=zlib.h")
    assert " deflate," in table(tmp_path)
    error = generate(tmp_path, *flags, "--owns=zlb.h", status=2).err
    assert "--owns zlb.h matches no header" in error and "zlib.h" in error


@pytest.mark.parametrize(
    ("flags", "module", "file"),
    [
        (["--lib=OpenDemo"], "opendemo", "libOpenDemo.so"),
        (["--lib=OpenDemo"], "opendemo", "libopendemo.so"),
        (["--lib=usb-0.9"], "usb_0_9", "libusb-0.9.so"),
        (["--lib=demo", "--library-file=libother.so.2", "--library-file=libother.so.1"], "demo", "libother.so.1"),
    ],
)
def test_the_file_that_is_loaded(flags, module, file, tmp_path):
    write(tmp_path, {"demo.h": VERSIONS})
    support.shared_library(tmp_path / file, VERSIONS_IN_C)
    generate(tmp_path, *flags, "--header=demo.h", "--backend=ctypes")
    program = f"from generated.ctypes import {module}; print({module}.shut())"
    environment = {**os.environ, "LD_LIBRARY_PATH": str(tmp_path)}
    assert support.run(sys.executable, "-c", program, cwd=tmp_path, env=environment) == "1\n"


def test_a_library_file_is_a_name(tmp_path):
    write(tmp_path, {"demo.h": VERSIONS, "bindgen.yaml": "header: demo.h\nlibrary_files: [/opt/libdemo.so]"})
    assert "bindgen.yaml:2: '/opt/libdemo.so' is not a file's name" in generate(tmp_path, "--lib=demo", status=2).err


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    folder = tmp_path_factory.mktemp("addresses")
    write(folder, {"demo.h": ADDRESSES})
    support.shared_library(folder / "libdemo.so", ADDRESSES_IN_C)
    return folder, generate(folder, "--lib=demo", "--header=demo.h", *ALL_BACKENDS)


def test_only_what_a_user_would_miss_is_named(addresses):
    _, outcome = addresses
    assert outcome.err == "  left out: by_value: the type double _Complex is not supported\n"
    assert outcome.out.splitlines()[0].endswith(" left out; see demo.left-out.txt)")


def test_the_compiler_agrees_on_addresses_and_pointers_to_exotic_numbers(addresses):
    out = support.bindgen(
        "verify", "--lib=demo", "--header=demo.h", "--out=generated", *ALL_BACKENDS, cwd=addresses[0]
    ).out
    assert "\n0 differences" in out and "OF_NOTHING (1.0): it is the address of unheard_of" in out
    assert "AS_NUMBER (1.0)" in out and "others (1.0)" not in out and "holder (1.0)" not in out


def test_addresses_in_python(addresses):
    folder, _ = addresses
    raw, demo = support.import_copy(folder / "generated/ctypes", "c_demo", "demo")
    raw.library.use(folder / "libdemo.so")
    assert (raw.size_of(raw.WORLD), raw.size_of(raw.SELF), raw.LIMIT[0]) == (4, 1, 9)
    assert demo.size_of(demo.WORLD) == 4 and raw.library.has("WORLD")
    assert demo.real_part((ctypes.c_double * 2)(1.5, 2)) == 1.5


def test_addresses_in_cython(addresses):
    folder, _ = addresses
    user = "from . cimport cydemo as c\nsizes = c.size_of(c.WORLD()), c.size_of(c.SELF()), c.LIMIT()[0]"
    write(shutil.copytree(folder / "generated/cython", folder / "vendored"), {"user.pyx": user})
    packages.cythonize("vendored/cydemo.pyx", "vendored/user.pyx", cwd=folder)
    program = "from vendored import user; print(user.sizes)"
    environment = {**os.environ, "LD_LIBRARY_PATH": str(folder)}
    assert support.run(sys.executable, "-c", program, cwd=folder, env=environment) == "(4, 1, 9)\n"


def test_addresses_in_rust(addresses):
    folder, _ = addresses
    text = """fn main() { unsafe {
        let library = bound::loader::Library::load().unwrap();
        print!("{} {} ", bound::size_of(bound::WORLD()), *bound::LIMIT());
        print!("{}", library.size_of(library.SELF().unwrap()).unwrap());
    } }"""
    crate = crates.Crate(folder / "generated/rust/demo")
    crate.check(*crates.LOADER, driver="clippy-driver")
    program = crate.program(text, folder, crates.LOADER, ["-L", folder, "-ldemo"])
    assert support.run(program, env={**os.environ, "LD_LIBRARY_PATH": str(folder)}) == "4 9 1"


def test_an_address_can_be_selected(addresses, tmp_path):
    write(tmp_path, {"names.txt": "WORLD size_of"})
    generate(tmp_path, "--lib=demo", "--header", addresses[0] / "demo.h", "--symbols=names.txt", "--backend=ctypes")
    demo = loaded(tmp_path, ADDRESSES_IN_C)
    assert demo.size_of(demo.WORLD) == 4 and not hasattr(demo, "SELF")


@pytest.mark.parametrize("order", [1, -1])
def test_chained_macros_keep_their_values_and_types(order, tmp_path):
    steps = ["M{} + 1", "(unsigned char)M{} * 3", "M{} - 9U", "sizeof M{0} + 2L", "-M{}", "M{} >> 1"]
    chain = ["#define M0 1", *(f"#define M{n + 1} ({steps[n % 6].format(n)})" for n in range(60))]
    write(tmp_path, {"demo.h": "\n".join(chain[::order])})
    out = support.bindgen("verify", "--lib=demo", "--header=demo.h", "--backend=c", "--target=all", cwd=tmp_path).out
    assert "\n0 differences" in out and "Left unbound" not in out


def test_comments_on_one_line_go_to_their_owners(tmp_path):
    header = """
    /** The whole. */
    typedef struct { int a; /**< A part. */ int b; } one;
    struct two { int x; /**< The first. */
      int a; /**< Another part. */
    };
    typedef enum { RED, /**< Warm. */ BLUE = 2 /**< Cold. */ } colour; /**< A colour. */
    /** Opens it. */ int open_it(void);
    int erase_it(void);
    """
    write(tmp_path, {"demo.h": header})
    unit, _ = c_oracle.read(tmp_path / "demo.h", docs=True)
    assert unit.docs == {
        "one": "The whole.",
        "one.a": "A part.",
        "struct two.x": "The first.",
        "struct two.a": "Another part.",
        "colour": "A colour.",
        "RED": "Warm.",
        "BLUE": "Cold.",
        "open_it": "Opens it.",
    }
