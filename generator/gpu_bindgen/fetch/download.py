"""Downloading the headers of several wheels at once."""

import posixpath
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass
from typing import Protocol, TypeVar

from gpu_bindgen.errors import EnvironmentFailure
from gpu_bindgen.fetch.index import Index
from gpu_bindgen.fetch.progress import Progress
from gpu_bindgen.files import stays_inside

PARALLEL_DOWNLOADS = 8
_SUFFIXES = (".h", ".hpp")


class Request(Protocol):
    """Names a wheel and the folder of headers in it. An empty `folder` means the wheel's first `include`."""

    @property
    def package(self) -> str: ...
    @property
    def version(self) -> str: ...
    @property
    def folder(self) -> str: ...
    @property
    def only(self) -> str: ...


R = TypeVar("R", bound=Request)


class NoHeaders(EnvironmentFailure):
    """A wheel holds no headers. Unlike a fault of the index, this will be the same at the next try."""


@dataclass(frozen=True)
class Headers:
    folder: str  # in the wheel
    files: dict[str, bytes]  # by path under that folder


def download_all(index: Index, requests: Sequence[R], progress: Progress | None) -> Iterator[tuple[R, Headers]]:
    """Download the headers of several wheels in parallel, and yield each request with its headers as they arrive.

    The threads are daemons and write nothing, so Ctrl-C or a failure waits for none of them. The threads of a
    ThreadPoolExecutor would be joined at exit.
    """
    futures = {Future[Headers](): request for request in requests}
    waiting = deque(futures)

    def work() -> None:
        while future := _take(waiting):
            try:
                future.set_result(_download(index, futures[future]))
            except Exception as error:
                future.set_exception(error)

    if progress and requests:
        progress(0, len(requests))
    try:
        for _ in range(min(len(requests), PARALLEL_DOWNLOADS)):
            threading.Thread(target=work, daemon=True).start()
        for arrived, future in enumerate(as_completed(futures), 1):
            yield futures.pop(future), future.result()
            if progress:
                progress(arrived, len(requests))
    finally:
        waiting.clear()


def _take(waiting: deque[Future[Headers]]) -> Future[Headers] | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _download(index: Index, request: Request) -> Headers:
    def is_header(name: str) -> bool:
        wanted = posixpath.join(request.folder, request.only, "")
        is_in_folder = name.startswith(wanted) if request.folder else "/include/" in name
        return is_in_folder and name.endswith(_SUFFIXES)

    wheel = f"the wheel of {request.package} {request.version}"
    members = index.read(request.package, request.version, is_header)
    if not members:
        raise NoHeaders(f"{wheel} holds no headers{f' in {request.folder}' if request.folder else ''}")
    folder = request.folder or min(members).partition("/include/")[0] + "/include"
    files = {}
    for name, data in members.items():
        if not name.startswith(f"{folder}/"):
            continue
        relative = name.removeprefix(f"{folder}/")
        if not stays_inside(relative):
            raise EnvironmentFailure(f"{wheel} has a member outside its folder: {relative!r}")
        files[relative] = data
    return Headers(folder, files)
