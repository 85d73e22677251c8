"""Extends the facts about one vector or matrix to a batch of them, each a fixed number of items after the last."""

from gpu_bindgen.model.contracts.extents import OverrideError
from gpu_bindgen.specs.expressions import Arithmetic, Conditional, Expression
from gpu_bindgen.specs.facts import ParamFacts

_BACKWARDS = "a negative batch stride leads out of an array, so pass an address"


def batched(facts: ParamFacts) -> ParamFacts:
    """Return a pointer's facts with its `batches` worked into its `length`, `when`, `shape` and `strides`."""
    if "batches" not in facts and "batch_stride" not in facts:
        return facts
    if "batches" not in facts or "batch_stride" not in facts or "length" not in facts or "size" in facts:
        raise OverrideError("needs all of `batches`, `batch_stride` and `length`, and no `size`")
    count, stride, length = facts["batches"], facts["batch_stride"], facts["length"]
    last_start = Arithmetic("*", Arithmetic("-", count, 1), stride)
    extended: ParamFacts = {
        "length": Arithmetic("+", length, last_start),
        "when": _both(facts["when"], count) if "when" in facts else count,
        "shape": (*facts.get("shape", [length]), count),
        "strides": (*facts.get("strides", [1]), stride),
        "requires": (*facts.get("requires", ()), (Arithmetic(">=", last_start, 0), _BACKWARDS)),
    }
    return {**facts, **extended}


def _both(first: Expression, second: Expression) -> Expression:
    """Return `first and second`, as one flat chain if `first` is itself an `and`."""
    match first:
        case Conditional(condition, then, 0):
            return Conditional(condition, _both(then, second), 0)
    return Conditional(first, second, 0)
