"""Puts the emitters' code in order, as the steps of a Pythonic function.

`templates/python/body.j2` lays the steps out, in the same way for Python and for Cython.
"""

from collections.abc import Iterable
from typing import NamedTuple

from gpu_bindgen.backends.python.dialect import Dialect, Step
from gpu_bindgen.backends.python.emitters import frame, waits
from gpu_bindgen.backends.python.emitters.base import CallContext, CallSite, Emitter, Input, Loop, Output
from gpu_bindgen.backends.python.emitters.result import Result
from gpu_bindgen.backends.python.keep_alive import KeepAlive
from gpu_bindgen.backends.python.source import literal
from gpu_bindgen.model.contracts import kinds


class Answer(NamedTuple):
    """A status that is no failure, and what the function then returns."""

    status: int
    results: tuple[str, ...]


class Body(NamedTuple):
    prepare: tuple[Step, ...]
    each_round: tuple[Step, ...]
    loop: Loop | None
    arguments: tuple[str, ...]
    returned: str  # the variable that gets the C function's result
    status: tuple[Step, ...]  # if that is a struct: the step that takes `_result` from it
    always: tuple[Step, ...]  # after the call, whatever its status
    answer: Answer | None
    has_failed: str  # the condition for raising; empty if it never raises
    failure: str
    succeeded: tuple[Step, ...]
    results: tuple[str, ...]


def body(site: CallSite, dialect: Dialect) -> Body:
    context = CallContext(site, dialect)
    contract, emitters = site.contract, site.emitters
    keep_alive = KeepAlive(context)

    prepare = _memory_steps(context)
    prepare += [step for each in emitters for step in each.checks(context)]
    prepare += waits.steps(context)
    prepare += keep_alive.before()
    loop = next(filter(None, (each.loop(context) for each in emitters)), None)
    each_round = [Step(each.memory, memory) for each in emitters if (memory := each.each_round(context))]
    passed = [each.argument(context) for each in emitters]
    each_round += [step for argument in passed for step in argument.steps]

    result_steps, results = _results(context)
    always = [*result_steps, *(step for each in emitters for step in each.after_call(context)), *keep_alive.always()]
    succeeded = [*(step for each in emitters for step in each.after_success(context)), *keep_alive.succeeded()]
    if contract.unloads:
        always.append(Step("", context.runtime("signatures", "forget")))
    if contract.returns_count:
        each_round.append(Step("", f"{dialect.call}.clear_errno()"))
    has_failed = _has_failed(contract)
    each_round += [step for each in emitters for step in each.handle.before_call(context)]
    always += [step for each in emitters for step in each.handle.after_failure(context, has_failed)]
    succeeded += [step for each in emitters for step in each.handle.after_success(context)]
    failure = _failure(context) if has_failed else ""

    read_again = [each for each in emitters if loop or each.index in context.read_again]
    read_once = [step for each in emitters for step in each.handle.check(context)]
    read_once += [step for each in read_again for step in each.read_once(context)]
    early = [step for argument in passed for step in argument.early]
    return Body(
        prepare=(*read_once, *early, *prepare, *(loop.first if loop else ())),
        each_round=tuple(each_round),
        loop=loop,
        arguments=tuple(argument.argument for argument in passed),
        returned="_returned" if contract.status_fields else "_result",
        status=tuple(Step("_result", dialect.read_field("_returned", name)) for name in contract.status_fields[:1]),
        always=tuple(always),
        answer=_answer(context),
        has_failed=has_failed,
        failure=failure,
        succeeded=tuple(succeeded),
        results=results,
    )


def _memory_steps(context: CallContext) -> list[Step]:
    """Return the steps that prepare each parameter's memory, after that of the parameters which it depends on."""
    site = context.site

    def prepared(emitters: Iterable[Emitter[kinds.Kind]]) -> list[Step]:
        return [Step(each.memory, memory) for each in emitters if (memory := each.prepare(context))]

    def turn(each: Emitter[kinds.Kind]) -> int:
        """What extents are worked out from is checked first: a descriptor in a buffer, and then a scaling factor."""
        if each.comes_first:
            return 0
        return bool(each.frame_condition(context)) if each.index in site.frame.parameters else 2

    needs_frame = {each.index for each in site.emitters if not set(each.kind.extents).isdisjoint(site.frame.measured)}
    is_early = {each.index: each.comes_first and each.index not in needs_frame for each in site.emitters}
    later = (each for each in site.emitters if not is_early[each.index])
    requirements = (context.helper(site.requirement(each)) for each in site.contract.requirements)
    return [
        *prepared(each for each in site.emitters if is_early[each.index]),
        *_frame_steps(context),
        *(Step("", f"{requirement}({frame.VARIABLE})") for requirement in requirements),
        *prepared(sorted(later, key=turn)),
    ]


def _frame_steps(context: CallContext) -> list[Step]:
    site = context.site
    conditions = [condition for each in site.emitters if (condition := each.frame_condition(context))]
    if not conditions and not site.frame.is_always_needed:
        return []
    values = [site.emitters[index].in_frame(context) for index in site.frame.parameters]
    return [
        Step(
            frame.VARIABLE,
            context.dialect.frame(values, "" if site.frame.is_always_needed else " or ".join(conditions)),
        )
    ]


def _has_failed(contract: kinds.Contract) -> str:
    if contract.returns_count:
        return "_result < 0"
    is_false = contract.answer.status if contract.answer and contract.answer.gives == "false" else None
    others = (f"_result != {status}" for status in (is_false, contract.also_succeeds) if status is not None)
    return " and ".join(["_result", *others]) if contract.raises or is_false is not None else ""


def taken(site: CallSite) -> list[Input[kinds.Kind]]:
    """Return the emitters of the function's Python parameters, in their order."""
    inputs = (each for each in site.emitters if each.kind.is_taken and isinstance(each, Input))
    return sorted(inputs, key=lambda each: each.kind.is_extra)


def returned(site: CallSite) -> list[Output[kinds.Kind]]:
    """Return the emitters of the parameters that are results."""
    return [each for each in site.emitters if each.kind.is_returned and isinstance(each, Output)]


def _results(context: CallContext) -> tuple[tuple[Step, ...], tuple[str, ...]]:
    """Return the steps that convert the C function's own result, and the expressions of all results."""
    is_bare = context.dialect.returns_c_type
    outputs = tuple(each.bare_result(context) if is_bare else each.result(context) for each in returned(context.site))
    answer = context.site.contract.answer
    if answer and answer.gives == "false":
        return (), ("_result == 0", *outputs)
    if result := Result.of(context.site):
        steps, value = result.read(context)
        return steps, (value, *outputs)
    return (), outputs


def _answer(context: CallContext) -> Answer | None:
    answer = context.site.contract.answer
    if answer is None or answer.gives == "false":
        return None
    emptied = tuple(each.empty_result(context) for each in returned(context.site))
    return Answer(answer.status, emptied if answer.gives == "empty" else ("None",))


def _failure(context: CallContext) -> str:
    """Return the statement that raises, with the outputs and the log that the error carries."""
    site, dialect = context.site, context.dialect
    if site.contract.returns_count:
        return f"raise {dialect.call}.count_error(_result)"
    on_failure = (each for each in site.emitters if each.parameter.on_failure and isinstance(each, Output))
    outputs = [f"{literal(each.name)}: {each.result(context)}" for each in on_failure]
    for name in site.contract.status_fields[1:]:
        outputs.append(f"{literal(site.field_name(name))}: {dialect.read_field('_returned', name)}")
    log = site.contract.log
    if not outputs and log is None:
        return dialect.failure()
    arguments = ["_result", f"{{{', '.join(outputs)}}}"]
    if log:
        arguments.append(f"{dialect.call}.log({literal(log.symbol)}, {literal(log.size.symbol)}, {context.number(0)})")
    return f"raise {dialect.call}.error({', '.join(arguments)})"
