"""The package index: finding wheels, and reading a few members of one without downloading the rest."""

import re
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import unquote, urlsplit

import pypi_simple
import remotezip
import requests
import urllib3
from packaging.version import InvalidVersion, Version

from ..errors import EnvironmentFailure, InputError
from . import pipconfig

T = TypeVar("T")
ATTEMPTS = 4
MAX_WAIT_SECONDS = 10
MAX_MEMBER_BYTES = 256 << 20
_TRANSIENT = (
    requests.RequestException,
    urllib3.exceptions.HTTPError,
    remotezip.RemoteZipError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
)


class _Session(requests.Session):
    """Sends the index's credentials to the index's host alone, so that no URL ever holds them."""

    def __init__(self, url: str, settings: dict[str, str]) -> None:
        super().__init__()
        try:
            parts = urlsplit(url)
            self.host = (parts.scheme, parts.hostname, parts.port)
            self.timeout = float(settings.get("timeout") or settings.get("default-timeout") or 15)
        except ValueError:
            raise InputError("the index URL or pip's timeout is malformed") from None
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.path + parts.fragment:
            hint = "it looks like https://HOST/simple; percent-encode a password's punctuation"
            raise InputError("the index URL is not a valid http or https URL", hint=hint)
        self.url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        self.login = parts.username and (unquote(parts.username), unquote(parts.password or ""))
        self.settings = settings

    def request(self, method, url, **options):  # type: ignore[no-untyped-def,override]
        parts = urlsplit(url)
        if self.login and (parts.scheme, parts.hostname, parts.port) == self.host:
            options["auth"] = self.login
        trusted = {parts.hostname, parts.netloc} & set(self.settings.get("trusted-host", "").split())
        options["verify"] = False if trusted else self.settings.get("cert")
        options["cert"] = self.settings.get("client-cert")
        options["timeout"] = self.timeout
        if proxy := self.settings.get("proxy"):
            options["proxies"] = {"http": proxy, "https": proxy}
        return super().request(method, url, **options)


class Index:
    """`url`, else pip's index, else the client's default; then pip's extra indexes. Threads may share it."""

    def __init__(self, url: str | None = None) -> None:
        settings = pipconfig.settings()
        urls = [url or settings.get("index-url") or pypi_simple.PYPI_SIMPLE_ENDPOINT]
        if not url:
            urls += [extra for extra in settings.get("extra-index-url", "").split() if extra.startswith("http")]
        self._sessions = [_Session(each, settings) for each in urls]
        self._pages: dict[tuple[str, str], list[pypi_simple.DistributionPackage]] = {}

    def versions(self, package: str) -> list[str]:
        """Those that have a wheel and are not yanked, oldest first."""
        wheels = [wheel for session in self._sessions for wheel in self._wheels(session, package)]
        return sorted({w.version for w in wheels if w.version and not w.is_yanked}, key=Version)

    def read(self, package: str, version: str, wanted: Callable[[str], object]) -> dict[str, bytes]:
        """The members of a package's Linux x86-64 wheel whose names are `wanted`."""
        for session in self._sessions:
            wheels = [w for w in self._wheels(session, package) if Version(w.version or "") == Version(version)]
            if wheels:
                url = max(wheels, key=lambda wheel: wheel.filename).url
                return _retry(f"{package} {version}", _read_wheel, session, url, wanted)
        raise EnvironmentFailure(
            f"the package index has no wheel of {package} {version}",
            hint="name another index with --index-url, or local headers with --include",
        )

    def _wheels(self, session: _Session, package: str) -> list[pypi_simple.DistributionPackage]:
        if (session.url, package) not in self._pages:
            client = pypi_simple.PyPISimple(session.url, session=session)
            try:
                files = _retry(f"the index page of {package}", client.get_project_page, package).packages
            except pypi_simple.NoSuchProjectError:
                files = []
            except (ValueError, pypi_simple.UnsupportedRepoVersionError):
                raise EnvironmentFailure(f"the index page of {package} is not a package index's") from None
            self._pages[session.url, package] = [file for file in files if _usable(file)]
        return self._pages[session.url, package]


def _usable(file: pypi_simple.DistributionPackage) -> bool:
    try:
        Version(file.version or "")
    except InvalidVersion:
        return False
    return bool(re.search(r"(linux[\w.]*x86_64|-any)\.whl$", file.filename))


def _read_wheel(session: _Session, url: str, wanted: Callable[[str], object]) -> dict[str, bytes]:
    try:
        with remotezip.RemoteZip(url, session=session, support_suffix_range=False) as archive:
            return _members(archive, wanted)
    except remotezip.RangeNotSupported:
        pass
    except remotezip.RemoteZipError as error:  # it also wraps timeouts and 5xx, which are worth a retry
        if isinstance(error.__context__, _TRANSIENT) and _transient(error.__context__):
            raise
    with session.get(url, stream=True) as response, tempfile.TemporaryFile() as file:
        response.raise_for_status()
        for block in response.iter_content(1 << 20):
            file.write(block)
        return _members(zipfile.ZipFile(file), wanted)


def _members(archive: zipfile.ZipFile, wanted: Callable[[str], object]) -> dict[str, bytes]:
    members = [member for member in archive.infolist() if not member.is_dir() and wanted(member.filename)]
    if sum(member.file_size for member in members) > MAX_MEMBER_BYTES:
        raise EnvironmentFailure(f"a wheel's headers are over the limit of {MAX_MEMBER_BYTES >> 20} MiB")
    return {member.filename: archive.read(member) for member in members}


def _response(error: BaseException | None) -> requests.Response | None:
    while error is not None and not isinstance(error, requests.HTTPError):
        error = error.__context__
    return error.response if error is not None else None


def _transient(error: BaseException) -> bool:
    response = _response(error)
    return response is None or response.status_code == 429 or response.status_code >= 500


def _retry(what: str, action: Callable[..., T], *arguments: object) -> T:
    attempt = 0
    while True:
        try:
            return action(*arguments)
        except _TRANSIENT as error:
            attempt += 1
            response = _response(error)
            if attempt == ATTEMPTS or not _transient(error):
                cause = re.sub(r"//[^/\s]*@", "//", str(error)) or type(error).__name__
                raise EnvironmentFailure(
                    f"cannot fetch {what}: {cause}",
                    hint="check the network and the index (--index-url, pip's settings), or use --include",
                ) from None
            asked = "" if response is None else response.headers.get("Retry-After", "")
            time.sleep(min(int(asked) if asked.isdigit() else 2**attempt / 8, MAX_WAIT_SECONDS))
