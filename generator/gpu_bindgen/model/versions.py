"""The one table of every loader: which release each version of a library is used as, and what it may serve there."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_letters, digits
from typing import Any

from gpu_bindgen.ir import references
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Variants, regroup, releases_of
from gpu_bindgen.model.changes import history
from gpu_bindgen.model.resolve import Model

Version = tuple[int, ...]
"""A major, a minor and a patch number."""

_UPDATE = "upgrade bindgen or run `bindgen update`, and generate the bindings for its release"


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


def three_parts(version: Iterable[int]) -> Version:
    return (*version, 0, 0)[:3]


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
        """The rows, lowest version first. There are none for a library that cannot report its version."""
        probe = self._loader.probe
        if probe is None or probe.api:
            return []
        starts = {three_parts([0]), *map(three_parts, self._loader.used_as), *map(_after, self._loader.used_as)}
        for each in self._api.reports.values():
            major = each.first[:1]
            starts |= {three_parts(major), three_parts(each.first), _after(each.last), _after(major)}
        rows: list[Row] = []
        for since in sorted(starts):
            identity = self._identify(since)
            if not rows or rows[-1].identity != identity:
                rows.append(Row(since, identity))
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
        kin = self._kin(self._compared, version)
        if not kin or not self._candidates(version):
            return None
        release = Release(*version[:2])
        stand_in = self._loader.used_as.get(release)
        if stand_in and release not in self._compared and stand_in.release in self._compared:
            identity = self._of_compared(stand_in.release)
            what = f"is of {self._toolkit} {release}, whose headers are not published"
            outside = self._outside(identity, frozenset(stand_in.without), what, "upgrade the library")
            return replace(outside, name=str(release), is_older=release < identity.used_as)

        reached = [each for each in kin if self._since[each] <= version]
        if not reached:
            what = "is older than every release that these bindings know"
            outside = self._outside(self._of_compared(kin[0]), self._ever_changed, what, "upgrade the library")
            is_older = version < self._since[outside.used_as]
            return replace(outside, is_older=is_older, is_reached=not is_older)

        below = reached[-1]
        identity = self._of_compared(below)
        above = next((each for each in self._compared if each > below), None)
        # A library with numbers of its own counts on within a release, until the next one's first version.
        later = next((each for each in api.reports if each > below), None)
        has_own_numbers = api.reports[below].first != below
        end = self._since[later] if later and has_own_numbers else _after(api.reports[below].last)
        if version < end or self._loader.stable_abi:
            return identity
        if above is None:
            what = "is newer than every release that these bindings know"
            return self._outside(identity, self._changed_within_a_major, what, _UPDATE)
        doubtful = (name for name in self._changed_within_a_major if self._form(name, below) != self._form(name, above))
        what = f"is between {self._toolkit} {below} and {above}, and of a release that these bindings do not know"
        return self._outside(identity, self._with_users(doubtful), what, _UPDATE)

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
