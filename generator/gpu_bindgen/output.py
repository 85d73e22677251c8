"""Bringing folders in line with what was rendered, or saying how they differ.

Each back end's folder has a list of the files that each library wrote there. Only a listed file is ever
overwritten or removed. A list grows before its files are written and shrinks after they are removed, so
whenever a run is cut off, the next one can finish it.
"""

import contextlib
import difflib
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from .errors import EnvironmentFailure, InputError
from .files import PARTIAL, read_text, write_atomic

LISTS = ".bindgen"
_HEADING = "# Written by bindgen, which replaces and removes only what is listed here. schema: 1"
_DIFF_LINES = 12
_ABANDONED_SECONDS = 2


class Rendered(NamedTuple):
    files: dict[str, str]  # text by path in the back end's folder
    left_out: dict[str, str]


class Difference(NamedTuple):
    path: Path
    old: bytes | None  # None if the file is missing
    new: bytes | None  # None if it is left over

    @property
    def kind(self) -> str:
        return "missing" if self.old is None else "left over" if self.new is None else "changed"

    def diff(self) -> list[str]:
        """The first few lines of a unified diff."""
        if self.old is None or self.new is None:
            return []
        old, new = (data.decode(errors="replace").splitlines() for data in (self.old, self.new))
        same = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
        lines = difflib.unified_diff(old[same : same + 200], new[same : same + 200], n=0, lineterm="")
        changes = [line[:160] for line in islice(lines, 3, 3 + _DIFF_LINES) if not line.startswith("@@")]
        return [f"@@ line {same + 1}", *changes] if changes else ["only the line endings differ"]


def read_list(path: Path) -> list[str]:
    lines = read_text(path).splitlines() if path.is_file() else []
    return [line for line in lines if line and not line.startswith("#")]


def list_bytes(entries: Iterable[str]) -> bytes:
    return "\n".join([_HEADING, *sorted(entries), ""]).encode()


def _owned(listing: Path) -> set[Path]:
    """The files of a list. An entry that leads out of the folder counts for nothing."""
    entries = (PurePosixPath(entry) for entry in read_list(listing) if "\\" not in entry and ":" not in entry)
    return {listing.parents[1] / entry for entry in entries if not entry.is_absolute() and ".." not in entry.parts}


@dataclass
class Changes:
    wanted: dict[Path, bytes | None] = field(default_factory=dict)  # None: it should not exist
    lists: dict[Path, set[Path]] = field(default_factory=dict)
    owned: set[Path] = field(default_factory=set)

    @classmethod
    def of(cls, outputs: Mapping[tuple[Path, str], Mapping[str, str]]) -> "Changes":
        """`outputs` has the files for each (folder, list's name). With no files, the earlier ones go."""
        changes = cls()
        for (folder, name), files in outputs.items():
            changes.lists[folder / LISTS / f"{name}.txt"] = {folder / path for path in files}
            for path, text in files.items():
                if changes.wanted.setdefault(folder / path, data := text.encode()) != data:
                    hint = "give each its own folder or name"
                    raise InputError(f"two outputs would write different text to {folder / path}", hint=hint)
        others = {path for listing in changes.lists for path in listing.parent.glob("*.txt")} - changes.lists.keys()
        shared = {path for listing in others for path in _owned(listing)}
        earlier = {path for listing in changes.lists for path in _owned(listing)}
        changes.owned = shared | earlier
        changes.wanted |= dict.fromkeys(sorted(earlier - shared - changes.wanted.keys()))
        for listing, paths in changes.lists.items():
            changes.keep(listing, _listing(listing, paths) if paths else None)
        return changes

    def keep(self, path: Path, data: bytes | None) -> None:
        """Add one of bindgen's own records."""
        self.wanted[path] = data
        self.owned.add(path)

    def differences(self) -> Iterator[Difference]:
        for path, new in self.wanted.items():
            try:
                old = path.read_bytes()
            except (FileNotFoundError, NotADirectoryError):
                old = None
            except IsADirectoryError:
                raise InputError(f"{path} is a folder", hint="move it away, or choose another --out") from None
            if old != new:
                yield Difference(path, old, new)

    def apply(self) -> list[Difference]:
        differences = list(self.differences())
        for path, old, _ in differences:
            if old is not None and path not in self.owned:
                raise InputError(
                    f"{path} exists, and bindgen did not write it",
                    hint="move it away, or choose another --out",
                )
            if blocker := next((parent for parent in path.parents if parent.is_file()), None):
                raise InputError(f"{blocker} is a file, not a folder", hint="choose another --out")
        for listing, paths in self.lists.items():
            if not paths <= (earlier := _owned(listing)):
                write_atomic(listing, _listing(listing, paths | earlier))
        for path, _, new in differences:
            if new is None:
                _remove(path)
            else:
                write_atomic(path, new)
        for folder in {path.parent for path in self.wanted}:
            for partial in folder.glob(f".*{PARTIAL}"):  # a killed run's, unless another run is writing it now
                with contextlib.suppress(OSError):
                    time.sleep(max(0, min(partial.stat().st_mtime - time.time(), 0) + _ABANDONED_SECONDS))
                    partial.unlink()
        return differences


def _listing(listing: Path, paths: Iterable[Path]) -> bytes:
    return list_bytes(path.relative_to(listing.parents[1]).as_posix() for path in paths)


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise EnvironmentFailure(f"cannot remove {path}: {error.strerror}") from None
    with contextlib.suppress(OSError):
        for parent in path.parents[:2]:
            parent.rmdir()  # only if it is empty
