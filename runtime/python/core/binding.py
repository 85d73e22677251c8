"""The state of one shared library: its file, its release, and which names that release has."""

from __future__ import annotations

from . import FIRST_USE, import_part
from .errors import LoadError, NotAvailable
from .tables import covers

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ctypes
    from collections.abc import Iterable
    from typing import Any

    from .releases import Choice
    from .tables import Table, Tables, Variant, Version


class Binding:
    """Loads the library when something first needs it, and looks names up for its release."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.lock = FIRST_USE
        self.path: str | None = None
        self.release: str | None = None  # None until it is pinned or read
        self.per_thread = False
        self.wait_for_arrays = True
        self.file: ctypes.CDLL | None = None
        self._is_settled = False  # True once something has relied on the release, which then cannot change
        self._choice: Choice | None = None  # None unless the release was read from the library
        self._early_exports: dict[str, str] | None = None
        self._reported: Version | None = None
        self._helpers: dict[str, ctypes._NamedFuncPointer | None] = {}
        first, *others = tables.releases
        self._everywhere = f"{first}-{others[-1]}" if others else first

    def choose(self, path: str | None, release: str | None, per_thread: bool | None) -> None:
        """Record the choices of `library.use`. None leaves a choice as it is."""
        with self.lock:
            other_file = path not in (None, self.path)
            other_stream = per_thread not in (None, self.per_thread)
            other_release = release not in (None, self.release)
            if (self.file and (other_file or other_stream)) or (self._is_settled and other_release):
                raise RuntimeError(f"library.use() must come before first use; {self.state()}")
            self.path = path or self.path
            self.release = release or self.release
            if per_thread is not None:
                self.per_thread = bool(per_thread)

    def load(self) -> ctypes.CDLL:
        """Open the library if it is not open yet, and read its release unless one is pinned."""
        with self.lock:
            from . import loading

            file = self.file
            if file is None:
                known = [release for release in self.tables.releases if self.release in (None, release)]
                file, self.path = loading.load(self.tables, known, self.path)
            if self.release is None:
                # With a stable ABI, a library that cannot tell its version yet still serves what never changed.
                self.release = self._identify(file, insist=not self.tables.stable_abi)
            self.file = file
            self._is_settled = self.release is not None
            return file

    def version(self) -> str:
        """Return the release: the pinned one, or else the loaded library's."""
        with self.lock:
            if self.release is None and self.tables.probe is None and not self.tables.versions:
                self.release = self._everywhere
            if self.release is None:
                file = self.load()
                self.release = self.release or self._identify(file, insist=True)
            self._is_settled = True
            return str(self.release)

    def reported(self) -> Version | None:
        """Load the library and return the version that it reports, such as its driver's; None if it reports none."""
        with self.lock:
            file = self.load()
            if self._reported is None:
                self._probe(file, may_start=True)
            return self._reported

    def _probe(self, file: ctypes.CDLL, may_start: bool) -> Version | None:
        """Ask the library for its version, and return that as a version of the toolkit."""
        probe = self.tables.probe
        if probe is None:
            return None
        from . import probing

        reply = probing.ask(file, probe, may_start)
        self._reported = reply.reported
        return reply.version

    def _identify(self, file: ctypes.CDLL, insist: bool) -> str | None:
        """Return the file's release. If that cannot be told, raise with `insist`, and else return None."""
        from . import releases

        version = self._probe(file, may_start=insist)
        path, probe = str(self.path), self.tables.probe
        if probe and not (version or self._reported) and import_part("core.probing").is_stub(file, path, probe):
            problem = "is a stub, which is only for linking; put the real library in its place, or before it"
        else:
            self._choice = releases.choose(file, path, self.tables, version, self._reported)
            problem = f"does not tell its version, so its layouts are unknown; {releases.PIN}"
        if self._choice is None and insist:
            raise LoadError(f"{path} {problem}")
        return self._choice.release if self._choice else None

    def actual_release(self) -> str:
        """Return the library's own release if that is older than the one that it is used as, and else the latter."""
        release = self.version()
        return self._choice.name if self._choice and self._choice.is_older else release

    def state(self) -> str:
        """Describe what is loaded or pinned, for messages."""
        if self.file and self._choice and self._choice.what:
            version = f" (version {'.'.join(map(str, self._reported))})" if self._reported else ""
            return f"loaded {self.path}{version}, which {self._choice.what}"
        if self.file and self.tables.abi_groups:  # a release that is not known may have the same exports
            return f"loaded {self.path} as {self.release}"
        if self.file:
            return f"loaded {self.release or 'an unknown release'} from {self.path}"
        return f"pinned to {self.release}" if self.release else "nothing is loaded"

    def covers(self, span: str) -> bool:
        """True if the release is in this range. The range of all releases needs no library to be loaded."""
        return span == self._everywhere or covers(span, self.version())

    def variant(self, table: Table, name: str) -> Variant | None:
        """Return this release's row for a name, without its range; None if the release has none."""
        variants = table.get(name, ())
        for variant in variants:
            if self.covers(variant[0]):
                return None if self.withholds(name) else variant[1:]
        for variant in variants:
            if self.has_early(name, variant[0]):
                return variant[1:]
        return None

    def withholds(self, name: str) -> bool:
        """True if the library is outside the range, and may differ in this name. With no library, nothing can."""
        rows = self.tables.withheld.get(name)
        return bool(rows and self.knows_release() and self._choice and rows & self._choice.bit)

    def knows_release(self) -> bool:
        """True if a release is pinned, or the library can be loaded and tells its own."""
        try:
            return bool(self.version())
        except LoadError:
            return False

    def first_release(self, name: str) -> str | None:
        """For a name that the file has before the headers do, return the release that declares it. A pin has none."""
        with self.lock:
            self.version()
            if self._choice is None or self.withholds(name):
                return None
            if self._early_exports is None:
                from . import releases

                self._early_exports = releases.early_exports(self.load(), self.tables, self._choice)
            return self._early_exports.get(name)

    def has_early(self, name: str, span: str) -> bool:
        """True if the library has this name before its headers declare it, as the releases in `span` define it."""
        first_release = None if span == self._everywhere else self.first_release(name)
        return first_release is not None and covers(span, first_release)

    def missing(self, name: str, variants: Iterable[Variant]) -> NotAvailable:
        """Return the error for a name that this release lacks. `variants` tell which releases have it."""
        toolkit = self.tables.toolkit
        releases = list(self.tables.releases)
        spans = sorted({variant[0] for variant in variants})
        having = [release for release in releases if any(covers(span, release) for span in spans)]
        if not having:
            return NotAvailable(f"these bindings of {self.tables.name} have no {name}")
        if self.path:  # to say what was loaded
            self.load()
        if self._choice and self._choice.what and self.release in having:
            advice = " or, ".join(filter(None, (self._choice.advice, import_part("core.releases").PIN)))
            return NotAvailable(f"{name} is not the same in every release; {self.state()}; {advice}")
        is_beyond = self._choice and self._choice.what and not self._choice.is_older  # so it may well have the name
        if self.tables.unstable_abi or is_beyond:
            headers = f"{toolkit} {self.release}, but in those of {', '.join(having)}"
            return NotAvailable(f"{name} is not in the headers of {headers}; {self.state()}")
        if having == releases[-len(having) :]:
            return NotAvailable(f"{name} needs {toolkit} {having[0]} or later; {self.state()}")
        return NotAvailable(f"{name} is only in {toolkit} {','.join(spans)}; {self.state()}")

    def meaning(self, name: str) -> str:
        """Return the linker name that a C name means in this release."""
        tables = self.tables
        if alias := self.variant(tables.names, name):
            if not alias[0]:
                raise NotAvailable(f"in C, {name} is not the export of that name; library.symbol({name!r}) gives that")
            return str(alias[0])
        if self.variant(tables.symbols, name):
            return name
        raise self.missing(name, (*tables.names.get(name, ()), *tables.symbols.get(name, ())))

    def helper(self, symbol: str) -> ctypes._NamedFuncPointer | None:
        """Return a cached, untyped function that the bindings call for their own needs; None if the file lacks it."""
        if symbol not in self._helpers:
            try:
                self._helpers[symbol] = self.export(symbol)
            except NotAvailable:
                self._helpers[symbol] = None
        return self._helpers[symbol]

    def export(self, symbol: str) -> ctypes._NamedFuncPointer:
        """Return a new, untyped ctypes function: under `per_thread_stream`, the symbol's per-thread variant."""
        file = self.load()
        if symbol in self.tables.withheld and self.version() and self.withholds(symbol):
            raise self.missing(symbol, self.tables.symbols[symbol])
        if any(symbol in revision.symbols for revision in self.tables.revisions):
            with self.lock:
                from . import revisions

                revisions.check_symbol(self, symbol)
        per_thread = self.variant(self.tables.per_thread, symbol) if self.per_thread else None
        exported = per_thread[0] if per_thread else symbol
        for name in (exported, *(name for group in self.tables.aliases if exported in group for name in group)):
            try:
                return file[name]
            except AttributeError:
                pass
        spans = ",".join(variant[0] for variant in self.tables.symbols.get(symbol, ()))
        raise NotAvailable(f"{exported} is in {self.tables.toolkit} {spans}, but is not exported; {self.state()}")

    def constant(self, name: str, declared: Any) -> Any:
        """Return a constant's value in the loaded build, which a revision may have changed from the `declared` one."""
        if any(name in revision.constants for revision in self.tables.revisions):
            with self.lock:
                from . import revisions

                return revisions.constant(self, name, declared)
        return declared

    def version_word(self, record: str, declared: int) -> int:
        """Return the value that a struct's version field must have in the loaded build."""
        if any(record in revision.version_words for revision in self.tables.revisions):
            with self.lock:
                from . import revisions

                return revisions.version_word(self, record, declared)
        return declared
