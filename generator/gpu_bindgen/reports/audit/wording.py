"""Finds keywords in a header's documentation of a parameter or field."""

import re
from dataclasses import dataclass

_PARAMETER = re.compile(r"(?m)^- \*?(?P<name>\w+)(?: \[(?P<direction>[\w, ]+)\])?: *(?P<text>.*(?:\n  .*)*)")
_OUTPUT = re.compile(r"^(?:returns|returned|output)\b|\b(?:in which to return|will be (?:returned|stored|written))\b")
_ARRAY = re.compile(r"\b(?:array|list of)\b")
_ARRAY_OF = re.compile(r"\b(?:array|list) of\b")
_MEASURE = re.compile(r"\b(?:size|number|length|count|index|entries|elements)\b")
_BYTES = re.compile(r"\b(?:in bytes|number of bytes)\b")
_ITEMS = re.compile(r"\bnumber of (?:elements|items|entries)\b")


@dataclass(frozen=True)
class Wording:
    """The documentation of one parameter or field. Each query returns the keyword that matched, or an empty string."""

    text: str = ""
    direction: str = ""  # from `\param[in,out]`

    @property
    def input(self) -> str:
        return f"[{self.direction}]" if "in" in self.direction else ""

    @property
    def output(self) -> str:
        if self.direction:
            return f"[{self.direction}]" if "out" in self.direction else ""
        return _keyword(_OUTPUT, self._first_sentence)

    def array(self, *names: str) -> str:
        """Return the keyword that describes this as an array.

        "The size of an array" does not count. If one of `names` contains "array", the word may name a kind of object,
        so only "array of" and "list of" count.
        """
        is_object = any("array" in name.lower() for name in names)
        match = (_ARRAY_OF if is_object else _ARRAY).search(self._first_sentence)
        if match is None or _MEASURE.search(self._first_sentence[: match.start()]):
            return ""
        return match[0]

    @property
    def in_bytes(self) -> str:
        return _keyword(_BYTES, self._first_sentence)

    @property
    def in_items(self) -> str:
        return "" if self.in_bytes else _keyword(_ITEMS, self._first_sentence)

    @property
    def _first_sentence(self) -> str:
        """The first sentence in lower case. Later sentences tend to be about other things."""
        return " ".join(self.text.lower().split()).partition(". ")[0]


def _keyword(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return match[0] if match else ""


def parameter_wordings(documentation: str) -> dict[str, Wording]:
    """Split a function's plain-text documentation into a `Wording` for each parameter name."""
    wordings: dict[str, Wording] = {}
    for match in _PARAMETER.finditer(documentation):
        wordings.setdefault(match["name"], Wording(match["text"], match["direction"] or ""))
    return wordings
