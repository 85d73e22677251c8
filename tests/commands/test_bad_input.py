"""Bad input: status 2, one message with the file, the line and a hint, and nothing written."""

import random
import re

import pytest
from loopback import CONFIG, HEADERS, SPEC, lock

from gpu_bindgen.backends.registry import BUILT_IN
from gpu_bindgen.cli import main

OVERRIDES, LIBRARY, LOCK = "specs/toy/overrides.yaml", "specs/toy/library.yaml", "releases.lock.yaml"
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--lib", "cublass"], "unknown library cublass; known: amdsmi, cublas, cublaslt,"),
        (["--lib", "../x"], "not an identifier"),
        (["--lib", ""], "not an identifier"),
        (["--backend", "rusty"], "rust, c, c-loader, fake, trace, reference, names\n  hint: did you mean rust"),
        (["--versions", "1.8"], "no known release 1.8; known: 1.9, 1.10"),
        (["--lib", "cublas", "--versions", "12.7"], "12.6, 12.8"),
        (["--versions", "1.10-1.9"], "reversed\n  hint: write 1.9-1.10"),
        (["--versions", "1.9-"], "incomplete"),
        (["--versions", "1"], "'1' is not a release"),
        (["--versions", " "], "empty"),
        (["--option", "c.macro_prefx=A"], "did you mean macro_prefix"),
        (["--option", "c.macro_prefix=a b"], "not allowed"),
        (["--option", "c=A"], "BACKEND.KEY"),
        (["--option", "zig.a=A"], "unknown back end zig"),
        (["--option", "c.macro_prefix"], "malformed"),
        (["--include", "specs"], "RELEASE=PATH"),
        (["--include", "new=specs"], "'new' is not a release"),
        (["--include", "1.9=absent"], "no folder or archive absent"),
        (["--include", "1.9=specs"], "toy.h was not found"),
        (["--header", "absent.h"], "--header needs one --lib"),
        (["--header", "absent.h", "--lib", "a"], "absent.h was not found"),
        (["--header", "specs", "--lib", "a"], "specs was not found"),
        (["--symbols", "absent.txt"], "cannot read absent.txt"),
        (["--config", "specs"], "cannot read specs"),
        (["--out", "bindgen.yaml"], "bindgen.yaml is not a folder"),
        (["--colour"], "No such option"),
        (["--out"], "requires an argument"),
    ],
)
def test_flags(project, flags, expected):
    message = project.refused(*flags)
    assert expected in message and "\n  hint: " in message


@pytest.mark.parametrize(
    ("name", "text", "line", "expected"),
    [
        ("bindgen.yaml", "", 1, "no library is chosen"),
        ("bindgen.yaml", "- toy", 1, "expected `key: value` pairs"),
        ("bindgen.yaml", CONFIG + "version: 1.9", 5, "did you mean versions"),
        ("bindgen.yaml", CONFIG + "specs: specs", 5, "duplicate key 'specs'"),
        ("bindgen.yaml", CONFIG + "schema: 2", 5, "upgrade bindgen"),
        ("bindgen.yaml", CONFIG + "versions: 2.0", 5, "no known release 2.0"),
        ("bindgen.yaml", CONFIG + "versions:", 5, "the range is empty"),
        ("bindgen.yaml", CONFIG + "docs: maybe", 5, "true or false"),
        ("bindgen.yaml", CONFIG + "out: [a]", 5, "a single value"),
        ("bindgen.yaml", CONFIG + 'out: "src\\new"', 5, "is no path"),
        ("bindgen.yaml", CONFIG + "symbols: []", 5, "names no symbol"),
        ("bindgen.yaml", CONFIG + "symbols: toy_open", 5, "a list such as [toy_open]"),
        ("bindgen.yaml", CONFIG + "symbols:\n  - toy_open\n  - toy_clsoe", 7, "did you mean toy_close"),
        ("bindgen.yaml", CONFIG + "symbols:\n  - *_open", 6, "quote a pattern"),
        ("bindgen.yaml", CONFIG + "overrides: absent.yaml", 5, "there is no file absent.yaml"),
        ("bindgen.yaml", CONFIG + "options:\n  names.a: b\n  c.prefix: b", 7, "unknown option c.prefix"),
        ("bindgen.yaml", CONFIG + "options:\n  names.a: b\n  names: {a: c}", 7, "set twice"),
        ("bindgen.yaml", CONFIG + "folders:\n  names: a\n  nams: b", 7, "did you mean names"),
        ("bindgen.yaml", CONFIG + "include: {1.9: absent}", 5, "there is no folder absent"),
        ("bindgen.yaml", CONFIG + "out: a\n\tdocs: true", 6, "indent with spaces"),
        ("bindgen.yaml", CONFIG + "out:\xa0a\ndocs: true", 6, "line 5 has a no-break space"),
        ("bindgen.yaml", f"```yaml\n{CONFIG}```", 1, "Markdown fence"),
        ("bindgen.yaml", CONFIG + "<<<<<<< ours\nout: a", 6, "line 5 is from a merge conflict"),
        ("bindgen.yaml", CONFIG + "out:", 5, "the value is missing"),
        ("bindgen.yaml", CONFIG + "out: 'a\n", 5, "invalid YAML"),
        ("bindgen.yaml", CONFIG + "out: \x07", 5, "invalid YAML"),
        ("bindgen.yaml", CONFIG + "---\nout: a", 6, "a second YAML document"),
        ("bindgen.yaml", CONFIG.encode() + b"out: caf\xe9", 5, "save it as UTF-8"),
        ("bindgen.yaml", CONFIG.replace("[toy]", "\n  - toy\n  - tyo"), 6, "unknown library tyo"),
        ("bindgen.yaml", CONFIG.replace("[toy]", "\n  - toy\n  - Toy"), 6, "listed twice"),
        ("bindgen.yaml", CONFIG.replace("[toy]", "\n  toy:\n    lock: a"), 6, "unknown key 'lock'"),
        ("bindgen.yaml", CONFIG.replace("[names]", "\n  - names\n  - zig"), 5, "unknown back end zig"),
        ("bindgen.yaml", CONFIG.replace("specs: specs", "specs: templates"), 1, "holds no spec"),
        ("bindgen.yaml", CONFIG.replace(": templates", ": bindgen.yaml"), 2, "there is no folder"),
        ("bindgen.yaml", "a: " + "[" * 100_000, 1, "nesting"),
        ("bindgen.yaml", "a: " + "[" * 40 + "]" * 40, 1, "32 levels"),
        ("bindgen.yaml", "a: &a [*a]", 1, "alias with no anchor"),
        ("bindgen.yaml", "a: &a b\nc: [" + "*a, " * 1001 + "]", 2, "1000 aliases"),
        ("bindgen.yaml", LAUGHS, 16, "200000 values"),
        ("bindgen.yaml", "#" * (5 << 20), 1, "4 MiB"),
        (OVERRIDES, "functions:\n  toy_open: {name: a}\n  toy_clos: {name: b}", 3, "did you mean toy_close"),
        (OVERRIDES, "functions:\n  toy_open:\n    params:\n      knd: {name: a}", 4, "did you mean kind"),
        (OVERRIDES, "rules:\n  - functions: toy_*\n  - functions: other_*", 3, "matches no function"),
        (OVERRIDES, "functions:\n  toy_open: {nmae: a}", 2, "did you mean name"),
        (OVERRIDES, "absent:\n  - names: [toy_open]", 2, "'reason' is missing"),
        (OVERRIDES, "style:\n  version_suffix: (", 2, "regular expression"),
        (LIBRARY, "title: Toy", 1, "'headers' is missing"),
        (LIBRARY, SPEC + "  onws: [toy.h]", 6, "did you mean owns"),
        (LOCK, lock(HEADERS).replace("toy/include", "../up"), 4, "no valid folder"),
        (LOCK, lock(HEADERS).replace("1.10:", "new:"), 5, "'new' is not a release"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_files(project, name, text, line, expected):
    project.write({name: text})
    message = project.refused()
    assert message.startswith(f"bindgen: error: {name}:{line}: ") and expected in message and "\n  hint: " in message


@pytest.mark.parametrize("text", ["int a(void);\nint b(;\n", 'int a(void);\n#include "absent.h"\n', "\n#error no\n"])
def test_headers(project, text):
    project.write({"bad.h": text})
    assert re.search(r"bad\.h:2: .*\n  hint: ", project.refused("--lib", "bad", "--header", "bad.h"))


def test_a_hundred_levels_of_structs_are_bound(project):
    chain = "".join(f"struct s{level + 1} {{ struct s{level} inner; }};\n" for level in range(100))
    project.write({"deep.h": f"struct s0 {{ int x; }};\n{chain}int take(struct s100 value);"})
    assert project.generate("--lib", "deep", "--header", "deep.h", *(f"--backend={b}" for b in BUILT_IN)).err == ""


def test_a_walk_that_overflows_the_stack_is_refused(project, monkeypatch):
    def endless(*_):
        return endless()

    monkeypatch.setattr("gpu_bindgen.pipeline.build.read_units", endless)
    assert "toy.h:1: the header's types nest too deeply" in project.refused()


def test_a_users_override_that_matches_nothing_in_a_pinned_library(project):
    config = CONFIG.replace("[toy]", "{cublas: {overrides: mine.yaml, include: {12.4: local}}}")
    overrides = "functions:\n  cublasSgemm: {name: a}\n  cublasSgemn: {name: b}"
    project.write({"bindgen.yaml": config, "mine.yaml": overrides, "local/cublas_v2.h": "int cublasCreate(void);"})
    assert "mine.yaml:3: cublasSgemn matches no function" in project.refused()


def test_a_fault_in_the_last_library_stops_the_first_being_written(project):
    project.write({"bindgen.yaml": CONFIG.replace("[toy]", "{toy: , bad: {header: bad.h}}"), "bad.h": "int (;"})
    assert "bad.h:1" in project.refused()


@pytest.mark.slow
def test_no_slip_of_the_hand_gives_a_traceback(project):
    samples = {
        "bindgen.yaml": CONFIG + "versions: 1.9\noptions: {names.a: b}\nsymbols: [toy_*]\ninclude: {}\n",
        LIBRARY: SPEC + "derived:\n  1.0: {from: 1.9}\nloader:\n  linux: [libtoy.so]\n",
        OVERRIDES: "releases: 1.9\nfunctions:\n  toy_open:\n    params:\n      kind: {name: sort}\n",
    }
    rng, statuses = random.Random(1), []
    for _ in range(150):
        text = samples[name := rng.choice(list(samples))]
        at = rng.randrange(len(text))
        slip = rng.choice(["", "\n", *" :-[]{}*&,#'\"?!|.é"])
        project.write({**samples, name: text[:at] + slip + text[at + rng.randrange(4) :]})
        statuses.append(main(["generate", "--config", str(project.root / "bindgen.yaml"), "--backend", "names"]))
    assert set(statuses) == {0, 2}


def test_a_longer_chain_of_structs_is_refused_where_it_passes_the_limit(project):
    chain = "".join(f"struct s{level + 1} {{ struct s{level} inner; }};\n" for level in range(300))
    project.write({"deep.h": f"struct s0 {{ int x; }};\n{chain}"})
    assert "deep.h:257: the header's types nest too deeply" in project.refused("--lib", "deep", "--header", "deep.h")


@pytest.mark.parametrize(
    ("headers", "problem"),
    [("include: [tyo.h]", "tyo.h was not found"), ("{include: [toy.h], defines: ['']}", "defines no macro")],
)
def test_a_spec_that_does_not_fit_local_headers(project, headers, problem):
    project.write({"inc/toy.h": "int toy(void);", "specs/toy/library.yaml": f"title: Toy\nheaders:\n  {headers}\n"})
    message = project.refused("--include", "1.0=inc")
    assert "library.yaml:3: " in message and problem in message
