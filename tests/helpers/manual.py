"""Reads the code blocks of the manual, and runs a page from top to bottom as a reader would.

CONTRIBUTING.md says how a page marks its blocks. As a script, this file runs the Python blocks that it is given.
"""

import doctest
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [path.relative_to(ROOT).as_posix() for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])]

_BLOCK = re.compile(r"(?ms)^(?:<!-- fragment: ([^\n]+) -->\n)?( *)(```+|~~~+)([^\n]*)\n(.*?)^\2\3$")
_FILE_NAME = re.compile(r"(?:#|//|\{#) ([\w./{}-]+\.\w+)(?: #\})?\n")
_PROMPT = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*\n)")
_KINDS = {"sh": "shell", "console": "shell", "python": "python", "pycon": "python"}
_LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@dataclass(frozen=True)
class Block:
    where: str
    language: str
    text: str
    fragment: str | None
    """Why it is not run, if it is marked as a fragment."""

    @property
    def file(self):
        """The path in a comment on its first line, or None."""
        match = _FILE_NAME.match(self.text)
        return match and match[1]

    @property
    def kind(self):
        """`fragment`, `file`, `shell` or `python`; or None if nothing would be done with it."""
        return "fragment" if self.fragment else "file" if self.file else _KINDS.get(self.language)


def blocks(page):
    """Return the fenced blocks of a page, whose path is absolute or starts at the repository's root."""
    text = (ROOT / page).read_text(encoding="utf-8")
    lines = {match: text.count("\n", 0, match.start(3)) + 1 for match in _BLOCK.finditer(text)}
    return [Block(f"{page}:{line}", match[4], match[5], match[1]) for match, line in lines.items()]


def unaccounted(page):
    """Return the places of the blocks that are neither run nor marked. A file counts if something runs after it."""
    found = blocks(page)
    last_run = max((i for i, block in enumerate(found) if block.kind in ("shell", "python")), default=-1)
    return [block.where for i, block in enumerate(found) if not block.kind or (block.kind == "file" and i > last_run)]


def follow(page, folder, environment):
    """Run a page in one shell that starts in `folder`. Fail at the first step that fails or prints something else."""
    logs = folder.with_name(f"{folder.name}-logs")
    logs.mkdir()
    steps = list(_steps(page, logs))
    script = "".join(f"{{\n{command}\n}} > {_quoted(logs / str(i))} 2>&1\n" for i, (_, command, _) in enumerate(steps))
    shell = ["bash", "-e", "-o", "pipefail", "-c", script]
    status = subprocess.run(shell, cwd=folder, env=environment, stdin=subprocess.DEVNULL).returncode
    for i, (where, command, expected) in enumerate(steps):
        printed = (logs / str(i)).read_text(encoding="utf-8")
        report = f"{where}\n$ {command}\n{printed}"
        assert status == 0 or (logs / str(i + 1)).exists(), f"exit status {status} at {report}"
        matches = expected is None or doctest.OutputChecker().check_output(expected, printed, _LOOSELY)
        assert matches, f"other output at {report}\nThe page shows:\n{expected}"


def _steps(page, logs):
    """Yield the place, the shell command and the expected output (None for any) of each step of a page."""
    runnable = (block for block in blocks(page) if block.kind != "fragment")
    for kind, group in groupby(runnable, lambda block: block.kind):
        if kind == "python":  # those in a row share an interpreter
            session = list(group)
            command = ["python", __file__, *(_saved(block, logs) for block in session)]
            yield session[0].where, shlex.join(map(str, command)), None
        else:
            for block in group:
                yield from _shell_steps(block, logs)


def _shell_steps(block, logs):
    if block.kind == "file":
        path = Path(block.file)
        yield block.where, f"mkdir -p {_quoted(path.parent)}; cp {_quoted(_saved(block, logs))} {_quoted(path)}", ""
    elif block.language == "sh":
        yield block.where, block.text, None
    else:
        before, *parts = _PROMPT.split(block.text)
        assert parts and not before, f"{block.where}: a console block starts with `$ `"
        for command, expected in zip(parts[::2], parts[1::2], strict=True):
            yield block.where, command, expected


def _saved(block, logs):
    path = logs / f"line-{block.where.rpartition(':')[2]}.{block.language}"
    path.write_text(block.text, encoding="utf-8")
    return path


def _quoted(path):
    return shlex.quote(str(path))


def _run_python(paths):
    sys.path[0] = ""  # the current folder, as at the prompt
    names = {"__name__": "__main__"}
    for path in map(Path, paths):
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".python":
            exec(compile(text, path.name, "exec"), names)
            continue
        test = doctest.DocTestParser().get_doctest(text, {}, path.name, path.name, 0)
        test.globs = names
        outcome = doctest.DocTestRunner(optionflags=_LOOSELY).run(test, clear_globs=False)
        if outcome.failed or not outcome.attempted:
            sys.exit(f"{path.name}: {outcome}")


if __name__ == "__main__":
    _run_python(sys.argv[1:])
