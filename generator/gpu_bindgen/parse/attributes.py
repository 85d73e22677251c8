"""Which attributes can be ignored. One that is not known to be harmless leaves its declaration out."""

from collections.abc import Iterable

from ..errors import Unbindable
from .outline import Attribute

_LAYOUT = {"aligned", "_Alignas", "packed"}
_HARMLESS = """
    access alloc_align alloc_size always_inline analyzer_noreturn annotate artificial assume_aligned
    availability cdecl cold const constructor counted_by deprecated designated_init destructor dllexport
    dllimport enum_extensibility error externally_visible fd_arg fd_arg_read fd_arg_write flag_enum flatten
    format format_arg gcc_struct gnu_inline hot leaf malloc may_alias no_instrument_function no_sanitize
    noclone nocommon nodebug nodiscard noescape noinline nonnull nonstring noplt noreturn nothrow
    null_terminated_string_arg optimize pure retain returns_nonnull returns_twice section sentinel simd
    stdcall sysv_abi unavailable unused used visibility warn_if_not_aligned warn_unused warn_unused_result
    warning weak
"""
_KNOWN = {*_HARMLESS.split(), *_LAYOUT, "asm"}
_REASONS = {"typeof": "it uses typeof", "_Thread_local": "it is thread-local"}


def check(attributes: Iterable[Attribute]) -> None:
    for attribute in attributes:
        if attribute.name not in _KNOWN or (attribute.nested and attribute.name in _LAYOUT):
            raise Unbindable(_REASONS.get(attribute.name, f"the attribute {attribute.name} is not supported here"))


def argument(attributes: Iterable[Attribute], name: str) -> str | None:
    """The text in the parentheses of a declaration's own attribute; None if it does not have it."""
    return next((each.argument for each in attributes if each.name == name and not each.nested), None)
