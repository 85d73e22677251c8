"""The emitters of an attribute's value in a typed accessor. An enum parameter selects the value's type."""

from gpu_bindgen.backends.python.dialect import Passed, Step
from gpu_bindgen.backends.python.emitters.base import CallContext, CallSite, Loop, Output
from gpu_bindgen.backends.python.emitters.pointers import Converted
from gpu_bindgen.backends.python.hints import Hints
from gpu_bindgen.backends.python.rows import Row
from gpu_bindgen.model.categories import key_of
from gpu_bindgen.model.contracts import kinds


def _converter(site: CallSite, selector: int) -> Row:
    return Row("memory.attributes.value", key_of(site.contract.parameters[selector].type, site.unit))


class AttributeIn(Converted[kinds.AttributeIn]):
    pins = True
    comes_first = True

    def converter(self) -> Row:
        return _converter(self.site, self.kind.selector)

    def extents(self, context: CallContext) -> list[str]:
        return ["None", context.number(self.kind.selector)]

    def hint(self, hints: Hints) -> str:
        return hints.attribute


class AttributeOut(Output[kinds.AttributeOut]):
    """If the call reports the value's size, it is first made with no buffer to learn the length of a list."""

    comes_first = True

    def converter(self) -> Row:
        return _converter(self.site, self.kind.selector)

    def _allocate(self, context: CallContext, size: str) -> str:
        return context.dialect.convert(self.index, "allocate", size, context.number(self.kind.selector))

    def prepare(self, context: CallContext) -> str:
        return self._allocate(context, "None") if self.kind.written is None else ""

    def loop(self, context: CallContext) -> Loop | None:
        if self.kind.written is None:
            return None
        size = f"{self.memory}.size"
        next_capacity = context.dialect.next_capacity(context.status, size, context.written(self.kind.written))
        return Loop((Step("_capacity", "0"),), next_capacity, f"not _capacity or {size}")

    def each_round(self, context: CallContext) -> str:
        return "" if self.kind.written is None else self._allocate(context, "_capacity")

    def argument(self, context: CallContext) -> Passed:
        return context.dialect.pass_memory(self.index, kinds.POINTER)

    def result(self, context: CallContext) -> str:
        size = [] if self.kind.written is None else [context.written(self.kind.written)]
        return context.dialect.convert(self.index, "result", self.memory, *size)

    def result_hint(self, hints: Hints) -> str:
        return hints.attribute
