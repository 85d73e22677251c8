"""The steps that keep alive what a library goes on using, and let it go. `templates/python/_lifetimes.py` runs them."""

from gpu_bindgen.backends.python.call_context import CallContext
from gpu_bindgen.backends.python.dialect import Step
from gpu_bindgen.backends.python.source import literal
from gpu_bindgen.model.contracts import kinds


class KeepAlive:
    def __init__(self, context: CallContext) -> None:
        self.context = context
        self.parameters = context.contract.parameters

    def _lifetimes(self, function: str, *arguments: str) -> str:
        return f"{self.context.dialect.call}.lifetimes.{function}({', '.join(arguments)})"

    def before(self) -> list[Step]:
        steps = []
        for index, parameter in enumerate(self.parameters):
            if parameter.releases:
                steps.append(Step("_owner", self.context.number(index)))
                steps.append(Step("_kept", self._lifetimes("kept_for", literal(parameter.releases), "_owner")))
        return steps

    def always(self) -> list[Step]:
        """A failed call may have written the length of its log."""
        steps = []
        for index, parameter in enumerate(self.parameters):
            if isinstance(parameter.kind, kinds.ArrayIn) and parameter.kind.updated:
                steps.append(Step("", self._lifetimes("write_back", f"_h{index}"), f"_h{index}.count"))
            if parameter.refreshes:
                owner = self.context.number(index)
                steps.append(Step("", self._lifetimes("refresh", literal(parameter.refreshes), owner)))
        return steps

    def succeeded(self) -> list[Step]:
        steps = []
        for index, parameter in enumerate(self.parameters):
            if parameter.releases:
                steps.append(Step("", self._lifetimes("release", literal(parameter.releases), "_owner", "_kept")))
            if isinstance(parameter.kept, kinds.UntilCalled):
                steps.append(self._until_called(index, parameter.kind, parameter.kept))
            elif isinstance(parameter.kept, kinds.Forever) and not isinstance(parameter.kind, kinds.Callback):
                steps.append(Step("", self._lifetimes("forever", f"_h{index}")))  # a callback's converter keeps it
        return steps + self._until_run()

    def _until_called(self, index: int, kind: kinds.Kind, kept: kinds.UntilCalled) -> Step:
        owner_kind = self.parameters[kept.owner].kind
        is_made = isinstance(owner_kind, kinds.OutParameter)
        owner = self.context.out_value(kept.owner) if is_made else self.context.number(kept.owner)
        arguments = [literal(kept.function), owner, f"_h{index}"]
        if not isinstance(kind, kinds.AttributeIn):
            return Step("", self._lifetimes("until_called", *arguments))
        step = self._lifetimes("until_called", *arguments, self.context.number(kind.selector))
        return Step("", step, self.context.dialect.has_objects(f"_h{index}"))

    def _until_run(self) -> list[Step]:
        kept = {i: p.kept for i, p in enumerate(self.parameters) if isinstance(p.kept, kinds.UntilRun)}
        if not kept:
            return []
        callbacks = [index for index, p in enumerate(self.parameters) if isinstance(p.kind, kinds.Callback)]
        asked = next((lifetime.repeats_if for lifetime in kept.values() if lifetime.repeats_if), None)
        repeats = f"{self.context.dialect.call}.repeats({self.context.asking(asked)})" if asked else "False"
        others = [f"_h{index}" for index in kept if index not in callbacks]
        waited_for = [index for index in callbacks if index in kept] or callbacks[:1]
        return [Step("", self._lifetimes("until_run", f"_h{index}", repeats, *others)) for index in waited_for]
