"""A user's templates: a new output language, and layers over the built-in ones."""

import re
import shutil
from pathlib import Path

import pytest
import support
from loopback import ALL_NAMES, CONFIG, tree

TEMPLATE = "templates/names/{lib}.txt.j2"


@pytest.fixture
def example(tmp_path):
    ignore = shutil.ignore_patterns("generated")
    return shutil.copytree(support.ROOT / "examples/templates", tmp_path / "example", ignore=ignore)


def test_the_example_calls_the_real_library(example):
    support.bindgen("generate", cwd=example)
    library = support.real_library("cublas", "13.2")
    flags = ("-std=c++17", "-Wall", "-Werror", f"-Wl,-rpath,{Path(library).parent}")
    support.run(support.tool("c++"), *flags, "main.cpp", library, "-o", "main", cwd=example)
    assert support.run(example / "main") == "cuBLAS 13: CUBLAS_STATUS_SUCCESS\n"


def test_the_example_refuses_what_it_cannot_declare(example):
    (example / "complex.txt").write_text("cublasCgemm")
    message = support.bindgen("generate", "--symbols", "complex.txt", cwd=example, status=2).err
    assert re.search(r"\{lib\}.hpp.j2:\d+: template error: struct float2 has fields", message)


def test_everything_that_the_manual_lists_is_there(project):
    names = set(re.findall(r"`((?:api|unit)\.[\w.]+)", (support.ROOT / "docs/templates.md").read_text()))
    uses = "".join(f"{{{{ {name} is defined or fail('{name}') }}}}" for name in sorted(names))
    project.write({TEMPLATE: "{% set unit = api.units[api.releases[0]] %}" + uses + "{{ identifiers(api) }}"})
    assert len(names) > 15 and project.names() == "True" * len(names) + "{'toy_kind': 'toy_kind'}"


def test_which_files_become_outputs(project):
    files = ("{lib}/__init__.py.j2", "_runtime.py", "_macros.j2", "{lib}.txt.j2~", ".git/config", ".swap")
    project.write({f"templates/names/{name}": "{{ api.spec.name }}" for name in files})
    project.generate()
    written = {name: data.decode() for name, data in tree(project.out / "names").items() if ".bindgen" not in name}
    assert written == {"toy.txt": ALL_NAMES, "toy/__init__.py": "toy", "_runtime.py": "{{ api.spec.name }}"}


def test_the_first_folder_wins(project):
    project.write({"bindgen.yaml": CONFIG.replace(": templates", ": [mine, templates]")})
    project.write({"mine/names/{lib}.txt.j2": "mine", "templates/names/more.txt": "theirs"})
    assert project.names() == "mine"
    assert (project.out / "names/more.txt").read_text() == "theirs"


def test_a_built_in_template_can_be_wrapped_and_a_support_file_replaced(project):
    flags = ("--backend", "c", "--backend", "ctypes")
    project.generate(*flags)
    plain = tree(project.out)
    wrapper = '/* Copyright me */\n{% include "builtin/c/symbols.h.j2" %}'
    project.write({"templates/c/symbols.h.j2": wrapper, "templates/python/__init__.py": "# mine\n"})
    project.generate(*flags)
    header = b"/* Copyright me */\n" + plain["c/toy_symbols.h"]
    assert tree(project.out) == plain | {"c/toy_symbols.h": header, "ctypes/__init__.py": b"# mine\n"}


@pytest.mark.parametrize("name", ["c/symbol.h.j2", "ctypes/pythonic.py.j2", "python/_gone.py", "left_out.txt.j2"])
def test_a_file_that_replaces_nothing_and_that_nothing_includes_is_named(project, name):
    project.write({f"templates/{name}": "mine"})
    for _ in ("rendered", "cached"):
        assert f"warning: templates/{name} replaces no built-in template" in project.generate().err
    project.write({"templates/rust/lib.rs.j2": f'{{% include "{name}" %}}'})  # although this run renders no Rust
    assert project.generate().err == ""


def test_files_that_are_not_meant_to_replace_anything_give_no_warning(project):
    names = ("README.md", "zig/{lib}.zig.j2", "c/symbols.h.j2~", "c/.symbols.h.j2.swp")
    project.write({f"templates/{name}": "{% broken" for name in names})
    assert project.generate().err == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{ api.symbls }}", "symbls"),
        ("{{ options.absent }}", "absent"),
        ("{% for %}", "Expected an expression"),
        ("{{ 1 | nofilter }}", "nofilter"),
        ("{{ api.units[api.releases[0]].canonical() }}", "missing 1 required"),
        ("{{ identifiers(1) }}", "no attribute"),
        ("{{ 1 | c }}", "1 is not a type"),
        ('{% include "absent.j2" %}', "there is no template absent.j2"),
        ('{% include "../bindgen.yaml" %}', "there is no template"),
        ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "recursion"),
    ],
)
def test_a_fault_in_a_template_has_its_line(project, text, expected):
    project.write({TEMPLATE: f"fine\n{text}\n"})
    message = project.refused()
    assert f"{TEMPLATE}:2: template error: " in message and expected in message


def test_a_back_end_with_no_files(project):
    (project.root / TEMPLATE).unlink()
    assert "bindgen.yaml:3: the back end names has no files" in project.refused()
