"""Converts Doxygen markup to readable plain text."""

import html
import re
import textwrap
from functools import lru_cache

_HEADINGS = {
    **dict.fromkeys(("return", "returns", "result"), "Returns:"),
    **dict.fromkeys(("sa", "see"), "See also:"),
    **dict.fromkeys(("brief", "details", "par"), ""),
    **dict.fromkeys(("param", "tparam"), "-"),
    **{word: f"{word.title()}:" for word in ("note", "warning", "deprecated", "bug", "since", "attention")},
    "retval": "Returns",
}
_CONTINUATION = r"\n +(?:[^\s\\@-]|[\\@](?:\w|ref|link)\b).*"
_PARAGRAPH = re.compile(rf"(?m)^ *[\\@]({'|'.join(_HEADINGS)})\b *(.*(?:{_CONTINUATION})*)")
_PARAMETER = re.compile(r"^(?:\[(?P<direction>[\w, ]*)\] *)?(?P<name>\*?[\w.]+):? *(?:- +)?")
_CODE = re.compile(r"(?s)[\\@](?:code(?:\{[.\w]*\})?|verbatim)\b(.*?)(?:[\\@]end(?:code|verbatim)\b|\Z)")
_TAGS = "a|b|br|code|colspec|em|entry|i|li|ol|p|row|small|sub|table|tbody|td|tgroup|th|thead|tr|tt|ul"
_SCOPE = r"(?<![\w:>])::(?=\w)"
_REWRITES = [
    (r"(?s)[\\@]latexonly\b.*?(?:[\\@]endlatexonly\b|\Z)|[\\@](?:end)?(?:html|xml)only\b", ""),
    (r"(?<!\w)[\\@](?:(?:in|addto|def)group|file|anchor|struct|typedef|enum|union|fn|def|var)\b.*|[\\@][{}]", ""),
    (r"(?<!\w)[\\@](?:sub)*section +\w+ *|(?<!\w)[\\@]link +\S+ +|\s*[\\@]endlink\b", ""),
    (r'(?<!\w)[\\@]ref +\S+ +"([^"\n]*)"', r"\1"),
    (r"(?<![\w\\])[\\@](?:(?:p|a|c|e|b|em|ref)\s+|n\b ?|f\$ ?)", ""),
    (r"\s*</(?:entry|td|th)>\s*<(?:entry|td|th)\b[^<>]*>", " | "),
    (r"<sup>", "^"),
    (r"(?<!\w)[\\@](?:param|brief)\b(?:\[[\w, ]*\])? *", ""),  # in the middle of a line
    (rf'</?(?:{_TAGS}|sup)(?: +\w+="[^"<>]*")* */?>|{_SCOPE}|(?<![\w#&])#(?=[A-Za-z]\w*[A-Z_])', ""),
    (r"(?<![\w\\])\\([<>&#%@/*.])", r"\1"),
]


@lru_cache(maxsize=8192)  # most comments are the same in the next release
def plain_text(comments: str, markup: tuple[str, ...] = ()) -> str:
    """Convert one or more adjacent comments, with their delimiters, to plain text.

    `markup` has regular expressions for a vendor's own commands, which are dropped.
    """
    text = re.sub(r"(?m)^//[/!]<? ?|^/\*[*!]<? ?|\*+/$|^[ \t]*\*+(?:[ \t]|$)", "", comments).expandtabs(4)
    text = "".join(char if char.isprintable() or char == "\n" else " " for char in text)
    parts = _CODE.split(re.sub(r"(?m)(?<! ) +$", "", text))
    parts[::2] = (_prose(part, markup) for part in parts[::2])  # prose and code alternate
    parts[1::2] = map(_code, parts[1::2])
    lines = "\n\n".join(part.strip("\n") for part in parts).split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip()


def _code(text: str) -> str:
    return textwrap.indent(textwrap.dedent(re.sub(_SCOPE, "", text)), "    ")


def _prose(text: str, markup: tuple[str, ...]) -> str:
    first, _, rest = text.lstrip("\n").partition("\n")
    text = _PARAGRAPH.sub(_paragraph, f"{first.strip()}\n{textwrap.dedent(rest)}")
    for pattern, replacement in (*((pattern, "") for pattern in markup), *_REWRITES):
        text = re.sub(pattern, replacement, text)
    return re.sub(r"&[a-zA-Z]+;", lambda entity: html.unescape(entity[0]), text).replace("\xa0", " ")


def _paragraph(match: re.Match[str]) -> str:
    """Format a paragraph command such as `@param` or `@return`, removing the spaces that lined up its columns."""
    heading = _HEADINGS[match[1]]
    text = match[2]
    if heading == "-":
        text = _PARAMETER.sub(_parameter, text)
    elif heading == "Returns":
        text = re.sub(r"^(\S+) +", r"\1 ", text)
    return f"{heading} ".lstrip() + re.sub(r"\n +", "\n  " if heading else "\n", text)


def _parameter(match: re.Match[str]) -> str:
    """Format a parameter's label as `name [in,out]: `, or as `name: ` if it has no direction."""
    direction = ",".join(re.findall(r"\w+", match["direction"] or "")).lower()
    return f"{match['name']} [{direction}]: " if direction else f"{match['name']}: "
