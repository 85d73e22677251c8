"""Doxygen comments, read from the header files and turned into plain text."""

import re
from functools import lru_cache
from pathlib import Path

from .tokens import LITERAL

_LEXEME = re.compile(rf"/\*.*?\*/|//(?:\\\n|[^\n])*|{LITERAL}", re.DOTALL)
_LEADING = re.compile(r"/\*[*!](?![*<])|//[/!](?![/<])")
_TRAILING = re.compile(r"/\*[*!]<|//[/!]<")
_SECTIONS = {"return": "Returns:", "returns": "Returns:", "retval": "Returns", "note": "Note:"}
_SECTIONS |= {"sa": "See also:", "see": "See also:", "deprecated": "Deprecated:", "warning": "Warning:"}
_REWRITES = [
    (r"[\\@](?:ingroup|addtogroup|defgroup|file|anchor)\b.*|[\\@][{}]", ""),
    (r"[\\@]param\s*(?:\[[\w, ]+\])?\s*(\w+)[ \t]*(?:- )?", r"- \1: "),
    (r"[\\@](?:p|a|c|e|b|ref)\s+|[\\@](?:brief|details|par|code|endcode|n|notefnerr|note_\w+)\b ?", ""),
    (
        r"</?(?:b|i|em|tt|br|p|ul|ol|li|code|table|tr|td|th)\s*/?>|(?<![\w:])::(?=\w)|(?<![\w#])#(?=[A-Za-z]\w*[A-Z_])",
        "",
    ),
    (r"[ \t]+\n", "\n"),
    (r"\n{3,}", "\n\n"),
]


class Comments:
    """The documentation in one file."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.leading: dict[int, str] = {}  # by the line where the comment ends
        self.trailing: dict[int, str] = {}  # by the line where it starts
        line, counted = 1, 0
        for match in _LEXEME.finditer(text):
            line, counted = line + text.count("\n", counted, match.start()), match.start()
            if _TRAILING.match(match[0]):
                self.trailing[line] = match[0]
            elif _LEADING.match(match[0]):
                above = self.leading.pop(line - 1, "") + "\n" if match[0].startswith("//") else ""
                self.leading[line + match[0].count("\n")] = above + match[0]

    def of_line(self, line: int) -> str:
        """The text for what is declared on `line`."""
        above = line - 1
        while above > 0 and above not in self.leading and re.fullmatch(r"\s*(#\s*if.*)?", self.lines[above - 1]):
            above -= 1
        return _plain(self.trailing.get(line) or self.leading.get(line) or self.leading.get(above, ""))

    def of_member(self, name: str, start: int) -> str:
        """The text for a field or enumerator of the declaration that begins on line `start`."""
        declares = re.compile(rf"^(?!\s*[*/])[^/]*\b{re.escape(name)}\b\s*(?:[,;=:\[)/]|$)")
        for index in range(start, min(start + 5000, len(self.lines))):
            if declares.match(self.lines[index]):
                return self.of_line(index + 1)
        return ""


@lru_cache(maxsize=32)
def comments(file: str) -> Comments:
    try:
        data = Path(file).read_bytes()
    except OSError:  # a `#line` directive can name any file
        data = b""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    return Comments(text.replace("\r\n", "\n"))


def _plain(comment: str) -> str:
    if comment.lstrip().startswith("/*"):
        text = re.sub(r"(?m)^[ \t]*\*+ ?", "", re.sub(r"^\s*/\*[*!]<?|\*+/$", "", comment))
    else:
        text = re.sub(r"(?m)^//[/!]<? ?", "", comment)
    text = re.sub(r"(?<!\w)[\\@](\w+)", lambda match: _SECTIONS.get(match[1], match[0]), text.expandtabs())
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text).strip()
