"""The base class of the emitters, and the two objects through which one emitter reaches the others."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from gpu_bindgen import ir
from gpu_bindgen.backends.python.dialect import Dialect, Passed, Step
from gpu_bindgen.backends.python.hints import Hints
from gpu_bindgen.backends.python.rows import Row
from gpu_bindgen.backends.python.source import literal
from gpu_bindgen.exhaustive import assert_never
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.categories import pointee
from gpu_bindgen.model.contracts import kinds, values
from gpu_bindgen.model.contracts.extents import Asked, Computed, Extent, ItemSize, OfField, OfParameter, operands
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.plan import Wrapper

K = TypeVar("K", bound=kinds.Kind, covariant=True)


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

    @cached_property
    def operands(self) -> list[Extent]:
        """The leaves of the expressions that give the parameters' lengths and sizes."""
        return [part for each in self.contract.parameters for extent in each.kind.extents for part in operands(extent)]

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
        match extent:
            case int() | None:
                return str(extent)
            case OfParameter(index, fields):
                path = ".".join(map(self.site.field_name, fields))
                return f"{self.dialect.as_object(f'_m{index}')}.{path}" if fields else self.number(index)
            case Computed(operator, left, right):
                return f"{self._term(left)} {operator} {self._term(right)}"
            case ItemSize(index):
                return self.dialect.member(index, self.number(index))
            case Asked():
                return f"{self.dialect.call}.ask({self.query(extent)})"
            case OfField():
                raise AssertionError("only a struct's own contract refers to a field")
        assert_never(extent)

    def _term(self, extent: Extent) -> str:
        return f"({self.extent(extent)})" if isinstance(extent, Computed) else self.extent(extent)

    def query(self, asked: Asked) -> str:
        """Return the arguments of `Call.ask`, which gets a length from another C function."""
        return ", ".join([literal(asked.symbol), *map(self.number, asked.arguments)])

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

    # The tables.

    def converter(self) -> Row | None:
        """Return the row of the runtime object that converts it, if it needs one."""
        return None

    def converters(self) -> dict[int, Row]:
        """Return the rows of all its runtime objects, by their index in `Call.converters`."""
        row = self.converter()
        return {self.index: row} if row else {}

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

    # What other parameters ask of it.

    def number(self, context: CallContext) -> str:
        """Return its value before the call as a Python int: a length for another parameter, or a pointer's address."""
        return context.dialect.address_of_argument(self.name)

    @property
    def stored_type(self) -> kinds.AbiType:
        """The type of the value that it points to, if it is an out-parameter."""
        raise AssertionError(f"{self.name} is no out-parameter")

    @property
    def pointee(self) -> ir.Type:
        return pointee(self.parameter.type, self.site.unit)

    def value_kind(self, type: ir.Type) -> values.Kind:
        return values.kind_of(type, self.site.unit)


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

    def empty_result(self, context: CallContext) -> str:
        """Return its value for a status such as "not found", which `empty_on` makes an empty result."""
        return self.result(context)

    @abstractmethod
    def result_hint(self, hints: Hints) -> str:
        """Return the type of its result in the stub."""
