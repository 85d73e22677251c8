"""Finds a library's status type, the functions that return it, and those that turn it into text."""

from dataclasses import dataclass

from gpu_bindgen.errors import InputError, nearest
from gpu_bindgen.ir import CHAR, Enum, Function, Named, Pointer, Record, Type, Unit
from gpu_bindgen.ir.targets import FLOATS
from gpu_bindgen.model.categories import category
from gpu_bindgen.specs import library
from gpu_bindgen.specs.library import Spec


@dataclass(frozen=True)
class Status:
    """The type that one release's calls return to report success or failure. Zero is success."""

    declared: Named  # as the spec names it
    type: Type  # the type of the status number, without typedefs
    enum: str | None  # the key of its enum, if it is one
    field: str = ""  # if calls return a struct: the field that is the number

    def is_result_of(self, function: Function, unit: Unit) -> bool:
        """True if `function` returns this status.

        An enum or a struct counts under any of its typedefs. A plain integer counts only under the status's own name.
        """
        result = function.type.result
        is_distinct = self.enum is not None or bool(self.field)
        return result == self.declared or (is_distinct and unit.canonical(result) == unit.canonical(self.declared))


def find_status(spec: Spec, unit: Unit) -> Status | None:
    """Return the release's status type, or None. Raise `InputError` if the spec names a type that cannot be one."""
    if spec.status is None or spec.status.type not in unit.types:
        return None
    declared = Named(spec.status.type)
    type = unit.canonical(_number_in(declared, spec.status, unit))
    if category(type, unit) not in ("number", "char", "enum") or getattr(type, "name", "") in FLOATS:
        subject = ".".join(filter(None, (spec.status.type, spec.status.field)))
        hint = "for a struct, name the `field` that is the status"
        raise InputError(f"{subject} is no integer and no enum, so it cannot be a status", spec.status.where, hint)
    enum = type.key if isinstance(type, Named) and isinstance(unit.definition(type), Enum) else None
    return Status(declared, type, enum, spec.status.field)


def _number_in(declared: Named, status: library.Status, unit: Unit) -> Type:
    if not status.field:
        return declared
    record = unit.definition(declared)
    fields = {field.name: field for field in record.fields if field.name} if isinstance(record, Record) else {}
    if status.field not in fields or fields[status.field].bits:
        hint = nearest(status.field, fields) or "name a field of the struct itself that is no bit-field"
        raise InputError(f"{status.type} has no field {status.field} that can be the status", status.where, hint)
    return fields[status.field].type


@dataclass(frozen=True)
class Explainer:
    """A library function that gives the text of an error."""

    symbol: str
    shape: str  # a key of `_SHAPES`


_SHAPES = {
    "result": "const char *f(status)",
    "pointer": "f(status, const char **text)",
    "last": "const char *f(void), or one that takes a null handle",
    "buffer": "f(char *buffer, size)",
}


def explainers(spec: Spec, unit: Unit) -> list[Explainer]:
    """Return the spec's error-text functions that the release has. Raise `InputError` for an unsupported signature."""
    if spec.status is None:
        return []
    result = []
    for name, shapes in ((spec.status.text, ("result", "pointer")), (spec.status.last_error, ("last", "buffer"))):
        if name not in unit.names:
            continue
        function = unit.symbols[unit.names[name]]
        shape = _shape(function, unit) if isinstance(function, Function) else ""
        if shape not in shapes:
            forms = " or ".join(_SHAPES[each] for each in shapes)
            raise InputError(f"{name} cannot give an error's text", spec.status.where, f"it must be {forms}")
        result.append(Explainer(unit.names[name], shape))
    return result


def _shape(function: Function, unit: Unit) -> str:
    """Return the key of `_SHAPES` that the function's signature fits, or an empty string."""

    def kind(type: Type) -> str:
        pointer = unit.canonical(type)
        if not isinstance(pointer, Pointer):
            return "number" if category(type, unit) in ("number", "enum") else category(type, unit)
        if unit.canonical(pointer.to) == CHAR:
            return "text"
        return "text *" if kind(pointer.to) == "text" else "handle"

    match kind(function.type.result), [kind(param) for param in function.type.params]:
        case "text", ["number"]:
            return "result"
        case "text", [] | ["handle"]:
            return "last"
        case "number" | "void", ["number", "text *"]:
            return "pointer"
        case "number" | "void", ["text", "number"]:
            return "buffer"
    return ""
