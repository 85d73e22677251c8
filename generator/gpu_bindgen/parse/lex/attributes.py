"""Parses attributes. A declaration with an attribute that is not known to be harmless is left out."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from gpu_bindgen.errors import Unbindable
from gpu_bindgen.parse.lex.tokens import group_end

INTRODUCERS = frozenset({"__attribute__", "__attribute", "_Alignas"})
_LAYOUT = {"aligned", "_Alignas", "packed"}
_HARMLESS = """
    access align_value alloc_align alloc_size always_inline analyzer_noreturn annotate artificial assume_aligned
    availability btf_decl_tag btf_type_tag callback cdecl cold const constructor counted_by deprecated
    designated_init destructor diagnose_if dllexport dllimport enum_extensibility error externally_visible
    fd_arg fd_arg_read fd_arg_write flag_enum flatten force_align_arg_pointer format format_arg gcc_struct
    gnu_inline hot leaf lifetimebound malloc may_alias maybe_unused no_instrument_function no_sanitize
    no_sanitize_address no_sanitize_thread no_sanitize_undefined no_stack_protector noclone nocommon nodebug
    noderef nodiscard noescape noinline noipa nonnull nonnull_if_nonzero nonstring noplt noreturn nothrow
    null_terminated_string_arg optimize ownership_holds ownership_returns ownership_takes pure reproducible
    retain returns_nonnull returns_twice section sentinel simd stdcall strict_flex_array swift_name sysv_abi
    target unsequenced unused used visibility warn_if_not_aligned warn_unused warn_unused_result warning weak
    weak_import
"""
_KNOWN = {*_HARMLESS.split(), *_LAYOUT, "asm"}
_REASONS = {"typeof": "it uses typeof", "_Thread_local": "it is thread-local", "unavailable": "it is unavailable"}

Place = Literal["declaration", "parameter", "nested"]
"""What an attribute is attached to. It is `nested` inside any brackets of a declarator but a parameter list."""


class Attribute(NamedTuple):
    """A GNU attribute. `_Alignas`, `asm`, `typeof` and `_Thread_local` are represented as attributes too."""

    name: str
    argument: str = ""
    place: Place = "declaration"


def read(tokens: list[str], at: int, introducers: frozenset[str] = INTRODUCERS) -> tuple[list[Attribute], int]:
    """Parse the attributes that start at token `at`. Return them, and the index of the next token."""
    attributes = []
    while at < len(tokens) and tokens[at] in introducers:
        end = group_end(tokens, at)
        if tokens[at] == "_Alignas":
            attributes.append(as_call(tokens, at, end))
        else:
            attributes += _read_list(tokens, at + 3, end - 2)  # inside `__attribute__ ( (` and `) )`
        at = end
    return attributes, at


def as_call(tokens: list[str], start: int, end: int) -> Attribute:
    """Make an attribute from tokens of the form `name ( argument )`, or from a name alone."""
    return Attribute(tokens[start], " ".join(tokens[start + 2 : end - 1]))


def _read_list(tokens: list[str], at: int, stop: int) -> Iterator[Attribute]:
    while at < stop:
        if tokens[at] == ",":
            at += 1
            continue
        end = group_end(tokens, at) if tokens[at + 1] == "(" else at + 1
        call = as_call(tokens, at, end)
        yield Attribute(call.name.strip("_"), call.argument)
        at = end


def without_attributes(tokens: list[str]) -> list[str]:
    kept = []
    _, at = read(tokens, 0)
    while at < len(tokens):
        kept.append(tokens[at])
        _, at = read(tokens, at + 1)
    return kept


def require_harmless(attributes: Iterable[Attribute]) -> None:
    """Raise `Unbindable` for an unknown attribute, or for a layout attribute nested inside a declarator.

    Alignment on a parameter changes no call, but on an inner part of a declarator it changes a layout.
    """
    for name, _, place in attributes:
        if name not in _KNOWN or (place == "nested" and name in _LAYOUT):
            raise Unbindable(_REASONS.get(name, f"the attribute {name} is not supported here"))


def arguments_of(attributes: Iterable[Attribute], wanted: str) -> list[str]:
    """Return the argument text of each attribute named `wanted` that is attached to the declaration itself."""
    return [argument for name, argument, place in attributes if name == wanted and place == "declaration"]


def has_attribute(attributes: Iterable[Attribute], name: str) -> bool:
    return bool(arguments_of(attributes, name))
