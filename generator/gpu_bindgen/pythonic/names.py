"""Converts C names to Pythonic ones.

The result depends only on the C name and the style, so it is the same for any range of releases.
"""

import keyword
import re
from functools import lru_cache

from gpu_bindgen.ir import bare_name
from gpu_bindgen.specs.style import Style

Prefixes = tuple[tuple[str, str], ...]
"""Pairs of an enumerator prefix and its replacement."""

CYTHON_KEYWORDS = """
    api bint by cdef cimport complex cpdef ctypedef cppclass DEF ELIF ELSE exec extern gil IF include inline
    long namespace new noexcept nogil NULL object operator print public Py_ssize_t Py_hash_t Py_UCS4 Py_UNICODE
    readonly short signed sizeof ssize_t size_t ptrdiff_t char int float double unsigned void const volatile
"""
RESERVED = frozenset((*keyword.kwlist, *CYTHON_KEYWORDS.split()))
# Cython allows these as names inside a function.
_SOFT = {"api", "by", "gil", "namespace", "new", "operator", "public", "readonly"}
_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])(?:[0-9][a-z0-9]*)?|[A-Z]?[a-z][a-z0-9]*|[0-9][a-z0-9]*")
_DIMENSIONS = re.compile(r"(?<=[a-z])([123])D(?![a-z])")


@lru_cache(maxsize=16384)
def _split(name: str) -> tuple[str, ...]:
    """Split a name into words: `Sgemm3mEx_64` gives Sgemm3m, Ex and 64. An upper-case part, like `16F`, is one word."""
    parts = filter(None, _DIMENSIONS.sub(r"_\1d_", name).split("_"))
    return tuple(word for part in parts for word in ([part] if part.isupper() else _WORD.findall(part)))


def _words(name: str, style: Style, strip_prefix: bool = True) -> tuple[str, ...]:
    for old, new in style.words:
        name = name.replace(old, new)
    for pattern in style.whole_words:
        name = re.sub(pattern, lambda word: f"_{word[0].upper()}_", name)
    for prefix in style.prefixes if strip_prefix else ():
        if name.startswith(prefix) and (rest := name[len(prefix) :].lstrip("_"))[:1].isalpha():
            return _split(rest)
    return _split(name)


def _legal(name: str, reserved: frozenset[str] = RESERVED) -> str:
    name = name if name[:1].isalpha() else f"n{name}"
    return f"{name}_" if name in reserved else name


def function(c_name: str, style: Style) -> str:
    return _legal("_".join(_words(c_name, style)).lower(), _MODULE_RESERVED)


def parameter(c_name: str, style: Style) -> str:
    return _legal("_".join(_words(c_name, style, strip_prefix=False)).lower(), _LOCAL_RESERVED)


def field(c_name: str, style: Style) -> str:
    return _legal("_".join(_words(c_name, style, strip_prefix=False)).lower(), _FIELD_RESERVED)


def constant(c_name: str, style: Style) -> str:
    return _legal("_".join(_words(c_name, style)).upper(), frozenset())


def _type_words(key: str, style: Style) -> tuple[str, ...]:
    name = re.sub(rf"_(t|st|enum)(?=({style.version_suffix})?$)", "_", bare_name(key).replace(".", "_"))
    return _words(name, style)


@lru_cache(maxsize=4096)
def type_name(key: str, style: Style) -> str:
    return _legal("".join(word.capitalize() for word in _type_words(key, style)), _MODULE_RESERVED)


def member(c_name: str, enum: str, style: Style, prefixes: Prefixes = ()) -> str:
    """Return an enumerator's Pythonic name.

    The first of `prefixes` that matches is replaced. If none does, the leading words that repeat or abbreviate the
    enum's name are dropped.
    """
    for old, new in prefixes:
        if c_name.startswith(old):
            return _legal(new + c_name.removeprefix(old), RESERVED)
    words = [word.upper() for word in _words(c_name, style)]
    for enum_word in _type_words(enum, style):
        can_lose_one = len(words) > 1 and len(words[0]) > 1 and words[1][0].isalpha()
        if can_lose_one and enum_word.upper().startswith(words[0]):
            words.pop(0)
    return _legal("_".join(words), frozenset())


_LOCAL_RESERVED = RESERVED - _SOFT | {"l", "intptr_t", "uintptr_t"}  # ruff rejects `l`
_FIELD_RESERVED = frozenset((*keyword.kwlist, "from_bytes"))
_MODULE_RESERVED = _LOCAL_RESERVED | RESERVED | {"library", "pack", "annotations", "globals", "str", "bytes", "list"}
_MODULE_RESERVED |= {"tuple", "bool", "property", "LoadError", "NotAvailable"}
