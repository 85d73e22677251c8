"""Back ends render one resolved model, so none has a reading of its own."""

import loopback
import packages
import pytest
import support

SPEC = "conventions: cuda\nheaders: {include: [toy.h]}\nstatus: {type: toyStatus}\n"
START = "typedef enum { TOY_OK } toyStatus;"
RELEASES = ("1.0", "2.0", "9.0")


def generate(folder, header, files, *flags, status=0):
    headers = {f"{release}/toy.h": START + header for release in RELEASES}
    places = ", ".join(f"{release}: {release}" for release in RELEASES)
    config = f"specs: specs\nlibraries: {{toy: {{include: {{{places}}}}}}}\n"
    loopback.write(folder, {"bindgen.yaml": config, "specs/toy/library.yaml": SPEC, **headers, **files})
    return support.bindgen("generate", *flags, cwd=folder, status=status)


def test_a_style_and_a_type_name_of_one_release_stay_out_of_the_others(tmp_path):
    files = {
        "specs/toy/overrides.yaml": "style: {prefixes: [toy]}\n",
        "specs/toy/versions/9.0.yaml": "style: {prefixes: [toyGet]}\ntypes: {toyBox: {name: Crate}}\n",
    }
    header = "typedef struct { int x; } toyBox; toyStatus toyGetBox(toyBox *box);"
    for versions, present, absent in (("1.0-2.0", "get_box Box", "box Crate"), ("9.0", "box Crate", "get_box Box")):
        generate(tmp_path, header, files, "--backend", "ctypes", "--versions", versions, "--out", versions + "-out")
        names = set(dir(support.import_copy(tmp_path / f"{versions}-out/ctypes", "toy")))
        assert names >= set(present.split()) and names.isdisjoint(absent.split())


@pytest.mark.parametrize("backend", ["ctypes", "cython", "rust", "c"])
def test_an_override_that_does_not_fit_stops_every_back_end(backend, tmp_path):
    files = {"specs/toy/overrides.yaml": "functions: {toySet: {params: {n: {direction: out}}}}\n"}
    outcome = generate(tmp_path, "toyStatus toySet(int n);", files, "--backend", backend, status=2)
    assert "overrides.yaml:1" in outcome.err and "n is not a pointer" in outcome.err


def test_cython_has_a_function_that_only_libffi_cannot_call(tmp_path):
    types = "typedef struct { double x, y; } __attribute__((aligned(16))) toyComplex;"
    function = "double toyNorm(int count, toyComplex z)"
    generate(tmp_path, f"{types} {function};", {"specs/toy/overrides.yaml": "style: {prefixes: [toy]}\n"})
    assert "toyNorm" in (tmp_path / "generated/ctypes/toy.left-out.txt").read_text()
    package = (tmp_path / "generated/cython").rename(tmp_path / "compiled")
    packages.cythonize("compiled/toy.pyx", cwd=tmp_path)
    toy = support.import_copy(package, "toy")
    source = f"{types} {function} {{ return count * (z.x * z.x + z.y * z.y); }}"
    toy.library.use(support.shared_library(tmp_path / "libtoy.so", source), "9.0")
    assert toy.norm(2, toy.Complex(x=3, y=4)) == 50


@pytest.mark.parametrize(("entry", "names"), [("", {"open"}), ("own_name: [toyOpen_v2]", {"open", "open_v2"})])
def test_own_name_keeps_a_newer_symbol_of_the_same_call_apart(entry, names, tmp_path):
    files = {"specs/toy/overrides.yaml": f"style: {{prefixes: [toy]}}\n{entry}\n"}
    generate(tmp_path, "toyStatus toyOpen(int n); toyStatus toyOpen_v2(int n);", files, "--backend", "ctypes")
    assert {name for name in dir(support.import_copy(tmp_path / "generated/ctypes", "toy")) if "open" in name} == names
