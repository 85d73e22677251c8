"""Running the system's C preprocessor."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..errors import EnvironmentFailure, InputError
from ..specs.library import Headers

LIBC = Path(__file__).parent / "libc"
MAX_HEADER_BYTES = 64 << 20
MAX_SECONDS = 60
_MARK = "__bindgen_macro__"
_UNSTABLE = (
    "DATE",
    "TIME",
    "TIMESTAMP",
    "FILE",
    "FILE_NAME",
    "BASE_FILE",
    "LINE",
    "COUNTER",
    "INCLUDE_LEVEL",
)


def compiler() -> list[str]:
    chosen = shlex.split(os.environ.get("CC", ""))
    for command in [chosen] if chosen else [["cc"], ["gcc"], ["clang"]]:
        if shutil.which(command[0]):
            return command
    problem = f"the C compiler {chosen[0]} (from $CC) was not found" if chosen else "no C compiler was found"
    raise EnvironmentFailure(problem, hint="install gcc or clang, or name one in $CC")


@dataclass(frozen=True)
class Source:
    """One release of a library's headers on disk."""

    headers: Headers
    folders: tuple[Path, ...] = ()

    @cached_property
    def search(self) -> tuple[Path, ...]:
        """The include path, in order."""
        return (*self.headers.search, *(() if self.headers.system else (LIBC,)), *self.folders)

    @cached_property
    def files(self) -> tuple[Path, ...]:
        """The headers to include."""
        found = [
            next((path for folder in (*self.search, Path("/")) if (path := folder / name).is_file()), None)
            for name in self.headers.include
        ]
        if found[0] is None:
            places = f" in {', '.join(map(str, self.folders))}" if self.folders else ""
            raise InputError(f"the header {self.headers.include[0]} was not found{places}", hint="check the path")
        return tuple(path.absolute() for path in found if path)

    def flags(self, view: int) -> list[str]:
        """What any compiler needs in order to see the headers under one define set."""
        return [
            *(() if self.headers.system else ("-nostdinc",)),
            *(f"-I{folder.absolute()}" for folder in self.search),
            *(f"-D{define}" for define in self.headers.views[view]),
            *(flag for file in self.files for flag in ("-include", str(file))),
        ]

    def preprocess(self, view: int) -> str:
        """The preprocessed text, with its `#define` and `#include` lines kept. A byte is a character."""
        for file in self.files:
            _check_header(file)
        return self._run(view, ["-E", "-dD", "-dI"])

    def check_syntax(self) -> None:
        self._run(0, ["-fsyntax-only"])

    def expand(self, macros: Sequence[str]) -> dict[str, str]:
        """What each macro expands to at the end of the headers. One that breaks the preprocessor is omitted."""
        if not macros:
            return {}
        lines = [f"#undef __{name}__" for name in _UNSTABLE]
        lines += [f'{_MARK} "{name}" {name} ;' for name in macros]
        try:
            parts = self._run(0, ["-E", "-P"], "\n".join(lines)).split(_MARK)[1:]
        except InputError:
            parts = []
        if len(parts) != len(macros):
            half = len(macros) // 2
            return self.expand(macros[:half]) | self.expand(macros[half:]) if half else {}
        texts = (re.sub(r"\n\s*#pragma.*", "", part.split('"', 2)[2]) for part in parts)
        return {name: text.strip()[:-1].strip() for name, text in zip(macros, texts, strict=True)}

    def _run(self, view: int, mode: Iterable[str], text: str = "") -> str:
        environment = {**os.environ, "LC_ALL": "C"}
        command = [*compiler(), "-std=gnu11", "-w", *mode]
        if not self.headers.system:
            command += ["-undef", "-include", str(LIBC / "predefined.h")]
            environment.update(CPATH="", C_INCLUDE_PATH="")
        command += [*self.flags(view), "-x", "c", "-"]
        output, errors, status = _capture(command, text, environment, f"{self.files[0]}:1")
        if status:
            raise _diagnose(command[0], os.fsdecode(errors))
        return output.decode("latin-1")


def _capture(command: list[str], text: str, environment: dict[str, str], where: str) -> tuple[bytes, bytes, int]:
    """Run the compiler, stopping it when a runaway macro passes the limits."""
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as errors:
        source.write(f"{text}\n".encode("latin-1"))
        source.seek(0)
        try:
            process = subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE, stderr=errors, env=environment)
        except OSError as error:
            raise EnvironmentFailure(f"cannot run {command[0]}: {error.strerror}") from None
        timer = threading.Timer(MAX_SECONDS, process.kill)
        timer.daemon = True
        with process:
            assert process.stdout is not None
            timer.start()
            output = process.stdout.read(MAX_HEADER_BYTES + 1)
            over = len(output) > MAX_HEADER_BYTES or timer.finished.is_set()
            timer.cancel()
        if over:
            limits = f"{MAX_HEADER_BYTES >> 20} MiB once preprocessed, and {MAX_SECONDS} s in the compiler"
            raise InputError("the header is over a limit", where, f"the limits are {limits}")
        errors.seek(0)
        return output, errors.read(1 << 16), process.returncode


def _check_header(file: Path) -> None:
    if file.stat().st_size > MAX_HEADER_BYTES:
        raise InputError(f"the header is over the limit of {MAX_HEADER_BYTES >> 20} MiB", f"{file}:1", "split it")
    with file.open("rb") as stream:
        if 0 in stream.read(64):
            raise InputError("the header is UTF-16 or binary", f"{file}:1", "save it as UTF-8")


def _diagnose(program: str, errors: str) -> InputError | EnvironmentFailure:
    match = re.search(r"(?m)^(.+?:\d+|<command.line>)(?::\d+)?: (?:fatal )?error: (.*)", errors)
    if not match:
        return EnvironmentFailure(f"{program} failed: {errors.strip()[:500] or 'it gave no message'}")
    missing = "No such file" in match[2] or "not found" in match[2]
    hint = "add its folder with -I" if missing else "the C compiler rejects this; it may need -D or -I"
    return InputError(match[2], match[1], hint)
