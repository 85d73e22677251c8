"""Shell-style patterns for names."""

import re
from collections.abc import Collection, Iterable, Iterator
from fnmatch import translate

_WILDCARD = re.compile(r"[*?\[]")


class Globs:
    """A set of shell-style patterns. An empty set matches nothing."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self.patterns = tuple(patterns)
        self.exact = {pattern for pattern in self.patterns if not _WILDCARD.search(pattern)}
        wild = [translate(pattern) for pattern in self.patterns if pattern not in self.exact]
        self.regex = re.compile("|".join(wild)) if wild else None

    def __bool__(self) -> bool:
        return bool(self.patterns)

    def match(self, *names: str) -> bool:
        """True if any pattern matches any of the names."""
        if not self.exact.isdisjoint(names):
            return True
        return self.regex is not None and any(map(self.regex.match, names))

    def among(self, names: Collection[str]) -> Iterator[str]:
        """Yield each of the names that a pattern matches. A name may be yielded twice."""
        yield from (name for name in self.patterns if name in self.exact and name in names)
        if self.regex is not None:
            yield from filter(self.regex.match, names)
