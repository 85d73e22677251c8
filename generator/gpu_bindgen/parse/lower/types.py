"""Lowers syntax trees to the IR's types and numbers.

The two need each other: a type can have an array length, and a length can have `sizeof` of a type.
"""

from typing import NamedTuple

from pycparser import c_ast

from gpu_bindgen import ir
from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir.layout import lay_out
from gpu_bindgen.ir.targets import SCALARS, TARGETS, per_target
from gpu_bindgen.parse.cpp.packing import UNCLEAR_PACK
from gpu_bindgen.parse.lex import literals
from gpu_bindgen.parse.lex.attributes import Attribute, arguments_of, has_attribute, require_harmless
from gpu_bindgen.parse.lex.keywords import TAGS, TYPES
from gpu_bindgen.parse.lex.literals import Value
from gpu_bindgen.parse.lower.declared import NOT_ASCII, SYMBOLIC, UNSUPPORTED, Declared, Operand, Surroundings, Values
from gpu_bindgen.parse.lower.enums import lower_enum
from gpu_bindgen.parse.lower.expressions import Evaluator
from gpu_bindgen.parse.syntax import trees
from gpu_bindgen.parse.syntax.outline import MAX_NESTING, TooDeep, TypeBody
from gpu_bindgen.parse.syntax.trees import Node

_BIGGEST_ALIGNMENT = 16
_EXOTIC = frozenset({"_Atomic", "_Complex", "__int128", *UNSUPPORTED})


def _scalars_by_words() -> dict[tuple[str, ...], ir.Scalar]:
    """Map every keyword spelling of a scalar to it. The keywords are sorted, since their order does not matter."""
    spellings = {name: name for name in SCALARS if TYPES.issuperset(name.split())}
    for size in ("", "short", "long", "long long"):
        name = size or "int"
        for words in (size, f"{size} int"):
            spellings[words] = name
            spellings[f"signed {words}"] = name
            spellings[f"unsigned {words}"] = f"unsigned {name}"
    return {tuple(sorted(words.split())): ir.Scalar(name) for words, name in spellings.items()}


_SCALARS = _scalars_by_words()


class Circumstances(NamedTuple):
    """Everything that affects how a text is lowered, besides the definitions that it looks up."""

    typedefs: frozenset[str]  # its words that are typedef names
    untagged: frozenset[str]  # its words that give their name to a type without a tag
    pack: int | None


class Lowering:
    """The state of lowering one declaration or macro."""

    def __init__(self, surroundings: Surroundings, circumstances: Circumstances, bodies: dict[str, TypeBody]) -> None:
        self.surroundings = surroundings
        self.circumstances = circumstances
        self.typedefs = circumstances.typedefs
        self.bodies = bodies
        self.lowered_bodies: dict[str, ir.Type] = {}  # several declarators can share one
        self.result = Declared()

    # Looking up names. This declaration's own come first.

    def definition(self, key: str) -> ir.Definition:
        return self.result.types.get(key) or self.surroundings.definition(key)

    def operand(self, name: str) -> Operand:
        return self.result.operands.get(name) or self.surroundings.operand(name)

    def canonical(self, type: ir.Type) -> ir.Type:
        """Return `type` with its outer typedefs removed."""
        typedef = self._typedef(type)
        return self.canonical(typedef.type) if typedef else type

    def is_opaque(self, type: ir.Type) -> bool:
        """True for a typedef that can be used only through pointers, or for an array of one."""
        match self.canonical(type):
            case ir.Array(item):
                return self.is_opaque(item)
            case ir.Named(key) if key.isidentifier():
                definition = self.definition(key)
                return isinstance(definition, ir.Record) and definition.opaque
        return False

    def is_const(self, type: ir.Type, node: Node) -> bool:
        """True if `node`, which was lowered to `type`, is const itself or through a typedef."""
        if "const" in qualifiers(node):
            return True
        while typedef := self._typedef(type):
            if typedef.const:
                return True
            type = typedef.type
        return False

    def _typedef(self, type: ir.Type) -> ir.Typedef | None:
        if not isinstance(type, ir.Named) or " " in type.key:  # a tag is not looked up: it may still be incomplete
            return None
        definition = self.definition(type.key)
        return definition if isinstance(definition, ir.Typedef) else None

    # Expressions.

    def evaluate(self, text: str) -> Values:
        number = literals.plain_int(text)
        if number is not None:
            return (Value(number, ir.INT),) * len(TARGETS)
        return self.values(trees.expression(text, self.typedefs))

    def values(self, node: Node) -> Values:
        return tuple(Evaluator(self, target).value(node) for target in TARGETS)

    def is_type_name(self, text: str) -> bool:
        words = text.replace("*", " ").replace("[", " [").replace("(", " (").split()
        first = next((word for word in words if word not in ("const", "volatile", "__const")), "")
        return first in self.typedefs or first in TYPES or first in TAGS

    def alignment(self, attributes: list[Attribute]) -> ir.Number | None:
        if not attributes:
            return None
        expressions = [text or str(_BIGGEST_ALIGNMENT) for text in arguments_of(attributes, "aligned")]
        for text in arguments_of(attributes, "_Alignas"):
            expressions.append(f"_Alignof({text})" if self.is_type_name(text) else text)
        asked = [_count(self.evaluate(text)) for text in expressions]
        return per_target(max(map(target.pick, asked), default=0) for target in TARGETS) or None

    def _optional_count(self, node: Node | None) -> ir.Number | None:
        return None if node is None else _count(self.values(node))

    # Types.

    def type_name(self, node: Node) -> ir.Type:
        return self.type(node.type, "")

    def type(self, node: Node, key: str, depth: int = 0) -> ir.Type:
        """Lower a type. If `node` has a struct, union or enum without a tag, that gets `key` as its key."""
        if depth > MAX_NESTING:
            raise TooDeep
        match node:
            case c_ast.TypeDecl() | c_ast.Typename():
                _refuse_atomic(node)
                return self.type(node.type, key, depth)
            case c_ast.IdentifierType():
                return self._specified(node.names)
            case c_ast.PtrDecl():
                _refuse_atomic(node)
                return self._pointer(node.type, key, depth + 1)
            case c_ast.ArrayDecl():
                return ir.Array(self.type(node.type, key, depth + 1), self._optional_count(node.dim))
            case c_ast.FuncDecl():
                return self._signature(node, key, depth + 1)
            case c_ast.Struct() | c_ast.Union() | c_ast.Enum():
                return self._tagged(node, key)
        raise Unbindable("its type is not supported")

    def _pointer(self, pointee: Node, key: str, depth: int) -> ir.Pointer:
        words = qualifiers(pointee)
        exotic = self._exotic(pointee)
        to = ir.VOID if exotic else self.type(pointee, key, depth)
        return ir.Pointer(to, "const" in words, "volatile" in words, exotic)

    def _exotic(self, node: Node) -> str:
        """Return the C spelling of a complex, atomic or very wide number, or an array of them. For other types, ""."""
        if isinstance(node, c_ast.ArrayDecl):
            item = self._exotic(node.type) or self._opaque_name(node.type)
            length = self._optional_count(node.dim) if item else None
            return f"__typeof__({item}[{length}])" if isinstance(length, int) else ""
        if not (isinstance(node, c_ast.TypeDecl) and isinstance(node.type, c_ast.IdentifierType)):
            return ""
        words = ["_Atomic"] * ("_Atomic" in (node.quals or ())) + node.type.names
        return "" if _EXOTIC.isdisjoint(words) else " ".join(words)

    def _opaque_name(self, node: Node) -> str:
        name = getattr(node.type, "names", [""])[0] if isinstance(node, c_ast.TypeDecl) else ""
        return name if name in self.typedefs and self.is_opaque(self._specified([name])) else ""

    def _specified(self, words: list[str]) -> ir.Type:
        name = words[0]
        if len(words) == 1 and name in self.typedefs and name not in UNSUPPORTED:
            is_symbolic = name in SYMBOLIC and not self.surroundings.redefines(name)
            return SYMBOLIC[name] if is_symbolic else _named(name)
        scalar = _SCALARS.get(tuple(sorted(words)))
        if not scalar:
            raise Unbindable(f"the type {' '.join(words)} is not supported")
        return scalar

    def _tagged(self, node: Node, key: str) -> ir.Type:
        if node.name not in self.bodies:
            keyword = type(node).__name__.lower()
            return _named(f"{keyword} {node.name}")
        if node.name not in self.lowered_bodies:
            self.lowered_bodies[node.name] = self.body(self.bodies[node.name], key)
        return self.lowered_bodies[node.name]

    def _signature(self, node: Node, key: str, depth: int) -> ir.Signature:
        """Lower a function type. An empty parameter list counts as `(void)`, as in C23."""
        params = []
        variadic = False
        for param in node.args.params if node.args else ():
            if isinstance(param, c_ast.EllipsisParam):
                variadic = True
            elif isinstance(param, c_ast.ID):
                raise Unbindable(f"{param.name} is not a known type")
            elif type := self._parameter(param.type, depth):
                params.append(type)
        return ir.Signature(self.type(node.type, key, depth), tuple(params), variadic)

    def _parameter(self, node: Node, depth: int) -> ir.Type | None:
        """Lower a parameter's type, turning an array or a function into a pointer. Return None for `void`."""
        if isinstance(node, c_ast.ArrayDecl):  # the length is not part of the type, and may be no constant
            return self._pointer(node.type, "", depth)
        type = self.type(node, "", depth)
        match self.canonical(type):
            case ir.Array(item):
                return ir.Pointer(item, self.is_const(type, node))
            case ir.Signature():
                return ir.Pointer(type)
            case ir.Scalar("void"):
                return None
        return type

    # Bodies.

    def body(self, body: TypeBody, key: str) -> ir.Type:
        key = body.key or key
        while "." in key and key in self.result.types:
            key += "_"
        if body.keyword == "enum":
            return self._enum(body, key)
        if not key:
            raise Unbindable("it defines a type that has no name")
        named = _named(key)
        empty = ir.Record("struct" if body.keyword == "struct" else "union")
        try:
            self.result.types[key] = lay_out(self._record(body, key, empty), self.definition)
        except Unbindable as reason:
            self.result.unparsed |= isinstance(reason, trees.Unparsed)
            self.opaque(key, reason, empty)
        return named

    def opaque(self, key: str, reason: Unbindable, record: ir.Record) -> None:
        """Record a type that cannot be laid out as opaque, so that pointers to it can still be bound."""
        self.result.types[key] = record
        self.result.unbound[key] = f"only pointers to it are bound: {reason}"

    def _record(self, body: TypeBody, key: str, empty: ir.Record) -> ir.Record:
        require_harmless(body.attributes)
        pack = self.circumstances.pack
        if pack == UNCLEAR_PACK:
            raise Unbindable("compilers disagree on the layout #pragma in force")
        is_name_taken = body.tag in self.circumstances.untagged
        parent = key.replace(" ", "_") if is_name_taken else ir.bare_name(key)
        fields = []
        for member in body.members:
            for index, node in enumerate(trees.members(member.source, self.typedefs)):
                if field := self._field(node, parent, member.attributes.get(index, [])):
                    fields.append(field)
        align = self.alignment(body.attributes)
        packed = has_attribute(body.attributes, "packed")
        return ir.Record(empty.kind, tuple(fields), align=align, packed=packed, pack=pack)

    def _field(self, node: Node, parent: str, attributes: list[Attribute]) -> ir.Field | None:
        require_harmless(attributes)
        if node.name is None and node.bitsize is None:
            return self._anonymous_member(node, parent, attributes)
        if "$" in (node.name or ""):
            raise Unbindable(NOT_ASCII)
        type = self.type(node.type, f"{parent}.{node.name or 'unnamed'}")
        bits = self._optional_count(node.bitsize)
        return ir.Field(node.name, type, bits, self.alignment(attributes), has_attribute(attributes, "packed"))

    def _anonymous_member(self, node: Node, parent: str, attributes: list[Attribute]) -> ir.Field | None:
        """Lower an anonymous struct or union member. Return None if it only declares a tag or enumerators."""
        inner = node.type.type if isinstance(node.type, c_ast.TypeDecl) else node.type
        body = self.bodies.get(getattr(inner, "name", ""))
        if body is None or body.tag or body.keyword == "enum":
            self.type(node.type, "")
            return None
        type = self.type(inner, f"{parent}.{self._first_member(body)}_{body.keyword}")
        if attributes:
            raise Unbindable("compilers disagree on an attribute before an anonymous member")
        return ir.Field(None, type)

    def _first_member(self, body: TypeBody) -> str:
        for member in body.members:
            if member.names:
                return member.names[0]
            inner = self.bodies.get(member.source.rpartition(" ")[2])
            if inner and (name := self._first_member(inner)):
                return name
        return ""

    def _enum(self, body: TypeBody, key: str) -> ir.Type:
        result = self.result
        names = [enumerator.name for enumerator in body.enumerators]
        try:
            require_harmless(body.attributes)
            if self.alignment(body.attributes):
                raise Unbindable("compilers disagree on an aligned enum")
            named = _named(key)
            packed = has_attribute(body.attributes, "packed")
            enum = lower_enum(body.enumerators, key, packed, self.evaluate, result.operands)
        except Unbindable as reason:
            for name in names:
                result.operands.pop(name, None)
                result.unbound[name] = str(reason)
            raise
        result.unbound.update({name: NOT_ASCII for name in names if "$" in name})
        if not key:
            return ir.Scalar(enum.base[0])
        result.types[key] = enum
        return named


def qualifiers(node: Node) -> list[str]:
    while isinstance(node, c_ast.ArrayDecl):
        node = node.type
    return getattr(node, "quals", None) or []


def _refuse_atomic(node: Node) -> None:
    if node.quals and "_Atomic" in node.quals:
        raise Unbindable("it is atomic")


def _named(key: str) -> ir.Named:
    if "$" in key:
        raise Unbindable(NOT_ASCII)
    return ir.Named(key)


def _count(values: Values) -> ir.Number:
    numbers = [value.number for value in values]
    if not all(isinstance(number, int) and number >= 0 for number in numbers):
        raise Unbindable("a length, width or alignment is not a whole number on every target")
    return per_target(numbers)
