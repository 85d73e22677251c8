"""The emitters of arrays: sequences that are copied in, and lists, text and bytes that come back."""

from gpu_bindgen import ir
from gpu_bindgen.backends.python import rows
from gpu_bindgen.backends.python.dialect import Passed, Step
from gpu_bindgen.backends.python.emitters.base import CallContext, CallSite, Input, K, Output
from gpu_bindgen.backends.python.emitters.pointers import Converted
from gpu_bindgen.backends.python.hints import Hints
from gpu_bindgen.backends.python.rows import Row
from gpu_bindgen.backends.python.source import literal, without_defaults
from gpu_bindgen.model.categories import key_of, pointee
from gpu_bindgen.model.contracts import kinds, values
from gpu_bindgen.model.contracts.extents import bare_index
from gpu_bindgen.model.contracts.fields import FieldContract


class _List(Output[K]):
    """An array that can be read as a list after the call."""

    @property
    def item(self) -> values.Kind:
        has_strings = isinstance(self.kind, kinds.ArrayOut | kinds.Listed) and self.kind.has_strings
        return values.String() if has_strings else self.value_kind(self.pointee)

    def array(self, **options: object) -> Row:
        return Row("memory.array", rows.codec(self.item, self.site.unit), needs=(), **options)

    def converter(self) -> Row:
        return self.array()

    def argument(self, context: CallContext) -> Passed:
        return context.dialect.pass_memory(self.index, kinds.POINTER)

    def result(self, context: CallContext) -> str:
        return context.dialect.convert(self.index, "result", self.memory)

    def result_hint(self, hints: Hints) -> str:
        return f"list[{hints.read(self.item)}]"


class ArrayIn(Converted[kinds.ArrayIn], _List[kinds.ArrayIn]):
    def __init__(self, site: CallSite, index: int, kind: kinds.ArrayIn) -> None:
        super().__init__(site, index, kind)
        self.comes_first = index in site.measured
        self.has_count = kind.length is not None and not self.comes_first  # something else says how long it must be
        self.pins = not isinstance(self.item, values.Number | values.Enum)

    @property
    def item(self) -> values.Kind:
        items = self.kind.items
        contract = FieldContract(memory=items.memory, writes=items.writes)
        return values.kind_of(self.pointee, self.site.unit, contract)

    @property
    def may_hold_arrays(self) -> bool:
        item = self.item
        return isinstance(item, values.Memory | values.DeviceAddress) or (
            isinstance(item, values.Record) and self.site.points_to_memory(item.key)
        )

    @property
    def _needs_strings(self) -> bool:
        """True if its items are strings, and none of them may be null."""
        return isinstance(self.item, values.String) and not self.kind.optional

    @property
    def _is_written_back(self) -> bool:
        return self.kind.updated or self.kind.may_change

    @property
    def _like(self) -> str:
        """The name of the other array whose length this one must have, if there is one."""
        count = bare_index(self.kind.length) if self.has_count else None
        kind = None if count is None else self.site.emitters[count].kind
        return self.site.emitters[kind.of].name if isinstance(kind, kinds.Length) else ""

    def converter(self) -> Row:
        length = self.kind.length
        exact = length is None or isinstance(length, int) or bare_index(length) is not None
        facts = {"optional": self.kind.optional, "exact": exact, "updated": self._is_written_back, "like": self._like}
        return self.array(**without_defaults(facts, optional=True, exact=True, like=""))

    def helpers(self) -> list[Row]:
        """Return the types that its selectors select, if that is how its items are checked."""
        items = self.kind.items
        if items.selectors is None or items.sizes is not None or items.sized_by:
            return []
        return [Row("memory.attributes.Types", key_of(self.site.emitters[items.selectors].pointee, self.site.unit))]

    def parts(self) -> tuple[str, ...]:
        items = self.kind.items
        is_checked = items.sizes is not None or items.selectors is not None or self._needs_strings
        return ("memory.items",) * is_checked + ("memory.updates",) * self._is_written_back

    def extents(self, context: CallContext) -> list[str]:
        return [context.extent(self.kind.length)] if self.has_count else []

    def checks(self, context: CallContext) -> list[Step]:
        items = self.kind.items
        label = literal(f"{self.site.wrapper.name}: {self.name}")
        if self._needs_strings:
            return [Step("", context.runtime("memory.items", "check_strings", label, self.memory))]
        if items.sizes is not None:
            check, others = "check_sizes", [f"_m{items.sizes}"]
        elif items.sized_by:
            sizes = {buffer: tuple(size) for buffer, *size in items.sized_by}
            check, others = "check_options", [f"_m{items.selectors}", literal(sizes)]
        elif items.selectors is not None:
            check, others = "check_attributes", [f"_m{items.selectors}", context.helper(self.helpers()[0], self.name)]
        else:
            return []
        call = context.runtime("memory.items", check, label, self.memory, *others)
        return [Step("", call, context.dialect.has_objects(self.memory))]

    def after_call(self, context: CallContext) -> list[Step]:
        """A failed call may have written to the array too, such as the length of its log."""
        if not self._is_written_back:
            return []
        function = "write_back" if self.kind.updated else "write_back_if_changed"
        return [Step("", context.runtime("memory.updates", function, self.memory), f"{self.memory}.count")]

    def hint(self, hints: Hints) -> str:
        others = ["int"] * (self.has_count and self.site.contract.plain)
        others += ["None"] * (self.kind.optional or not self.has_count)
        return " | ".join([f"_h.Sequence[{hints.write(self.item)}]", "_h.HostArray", *others])


class ArrayOut(_List[kinds.ArrayOut]):
    def converter(self) -> Row:
        if self.kind.unused is None:
            return self.array()
        return self.array(unused="" if isinstance(self.item, values.String) else self.kind.unused)

    def prepare(self, context: CallContext) -> str:
        return context.dialect.convert(self.index, "allocate", context.extent(self.kind.length))

    def result(self, context: CallContext) -> str:
        filled = [] if self.kind.filled is None else [context.written(self.kind.filled)]
        items = context.dialect.convert(self.index, "result", self.memory, *filled)
        return f"{context.dialect.call}.single({items})" if self.kind.single else items

    def result_hint(self, hints: Hints) -> str:
        return f"{hints.read(self.item)} | _t.Any" if self.kind.single else super().result_hint(hints)

    def empty_result(self, context: CallContext) -> str:
        return "[]"


class Listed(_List[kinds.Listed]):
    def each_round(self, context: CallContext) -> str:
        return context.dialect.convert(self.index, "allocate", "_capacity")

    def result(self, context: CallContext) -> str:
        return context.dialect.convert(self.index, "result", self.memory, context.written(self.kind.count))

    def empty_result(self, context: CallContext) -> str:
        return "[]"


class FixedArrayOut(Input[kinds.StructOut], _List[kinds.StructOut]):
    """A pointer to one array of a fixed length. It is handled as a list with that array as its only item."""

    default = "None"

    def prepare(self, context: CallContext) -> str:
        fresh = context.dialect.convert(self.index, "allocate", "1")
        given = context.dialect.convert(self.index, "convert", f"[{self.name}]")
        return f"{fresh} if {self.name} is None else {given}" if self.kind.taken else fresh

    def result(self, context: CallContext) -> str:
        return f"{super().result(context)}[0]"

    def hint(self, hints: Hints) -> str:
        return f"{hints.write(self.item)} | None"

    def result_hint(self, hints: Hints) -> str:
        return hints.read(self.item)


class Characters(Output[kinds.Characters]):
    def __init__(self, site: CallSite, index: int, kind: kinds.Characters) -> None:
        super().__init__(site, index, kind)
        self.comes_first = index in site.measured

    def converter(self) -> Row:
        return Row("memory.characters", self.kind.is_text)

    def prepare(self, context: CallContext) -> str:
        count = self.kind.capacity if self.index in self.site.measured else self.kind.length
        return context.dialect.convert(self.index, "allocate", context.extent(count))

    def argument(self, context: CallContext) -> Passed:
        return context.dialect.pass_memory(self.index, kinds.POINTER)

    def result(self, context: CallContext) -> str:
        return context.dialect.convert(self.index, "result", self.memory)

    def result_hint(self, hints: Hints) -> str:
        return "str" if self.kind.is_text else "bytes"


class Borrowed(_List[kinds.Borrowed]):
    @property
    def item(self) -> values.Kind:
        return self.value_kind(self._item_type)

    @property
    def _item_type(self) -> ir.Type:
        return pointee(self.pointee, self.site.unit)

    def converter(self) -> Row:
        return Row("memory.characters", False) if self.kind.is_bytes else self.array()

    def parts(self) -> tuple[str, ...]:
        return ("memory",)

    def argument(self, context: CallContext) -> Passed:
        return context.dialect.pass_out(self.index, kinds.POINTER, "", self.name)

    @property
    def stored_type(self) -> kinds.AbiType:
        return kinds.POINTER

    def result(self, context: CallContext) -> str:
        converter = f"{context.dialect.call}.converters[{self.index}]"
        address, count = context.written(self.index), context.written(self.kind.length)
        return context.runtime("memory", "taken" if self.kind.is_freed else "copy_of", converter, address, count)

    def result_hint(self, hints: Hints) -> str:
        return "bytes" if self.kind.is_bytes else super().result_hint(hints)
