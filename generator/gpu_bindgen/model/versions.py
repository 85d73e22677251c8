"""The one table of every loader: which release each version of a library is used as, and what it may serve there."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_letters, digits
from typing import Any

from gpu_bindgen.ir import Record, bare_name, references
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Variants, Version, regroup, releases_of, three_parts
from gpu_bindgen.model.changes import history
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.specs.globs import Globs
from gpu_bindgen.specs.loader import UsedAs

_UPDATE = "upgrade bindgen or run `bindgen update`, and generate the bindings for its release"
_INCLUDE = "generate the bindings from its own headers with `--include`"


@dataclass(frozen=True)
class Identity:
    """What a loaded library is taken to be."""

    used_as: Release  # the release of the range whose declarations are used
    like: Release  # the compared release whose declarations the library has, except for `doubtful`
    doubtful: frozenset[str] = frozenset()  # the names that may mean anything in it
    name: str = ""  # its own release, if that is known and outside the range
    is_older: bool = False  # than `used_as`
    is_reached: bool = True  # the library has all that `used_as` has, so a compiled loader names that as its release
    what: str = ""  # for messages, as in "loaded PATH, which is ..."; empty for a release of the range
    advice: str = ""  # how to get the calls that are refused


@dataclass(frozen=True)
class Row:
    """The versions from `since` up to the next row's."""

    since: Version
    identity: Identity | None  # None if such a library is refused


def _after(version: Version) -> Version:
    """Return the lowest version above all that start with `version`."""
    return three_parts((*version[:-1], version[-1] + 1))


class VersionTable:
    """Decides, from the pins, the record of changes and the spec. Get it with `model.derive(VersionTable)`."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._api = api = model.api
        self._loader = api.spec.loader
        self._toolkit = api.spec.toolkit or api.spec.title
        self._since = {release: three_parts(each.first) for release, each in api.reports.items()}
        self._compared = [release for release in api.reports if release in api.units or release in api.recorded]
        self._changed_in = {name: sorted(releases) for name, releases in model.whole.derive(history).items()}
        for name, link_name in {pair for unit in api.units.values() for pair in unit.forwarders.items()}:
            if name in self._changed_in:  # the loader may call it under another release's link name
                self._changed_in[link_name] = sorted({*self._changed_in[name], *self._changed_in.get(link_name, ())})

    @cached_property
    def rows(self) -> list[Row]:
        """The rows, lowest version first. There are none if the library has no probe and only one release is known."""
        if self.goes_by_exports:
            return self._rows_by_major()
        if self._loader.probe is None:
            return []
        starts = {three_parts([0])}
        for entry in self._loader.used_as:
            starts |= {three_parts(entry.reports.first), _after(entry.reports.last)}
        for each in self._api.reports.values():
            major = each.first[:1]
            starts |= {three_parts(major), three_parts(each.first), _after(each.last), _after(major)}
        rows: list[Row] = []
        for since in sorted(starts):
            identity = self._identify(since)
            if not rows or rows[-1].identity != identity:
                rows.append(Row(since, identity))
        return rows

    @property
    def goes_by_exports(self) -> bool:
        """True if the library never reports its release, so that its file's name and its exports must tell that."""
        probe = self._loader.probe
        return bool(probe.api) if probe else len(self._compared) > 1

    def _rows_by_major(self) -> list[Row]:
        """Return the rows for a file whose exports fit no single ABI: any version, then each known major version."""
        rows = [Row(three_parts([0]), self.silent)]
        doubtful = self._may_change if self._loader.unstable_abi else self._changed_within_a_major
        for major, newest in {self._since[release][0]: release for release in self._api.releases}.items():
            what = f"does not tell its release, and may be of any {self._toolkit} {newest.major}.x"
            rows.append(Row(three_parts([major]), Identity(newest, newest, doubtful, is_reached=False, what=what)))
        return rows

    def own(self, release: Release) -> Identity:
        """Return the identity of a library that is of a release in the range."""
        return Identity(release, release)

    @cached_property
    def silent(self) -> Identity:
        """The identity of a library whose release cannot be told."""
        newest = self._api.releases[-1]
        return Identity(newest, newest, self._ever_changed, is_reached=False, what="does not tell its version")

    def refuses(self, name: str, identity: Identity) -> bool:
        """True if a symbol, type or constant may not be used as `identity.used_as` declares it."""
        return name in identity.doubtful or self._form(name, identity.like) != self._form(name, identity.used_as)

    @cached_property
    def withheld(self) -> dict[str, list[int]]:
        """The indexes of the rows that refuse each name, for the names of the bindings that any row refuses."""
        api = self._api
        outside = [(index, row.identity) for index, row in enumerate(self.rows) if row.identity and row.identity.what]
        suspects = {*self._changed_in, *(name for _, identity in outside for name in identity.doubtful)}
        names = sorted(name for name in suspects if name in api.symbols or name in api.types or name in api.constants)
        refusing = {name: [index for index, identity in outside if self.refuses(name, identity)] for name in names}
        return {name: indexes for name, indexes in refusing.items() if indexes}

    def letter(self, link_name: str, identity: Identity) -> str:
        """Return a letter for a symbol's form in a library, or `-` if that is unknown.

        Code that is compiled for one release may call the symbol wherever it has the same letter.
        """
        if not self._loader.stable_abi:
            is_known = link_name not in identity.doubtful
            return (ascii_letters + digits)[self._form(link_name, identity.like)] if is_known else "-"
        is_declared = link_name in self._api.units[identity.used_as].symbols
        is_known = is_declared or link_name not in self._ever_changed
        return "a" if is_known and not self.refuses(link_name, identity) else "-"

    def _form(self, name: str, release: Release) -> int:
        """Return how often a name has changed by a release."""
        return bisect_right(self._changed_in.get(name, ()), release)

    def _identify(self, version: Version) -> Identity | None:
        api = self._api
        if stand_in := self._stand_in(version):
            return self._of_stand_in(stand_in, version)
        kin = self._kin(self._compared, version)
        if not kin or not self._candidates(version):
            return None
        is_unstable = self._loader.unstable_abi

        reached = [each for each in kin if self._since[each] <= version]
        if not reached:
            doubtful = self._may_change if is_unstable else self._ever_changed
            outside = self._outside(self._of_compared(kin[0]), doubtful, self._place(version), "upgrade the library")
            is_older = version < self._since[outside.used_as]
            return replace(outside, is_older=is_older, is_reached=not is_older)

        below = reached[-1]
        identity = self._of_compared(below)
        above = next((each for each in self._compared if each > below), None)
        # A library with numbers of its own counts on within a release, until the next one's first version.
        later = next((each for each in api.reports if each > below), None)
        counts_on = api.reports[below].first != below and not is_unstable
        end = self._since[later] if later and counts_on else _after(api.reports[below].last)
        if version < end or self._loader.stable_abi:
            return identity
        if is_unstable:
            return self._outside(identity, self._may_change, self._place(version), _INCLUDE)
        if above is None:
            return self._outside(identity, self._changed_within_a_major, self._place(version), _UPDATE)
        changed = (name for name in self._changed_within_a_major if self._form(name, below) != self._form(name, above))
        return self._outside(identity, self._with_users(changed), self._place(version), _UPDATE)

    def _place(self, version: Version) -> str:
        """Say where a version of no known release lies among the compared ones."""
        below = [each for each in self._compared if self._since[each] <= version]
        above = [each for each in self._compared if self._since[each] > version]
        if below and above:
            ends = f"{self._toolkit} {below[-1]} and {above[0]}"
            return f"is between {ends}, and of a release that these bindings do not know"
        return f"is {'newer' if below else 'older'} than every release that these bindings know"

    def _stand_in(self, version: Version) -> UsedAs | None:
        """Return the spec's `used_as` for a version, unless another release has been compared that reports it."""
        owners = self._owners(version)
        entries = (each for each in self._loader.used_as if each.reports.holds(version) and owners <= {each.release})
        usable = (each for each in entries if each.release in self._compared)
        return next((each for each in usable if self._candidates(self._since[each.release])), None)

    def _owners(self, version: Version) -> set[Release]:
        """Return the compared releases that are known to report a version."""
        return {each for each in self._compared if self._since[each] <= version < _after(self._api.reports[each].last)}

    def _of_stand_in(self, entry: UsedAs, version: Version) -> Identity:
        api = self._api
        differs = Globs(entry.without).match
        names = (*api.symbols, *api.types, *api.constants)
        doubtful = self._with_users(name for name in names if differs(bare_name(name)))
        releases = " to ".join(map(str, dict.fromkeys(entry.of)))
        verb = "may be" if self._owners(version) else "is"  # builds that differ can report one version
        what = f"{verb} a build of {self._toolkit} {releases} whose headers these bindings have not read"
        outside = self._outside(self._of_compared(entry.release), doubtful, what, _INCLUDE)
        is_reached = outside.is_reached and version[0] >= self._since[outside.used_as][0]
        return replace(outside, name=str(entry.of[0]), is_older=entry.of[0] < outside.used_as, is_reached=is_reached)

    def _kin(self, releases: Iterable[Release], version: Version) -> list[Release]:
        """Return the releases that share a version's ABI: those with its major number, or with a stable ABI all."""
        return [each for each in releases if self._loader.stable_abi or self._since[each][0] == version[0]]

    def _candidates(self, version: Version) -> list[Release]:
        """Return the releases of the range that a version can be used as. Only the record bridges major versions."""
        releases = self._api.releases
        return self._kin(releases, version) or [each for each in releases if each in self._api.recorded]

    def _outside(self, identity: Identity, doubtful: frozenset[str], what: str, advice: str) -> Identity:
        return replace(identity, doubtful=identity.doubtful | doubtful, name="", what=what, advice=advice)

    def _of_compared(self, release: Release) -> Identity:
        """Return the identity of a compared release. One outside the range is used as the nearest inside."""
        if release in self._api.units:
            return self.own(release)
        candidates = self._candidates(self._since[release]) or self._api.releases
        used_as = max((each for each in candidates if each < release), default=candidates[0])
        if self._loader.stable_abi and used_as < release:  # it serves all that was built for an older release
            return self.own(used_as)
        what = f"is of {self._toolkit} {release}"
        advice = f"generate the bindings for a range that has {release}"
        doubtful = frozenset() if used_as in self._api.recorded else self._changed_within_a_major
        return Identity(used_as, release, doubtful, str(release), release < used_as, release > used_as, what, advice)

    @cached_property
    def _changed_within_a_major(self) -> frozenset[str]:
        """The names that have changed between two releases in which the library has one major version."""
        firsts = {self._since[release][0]: release for release in reversed(self._compared)}.values()
        return self._with_users(name for name, releases in self._changed_in.items() if set(releases) - set(firsts))

    @cached_property
    def _ever_changed(self) -> frozenset[str]:
        """The names that are not the same in all compared releases.

        With a stable ABI, that includes what grew into its reserved space, since an older library may lack that space.
        """
        api, model = self._api, self._model
        if not self._loader.stable_abi:
            # The arrival of a symbol is recorded too, but is no change to it.
            arrived = {link_name: releases_of(variants)[0] for link_name, variants in api.symbols.items()}
            last = {name: releases[-1] for name, releases in self._changed_in.items()}
            changed = (name for name in last if name not in arrived or last[name] > arrived[name])
            return self._with_users(changed) | self._changed_within_a_major
        symbols = (link_name for link_name in api.symbols if len(model.abis_of_symbol(link_name)) > 1)
        types = (key for key in api.types if len(model.abis_of_type(key)) > 1)
        constants = (name for name, v in api.constants.items() if len(regroup(v, lambda c, _: c.value)) > 1)
        return self._with_users(self._changed_in) | {*symbols, *types, *constants}

    @cached_property
    def _may_change(self) -> frozenset[str]:
        """With an unstable ABI: all that an unknown version may have otherwise.

        That is every struct, what has ever changed, and each function that some release lacks.
        """
        api = self._api
        records = (key for key, variants in api.types.items() if isinstance(variants[-1].value, Record))
        untried = (name for name, variants in api.symbols.items() if releases_of(variants) != api.releases)
        return self._with_users((*records, *self._changed_in, *untried))

    def _with_users(self, names: Iterable[str]) -> frozenset[str]:
        """Return `names`, and every type and symbol that refers to a type among them."""
        found = set(names)
        pending = [name for name in found if name in self._api.types]
        while pending:
            users = self._users[pending.pop()] - found
            found |= users
            pending += users
        return frozenset(found)

    @cached_property
    def _users(self) -> dict[str, set[str]]:
        users: dict[str, set[str]] = defaultdict(set)
        items: list[tuple[str, Variants[Any]]] = [*self._api.types.items(), *self._api.symbols.items()]
        for name, variants in items:
            for variant in variants:
                for key in references(variant.value):
                    users[key].add(name)
        return users
