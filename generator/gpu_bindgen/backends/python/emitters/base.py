"""The base class of the emitters, and the two objects through which one emitter reaches the others."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from gpu_bindgen import ir
from gpu_bindgen.backends.python import extents
from gpu_bindgen.backends.python.dialect import Dialect, Passed, Step
from gpu_bindgen.backends.python.emitters import frame
from gpu_bindgen.backends.python.emitters.handles import HandleSteps
from gpu_bindgen.backends.python.hints import Hints
from gpu_bindgen.backends.python.rows import Row
from gpu_bindgen.backends.python.source import literal
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.categories import pointee
from gpu_bindgen.model.contracts import kinds, values
from gpu_bindgen.model.contracts.extents import Asked, Computed, Extent, OfParameter
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.handles import handles
from gpu_bindgen.pythonic.plan import Wrapper

K = TypeVar("K", bound=kinds.Kind, covariant=True)
_NO_PARAMETER = "a length"


class Loop(NamedTuple):
    """Repeats the C call with larger arrays until a list fits. The generated variable `_capacity` is their length."""

    first: tuple[Step, ...]  # the steps before the first round
    next_capacity: str  # an expression
    stop: str  # the condition that ends the loop


class CallSite:
    """The C call inside one Pythonic function, in one release. `emitters.call_site` makes it and its emitters."""

    def __init__(self, model: Model, release: Release, wrapper: Wrapper, contract: kinds.Contract) -> None:
        self.model = model
        self.release = release
        self.unit = model.api.units[release]
        self.wrapper = wrapper
        self.contract = contract
        self.emitters: Sequence[Emitter[kinds.Kind]] = ()
        self.waiters: list[Row] = []  # see `waits.py`
        self.frame = frame.Frame(contract, self.unit, self.field_name)

    @cached_property
    def helpers(self) -> list[tuple[str, Row]]:
        """The runtime objects that the body calls besides converters, each with the name that its errors give.

        In `Call.converters` they follow the result's.
        """
        rows = [
            *map(self.measure, self.frame.measured),
            *map(self.requirement, self.contract.requirements),
            *self.waiters,
        ]
        own = [(each.name, row) for each in self.emitters for row in (*each.helpers(), *each.handle.helpers())]
        return [(_NO_PARAMETER, row) for row in rows] + own

    def handle_key(self, type: ir.Type) -> str:
        return self.model.derive(handles).key_of(type, self.unit)

    def points_to_memory(self, key: str) -> bool:
        """True if a call that is given this struct uses memory that it points to, or a kernel's arguments."""
        return any(check.size or check.kernel for check in self.model.contracts(self.release).checks.of(key))

    def measure(self, extent: Extent) -> Row:
        return Row("memory.extents.measure", self.frame.written(extent), needs=extents.parts(extent))

    def requirement(self, required: kinds.Requirement) -> Row:
        condition = self.frame.written(required.condition)
        return Row("memory.extents.requirement", condition, required.message, needs=extents.parts(required.condition))

    @cached_property
    def measured(self) -> set[int]:
        """The parameters whose length is passed as another parameter."""
        return {each.kind.of for each in self.contract.parameters if isinstance(each.kind, kinds.Length)}

    def field_name(self, c_name: str) -> str:
        return self.model.derive(classes).field(c_name, self.release)


class CallContext:
    """Writes the expressions by which one parameter's code refers to other parameters, in Python or in Cython."""

    def __init__(self, site: CallSite, dialect: Dialect) -> None:
        self.site = site
        self.dialect = dialect
        self.read_again: set[int] = set()  # the parameters that the body reads besides passing them to C

    def number(self, index: int) -> str:
        """Return a parameter's value before the call, as a Python int."""
        self.read_again.add(index)
        return self.site.emitters[index].number(self)

    def written(self, index: int) -> str:
        """Return what the call left in an out-parameter."""
        return self.dialect.read_out(index, self.site.emitters[index].stored_type)

    def extent(self, extent: Extent | None) -> str:
        if extent is not None and not frame.is_inline(extent):
            return f"{self.helper(self.site.measure(extent))}({frame.VARIABLE})"
        match extent:
            case OfParameter(index, fields):
                path = ".".join(map(self.site.field_name, fields))
                return f"{self.dialect.as_object(f'_m{index}')}.{path}" if fields else self.number(index)
            case Computed(operator, left, right):
                return f"{self._term(left)} {operator} {self._term(right)}"
        return str(extent)

    def _term(self, extent: Extent) -> str:
        return f"({self.extent(extent)})" if isinstance(extent, Computed) else self.extent(extent)

    def helper_index(self, row: Row, name: str = _NO_PARAMETER) -> int:
        return len(self.site.emitters) + 1 + self.site.helpers.index((name, row))

    def helper(self, row: Row, name: str = _NO_PARAMETER) -> str:
        """Return the expression for one of the call's helpers, or for one of the parameter `name`."""
        return f"{self.dialect.call}.converters[{self.helper_index(row, name)}]"

    def query(self, asked: Asked) -> str:
        """Return the arguments of `Call.repeats`: a function, and what it takes before its one output."""
        return ", ".join([literal(asked.symbol), *(self.extent(each) for each in asked.arguments if each is not None)])

    def runtime(self, part: str, function: str, *arguments: str) -> str:
        """Return a call of a function in a part of the runtime. The emitter must list that part in `parts`."""
        return f"{self.dialect.call}.{part.rpartition('.')[2]}.{function}({', '.join(arguments)})"

    @property
    def status(self) -> str:
        """The expression for the call's status; zero if it has none."""
        return "_result" if self.site.contract.raises else "0"


class Emitter(ABC, Generic[K]):
    """Holds all that the Python layers know of one kind of parameter: its converter, its code and its type hints.

    A subclass also derives from `Input` if the caller may give an argument, and from `Output` if it can be read after
    the call. The methods that return code are listed in the order in which that code runs.
    """

    abi_type = kinds.POINTER
    """The type of its argument in the C call."""
    pins = False
    """True if it may hold a view of the caller's buffer. A traceback would keep that view, so a failure drops it."""
    comes_first = False
    """True if another parameter's extent may read its memory, so that it must be prepared before the others."""

    def __init__(self, site: CallSite, index: int, kind: K) -> None:
        self.site = site
        self.index = index
        self.kind = kind
        self.parameter = site.contract.parameters[index]
        self.name = site.wrapper.parameters[index]
        self.memory = f"_m{index}"

    @cached_property
    def handle(self) -> "HandleSteps":
        """What the call does with the handle that it is, or that it points to."""
        return HandleSteps(self)

    @property
    def handle_type(self) -> ir.Type | None:
        """The type that may be a handle with a class."""
        return None

    handle_takes = "other"
    """What its check converts besides handles: "handle" or "stream" for any form of those, or "other" for nothing."""

    # The tables.

    def converter(self) -> Row | None:
        """Return the row of the runtime object that converts it, if it needs one."""
        return None

    def helpers(self) -> list[Row]:
        """Return the rows of the other runtime objects that its code uses."""
        return []

    def parts(self) -> tuple[str, ...]:
        """Return the parts of the runtime whose functions its code calls."""
        return ()

    # The function's body.

    def read_once(self, context: CallContext) -> tuple[Step, ...]:
        """Return the steps that replace the argument with a plain number, so that several uses see one value."""
        return ()

    def prepare(self, context: CallContext) -> str:
        """Return the expression that gives its memory, if it has any."""
        return ""

    def checks(self, context: CallContext) -> list[Step]:
        """Return the checks that need the memory of other parameters."""
        return []

    def loop(self, context: CallContext) -> Loop | None:
        return None

    def each_round(self, context: CallContext) -> str:
        """Return the expression that gives its memory, if that is allocated anew in each round of the loop."""
        return ""

    @abstractmethod
    def argument(self, context: CallContext) -> Passed:
        """Return its argument of the C call."""

    def after_call(self, context: CallContext) -> list[Step]:
        """Return the steps that follow the call, whatever its status."""
        return []

    def after_success(self, context: CallContext) -> list[Step]:
        return []

    @property
    def may_hold_arrays(self) -> bool:
        """True if its argument can contain device arrays that the call uses."""
        return False

    def held_arrays(self, context: CallContext) -> tuple[str, str]:
        """Return the expression for what holds those arrays, and a condition that is false only if it has none."""
        return self.memory, context.dialect.has_objects(self.memory)

    # What other parameters ask of it.

    def number(self, context: CallContext) -> str:
        """Return its value before the call as a Python int: a length for another parameter, or a pointer's address."""
        return context.dialect.address_of_argument(self.name)

    def is_object(self, context: CallContext) -> str:
        """Return the condition that its argument is neither an int nor None."""
        return context.dialect.is_object(self.name)

    def in_frame(self, context: CallContext) -> str:
        """Return what stands for it in the call's frame."""
        return context.number(self.index)

    def frame_condition(self, context: CallContext) -> str:
        """Return the condition under which its converter needs the call's frame; empty if it never does."""
        return ""

    @property
    def stored_type(self) -> kinds.AbiType:
        """The type of the value that it points to, if it is an out-parameter."""
        raise AssertionError(f"{self.name} is no out-parameter")

    @property
    def pointee(self) -> ir.Type:
        return pointee(self.parameter.type, self.site.unit)

    def value_kind(self, type: ir.Type) -> values.Kind:
        kind = values.kind_of(type, self.site.unit)
        key = self.site.handle_key(type) if isinstance(kind, values.Memory) else ""  # a `void *` that is a handle
        return values.Handle(key=key) if key else kind


class Input(Emitter[K]):
    """The emitter of a parameter for which the caller gives an argument, if its kind `is_taken`."""

    default = ""
    """The source of its default value, if it has one."""
    scalar_converter = ""
    """The function of `arguments.py` that checks it, such as "int32"; "int32?" also lets None through."""
    declared_type: kinds.AbiType | None = None
    """The type of its argument, if that is always a number, and so can have a C type in Cython."""

    @abstractmethod
    def hint(self, hints: Hints) -> str:
        """Return the type of its argument in the stub."""


class Output(Emitter[K]):
    """The emitter of a parameter that is a result, if its kind `is_returned`, or that an exception carries."""

    result_type: kinds.AbiType | None = None
    """The type of its result, if that is always one number or string, and so can have a C type in Cython."""

    @abstractmethod
    def result(self, context: CallContext) -> str:
        """Return the expression for its value after the call."""

    def bare_result(self, context: CallContext) -> str:
        """Return the same for a function whose result has a C type, and so cannot have a handle's class."""
        return self.result(context)

    def empty_result(self, context: CallContext) -> str:
        """Return its value for a status such as "not found", which `empty_on` makes an empty result."""
        return self.result(context)

    @abstractmethod
    def result_hint(self, hints: Hints) -> str:
        """Return the type of its result in the stub."""
