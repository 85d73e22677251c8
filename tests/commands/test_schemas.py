"""A `library.yaml` of an older schema opens as one of the current schema, which is stricter."""

import re

import pytest
import support
from loopback import write

from gpu_bindgen.specs import library
from gpu_bindgen.specs.schema import upgrade

HEADERS = "headers: {include: [demo.h], stubs: [.]}\n"
PROBES = {
    "packed": "style: packed, scale: [1000, 10]",
    "result": "style: result, scale: [1000, 10]",
    "pair": "style: pair",
    "property": "style: property",
    "text": "style: text",
}


def generate(folder, spec, status=0, header="int demo_open(void);"):
    write(folder, {"demo/library.yaml": spec + HEADERS, "demo/demo.h": header, "bindgen.yaml": "specs: [demo]"})
    return support.bindgen("generate", "--lib=demo", "--backend=c-loader", cwd=folder, status=status).err


@pytest.mark.parametrize(
    ("spec", "gets_conventions"),
    [
        ("schema: 1\ntoolkit: CUDA", True),
        ("toolkit: cuda", True),
        ("toolkit: ROCm", True),
        ("toolkit: HIP\npackages: [[triton]]", True),
        ("toolkit: Mine\npackages: [zlib, [other, NVIDIA_npp]]", True),
        ("toolkit: Mine\npackages: {package: tensorflow-rocm, folder: include}", True),
        ("toolkit: Mine\nmetapackage: cuda-toolkit\npackages: [mine]", True),
        ("uses: [cudart]", True),
        ("uses: {hiprtc: 6.1}", True),
        ("", False),
        ("schema: 1", False),
        ("toolkit: Barracuda\npackages: [barracuda-dev, not-nvidia-npp]", False),
        ("uses: [soil]", False),
        ("schema: 2\ntoolkit: CUDA\npackages: [nvidia-npp]", False),
        ("schema: 3\ntoolkit: CUDA\npackages: [nvidia-npp]", False),
    ],
)
def test_only_a_vendors_spec_of_schema_1_is_given_conventions(spec, gets_conventions, tmp_path):
    write(tmp_path, {"library.yaml": f"{spec}\n{HEADERS}"})
    stored = library.parse(tmp_path)
    current, warnings = upgrade(stored)
    added = {key: node.value for key, node in current.mapping().items() if stored.mapping().get(key) != node}
    assert added == ({"conventions": "cuda"} if gets_conventions else {}) and not warnings


@pytest.mark.parametrize("name", support.LIBRARIES)
def test_each_built_in_spec_would_get_its_conventions_as_schema_1(name, tmp_path):
    text = (support.ROOT / "specs" / name / "library.yaml").read_text()
    write(tmp_path, {"library.yaml": re.sub(r"(?m)^(schema|conventions):.*", "", text)})
    assert upgrade(library.parse(tmp_path))[0]["conventions"].value == "cuda"


def test_named_from_is_ignored_with_a_warning_and_refused_by_schema_3(tmp_path):
    assert "library.yaml:2: `named_from` is ignored" in generate(tmp_path, "schema: 2\nnamed_from: 6.1\n")
    assert "library.yaml:2: unknown key 'named_from'" in generate(tmp_path, "schema: 3\nnamed_from: 6.1\n", status=2)


@pytest.mark.parametrize("style", PROBES)
@pytest.mark.parametrize(("schema", "status"), [(1, 0), (2, 0), (3, 2)])
def test_an_undeclared_probe_prints_the_patch_that_declares_it(schema, status, style, tmp_path):
    spec = f"schema: {schema}\nloader: {{probe: {{symbol: demo_version, {PROBES[style]}}}}}\n"
    message = generate(tmp_path, spec, status)
    assert re.search(r"(warning|error): \S*library.yaml:2: .*demo_version", message)
    assert (tmp_path / "generated").exists() == (status == 0)

    write(tmp_path, {"demo/overrides.yaml": re.search(r"`(present: .*)`", message)[1]})
    assert generate(tmp_path, spec) == ""


@pytest.mark.parametrize("schema", [1, 2, 3])
def test_a_misspelt_probe_is_an_error_in_every_schema(schema, tmp_path):
    spec = f"schema: {schema}\nloader: {{probe: {{symbol: demo_verison, style: pair}}}}\n"
    message = generate(tmp_path, spec, status=2, header="int demo_version(int *major, int *minor);")
    assert "library.yaml:2: demo_verison" in message and "did you mean demo_version" in message


def test_an_old_spec_keeps_its_undeclared_probe_beside_another_function_of_that_style(tmp_path):
    spec = "schema: 1\nloader: {probe: {symbol: release_number, style: pair}}\n"
    assert "warning:" in generate(tmp_path, spec, header="int demo_get_size(int *width, int *height);")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("headers: {include: [a.h]}\npackages: [a]", "library.yaml:2: `packages` needs `toolkit`"),
        ("headers: {include: [a.h]}\nmetapackage: a", "library.yaml:2: `metapackage` needs `packages`"),
        ("headers:\n  includes: [a.h]", "library.yaml:2: unknown key 'includes'"),
        ("title: A", "library.yaml:1: the key 'headers' is missing"),
    ],
)
def test_a_bad_spec(tmp_path, text, message):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "library.yaml").write_text(text)
    (tmp_path / "bindgen.yaml").write_text("specs: [own]")
    assert message in support.bindgen("generate", "--lib", "own", cwd=tmp_path, status=2).err
