"""Finding a package in a mirror of Debian's archive."""

import contextlib
import lzma
import os
import re
import subprocess
import threading
from collections.abc import Iterator
from email.parser import BytesHeaderParser
from functools import cached_property
from itertools import product
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from gpu_bindgen.errors import EnvironmentFailure, InputError
from gpu_bindgen.fetch import pipconfig
from gpu_bindgen.fetch.client import Client, NotFound

VARIABLE = "BINDGEN_DEBIAN_MIRROR"
_AREAS = ("main", "contrib", "non-free")
_SUITES = ("stable", "oldstable", "oldoldstable", "testing", "unstable", "experimental")  # the most lasting first


class NoMirror(EnvironmentFailure):
    """Neither the setting nor apt names a mirror."""


class Listed(NamedTuple):
    version: str  # without its epoch
    path: str


def upstream(version: str) -> str:
    """Return the numbers that a version starts with: `7.2.4` for `7.2.4+dfsg-1~exp1`."""
    return re.split(r"[^0-9.]", version, maxsplit=1)[0].rstrip(".")


class Mirror:
    """The user's mirror. Threads may share it.

    Mirrors are usually plain HTTP. That will do only if what comes from it `is_checked` against the lock's digest.
    """

    def __init__(self, is_checked: bool) -> None:
        self._is_checked = is_checked
        self._lock = threading.Lock()
        self._lists: dict[str, bytes] = {}  # compressed, by path

    @cached_property
    def client(self) -> Client:
        url = os.environ.get(VARIABLE, "").strip() or _of_apt(self._is_checked)
        settings = pipconfig.settings()
        if self._is_checked and url.lower().startswith("http://"):
            settings["trusted-host"] = f"{settings.get('trusted-host', '')} {urlsplit(url).hostname}"
        try:
            return Client(url, settings)
        except InputError:
            raise InputError(
                "the URL of Debian's mirror is malformed", hint=f"set {VARIABLE} to an https:// URL"
            ) from None

    def url_of(self, path: str) -> str:
        return f"{self.client.url.rstrip('/')}/{quote(path)}"

    def listed(self, package: str, start: str) -> Iterator[Listed]:
        """Yield each distinct version of a package that is `start`, or begins with it. Lists are fetched as needed."""
        seen = set()
        for area, suite in product(_AREAS, _SUITES):
            for listed in self.in_suite(suite, package, area):
                if listed not in seen and re.match(rf"{re.escape(start)}(?![0-9])", listed.version):
                    seen.add(listed)
                    yield listed

    def in_suite(self, suite: str, package: str, area: str = "main") -> Iterator[Listed]:
        """Yield the versions of a package that one suite has."""
        stanzas = re.compile(rb"(?m)^Package: %s\n(?:.+\n)*" % re.escape(package.encode()))
        for stanza in stanzas.findall(self._list(f"dists/{suite}/{area}/binary-amd64/Packages.xz")):
            fields = BytesHeaderParser().parsebytes(stanza)
            yield Listed(fields.get("Version", "").rpartition(":")[2], fields.get("Filename", ""))

    def _list(self, path: str) -> bytes:
        """Return a list of packages, or nothing if the mirror lacks that suite."""
        with self._lock:
            if path not in self._lists:
                try:
                    self._lists[path] = self.client.fetch("Debian's list", self.url_of(path), {}, lambda r: r.content)
                except NotFound:
                    self._lists[path] = lzma.compress(b"")
        try:
            return lzma.decompress(self._lists[path])
        except lzma.LZMAError:
            raise EnvironmentFailure(f"the mirror's {path} is damaged", hint=f"name another in {VARIABLE}") from None


def _of_apt(may_be_plain: bool) -> str:
    """Return the first of apt's sources that is a mirror of Debian's own archive."""
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    with contextlib.suppress(OSError):
        for url in subprocess.run(command, capture_output=True, text=True).stdout.split():
            if re.fullmatch(r"https?://[^/]+/(.*/)?debian/", url):
                return url if may_be_plain else url.replace("http://", "https://")
    raise NoMirror("a pin needs a mirror of Debian, and apt names none", hint=f"set {VARIABLE} to the URL of one")
