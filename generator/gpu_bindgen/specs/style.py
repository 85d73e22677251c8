"""Reading the `style` of overrides: a library's naming habits, and how the Pythonic layer spells its names."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.facts import Readers, identifier, one_of, read_facts

Signatures = Literal["rich", "plain"]


@dataclass(frozen=True)
class Style:
    prefixes: tuple[str, ...] = ()
    words: tuple[tuple[str, str], ...] = ()  # replacements, in order
    whole_words: tuple[str, ...] = ()  # regular expressions: what one matches is a word
    version_suffix: str = "(?!)"  # by default it matches nothing
    per_thread_suffixes: tuple[str, ...] = ()
    version_field: str = ""
    size_field: str = ""
    error: str = "Error"
    binary_fields: tuple[str, ...] = ()
    spare_fields: tuple[str, ...] = ()
    signatures: Signatures = "rich"
    _stems: dict[str, str] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def plain(self) -> bool:
        return self.signatures == "plain"

    def stem(self, symbol: str) -> str:
        """Return a linker name without its per-thread and version suffixes."""
        if symbol not in self._stems:
            name = symbol
            for suffix in self.per_thread_suffixes:
                name = name.removesuffix(suffix)
            self._stems[symbol] = re.sub(rf"(?:{self.version_suffix})(?=(_\d+)?$)", "", name)
        return self._stems[symbol]

    def updated(self, change: "StyleChange") -> "Style":
        """Return the style with a change applied. Its `words` are added, and any other setting replaces."""
        words = dict(self.words) | dict(change.style.words)
        settings = {key: getattr(change.style, key) for key in change.keys}
        return replace(replace(self, **settings), words=tuple(words.items()))


@dataclass(frozen=True)
class StyleChange:
    """The `style` section of one override file."""

    style: Style
    keys: tuple[str, ...]  # the settings that the file states


def read_style(node: Node) -> StyleChange:
    node.mapping(_READERS)
    settings = read_facts(node, _READERS)
    return StyleChange(Style(**settings), tuple(settings))


def _words(node: Node) -> tuple[tuple[str, str], ...]:
    return tuple((word, identifier(replacement)) for word, replacement in node.mapping().items())


def _regex(node: Node) -> str:
    try:
        return re.compile(node.text()).pattern
    except re.error as error:
        raise node.error(f"invalid regular expression: {error}", r"write it as in '_v\d+'") from None


_READERS: Readers = {
    "prefixes": Node.texts,
    "words": _words,
    "whole_words": lambda node: tuple(map(_regex, node.items())),
    "version_suffix": _regex,
    "per_thread_suffixes": Node.texts,
    "version_field": identifier,
    "size_field": identifier,
    "error": identifier,
    "binary_fields": Node.texts,
    "spare_fields": Node.texts,
    "signatures": one_of(Signatures),
}
