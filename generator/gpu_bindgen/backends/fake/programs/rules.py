"""Turns one of the spec's rules into the steps of one function."""

from collections.abc import Callable, Iterator

from gpu_bindgen.backends.fake.programs.library import Library
from gpu_bindgen.backends.fake.programs.terms import (
    ARITHMETIC,
    MAX_KEYS,
    Op,
    Operand,
    Steps,
    Term,
    descriptors_along,
    if_else,
    number_at,
    only_when,
    switch,
)
from gpu_bindgen.errors import InputError, nearest
from gpu_bindgen.model.descriptors.nodes import Call, Use, ValueDescriptor
from gpu_bindgen.specs.expressions import Arithmetic, Conditional, Expression, Item, Name, Query
from gpu_bindgen.specs.fake_rules import MEMORIES, Allocation, Box, Cases, Given, Rule, Rules, Side

_WITHOUT_ARGUMENTS = {op.name.lower(): op for op in (Op.NEW_HANDLE, Op.LAST_FAILURE, Op.TAKE_FAILURE, Op.ALLOCATED)}
_OF_AN_ADDRESS = {op.name.lower(): op for op in (Op.START_OF, Op.SIZE_OF, Op.OWNER_OF, Op.DEVICE_OF)}
Answered = Callable[[str], int | None]
"""Returns the greatest number that the user's answers give for `function.output`, or None."""


def _mask(*memories: str) -> int:
    return sum(1 << MEMORIES.index(memory) for memory in set(memories))


class RuleCompiler:
    """Resolves the names in a rule for one function of one release."""

    def __init__(self, rule: Rule, rules: Rules, call: Call, library: Library, answered: Answered) -> None:
        self._rule = rule
        self._rules = rules
        self._call = call
        self._library = library
        self._answered = answered

    def steps(self) -> Steps:
        rule = self._rule
        condition = self._number(rule.when)
        if condition == 0:
            return Steps()
        checks = [Op.REQUIRE(self._number(test), self._number(status)) for test, status in rule.requires]
        parts = [checks, list(self._before()), list(self._after())]
        if rule.each is not None:
            count = self._number(rule.each)
            parts = [[Op.EACH(count, Op.STEPS(*steps))] if steps else [] for steps in parts]
        noted = (Op.IS_NOTED(self._note(note)) for _, note in rule.recalls)
        works = (condition,) if rule.implements else tuple(if_else(condition, each, 0) for each in noted)
        return Steps(works, *(only_when(condition, steps) for steps in parts))

    def _before(self) -> Iterator[Term]:
        rule, number = self._rule, self._number
        if rule.clears:
            yield Op.CLEAR(*self._box(rule.clears))
        if rule.copies:
            yield Op.COPY(*self._box(rule.copies), self._side(rule.copies.source))
        if rule.fills:
            yield Op.FILL(*self._box(rule.fills), self._given(rule.fills.value), number(rule.fills.item_size))
        if rule.frees:
            yield Op.FREE(number(rule.frees.address), _mask(*rule.frees.memory))
        if rule.frees_owned_by is not None:
            yield Op.FREE_OWNED(number(rule.frees_owned_by))
        yield from (Op.ZERO(output) for output in map(self._output, rule.zeroes) if output)

    def _after(self) -> Iterator[Term]:
        rule = self._rule
        if rule.allocates:
            yield self._allocation(rule.allocates)
        yield from (Op.GIVE(at, self._given(value)) for name, value in rule.gives if (at := self._output(name)))
        yield from (Op.RECALL(at, self._note(note)) for name, note in rule.recalls if (at := self._output(name)))
        yield from (Op.REMEMBER(self._note(note), self._number(value)) for note, value in rule.remembers)
        yield from (Op.FORGET(self._note(note)) for note in rule.forgets)
        if rule.reports is not None:
            yield Op.REPORT(self._number(rule.reports))

    def _box(self, box: Box) -> tuple[Term, Term]:
        return Op.GROUP(*map(self._number, (box.width, box.height, box.depth))), self._side(box.to)

    def _side(self, side: Side) -> Term:
        return Op.GROUP(*map(self._number, (side.address, side.offset, side.pitch, side.slice, side.on_device)))

    def _allocation(self, allocation: Allocation) -> Term:
        number = self._number
        address = number(allocation.address) if allocation.memory == "registered" else self._output(allocation.address)
        pitch = 0 if allocation.pitch is None else self._output(allocation.pitch)
        if address is None or pitch is None:
            raise self._error("`address` or `pitch` names no output", "give a parameter, or one of its fields")
        rest = map(number, (allocation.owner, allocation.device, allocation.capacity))
        size, rows = number(allocation.size), number(allocation.rows)
        return Op.ALLOCATE(address, _mask(allocation.memory), size, rows, pitch, *rest)

    def _error(self, problem: str, hint: str) -> InputError:
        return InputError(f"for {self._call.name}, {problem}", self._rule.where, hint)

    def _unknown(self, name: Name) -> InputError:
        params = [param.name for param in self._call.params]
        hint = nearest(name.choices[0], params) or f"its parameters are: {', '.join(params) or 'none'}"
        return self._error(f"{name} is no parameter, field or constant", hint)

    def _find(self, name: Name) -> tuple[list[Operand], ValueDescriptor] | None:
        """Return the path of the first choice that exists, and its descriptor. In an `each`, a list means its item."""
        for choice in name.choices:
            if along := descriptors_along(choice.split("."), self._call, self._library.types):
                parts: list[Operand] = [descriptor.name.encode() for descriptor in along]
                if self._rule.each is not None and along[0].indirection == "many" and Use.READ in along[0].use:
                    parts.insert(1, Op.ITEM())
                return parts, along[-1]
        return None

    def _output(self, expression: Expression) -> Term | None:
        """Return the path of an output, or None for a field that this version of its struct lacks."""
        match self._rule.expand(expression):
            case Item(Name() as name, position):
                array = self._output(name)
                return array and Op.VALUE(*array.operands, position)
            case Name(choices) as name:
                if found := self._find(name):
                    return Op.VALUE(*found[0])
                if self._find(Name(tuple(choice.partition(".")[0] for choice in choices))):
                    return None
                raise self._unknown(name)
        raise self._error(f"{expression} is no output", "give a parameter, a field as in a.b, or an item as in a[0]")

    def _note(self, expression: Expression) -> Term:
        note = self._number(expression)
        if not isinstance(note, Term) or note.op not in (Op.NOTE, Op.THREAD_NOTE):
            raise self._error(f"{expression} is no note", "write name(key, ...), and list the name under `notes`")
        return note

    def _given(self, value: Given) -> Operand:
        if not isinstance(value, Cases):
            return value if isinstance(value, bytes) else self._number(value)
        cases = ((self._constant(case), each) for case, each in value.values)
        return switch(self._number(value.selector), {case: self._number(v) for case, v in cases if case is not None})

    def _constant(self, expression: Expression) -> int | None:
        if isinstance(expression, int):
            return expression
        if not isinstance(expression, Name):
            raise self._error(f"{expression} is no case", "give a number or a constant's name")
        return next((each for each in map(self._library.constant, expression.choices) if each is not None), None)

    def _number(self, expression: Expression) -> Operand:
        return self._resolve(self._rule.expand(expression))

    def _resolve(self, expression: Expression) -> Operand:
        match expression:
            case int():
                return int(expression)
            case Name():
                return self._named(expression)
            case Arithmetic("==", Query("defined") as query, 0):
                return int(not self._resolve(query))
            case Arithmetic(operator, left, right):
                return ARITHMETIC[operator](self._resolve(left), self._resolve(right))
            case Conditional(condition, then, otherwise):
                known = self._resolve(condition)
                if isinstance(known, int):  # the other branch may name what this function lacks
                    return self._resolve(then if known else otherwise)
                return Op.IF(known, self._resolve(then), self._resolve(otherwise))
            case Item(Name() as name, position) if found := self._find(name):
                return Op.VALUE(*found[0], position)
            case Query(_, _, (), (), None):
                return self._query(expression)
        raise self._error(f"{expression} has no value", "docs/specs.md lists what an expression can hold")

    def _named(self, name: Name) -> Operand:
        if found := self._find(name):
            parts, descriptor = found
            return Op.VALUE(*parts) if Op.ITEM() in parts else number_at(parts, descriptor, self._library.types)
        constant = self._constant(name)
        if constant is None:
            raise self._unknown(name)
        return constant

    def _query(self, query: Query) -> Operand:
        match query.function, query.arguments:
            case "defined", (Name() as name,):
                return int(self._find(name) is not None or self._constant(name) is not None)
            case "sizeof", (Name() as name,) if found := self._find(name):
                members = self._library.types[found[1].type_name].members
                return self._library.size_selected_by(self._named(name), (member.name for member in members))
            case "answered", (Name(choices), default):
                numbers = (number for number in map(self._answered, choices) if number is not None)
                return next(numbers, self._resolve(default))
            case "is_in", (address, *memories) if memories and all(str(each) in MEMORIES for each in memories):
                return Op.IS_IN(self._resolve(address), _mask(*map(str, memories)))
            case function, () if function in _WITHOUT_ARGUMENTS:
                return _WITHOUT_ARGUMENTS[function]()
            case function, (address,) if function in _OF_AN_ADDRESS:
                return _OF_AN_ADDRESS[function](self._resolve(address))
            case function, keys if function in self._rules.notes | self._rules.thread_notes and len(keys) <= MAX_KEYS:
                op = Op.THREAD_NOTE if function in self._rules.thread_notes else Op.NOTE
                return op(function.encode(), *map(self._resolve, keys))
        hint = f"list a note under `notes` or `thread_notes`, and give it at most {MAX_KEYS} keys"
        raise self._error(f"{query} is no formula, note or built-in function", hint)
