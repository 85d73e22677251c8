"""The steps that keep alive what a library goes on using after a call, and that release it again.

`runtime/python/memory/lifetimes.py` runs them.
"""

from gpu_bindgen.backends.python.dialect import Step
from gpu_bindgen.backends.python.emitters.base import CallContext
from gpu_bindgen.backends.python.source import literal
from gpu_bindgen.model.contracts import kinds

_PART = "memory.lifetimes"


def parts(contract: kinds.Contract) -> tuple[str, ...]:
    """Return the parts of the runtime that these steps call."""
    return (_PART,) if any(_is_kept(each) or each.releases or each.refreshes for each in contract.parameters) else ()


def _is_kept(parameter: kinds.Parameter) -> bool:
    """True if a step must keep the argument. A callback that is kept for good needs none: its converter keeps it."""
    by_converter = isinstance(parameter.kind, kinds.Callback) and isinstance(parameter.kept, kinds.Forever)
    return parameter.kept is not None and not by_converter


class KeepAlive:
    def __init__(self, context: CallContext) -> None:
        self.context = context
        self.parameters = context.site.contract.parameters

    def _step(self, function: str, *arguments: str, target: str = "", condition: str = "") -> Step:
        return Step(target, self.context.runtime(_PART, function, *arguments), condition)

    def before(self) -> list[Step]:
        """Return the steps before a call that destroys a handle. They note what was kept for it."""
        steps = []
        for index, parameter in enumerate(self.parameters):
            if parameter.releases:
                steps.append(Step("_owner", self.context.number(index)))
                steps.append(self._step("kept_for", literal(parameter.releases), "_owner", target="_kept"))
        return steps

    def always(self) -> list[Step]:
        """Return the steps after a call that may have written to kept memory, as a failed one does to its log."""
        refreshing = ((index, each.refreshes) for index, each in enumerate(self.parameters) if each.refreshes)
        return [self._step("refresh", literal(function), self.context.number(index)) for index, function in refreshing]

    def succeeded(self) -> list[Step]:
        steps = []
        for index, parameter in enumerate(self.parameters):
            if parameter.releases:
                steps.append(self._step("release", literal(parameter.releases), "_owner", "_kept"))
            if isinstance(parameter.kept, kinds.UntilCalled):
                steps.append(self._until_called(index, parameter.kind, parameter.kept))
            elif isinstance(parameter.kept, kinds.Forever) and _is_kept(parameter):
                steps.append(self._step("forever", f"_m{index}"))
        return steps + self._until_run()

    def _until_called(self, index: int, kind: kinds.Kind, kept: kinds.UntilCalled) -> Step:
        context = self.context
        is_made_by_the_call = isinstance(self.parameters[kept.owner].kind, kinds.OutParameter)
        owner = context.written(kept.owner) if is_made_by_the_call else context.number(kept.owner)
        arguments = [literal(kept.function), owner, f"_m{index}"]
        if not isinstance(kind, kinds.AttributeIn):
            return self._step("until_called", *arguments)
        has_objects = context.dialect.has_objects(f"_m{index}")
        return self._step("until_called", *arguments, context.number(kind.selector), condition=has_objects)

    def _until_run(self) -> list[Step]:
        kept = {i: p.kept for i, p in enumerate(self.parameters) if isinstance(p.kept, kinds.UntilRun)}
        if not kept:
            return []
        callbacks = [index for index, p in enumerate(self.parameters) if isinstance(p.kind, kinds.Callback)]
        asked = next((lifetime.repeats_if for lifetime in kept.values() if lifetime.repeats_if), None)
        repeats = f"{self.context.dialect.call}.repeats({self.context.query(asked)})" if asked else "False"
        others = [f"_m{index}" for index in kept if index not in callbacks]
        waited_for = [index for index in callbacks if index in kept] or callbacks[:1]
        return [self._step("until_run", f"_m{index}", repeats, *others) for index in waited_for]
