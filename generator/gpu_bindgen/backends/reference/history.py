"""What changed in each release: a page for each, and a few lines for each entry."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from gpu_bindgen.backends.reference.topics import Contents, Topic
from gpu_bindgen.backends.shared.markdown import code, text
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Api
from gpu_bindgen.model.diff.changes import Change, Comparison
from gpu_bindgen.model.diff.compare import compare

_MOST_IN_ENTRY = 4
"""How many of one release's changes an entry lists. The release's page has them all."""


class Item(NamedTuple):
    heading: str
    lines: list[str]


class ReleasePage(NamedTuple):
    release: Release
    file: str
    before: Release | None  # None for the oldest
    is_derived: bool
    counts: dict[str, int]  # of changes, by section; of what it declares, for the oldest
    sections: dict[str, list[Item]]


class History:
    def __init__(self, api: Api, contents: Contents) -> None:
        self._api = api
        self._contents = contents
        self._comparisons = [
            Comparison(api.spec.name, old, new, compare(api.units[old], api.units[new], api.spec.counters))
            for old, new in pairwise(api.releases)
        ]
        self._by_name: dict[tuple[bool, str], list[tuple[Release, Change]]] = {}
        for comparison in self._comparisons:
            for change in comparison.changes:
                self._by_name.setdefault((change.entity == "type", change.name), []).append((comparison.new, change))

    def pages(self) -> list[ReleasePage]:
        """Return a page for each release, the newest first."""
        api = self._api
        oldest = api.releases[0]
        unit = api.units[oldest]
        declared = {"symbols": len(unit.symbols), "types": len(unit.types), "constants": len(unit.constants)}
        pages = [ReleasePage(oldest, _file(oldest), None, oldest in api.derived, declared, {})]
        for each in self._comparisons:
            counts = {title: len(changes) for title, changes in each.sections.items()}
            sections = {title: list(self._items(changes)) for title, changes in each.sections.items()}
            pages.append(ReleasePage(each.new, _file(each.new), each.old, each.new in api.derived, counts, sections))
        return pages[::-1]

    def _items(self, changes: list[Change]) -> Iterator[Item]:
        """Yield an item for each change. Names that changed in the same way share one."""
        link = self._contents.link
        alike: dict[tuple[str, tuple[str, ...]], list[str]] = {}
        for change in changes:
            lines = self._details(change)
            lines += [f"reached by {', '.join(map(link, change.reached_by))}"] if change.reached_by else []
            aliases = f" ({', '.join(map(code, change.aliases))})" if change.aliases else ""
            name = link(change.name, is_type=change.entity == "type") + aliases
            alike.setdefault((change.entity, tuple(lines)), []).append(name)
        for (entity, details), names in alike.items():
            if len(names) == 1:
                yield Item(f"{entity.capitalize()} {names[0]}", list(details))
            else:
                yield Item(f"{len(names)} {entity}s", [*details, ", ".join(names)])

    def _details(self, change: Change) -> list[str]:
        if change.kind == "deprecated" and not self._api.docs:  # its message is the vendor's text
            return []
        return [text(detail.text, detail.has_code) for detail in change.details]

    def of(self, topic: Topic, releases: Collection[Release]) -> list[Item]:
        """Return an item for each release that changed a topic, the newest first. `releases` are those that have it."""
        keys = [*((True, key) for key in topic.types), *((False, name) for name in (*topic.symbols, *topic.names))]
        by_release: dict[Release, list[Change]] = {}
        for release, change in (found for key in dict.fromkeys(keys) for found in self._by_name.get(key, ())):
            by_release.setdefault(release, []).append(change)
        items = []
        for release, changes in sorted(by_release.items(), reverse=True):
            before = self._api.releases[self._api.releases.index(release) - 1]
            if release in releases and before in releases:
                lines = self._phrases(changes, topic)
            else:
                lines = ["added" if release in releases else "removed"]
            breaks = ", **ABI break**" if any(change.breaks for change in changes) else ""
            items.append(Item(f"[{release}]({_file(release)}){breaks}", lines))
        return items

    def _phrases(self, changes: list[Change], topic: Topic) -> list[str]:
        """Return the first few of one release's changes to a topic, with the breaks first."""
        phrases: dict[str, None] = {}
        for change in sorted(changes, key=lambda change: not change.breaks):
            details = self._details(change)
            if change.kind != "changed":
                details = [": ".join([change.kind, *details])]
            is_whole = change.kind == "changed" and change.name in (topic.title, *topic.types[:1])
            phrases |= dict.fromkeys(each if is_whole else f"{code(change.name)} {each}" for each in details)
        shown = list(phrases)
        if len(shown) > _MOST_IN_ENTRY + 1:
            shown[_MOST_IN_ENTRY:] = [f"and {len(shown) - _MOST_IN_ENTRY} more"]
        return shown


def _file(release: Release) -> str:
    return f"release-{release}.md"
