"""Which of the files that a header includes are the library's own."""

import os
from fnmatch import fnmatchcase
from pathlib import Path

from .chunks import Inclusion
from .preprocess import Source


def owned_files(name: str, source: Source, inclusions: list[Inclusion]) -> set[str]:
    if patterns := source.headers.owns:
        roots = [os.path.normpath(folder.absolute()) + os.sep for folder in source.folders or source.search]
        paths = {(each.file, each.file.removeprefix(root)) for each in inclusions for root in roots}
        return {file for file, inner in paths if any(fnmatchcase(inner.replace(os.sep, "/"), p) for p in patterns)}
    owned = {os.path.normpath(file) for file in source.files}
    homes = {file.parent for file in map(Path, owned) if not (file.parent / "stdlib.h").exists()}
    stems = (name, *(Path(file).stem.lower() for file in owned))
    for parent, file, quoted, system in inclusions:
        path = Path(file)
        beside = any(path.is_relative_to(home) for home in homes)
        sibling = quoted and (not system or path.parent == Path(parent).parent) and not _is_libc(path)
        akin = any(part.lower().startswith(stems) for part in path.parts[-2:]) and not _is_libc(path)
        if parent in owned and (beside or sibling or akin):
            owned.add(file)
    return owned


def _is_libc(path: Path) -> bool:
    standard = (
        "std",
        "sys",
        "bits",
        "string",
        "math",
        "time",
        "limits",
        "errno",
        "assert",
        "unistd",
        "features",
    )
    in_root = any((folder / "stdlib.h").exists() for folder in path.parents[:3])
    return in_root and (path.stem in standard or path.name.startswith("std") or path.parent.name in standard)
