"""What overrides do to a library of the user's own, judged by calling it."""

import fnmatch

import pytest
import support
import yaml

from gpu_bindgen.specs.settings import Job

HEADER = """
typedef enum { ZOO_OK, ZOO_SMALL, ZOO_BUSY } zooStatus_t;
zooStatus_t zooCount(int *total);
zooStatus_t zooSum(const short *values, int n, int *sum);
zooStatus_t zooNames(char *text, unsigned room);
zooStatus_t zooPoll(void);
zooStatus_t zooGone(void);
zooStatus_t zooWipe(void *pen, int n);
"""
SOURCE = """
zooStatus_t zooCount(int *total) { *total = 3; return ZOO_OK; }
zooStatus_t zooSum(const short *values, int n, int *sum) { while (n--) *sum += values[n]; return ZOO_OK; }
zooStatus_t zooNames(char *text, unsigned room) { __builtin_memcpy(text, "yak", 4); return ZOO_OK; }
zooStatus_t zooPoll(void) { return ZOO_BUSY; }
zooStatus_t zooGone(void) { return ZOO_OK; }
"""


def generate(folder, overrides, status=0):
    spec = folder / "zoo"
    spec.mkdir()
    (spec / "zoo.h").write_text(HEADER)
    (spec / "library.yaml").write_text("schema: 1\nheaders: {include: zoo.h, stubs: .}\nstatus: {type: zooStatus_t}\n")
    (spec / "overrides.yaml").write_text("schema: 1\nstyle: {prefixes: [zoo, ZOO]}\n" + overrides)
    (folder / "bindgen.yaml").write_text("schema: 1\nspecs: zoo\nlibraries: [zoo]\nbackends: ctypes\n")
    outcome = support.bindgen("generate", cwd=folder, status=status)
    if status:
        return outcome.err
    zoo = support.import_copy(folder / "generated" / "ctypes", "zoo")
    zoo.library.use(support.shared_library(folder / "libzoo.so", HEADER + SOURCE))
    return zoo


def test_with_no_override_a_pointer_stays_an_address(tmp_path):
    zoo, total = generate(tmp_path, ""), bytearray(4)
    assert zoo.count(total) is None and total[0] == 3
    with pytest.raises(zoo.Error, match="ZOO_BUSY"):
        zoo.poll()


def test_rules_and_entries(tmp_path):
    zoo = generate(
        tmp_path,
        """
rules:
  - {functions: "*", points_to: number, const: false, direction: out}
functions:
  zooSum: {name: total_of, params: {values: {length: n}}}
  zooNames: {params: {text: {direction: out, rank: text, length: room}}}
  zooPoll: {false_on: ZOO_BUSY}
absent:
  - {names: zooGone, reason: it crashes}
""",
    )
    assert (zoo.count(), zoo.total_of([1, 2, 4]), zoo.names(), zoo.poll()) == (3, 7, "yak", False)
    assert not hasattr(zoo, "gone")
    assert "zooGone: it crashes" in (tmp_path / "generated" / "ctypes" / "zoo.left-out.txt").read_text()


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("functions: {zooSum: {params: {n: {direction: out}}}}", "n is not a pointer"),
        ("functions: {zooSum: {params: {values: {direction: out}}}}", "points to const"),
        ("functions: {zooSum: {params: {values: {length: m}}}}", "refers to m"),
        ("functions: {zooSum: {params: {values: {length: sun + 1}}}}", "hint: did you mean sum?"),
        ("functions: {zooSum: {params: {values: {size: max(n, 1) * 2}}}}", "quotes around the whole value of `size`"),
        ("functions: {zooWipe: {params: {pen: {length: n}}}}", "hint: use `size`, which counts bytes"),
        ("functions: {zooNames: {params: {text: {rank: text}}}}", "needs `direction: out` and a `length`"),
        ("functions: {zooPoll: {false_on: ZOO_LATER}}", "ZOO_LATER is not an integer constant"),
        ("functions: {zooSun: {name: sun}}", "did you mean zooSum"),
        ("absent: [{names: zooGone}]", "'reason' is missing"),
    ],
)
def test_an_override_that_does_not_fit(entry, words, tmp_path):
    message = generate(tmp_path, entry + "\n", status=2)
    assert "overrides.yaml:3" in message and words in message and message.count("overrides.yaml:3") == 1
    assert not (tmp_path / "generated").exists()


def test_skip_leaves_a_function_to_its_c_name(tmp_path):
    zoo = generate(tmp_path, "functions: {zooGone: {skip: it needs a keeper}}\n")
    assert not hasattr(zoo, "gone") and zoo.library.symbol("zooGone")() == 0
    assert "it needs a keeper" in (tmp_path / "generated/ctypes/zoo.left-out.txt").read_text()


SHARED_RULES = [
    file for file in sorted((support.ROOT / "specs" / "shared").iterdir()) if "\nrules:" in file.read_text()
]


@pytest.mark.parametrize("file", SHARED_RULES, ids=lambda path: path.name)
def test_each_function_in_our_shared_rules_is_in_some_library(file):
    """A shared rule may match nothing in one library, so the generator cannot tell a misspelt one."""
    listed = (rule["functions"] for rule in yaml.safe_load(file.read_text())["rules"])
    patterns = {pattern for each in listed for pattern in ([each] if isinstance(each, str) else each)}
    matched = set()
    for library in support.LIBRARIES:
        spec = support.catalog().inputs(Job(library)).spec
        names = (spec.folder / "known.txt").read_text().split()
        for shared in (each for each in (*spec.shared_rules, *spec.behaviour.rules) if each.file.resolve() == file):
            for pattern in patterns:
                filled = pattern.replace("<", "{").replace(">", "}").format_map(shared.words)
                matched |= {pattern} if fnmatch.filter(names, filled) else set()
    assert patterns and patterns - matched == set()
