"""The emitters of pointers to the caller's own memory, strings, callbacks and kernel arguments."""

from functools import cached_property

from gpu_bindgen import ir
from gpu_bindgen.backends.python import rows
from gpu_bindgen.backends.python.dialect import Passed
from gpu_bindgen.backends.python.emitters.base import CallContext, CallSite, Input, K
from gpu_bindgen.backends.python.hints import MEMORY_HINTS, Hints
from gpu_bindgen.backends.python.rows import Row
from gpu_bindgen.backends.python.source import without_defaults
from gpu_bindgen.model.categories import key_of
from gpu_bindgen.model.contracts import kinds, values
from gpu_bindgen.model.contracts.extents import Asked


class Converted(Input[K]):
    """An argument whose converter gives the memory that C is passed."""

    def extents(self, context: CallContext) -> list[str]:
        """Return what its converter needs to know besides the argument."""
        return []

    def prepare(self, context: CallContext) -> str:
        return context.dialect.convert(self.index, "convert", self.name, *self.extents(context))

    def argument(self, context: CallContext) -> Passed:
        return context.dialect.pass_memory(self.index, self.abi_type)


class Borrowable(Converted[K]):
    """An argument that takes a quicker path if nothing but the C call uses its memory."""

    pins = True
    scalar_converter = "address"

    @cached_property
    def is_borrowed(self) -> bool:
        contract = self.site.contract
        if any(each.kept or each.releases or each.refreshes for each in contract.parameters):
            return False
        is_asked_about = any(isinstance(part, Asked) and self.index in part.arguments for part in self.site.operands)
        return not is_asked_about and not (contract.log and self.index == 0)

    def prepare(self, context: CallContext) -> str:
        if self.is_borrowed:
            return context.dialect.borrow(self.index, self.name, *self.extents(context))
        return super().prepare(context)

    def argument(self, context: CallContext) -> Passed:
        if self.is_borrowed:
            return context.dialect.pass_borrowed(self.index, self.name, self.abi_type)
        return super().argument(context)


class Address(Borrowable[kinds.Address]):
    def __init__(self, site: CallSite, index: int, kind: kinds.Address) -> None:
        super().__init__(site, index, kind)
        self.abi_type = kind.abi_type

    def converter(self) -> Row:
        kind = self.kind
        facts = {
            "memory": kind.memory,
            "writes": kind.writes,
            "pitched": kind.pitched,
            "terminated": kind.terminated,
            "any_layout": kind.size == 0,  # only its address is used
        }
        stated = without_defaults(facts, memory="any")
        if kind.selector is None:
            return Row("memory.address", **stated)
        enum = key_of(self.site.contract.parameters[kind.selector].type, self.site.unit)
        stated |= {"selector": enum, "accessor": self.site.wrapper.typed_accessor}
        return Row("memory.address", needs=["memory.attributes"], **stated)

    def extents(self, context: CallContext) -> list[str]:
        if self.kind.selector is not None:
            return [context.extent(self.kind.size), context.number(self.kind.selector)]
        return [] if self.kind.size is None else [context.extent(self.kind.size)]

    def number(self, context: CallContext) -> str:
        return context.dialect.address(self.memory)

    def hint(self, hints: Hints) -> str:
        takes_text = self.kind.memory == "host" and not self.kind.writes
        return MEMORY_HINTS[self.kind.memory] + (" | str" if takes_text else "")


class String(Converted[kinds.String]):
    def converter(self) -> Row:
        return Row("memory.string") if self.kind.optional else Row("memory.string", False)

    def hint(self, hints: Hints) -> str:
        return "_h.Text | None" if self.kind.optional else "_h.Text"


class Callback(Converted[kinds.Callback]):
    @property
    def function(self) -> values.Callback:
        signature = self.site.unit.canonical(self.pointee)
        assert isinstance(signature, ir.Signature)
        return values.Callback(signature, self.kind.takes_text)

    def converter(self) -> Row:
        lifetimes: dict[type, str] = {kinds.UntilRun: "once", kinds.Forever: "forever"}
        return rows.callback(self.function, self.site.unit, lifetimes.get(type(self.parameter.kept), ""))

    def hint(self, hints: Hints) -> str:
        return hints.write(self.function)


class KernelArguments(Borrowable[kinds.KernelArguments]):
    def converter(self) -> Row:
        return Row("kernels.arguments")

    def hint(self, hints: Hints) -> str:
        return "_h.Arguments"
