"""The errors for arguments that a call could not use safely. Both engines raise these, so that they agree."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .references import Access

BEFORE_START = 2**63 - 2
"""The size that the tables give to a range which starts before its memory does."""


def no_field(struct: object, name: str) -> TypeError:
    for field in getattr(struct, "_fields", ()):
        if field.replace("_", "") == name.replace("_", "").lower():  # as C spells it
            return TypeError(f"{type(struct).__name__} has no field {name}; here it is {field}")
    return TypeError(f"{type(struct).__name__} has no field {name} in this release")


def not_the_struct(cls: type, value: object) -> TypeError:
    return TypeError(f"expected {cls.__name__}, not {type(value).__name__}")


def _amount(size: int) -> str:
    return str(size) if size < BEFORE_START else "more than any memory has"  # the compiled engine counts no further


def too_short(label: str, size: int, needed: int) -> ValueError:
    if needed == BEFORE_START:
        return ValueError(f"the offset into {label} is negative")
    return ValueError(f"{label} has {size} bytes, and the call uses {_amount(needed)}")


def field_too_short(label: str, size: int, needed: int) -> ValueError:
    if needed == BEFORE_START:
        return too_short(label, size, needed)
    return ValueError(f"{label} has {size} bytes, and the fields beside it say {_amount(needed)}")


def wrong_dtype(label: str, given: str, wanted: str) -> TypeError:
    return TypeError(f"{label} holds {given}, but the call needs {wanted}")


def unusable(value: object, access: Access) -> TypeError:
    kinds = ["an int"]
    if access.host:
        kinds.append("a buffer")
    if access.device:
        kinds.append("a device array (with __cuda_array_interface__, __dlpack__ or data_ptr())")
    return TypeError(f"{access.label} must be {' or '.join(kinds)}, not {type(value).__name__}")


def wrong_side(value: object, access: Access) -> TypeError:
    wanted = "on the GPU, or pinned" if access.device else "in host memory"
    return TypeError(f"{access.label} must be {wanted}, and this {type(value).__name__} is not")


def read_only(value: object, access: Access) -> TypeError:
    return TypeError(f"{access.label} is written by the call, but this {type(value).__name__} object is read-only")


def other_order(label: str, other: str) -> ValueError:
    return ValueError(
        f"{label} and {other.rpartition(': ')[2]} have their items in different orders, as a transposed array has,"
        " and the call takes both as they lie in memory: pass a contiguous copy"
    )


def mistaken_number(label: str, number: int | None, takes_numbers: bool, accessor: str) -> TypeError:
    if number is None:
        return required(label)
    advice = f"for the number, write {number}.0" if takes_numbers else "pass a buffer"
    return TypeError(
        f"{label} is an address, and {number} cannot be one: {f'pass a value to {accessor}' if accessor else advice}"
    )


def number_for_device(label: str, value: object) -> TypeError:
    return TypeError(f"the call reads {label} on the device, so it must be a device array, not {type(value).__name__}")


def unmet(label: str, message: str) -> ValueError:
    return ValueError(f"{label.partition(':')[0]}: {message}")


def field_read_only(label: str) -> TypeError:
    return TypeError(f"{label} is written by the call, but it was given a read-only object")


def not_a_sequence(label: str, value: object) -> TypeError:
    return TypeError(f"{label}: expected a sequence, not {type(value).__name__}")


def wrong_length(label: str, length: int, needed: int, like: str = "") -> ValueError:
    items = "1 item" if length == 1 else f"{length} items"
    return ValueError(f"{label} has {items}, but {f'{like} has' if like else 'the call needs'} {needed}")


def not_stored(label: str, sequence: object, value: object) -> TypeError:
    return TypeError(
        f"{label}: the call wrote {value!r}, which this {type(sequence).__name__} object cannot hold;"
        " pass a list, or a writable array of the C type"
    )


def negative_count(count: int) -> ValueError:
    return ValueError(f"an array cannot have {count} items")


def required(label: str) -> TypeError:
    return TypeError(f"{label} cannot be None")


def untyped_attribute(label: str, selector: int) -> ValueError:
    return ValueError(f"{label}: these bindings know no type for the attribute {selector!r}; use a buffer for it")


def unknown_length(label: str) -> ValueError:
    return ValueError(f"{label}: the library does not tell this attribute's length; use a buffer for it")


def value_count(codes: int, values: int) -> ValueError:
    return ValueError(f"{codes} types for {values} values")


def argument_resized(size: int, new_size: int) -> ValueError:
    return ValueError(f"the argument has {size} bytes, and its new value has {new_size}")


def too_long(size: int, capacity: int) -> ValueError:
    return ValueError(f"the value needs {size} bytes, and the field has {capacity}")


def not_copyable() -> TypeError:
    return TypeError("packed arguments cannot be copied or pickled; call pack() again")
