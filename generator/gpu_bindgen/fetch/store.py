"""The header cache. An entry appears whole or not at all, and is checked against its digest at each use."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from ..errors import EnvironmentFailure
from ..files import PARTIAL, cache_dir
from ..specs.lock import Pin

if TYPE_CHECKING:
    from .index import Index

PARALLEL_DOWNLOADS = 8
_SUFFIXES = (".h", ".hpp")


def digest(headers: Mapping[str, bytes]) -> str:
    """SHA-256 of the lines `<SHA-256 of the file>  <relative path>`, sorted by path."""
    lines = (f"{hashlib.sha256(headers[name]).hexdigest()}  {name}\n" for name in sorted(headers))
    return hashlib.sha256("".join(lines).encode(errors="surrogateescape")).hexdigest()


def folder(pin: Pin) -> Path:
    return cache_dir() / "headers" / f"{pin.package}-{pin.version}-{pin.sha256[:12]}"


def is_cached(pin: Pin) -> bool:
    root, headers = str(folder(pin)), {}
    try:
        for parent, _, names in os.walk(root):
            for name in names:
                with open(path := os.path.join(parent, name), "rb") as file:
                    headers[path[len(root) + 1 :].replace(os.sep, "/")] = file.read()
    except OSError:
        return False
    return digest(headers) == pin.sha256


def ensure(pins: Iterable[Pin], index_url: str | None = None, offline: bool = False) -> None:
    """Download those of `pins` that the cache lacks or holds damaged."""
    missing = [pin for pin in dict.fromkeys(pins) if not is_cached(pin)]
    if not missing:
        return
    if offline:
        raise EnvironmentFailure(
            f"the cache lacks the headers of {missing[0].package} {missing[0].version}, or holds them damaged",
            hint="run once without --offline, or give local headers with --include",
        )
    from rich.console import Console  # imported late, like the HTTP client: most runs download nothing
    from rich.progress import track

    from .index import Index

    index, pool = Index(index_url), ThreadPoolExecutor(PARALLEL_DOWNLOADS)
    try:
        done = as_completed([pool.submit(_fetch, index, pin) for pin in missing])
        if sys.stderr.isatty():
            done = iter(track(done, "Fetching headers", len(missing), console=Console(stderr=True)))
        for job in done:
            job.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def download(index: "Index", package: str, version: str, under: str = "") -> tuple[str, dict[str, bytes]]:
    """A wheel's header folder and what is in it. Without `under`, that is its first `include` folder."""
    members = index.read(
        package,
        version,
        lambda name: name.endswith(_SUFFIXES) and (name.startswith(f"{under}/") if under else "/include/" in name),
    )
    if not members:
        raise EnvironmentFailure(f"the wheel of {package} {version} holds no headers")
    under = under or min(members).partition("/include/")[0] + "/include"
    headers = {name[len(under) + 1 :]: data for name, data in members.items() if name.startswith(f"{under}/")}
    for name in headers:
        if name.startswith("/") or ".." in PurePosixPath(name).parts or "\\" in name or ":" in name:
            raise EnvironmentFailure(f"the wheel of {package} {version} has a member outside its folder: {name!r}")
    return under, headers


def save(pin: Pin, headers: Mapping[str, bytes]) -> None:
    entry = folder(pin)
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(PARTIAL, dir=entry.parent) as scratch:
            for name, data in headers.items():
                path = Path(scratch, "new", name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            if entry.exists() and not is_cached(pin):
                shutil.move(entry, Path(scratch, "damaged"))
            Path(scratch, "new").rename(entry)
    except OSError as error:
        if not is_cached(pin):  # else another run was first
            hint = "free some space, or set BINDGEN_CACHE_DIR"
            raise EnvironmentFailure(f"cannot write {entry}: {error.strerror}", hint=hint) from None


def _fetch(index: "Index", pin: Pin) -> None:
    _, headers = download(index, pin.package, pin.version, pin.folder)
    if digest(headers) != pin.sha256:
        raise EnvironmentFailure(
            f"the headers of {pin.package} {pin.version} do not match the lock's digest: "
            f"expected {pin.sha256}, got {digest(headers)}",
            hint="the index serves other files than were pinned; nothing was cached",
        )
    save(pin, headers)
