"""The `reference` back end. Its pages are read with a Markdown parser, and what they say is put to the compilers."""

import random
import re
import string
from collections import Counter
from dataclasses import dataclass, field

import crates
import kite
import pytest
from loopback import tree, write
from markdown_it import MarkdownIt
from support import DATA, bindgen, headers, import_copy, run, shared_library, tool

from gpu_bindgen.backends.shared import markdown

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
OUR_MARKUP = {"text", "code_inline", "softbreak", "hardbreak", "link_open", "link_close", "strong_open", "strong_close"}


@dataclass
class Section:
    """What a reader sees under one heading."""

    text: str = ""
    blocks: dict = field(default_factory=dict)  # by language
    rows: list = field(default_factory=list)  # of all its tables, each by its column's head
    codes: dict = field(default_factory=dict)  # the code in each table's row, by the row's first cell


def seen(token):
    return "".join("\n" if child.type.endswith("break") else child.content for child in token.children)


def sections(*pages):
    found = {}
    for page in pages:
        tokens = PARSER.parse(page.read_text(encoding="utf-8"))
        heads, row = [], []
        for before, token in zip([None, *tokens], tokens, strict=False):
            if token.type == "inline" and before.type == "heading_open":
                section = found[seen(token)] = Section()
            elif token.type == "inline":
                section.text += seen(token) + "\n"
                row += [token] if before.type in ("th_open", "td_open") else []
            elif token.type == "fence":
                section.blocks[token.info] = section.blocks.get(token.info, "") + token.content
            elif token.type == "tr_close":
                cells = list(map(seen, row))
                if before.type == "th_close":
                    heads = cells
                else:
                    section.rows.append(dict(zip(heads, cells, strict=True)))
                    section.codes[cells[0]] = [c.content for c in row[1].children if c.type == "code_inline"]
                row = []
    return found


def entries(folder):
    kinds = ("functions", "variables", "types", "constants")
    return sections(*(page for kind in kinds for page in sorted(folder.glob(f"{kind}-*.md"))))


def generated(project, *flags):
    bindgen("generate", *flags, cwd=kite.project(project))
    return project / "generated/reference/kite"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return generated(tmp_path_factory.mktemp("kite"))


@pytest.fixture(scope="module")
def with_docs(tmp_path_factory):
    return generated(tmp_path_factory.mktemp("kite"), "--docs")


def test_a_function_has_its_prototype_and_what_python_passes_and_gets(pages):
    fly = entries(pages)["kite_fly"]
    assert fly.blocks["c"] == "int kite_fly(struct kite_frame *frame, const float *winds, int count, int *height);\n"
    assert "winds: Sequence[float] | Buffer | None" in fly.blocks["python"] and "count" not in fly.blocks["python"]
    assert fly.blocks["python"].endswith(" -> tuple[int, int]\n")
    assert "Supplies count itself. Returns C's result, height." in fly.text
    assert list(fly.codes) == ["Python", "Python, C names", "Cython", "Rust", "C table", "C loader"]


def test_each_entry_has_its_releases_and_its_history(pages):
    found = entries(pages)
    assert found["kite_land"].text.startswith("In 1. _Kite_ www.x.org 1.0.")
    assert "2.0, ABI break: removed" in found["kite_land"].text
    assert "2.0: added" in found["kite_tug"].text and "kite_reel is deprecated in 2.0." in found["kite_reel"].text
    assert [(row["Name"], row["Value"], row["Python"], row["Only in"]) for row in found["kite_colour_t"].rows[-3:]] == [
        ("KITE_RED", "0", "RED", ""),
        ("KITE_GREEN", "1", "GREEN", "2.0"),
        ("KITE_BLUE", "1 in 1.0; 2 in 2.0", "BLUE", ""),
    ]
    frame = found["struct kite_frame"]
    assert "is 8 bytes in 1.0; 24 bytes (16 bytes on windows-x86_64) in 2.0." in frame.text
    assert frame.rows[-1] == {
        "Field": "unsigned int flags : 3",
        "Offset": "20, bit 0 (12, bit 0 on windows-x86_64)",
        "Python": "flags: int",
        "Only in": "2.0",
    }


def test_a_releases_page_has_what_diff_reports(pages):
    page = sections(pages / "release-2.0.md")
    reported = bindgen("diff", "--lib", "kite", "1.0", "2.0", cwd=pages.parents[2]).out
    for title, *lines in map(str.splitlines, reported.split("\n\n")[1:]):
        names = [re.match(r"  \w+ ((struct )?\w+)", line)[1] for line in lines if not line.startswith("   ")]
        assert all(name in page[title].text for name in names), title
        assert all(line.strip() in page[title].text for line in lines if line.startswith("   ")), title
    assert "size changed from 8 to 24 bytes" in page["ABI breaks"].text and "kite_tug" not in page["ABI breaks"].text
    assert "oldest release" in (pages / "release-1.0.md").read_text()


def test_what_is_left_out_has_its_outputs_and_its_reason(pages):
    (page,) = sections(pages / "left-out.md").values()
    rows = {(row["Name"], row["Outputs"]): row["Reason"] for row in page.rows}
    assert rows["KITE_TWICE", "all"] == "it is a function-like macro"
    assert "variadic" in rows["kite_log", "Cython"] and ("kite_log", "Rust") not in rows
    log = entries(pages)["kite_log"]
    assert log.codes["Cython"] == log.codes["Python"] == [] and log.codes["Rust"] == ["kite::kite_log"]


def test_the_headers_own_text_is_there_only_on_request(pages, with_docs):
    marks = ("VENDOR_TEXT", "FIELD_TEXT", "DEPRECATION_TEXT")
    assert not any(mark.encode() in data for mark in marks for data in tree(pages).values())
    shown = "".join(section.text for section in entries(with_docs).values())
    assert all(f"{mark} {kite.HOSTILE}" in shown for mark in marks)
    assert "\n# no heading\n- no item\n|---|---|\n```\n" in shown


def test_a_users_text_stays_text(with_docs):
    found = entries(with_docs)
    assert f"PATCHED {kite.HOSTILE}" in found["kite_tug"].text
    assert f"ABSENT {kite.HOSTILE}" in "".join(each.text for each in sections(with_docs / "left-out.md").values())
    motto = '"' + kite.HOSTILE.replace("\\", "\\\\") + '\\n```\\n# x"'
    assert motto in found["KITE_MOTTO"].blocks["c"] and f'from "`" to {motto}' in found["KITE_MOTTO"].text
    for page in with_docs.glob("*.md"):
        tokens = PARSER.parse(page.read_text())
        inline = [child for token in tokens for child in token.children or ()]
        assert "html_block" not in {token.type for token in tokens}
        assert {child.type for child in inline} - {"em_open", "em_close"} <= OUR_MARKUP
        assert "e" not in {child.content for child in inline} and "u" not in {c.attrs.get("href") for c in inline}


def test_any_characters_come_back_from_markdown_as_they_were():
    chosen = random.Random(0)
    for _ in range(2000):
        plain = " ".join(
            "".join(chosen.choices([*string.punctuation, *"``||__  a1", "&amp;"], k=chosen.randint(1, 9))).split()
        )
        if plain:
            text, code = markdown.text(plain), markdown.code(plain)
            table = f"| {markdown.cell(text)} | {markdown.cell(code)} |\n|-|-|\n"
            page = f"{text}\n\n# {text}\n\n- [{text}](x)\n\n{table}"
            assert [seen(token) for token in PARSER.parse(page) if token.type == "inline"] == [plain] * 5, page


def test_it_is_checked_owned_and_templated_like_any_output(tmp_path):
    pages = generated(tmp_path)
    bindgen("generate", "--check", cwd=tmp_path)
    (pages / "types-1.md").write_text("edited")
    assert "types-1.md" in bindgen("generate", "--check", cwd=tmp_path, status=1).out
    write(tmp_path, {"mine/reference/release.md.j2": "{{ page.release }}", "names.txt": "kite_tug\n"})
    (pages / "notes.md").write_text("not ours")
    with (tmp_path / "bindgen.yaml").open("a") as config:
        config.write("templates: mine\n")
    bindgen("generate", "--symbols", "names.txt", cwd=tmp_path)
    assert sorted(tree(pages)) == ["README.md", "functions-1.md", "notes.md", "release-1.0.md", "release-2.0.md"]
    assert (pages / "release-2.0.md").read_text() == "2.0" and "kite_fly" not in entries(pages)


def test_a_large_library_is_cut_into_pages_and_each_link_reaches_its_entry(tmp_path):
    """Its names differ only in case, and so would have the same anchor."""
    lines = (f"typedef int t{n}; typedef char T{n}; t{n} f{n}(T{n} *a);\n" for n in range(150))
    (tmp_path / "big.h").write_text("".join(lines))
    bindgen("generate", "--header", "big.h", "--lib", "big", "--backend", "reference", cwd=tmp_path)
    pages = tmp_path / "generated/reference/big"
    assert len(list(pages.glob("functions-*.md"))) > 1 and max(map(len, tree(pages).values())) < 50_000
    titles = {}
    for page in pages.glob("*.md"):
        counts = Counter()
        for title in re.findall(r"(?m)^## `(\w+)`", page.read_text()):
            titles[f"{page.name}#{title.lower()}{'-1' * counts[title.lower()]}"] = title
            counts[title.lower()] += 1
    links = [link for page in pages.glob("f*.md") for link in re.findall(r"\[`(\w+)`\]\((.*?)\)", page.read_text())]
    assert len(titles) == 450 and len(links) == 300 and all(titles[address] == name for name, address in links)


def test_sizes_and_offsets_are_the_compilers(tmp_path):
    (tmp_path / "names.txt").write_text("cudaGetDeviceProperties\n")
    flags = ("--versions", "12.9,13.0", "--symbols", "names.txt", "--backend", "reference")
    bindgen("generate", "--lib", "cudart", *flags, cwd=tmp_path)
    found = entries(tmp_path / "generated/reference/cudart")["struct cudaDeviceProp"]
    sizes = {release: size for size, release in re.findall(r"(\d+) bytes in ([\d.]+\d)", found.text)}
    assert sizes == {"12.9": "1032", "13.0": "1008"}
    for release, size in sizes.items():
        claims = [f"sizeof(struct cudaDeviceProp) == {size}"]
        for row in (row for row in found.rows if "Field" in row and row["Only in"] in ("", release)):
            name = re.search(r"(\w+)(\[\d+\])?$", row["Field"])[1]
            offset = re.search(rf"^(\d+)$|(\d+) in {release}", row["Offset"])
            claims.append(f"offsetof(struct cudaDeviceProp, {name}) == {offset[1] or offset[2]}")
        assert len(claims) > 90
        source = "#include <stddef.h>\n#include <cuda_runtime_api.h>\n"
        source += "".join(f'_Static_assert({claim}, "");\n' for claim in claims)
        folders = [f"-I{folder}" for folder in headers("cudart", release).folders]
        run(tool("cc"), *folders, "-fsyntax-only", "-x", "c", "-", input=source)


AWKWARD = ("asm-label", "define-rename-versioned", "keywords-python-cython", "tag-typedef-clash", "untagged-name-clash")


@pytest.fixture(scope="module")
def spellings(tmp_path_factory):
    """Every output for headers whose names need escaping, and the spellings that the reference gives, by output."""
    folder = tmp_path_factory.mktemp("awkward")
    cases = "".join(f'#include "{DATA}/cases/{case}.h"\n' for case in AWKWARD)
    (folder / "lib.h").write_text(f"{cases}#include <sys/types.h>\nint takes_a_system_type(pid_t process);\n")
    backends = (f"--backend={name}" for name in ("reference", "ctypes", "cython", "rust", "c", "c-loader"))
    bindgen("generate", "--lib", "lib", "--header", "lib.h", "--owns", "*/cases/*", *backends, cwd=folder)
    spelled = {}
    for section in entries(folder / "generated/reference/lib").values():
        for output, names in section.codes.items():
            spelled.setdefault(output, []).extend(names)
    return folder / "generated", spelled


def test_python_has_each_spelling(spellings):
    out, spelled = spellings
    pythonic, raw = import_copy(out / "ctypes", "lib", "c_lib")
    raw.library.use(shared_library(out / "liblib.so", ""))
    for module, output in ((pythonic, "Python"), (raw, "Python, C names")):
        unlisted = {name.partition(".")[2] for name in spelled[output]} - set(dir(module))
        assert all(hasattr(module, name) for name in unlisted)  # such as `struct_foo`
    ours = {"library", "address_of", "pack", "pythonic_name", "Error", "LibraryError", "LoadError", "NotAvailable"}
    assert {f"lib.{name}" for name in dir(pythonic) if name[0] != "_" and name not in ours} <= set(spelled["Python"])


def test_rust_has_each_spelling(spellings, tmp_path):
    out, spelled = spellings
    uses = "".join(f"mod m{n} {{ use bound::{name.partition('::')[2]}; }}\n" for n, name in enumerate(spelled["Rust"]))
    assert "error" not in crates.diagnostics(crates.Crate(out / "rust/lib"), (), f"#![allow(unused)]\n{uses}", tmp_path)


@pytest.mark.cython
def test_cython_has_each_spelling(spellings):
    out, spelled = spellings
    lines = (f"from .cylib cimport {name.partition('.')[2]} as n{n}\n" for n, name in enumerate(spelled["Cython"]))
    package = (out / "cython").rename(out / "vendored")
    (package / "user.pyx").write_text("".join(lines))
    run(tool("cython"), "-3", "vendored/user.pyx", cwd=out)


def test_c_has_each_spelling(spellings):
    out, spelled = spellings
    names = [re.sub(r"^lib_library\.", "((struct lib_library *)0)->", name) for name in spelled["C loader"]]
    source = '#include "lib_loader.h"\n' + "".join(f"__typeof__({name}) *p{n};\n" for n, name in enumerate(names))
    run(tool("cc"), f"-I{out / 'c-loader'}", "-fsyntax-only", "-x", "c", "-", input=source)
    assert set(spelled.get("C table", ())) <= set(re.findall(r"\w+", (out / "c/lib_symbols.h").read_text()))
