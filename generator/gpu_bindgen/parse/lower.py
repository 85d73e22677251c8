"""From one declaration's syntax tree to the IR."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from typing import Any, Protocol

from pycparser import CParser, c_ast
from pycparser.c_parser import ParseError

from .. import ir
from ..errors import Unbindable
from ..layout import lay_out
from ..targets import FLOATS, SCALARS, STANDARD_TYPEDEFS, TARGETS, Target, per_target
from . import attributes, literals
from .chunks import UNCLEAR_PACK
from .evaluate import Evaluator, Value
from .outline import UNTAGGED, Attribute, Outline, outline

SYMBOLIC = {name: ir.Scalar(name) for name in (*STANDARD_TYPEDEFS, "wchar_t")}
SYMBOLIC |= dict.fromkeys(("__builtin_va_list", "va_list", "__gnuc_va_list"), ir.VA_LIST)
UNSUPPORTED = {"__int128_t", "__uint128_t", "__float128", "__float80", "__fp16", "__bf16"}
UNSUPPORTED |= {f"_Float{bits}" for bits in ("16", "32", "64", "128", "32x", "64x")}
STRING = ir.Pointer(ir.CHAR, const=True)
_ENUM_BASES = ("signed char", "short", "int", "long")
_BIGGEST_ALIGNMENT = 16


class Unparsed(Unbindable):
    """pycparser rejects the text. Only the compiler can say whether it is wrong."""


class Surroundings(Protocol):
    """The rest of the translation unit."""

    def definition(self, key: str) -> ir.Definition: ...
    def enumerator(self, name: str) -> ir.Constant: ...


@dataclass
class Declared:
    """What one declaration or macro introduces."""

    types: dict[str, ir.Definition] = field(default_factory=dict)
    constants: dict[str, ir.Constant] = field(default_factory=dict)
    symbols: dict[str, ir.Symbol] = field(default_factory=dict)  # by C name
    labels: dict[str, str] = field(default_factory=dict)  # linker names that differ from the C name
    unbound: dict[str, str] = field(default_factory=dict)
    unparsed: bool = False


class Lowering:
    """Lowers one declaration. `typedefs` are the typedef names that it may use."""

    def __init__(self, surroundings: Surroundings, typedefs: Set[str], pack: int | None = None) -> None:
        self.surroundings, self.typedefs, self.pack = surroundings, typedefs, pack
        self.result = Declared()
        self.outline = Outline()
        self.bodies: dict[str, ir.Type] = {}  # by tag: several declarators can share one body

    def declaration(self, text: str) -> Declared:
        self.outline = outline(text)
        try:
            nodes = self.parse(self.outline.source, self.typedefs - {*self.outline.names})
        except Unparsed as reason:
            tags = [tag for tag in self.outline.tags if UNTAGGED not in tag]
            names = [*self.outline.names, *tags, *self.outline.enumerators] or [text[:60]]
            return Declared(unbound=dict.fromkeys(names, str(reason)), unparsed=True)
        # A body without a tag takes the name of a plain declarator, so that one goes first.
        for index, node in sorted(enumerate(nodes), key=lambda n: not isinstance(n[1].type, c_ast.TypeDecl)):
            try:
                self.declare(node, self.outline.attributes.get(("", index), []))
            except Unbindable as reason:
                for name in [node.name] if node.name else self.outline.tags:
                    self.result.unbound[name] = str(reason)
        return self.result

    def macro(self, text: str) -> Declared:
        """The constant that an expansion is, under the empty name."""
        try:
            if (data := literals.string(text)) is not None:
                self.result.constants[""] = ir.Constant(STRING, data)
            elif text.isidentifier():
                member = self.enumerator(text)
                self.result.constants[""] = ir.Constant(member.type, member.value)
            else:
                self.result.constants[""] = self.constant(self.values(self.expression(text)))
        except Unbindable as reason:
            return Declared(
                unbound={"": "it is not a constant expression" if isinstance(reason, Unparsed) else str(reason)}
            )
        return Declared(constants={"": self.result.constants[""]})

    # What expressions may refer to: this declaration's own names come first.

    def definition(self, key: str) -> ir.Definition:
        return self.result.types.get(key) or self.surroundings.definition(key)

    def enumerator(self, name: str) -> ir.Constant:
        return self.result.constants.get(name) or self.surroundings.enumerator(name)

    def canonical(self, type: ir.Type) -> ir.Type:
        return self.resolve(type)[0]

    def type_name(self, node: Any) -> ir.Type:
        return self.type(node.type, "")

    def resolve(self, type: ir.Type) -> tuple[ir.Type, bool]:
        """`type` without its outer typedefs, and whether any of them is const."""
        const = False
        while isinstance(type, ir.Named) and " " not in type.key:
            if not isinstance(found := self.definition(type.key), ir.Typedef):
                break
            type, const = found.type, const or found.const
        return type, const

    # Expressions.

    def parse(self, source: str, typedefs: Set[str]) -> list[Any]:
        prefix = f"typedef int {','.join(typedefs)};" if typedefs else ""
        try:
            return list(CParser().parse(prefix + source).ext[len(typedefs) :])
        except (ParseError, AssertionError, AttributeError, IndexError, ValueError) as error:
            raise Unparsed(f"it cannot be parsed ({str(error).split(': ', 1)[-1]})") from None

    def expression(self, text: str) -> Any:
        nodes = self.parse(outline(f"int __value = ({text})").source, self.typedefs)
        if len(nodes) != 1:
            raise Unbindable("it is not a constant expression")
        return nodes[0].init

    def values(self, node: Any) -> list[Value]:
        return [Evaluator(self, target).value(node) for target in TARGETS]

    def number(self, node: Any) -> ir.Number:
        values = [each.value for each in self.values(node)]
        if not all(isinstance(value, int) and value >= 0 for value in values):
            raise Unbindable("a length, width or alignment is not a whole number on every target")
        return per_target(values)

    def constant(self, values: list[Value]) -> ir.Constant:
        type, scalar = values[0].type, Evaluator(self, TARGETS[0]).scalar(values[0].type)
        if scalar in FLOATS:
            if len({repr(each.value) for each in values}) > 1:
                raise Unbindable("it is a float that depends on the target")
            return ir.Constant(ir.Scalar("double") if scalar == "long double" else type, values[0].value)
        if any(each.type != type for each in values):
            type = ir.Scalar("long long" if TARGETS[0].signed(scalar) else "unsigned long long")
        return ir.Constant(type, per_target(each.value for each in values))

    def alignment(self, found: Iterable[Attribute]) -> ir.Number | None:
        asked: list[ir.Number] = []
        for name, argument, _ in found:
            if name == "_Alignas":
                first = argument.split()[0]
                is_type = first in self.typedefs or first in (
                    *SCALARS,
                    "unsigned",
                    "signed",
                    "struct",
                    "union",
                    "enum",
                    "const",
                )
                asked.append(self.number(self.expression(f"_Alignof({argument})" if is_type else argument)))
            elif name == "aligned":
                asked.append(self.number(self.expression(argument)) if argument else _BIGGEST_ALIGNMENT)
        return per_target(max(map(target.pick, asked)) for target in TARGETS) or None if asked else None

    # Declarations.

    def declare(self, node: Any, found: list[Attribute]) -> None:
        name, result = node.name, self.result
        if name in SYMBOLIC:
            return
        if isinstance(node, c_ast.Typedef):
            align = self.alignment(found)
            plain = isinstance(node.type, c_ast.TypeDecl) and align is None
            type = self.type(node.type, name if plain else f"{name}.type")
            attributes.check(found)
            if type != ir.Named(name):
                result.types[name] = ir.Typedef(type, "const" in _qualifiers(node.type), align)
            return
        type = self.type(node.type, f"{name}.type" if name else "")
        if not name:
            return
        attributes.check(found)
        canonical, const = self.resolve(type)
        const = const or "const" in _qualifiers(node.type)
        if "static" in node.storage or ("inline" in node.funcspec and "extern" not in node.storage):
            if isinstance(canonical, ir.Signature):
                raise Unbindable("it is inline or static, so no library exports it")
            if not const or node.init is None:
                raise Unbindable("it is static, so no library exports it")
            values = (Evaluator(self, t).convert(v, type) for t, v in zip(TARGETS, self.values(node.init), strict=True))
            result.constants[name] = self.constant(list(values))
            return
        if (label := attributes.argument(found, "asm")) is not None:
            result.labels[name] = (literals.string(label) or b"").decode("latin-1")
        if isinstance(canonical, ir.Signature):
            message = attributes.argument(found, "deprecated")
            message = message and (literals.string(message) or b"").decode(errors="replace")
            result.symbols[name] = ir.Function(canonical, _parameter_names(node.type, canonical), message)
        else:
            result.symbols[name] = ir.Variable(type, const)

    def type(self, node: Any, key: str) -> ir.Type:
        """`key` names a body without a tag, if `node` holds one."""
        match node:
            case c_ast.TypeDecl() | c_ast.Typename():
                if "_Atomic" in (node.quals or ()):
                    raise Unbindable("it is atomic")
                return self.type(node.type, key)
            case c_ast.IdentifierType(names=names):
                return self.specifier(names)
            case c_ast.PtrDecl():
                return _pointer(self.type(node.type, key), node.type)
            case c_ast.ArrayDecl():
                return ir.Array(self.type(node.type, key), node.dim and self.number(node.dim))
            case c_ast.FuncDecl():
                return self.signature(node, key)
            case c_ast.Struct(decls=None) | c_ast.Union(decls=None) | c_ast.Enum(values=None):
                return ir.Named(f"{_keyword(node)} {node.name}")
            case c_ast.Struct() | c_ast.Union() | c_ast.Enum():
                if node.name not in self.bodies:
                    key = key if node.name.startswith(UNTAGGED) else f"{_keyword(node)} {node.name}"
                    lower = self.enum if isinstance(node, c_ast.Enum) else self.record
                    self.bodies[node.name] = lower(node, key)
                return self.bodies[node.name]
        raise Unbindable("its type is not supported")

    def specifier(self, words: list[str]) -> ir.Type:
        if words[0] in SYMBOLIC:
            return SYMBOLIC[words[0]]
        if words[0] in self.typedefs and words[0] not in UNSUPPORTED:
            return ir.Named(words[0])
        sizes = sorted((word for word in words if word not in ("signed", "unsigned", "int")), reverse=True)
        base = " ".join(sizes) or "int"
        sign = "unsigned " if "unsigned" in words else "signed " if "signed" in words and base == "char" else ""
        if sign + base not in SCALARS:
            raise Unbindable(f"the type {' '.join(words)} is not supported")
        return ir.Scalar(sign + base)

    def signature(self, node: Any, key: str) -> ir.Signature:
        """An empty parameter list counts as `(void)`, as in C23."""
        params, variadic = [], False
        for param in node.args.params if node.args else ():
            if isinstance(param, c_ast.EllipsisParam):
                variadic = True
            elif isinstance(param, c_ast.ID):
                raise Unbindable(f"{param.name} is not a known type")
            elif (type := self.parameter(param.type)) is not None:
                params.append(type)
        return ir.Signature(self.type(node.type, key), tuple(params), variadic)

    def parameter(self, node: Any) -> ir.Type | None:
        """The type as it is passed; None for `void`."""
        if isinstance(node, c_ast.ArrayDecl):  # the length is not part of the type, and may be no constant
            return _pointer(self.type(node.type, ""), node.type)
        type = self.type(node, "")
        match self.resolve(type):
            case ir.Array(of), const:
                return ir.Pointer(of, const or "const" in _qualifiers(node))
            case ir.Signature(), _:
                return ir.Pointer(type)
            case ir.VOID, _:
                return None
        return type

    def record(self, node: Any, key: str) -> ir.Type:
        """A record that cannot be laid out stays usable through pointers."""
        if not key:
            raise Unbindable("it defines a type that has no name")
        kind: Any = _keyword(node)
        own = self.outline.attributes.get((node.name, None), [])
        try:
            attributes.check(own)
            if self.pack == UNCLEAR_PACK:
                raise Unbindable("compilers disagree on the #pragma pack in force")
            parent = key.rpartition(" ")[2]
            fields = [
                self.field(member, parent, self.outline.attributes.get((node.name, index), []))
                for index, member in enumerate(node.decls)
            ]
            packed = attributes.argument(own, "packed") is not None
            record = ir.Record(kind, tuple(filter(None, fields)), (), self.alignment(own), packed, self.pack)
            self.result.types[key] = lay_out(record, self.definition)
        except Unbindable as reason:
            self.result.types[key] = ir.Record(kind)
            self.result.unbound[key] = f"only pointers to it are bound: {reason}"
        return ir.Named(key)

    def field(self, node: Any, parent: str, found: list[Attribute]) -> ir.Field | None:
        attributes.check(found)
        if node.name is None and node.bitsize is None:
            body = node.type.type if isinstance(node.type, c_ast.TypeDecl) else node.type
            if not (isinstance(body, c_ast.Struct | c_ast.Union) and body.name.startswith(UNTAGGED)):
                self.type(node.type, "")  # it declares a tag or enumerators, and no member
                return None
            type = self.type(body, f"{parent}.{_first_member(body)}_{_keyword(body)}")
        else:
            type = self.type(node.type, f"{parent}.{node.name}")
        packed = attributes.argument(found, "packed") is not None
        return ir.Field(node.name, type, node.bitsize and self.number(node.bitsize), self.alignment(found), packed)

    def enum(self, node: Any, key: str) -> ir.Type:
        own = self.outline.attributes.get((node.name, None), [])
        constants, values = self.result.constants, dict[str, list[int]]()
        previous = [Value(-1, ir.INT)] * len(TARGETS)
        try:
            attributes.check(own)
            if self.alignment(own):
                raise Unbindable("compilers disagree on an aligned enum")
            for member in node.values.enumerators:
                given = member.value and self.values(member.value)
                previous = given or [Value(each.value + 1, each.type) for each in previous]
                previous = [_enumerator(each, target) for each, target in zip(previous, TARGETS, strict=True)]
                values[member.name] = [each.value for each in previous]
                constants[member.name] = ir.Constant(previous[0].type, per_target(values[member.name]))
            packed = attributes.argument(own, "packed") is not None
            base = tuple(_enum_base([v[t.index] for v in values.values()], packed, t) for t in TARGETS)
        except Unbindable as reason:
            for member in node.values.enumerators:
                constants.pop(member.name, None)
                self.result.unbound[member.name] = str(reason)
            raise
        unnamed = ir.Scalar(base[0].replace("long", "long long"))
        for name in values:
            type = ir.Named(key) if key else ir.INT if constants[name].type == ir.INT else unnamed
            constants[name] = ir.Constant(type, constants[name].value, key or None)
        if key:
            self.result.types[key] = ir.Enum(base)
        return ir.Named(key) if key else unnamed


def _enumerator(given: Value, target: Target) -> Value:
    """An enumerator is an int if it fits in one. On Windows it is made to."""
    if not isinstance(given.value, int):
        raise Unbindable("an enumerator is not an integer")
    if target.microsoft or target.wrap(given.value, "int") == given.value:
        return Value(target.wrap(given.value, "int"), ir.INT)
    return given if given.type != ir.INT else Value(given.value, ir.Scalar("long long"))


def _enum_base(values: list[int], packed: bool, target: Target) -> str:
    if target.microsoft:
        return "int"
    low, high = min(values), max(values)
    for signed in _ENUM_BASES if packed else _ENUM_BASES[2:]:
        base = signed if low < 0 else f"unsigned {signed.removeprefix('signed ')}"
        if target.wrap(low, base) == low and target.wrap(high, base) == high:
            return base
    raise Unbindable("no integer type holds all of the enum's values")


def _keyword(node: Any) -> str:
    return type(node).__name__.lower()


def _qualifiers(node: Any) -> list[str]:
    while isinstance(node, c_ast.ArrayDecl):
        node = node.type
    return getattr(node, "quals", None) or []


def _pointer(to: ir.Type, node: Any) -> ir.Pointer:
    return ir.Pointer(to, "const" in _qualifiers(node), "volatile" in _qualifiers(node))


def _first_member(body: Any) -> str:
    names = (m.name or (getattr(m.type, "decls", None) and _first_member(m.type)) for m in body.decls)
    return next(filter(None, names), "")


def _parameter_names(node: Any, signature: ir.Signature) -> tuple[str, ...]:
    params = node.args.params if isinstance(node, c_ast.FuncDecl) and node.args else []
    given = [getattr(param, "name", None) for param in params] + [None] * len(signature.params)
    return tuple(given[index] or f"arg{index}" for index in range(len(signature.params)))
