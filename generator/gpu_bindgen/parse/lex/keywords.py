"""C's keywords, and quick tests on source text that need no parser."""

from functools import lru_cache

from gpu_bindgen.parse.lex.attributes import without_attributes
from gpu_bindgen.parse.lex.tokens import tokenize

TAGS = frozenset({"struct", "union", "enum"})
TYPES = frozenset(
    {"void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool", "_Complex", "__int128"}
)
SPECIFIERS = frozenset({"typedef", "extern", "static", "inline", "register", "const", "volatile", "_Atomic"})
KEYWORDS = TAGS | TYPES | SPECIFIERS


@lru_cache(maxsize=4096)
def opens_code(head: str) -> bool:
    """True if a brace after `head` opens a function's body, rather than a type's body or an initializer."""
    tokens = without_attributes(tokenize(head))
    return "(" in tokens and "=" not in tokens and TAGS.isdisjoint(tokens[-2:])


@lru_cache(maxsize=4096)
def only_decorates(text: str) -> bool:
    """True if `text` has only attributes and specifiers such as `extern`, as many macros do."""
    return SPECIFIERS.issuperset(without_attributes(tokenize(text)))
