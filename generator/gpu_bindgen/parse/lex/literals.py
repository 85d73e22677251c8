"""Evaluates C's literals to their values and types."""

import math
import re
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir import INT, Scalar, Type
from gpu_bindgen.ir.targets import Target

_PIECE = re.compile(r"\\(?:[0-7]{1,3}|x[0-9a-fA-F]+|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)|[^\\]+", re.DOTALL)
_ESCAPES = {"a": 7, "b": 8, "e": 27, "f": 12, "n": 10, "r": 13, "t": 9, "v": 11}
_STRING = re.compile(r'\s*(?:u8)?"([^"\\]*(?:\\.[^"\\]*)*)"')
_STRINGS = re.compile(f"(?:{_STRING.pattern})+")
_PLAIN_INT = re.compile(r"0|[1-9][0-9]{0,8}|0[xX][0-7]?[0-9a-fA-F]{1,7}")
_WIDE_CHARACTERS = {"L": "wchar_t", "u": "unsigned short", "U": "unsigned int"}
_MAX_DIGITS = 200


class Value(NamedTuple):
    """The value and type of a literal or an expression on one target."""

    number: Any  # an int or a float
    type: Type


def _unescape(text: str) -> bytes:
    return b"".join(map(_piece_bytes, _PIECE.findall(text)))


def _piece_bytes(piece: str) -> bytes:
    """Return the bytes of one escape sequence, or of the plain text between two escapes."""
    if piece[0] != "\\":
        return piece.encode("latin-1")
    letter = piece[1]
    digits = piece[2:]
    if letter in "uU" and digits:
        code = int(digits, 16)
        if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
            raise Unbindable(f"{piece} is not a character")
        return chr(code).encode()
    if letter == "x" and digits:
        return bytes([int(digits, 16) & 0xFF])
    if letter in "01234567":
        return bytes([int(piece[1:], 8) & 0xFF])
    return bytes([_ESCAPES.get(letter, ord(letter))])


def bare(text: str) -> str:
    """Strip the parentheses around a literal or a name."""
    inner = text.lstrip("( ").rstrip(") ")
    start = len(text) - len(text.lstrip("( "))
    return inner if text.count("(", 0, start) == text.count(")", start + len(inner)) else text


def plain_int(text: str) -> int | None:
    """Return the value of a literal that is an `int` on every target, or else None.

    This is a fast path: most constants are such literals, and need no parser.
    """
    literal = bare(text)
    return int(literal, 0) if _PLAIN_INT.fullmatch(literal) else None


def string(text: str) -> bytes | None:
    """Return the bytes of adjacent narrow string literals, or None if `text` is anything else.

    As in C, each literal's escapes are resolved before the literals are joined.
    """
    literals = bare(text)
    if not _STRINGS.fullmatch(literals):
        return None
    return b"".join(map(_unescape, _STRING.findall(literals)))


def character(text: str, target: Target) -> Value:
    prefix, _, content = text[:-1].partition("'")
    data = _unescape(content)
    if not prefix:
        storage = "char" if len(data) == 1 else "int"
        return Value(target.wrap(int.from_bytes(data, "big"), storage), INT)
    scalar = _WIDE_CHARACTERS.get(prefix, "unsigned char")
    if re.fullmatch(r"\\x[0-9a-fA-F]+", content):
        code = int(content[2:], 16)
    elif re.fullmatch(r"\\[0-7]+", content):
        code = int(content[1:], 8)
    else:
        decoded = data.decode(errors="replace")
        if len(decoded) != 1:
            raise Unbindable(f"{text} is not one character")
        code = ord(decoded)
    return Value(target.wrap(code, scalar), Scalar(scalar))


def integer(text: str, target: Target) -> Value:
    digits = text.rstrip("uUlL")
    suffix = text[len(digits) :].lower()
    if len(digits) > _MAX_DIGITS:
        raise Unbindable("a literal is too large for any integer type")
    is_decimal = digits[0] != "0"
    is_octal = not is_decimal and digits.isdigit()
    number = int(digits, 8 if is_octal else 0)
    if number >> 64:
        raise Unbindable(f"{text} is too large for any integer type")
    if target.microsoft and suffix == "ll":  # MSVC keeps an `LL` literal signed, however large it is
        return Value(target.wrap(number, "long long"), Scalar("long long"))
    for scalar in _integer_types(suffix, is_decimal):
        if target.wrap(number, scalar) == number:
            return Value(number, Scalar(scalar))
    return Value(number, Scalar("unsigned long long"))


def _integer_types(suffix: str, is_decimal: bool) -> Iterator[str]:
    """Yield the types that an integer literal may have, in order. It gets the first that holds its value."""
    for signed in ("int", "long", "long long")[suffix.count("l") :]:
        if "u" not in suffix:
            yield signed
        if "u" in suffix or not is_decimal:
            yield f"unsigned {signed}"


def floating(text: str) -> Value:
    scalar = {"f": "float", "l": "long double"}.get(text[-1].lower(), "double")
    digits = text if scalar == "double" else text[:-1]
    try:
        number = float.fromhex(digits) if "x" in digits.lower() else float(digits)
    except (ValueError, OverflowError):
        raise Unbindable(f"{text} is no float or double") from None
    underflows = not number and re.match(r"(?i)0x[0.]*[1-9a-f]|[0.]*[1-9]", digits)
    if scalar == "long double" and (math.isinf(number) or underflows):
        raise Unbindable("it is a long double beyond the range of a double")
    return Value(rounded(number, scalar), Scalar(scalar))


def rounded(value: float, type: str) -> float:
    """Round `value` to a floating type. A `long double` has only a double's precision here."""
    try:
        return float(struct.unpack("<f", struct.pack("<f", value))[0]) if type == "float" else value
    except OverflowError:
        return value * float("inf")
