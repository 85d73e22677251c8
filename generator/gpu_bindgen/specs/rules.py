"""Reading rules, each of which gives facts to the functions, parameters or fields that it selects."""

from dataclasses import dataclass, field

from gpu_bindgen.ir.releases import Span
from gpu_bindgen.specs import facts
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.facts import FieldFacts, FunctionFacts, ParamFacts, read_facts
from gpu_bindgen.specs.globs import Globs
from gpu_bindgen.specs.origin import Origin

POINTEES = ("number", "enum", "pointer", "record", "char", "void", "function")
_FUNCTION_SELECTORS = ("functions", "except", "without")
_PARAM_SELECTORS = ("param", "position", "type", "points_to", "const")


@dataclass(frozen=True)
class Functions:
    """Selects the functions that a rule applies to."""

    names: Globs
    excluded: Globs = field(default_factory=Globs)
    without: Globs = field(default_factory=Globs)  # no parameter may have such a name
    form: str = ""  # the name of a second Pythonic function, if the rule is for that alone


@dataclass(frozen=True)
class Params:
    """Selects the parameters that a rule applies to. A parameter must meet every condition that is given."""

    names: Globs = field(default_factory=Globs)
    position: str = ""
    types: Globs = field(default_factory=Globs)
    points_to: tuple[str, ...] = ()
    const: bool | None = None


@dataclass(frozen=True, eq=False)
class FunctionRule:
    origin: Origin
    functions: Functions
    facts: FunctionFacts


@dataclass(frozen=True, eq=False)
class ParamRule:
    origin: Origin
    functions: Functions
    params: Params
    facts: ParamFacts


Rule = FunctionRule | ParamRule


@dataclass(frozen=True, eq=False)
class FieldRule:
    origin: Origin
    types: Globs
    names: Globs  # `a.b`, spelled in full, is a field of a nested struct
    facts: FieldFacts


def read_rule(node: Node, spans: tuple[Span, ...]) -> Rule:
    """Read one entry of `rules`."""
    for_params = any(key in _PARAM_SELECTORS for key in node.mapping())
    readers = facts.PARAM if for_params else facts.FUNCTION
    node.mapping((*_FUNCTION_SELECTORS, *_PARAM_SELECTORS, *readers), required=["functions"])
    origin = Origin(node.where, spans)
    functions = Functions(_globs(node["functions"]), _globs(node["except"]), _globs(node["without"]))
    if not for_params:
        return FunctionRule(origin, functions, read_facts(node, readers))
    params = Params(
        names=_globs(node["param"]),
        position=node["position"].text(("first", "last")) if node["position"] else "",
        types=_globs(node["type"]),
        points_to=tuple(item.text(POINTEES) for item in node["points_to"].items()),
        const=node["const"].flag() if node["const"] else None,
    )
    _check_reason_is_narrow(node, functions.names, params.names)
    return ParamRule(origin, functions, params, read_facts(node, readers))


def read_function(name: str, node: Node, spans: tuple[Span, ...]) -> list[Rule]:
    """Read one entry of `functions`, and return the rules that say the same."""
    node.mapping((*facts.FUNCTION, "params", "forms"))
    rules = _entry_rules(Functions(Globs([name])), node, spans)
    for form, entry in node["forms"].mapping().items():
        entry.mapping([key for key in (*facts.FUNCTION, "params") if key != "name"])
        facts.identifier(Node(form, entry.file, entry.line))
        rules += _entry_rules(Functions(Globs([name]), form=form), entry, spans)
    return rules


def _entry_rules(functions: Functions, node: Node, spans: tuple[Span, ...]) -> list[Rule]:
    rules: list[Rule] = [FunctionRule(Origin(node.where, spans), functions, read_facts(node, facts.FUNCTION))]
    for param, entry in node["params"].mapping().items():
        entry.mapping(facts.PARAM)
        origin = Origin(entry.where, spans)
        rules.append(ParamRule(origin, functions, Params(Globs([param])), read_facts(entry, facts.PARAM)))
    return rules


def read_field_rule(node: Node, spans: tuple[Span, ...]) -> FieldRule:
    """Read one entry of `members`."""
    node.mapping(("types", "field", *facts.FIELD), required=("types", "field"))
    types = _globs(node["types"])
    names = _globs(node["field"])
    _check_reason_is_narrow(node, types, names)
    return FieldRule(Origin(node.where, spans), types, names, read_facts(node, facts.FIELD))


def _check_reason_is_narrow(node: Node, owners: Globs, members: Globs) -> None:
    """Raise if a rule with a `reason` selects by globs alone.

    A `reason` silences the audit, and a catch-all would silence it for pointers that nobody has looked at.
    """
    is_narrow = any(globs.exact and not globs.regex for globs in (owners, members))
    if node["reason"] and not is_narrow:
        hint = "name the functions or types in full, or else the parameters or fields"
        raise node["reason"].error("a `reason` cannot be given by patterns alone", hint)


def _globs(node: Node) -> Globs:
    return Globs(node.texts())
