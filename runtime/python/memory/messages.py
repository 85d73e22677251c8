"""The errors for arguments that a call could not use safely. Both engines raise these, so that they agree."""


def no_field(struct: object, name: str) -> TypeError:
    for field in getattr(struct, "_fields", ()):
        if field.replace("_", "") == name.replace("_", "").lower():  # as C spells it
            return TypeError(f"{type(struct).__name__} has no field {name}; here it is {field}")
    return TypeError(f"{type(struct).__name__} has no field {name} in this release")


def not_the_struct(cls: type, value: object) -> TypeError:
    return TypeError(f"expected {cls.__name__}, not {type(value).__name__}")


def too_short(label: str, size: int, needed: int) -> ValueError:
    return ValueError(f"{label} has {size} bytes, and the call uses {needed}")


def field_too_short(label: str, size: int, needed: int) -> ValueError:
    return ValueError(f"{label} has {size} bytes, and the fields beside it say {needed}")


def field_read_only(label: str) -> TypeError:
    return TypeError(f"the call writes to {label}, which was given something read-only")


def not_a_sequence(label: str, value: object) -> TypeError:
    return TypeError(f"{label}: expected a sequence, not {type(value).__name__}")


def wrong_length(label: str, length: int, needed: int) -> ValueError:
    return ValueError(f"{label} has {length} items, not {needed}")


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
