"""Seeded random headers: records, enums and constant expressions that are valid on every target."""

import random

INTEGERS = {"_Bool": 1, "char": 8, "signed char": 8, "unsigned char": 8, "short": 16, "unsigned short": 16}
INTEGERS |= {"int": 32, "unsigned": 32, "long": 32, "unsigned long": 32, "long long": 64, "unsigned long long": 64}
INTEGERS |= {"int8_t": 8, "uint16_t": 16, "int32_t": 32, "uint64_t": 64, "size_t": 64, "wchar_t": 16}
OTHERS = ["float", "double", "long double", "void *", "const char *"]
EDGES = [0, 1, 2, 7, 127, 128, 255, 256, 32767, 32768, 65535, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**63 - 1, 2**64 - 1]
OPERATORS = ["+", "-", "*", "&", "|", "^", "<", ">", "<=", ">=", "==", "!=", "&&", "||"]


class Header:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = ["#include <stddef.h>", "#include <stdint.h>"]
        self.types = []  # that can be members and array elements
        self.realigned = []  # that can be members alone
        self.enums, self.operands, self.count = [], [], 0
        self.pragma = False  # under `#pragma pack`, gcc and clang disagree on an aligned bit-field

    def text(self):
        return "\n".join(self.lines) + "\n"

    def name(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def chance(self, probability):
        return self.random.random() < probability

    def aligned(self):
        return f"__attribute__((aligned({self.random.choice([1, 2, 4, 8, 16, 32, 64])})))"

    def attributes(self, probability):
        return "__attribute__((packed)) " * self.chance(probability) + self.aligned() * self.chance(probability)

    def add_typedef(self):
        name = self.name("realigned")
        self.lines.append(f"typedef {self.random.choice([*INTEGERS, *self.types])} {name} {self.aligned()};")
        self.realigned.append(name)

    def add_enum(self):
        name, members = self.name("enum"), []
        low, high = self.random.choice(
            [(0, 200), (-100, 100), (0, 60000), (-9, 2**31 - 9), (0, 2**32 - 9), (-9, 2**40)]
        )
        for _ in range(self.random.randint(1, 4)):
            value = self.random.choice([low, high, self.random.randint(low, high)])
            members.append(self.name("MEMBER") + f" = {value}" * self.chance(0.7))
        self.lines.append(
            f"typedef enum {'__attribute__((packed))' * self.chance(0.4)} {{{', '.join(members)}}} {name};"
        )
        self.operands += [member.split()[0] for member in members]
        self.types.append(name)
        self.enums.append(name)

    def add_record(self):
        name, keyword = self.name("record"), self.random.choice(["struct", "struct", "union"])
        flexible = keyword == "struct" and self.chance(0.1)
        tail = f" {self.random.choice([*INTEGERS, *OTHERS])} {self.name('tail')}[];" if flexible else ""
        before, after = self.random.sample([self.attributes(0.2), ""], 2)
        self.pragma = self.chance(0.25)
        text = f"typedef {keyword} {before} {{ {self.members(0)}{tail} }} {after} {name};"
        if self.pragma:
            text = f"#pragma pack(push, {self.random.choice([1, 2, 4, 8, 16])})\n{text}\n#pragma pack(pop)"
        self.lines.append(text)
        if not flexible:
            self.types.append(name)

    def members(self, depth):
        members = [self.member(depth) for _ in range(self.random.randint(0, 6))]
        members.insert(self.random.randint(0, len(members)), f"{self.random.choice([*INTEGERS])} {self.name('m')};")
        return " ".join(members)

    def member(self, depth):
        name, kind = self.name("m"), self.random.random()
        if kind < 0.45:
            type, most = self.random.choice([*INTEGERS.items(), *((each, 8) for each in self.enums[-2:])])
            if self.chance(0.2):
                return f"{type} : {self.random.choice([0, self.random.randint(0, most)])};"
            width = self.random.choice([most, self.random.randint(1, most)])
            return f"{type} {name} : {width} {self.attributes(0 if self.pragma else 0.05)};"
        if kind < 0.55 and depth < 2:
            keyword = self.random.choice(["struct", "union"])
            return f"{keyword} {{ {self.members(depth + 1)} }} {self.attributes(0.1)} {name * self.chance(0.4)};"
        if kind < 0.62 and self.realigned:
            return f"{self.random.choice(self.realigned)} {name} {self.attributes(0.1)};"
        type = self.random.choice(self.types[:12] if self.types and self.chance(0.25) else [*INTEGERS, *OTHERS])
        lengths = "".join(f"[{self.random.randint(1, 3)}]" for _ in range(self.random.choice([0, 0, 0, 1, 2])))
        return f"{'_Alignas(64) ' * self.chance(0.02)}{type} {name}{lengths} {self.attributes(0.1)};"

    def add_macro(self):
        name = self.name("MACRO")
        if self.chance(0.2):
            self.lines.append(f"#define {name} {self.real(2)}")
            return
        self.lines.append(f"#define {name} {self.integer(3)}")
        if self.chance(0.1):
            self.operands.append(name)  # unparenthesised, as it is: macros are text

    def literal(self):
        value = self.random.choice([*EDGES, self.random.getrandbits(self.random.randint(1, 63))])
        suffix = self.random.choice(["", "", "", "u", "L", "UL", "ll", "ULL"])
        decimal = [str(value)] * (value < 2**63)
        return self.random.choice([*decimal, hex(value), f"0{value:o}"]) + suffix

    def integer(self, depth):
        choice, kind = self.random.choice, self.random.random()
        if not depth or kind < 0.1:
            sizes = f"{choice(['sizeof', '_Alignof'])}({choice([*INTEGERS, *OTHERS, *self.types])})"
            character = choice(["'a'", r"'\xfe'", r"'\377'", r"'\n'", r"L'\x80'", "'ab'"])
            return choice([self.literal(), self.literal(), sizes, character, choice(self.operands or ["1"])])
        a, b, c = (self.integer(depth - 1) for _ in range(3))
        forms = [f"{a} {choice(OPERATORS)} {b}", f"({a} {choice(OPERATORS)} {b})", f"{choice('-+~!')} {a}"]
        forms += [f"(({a}) {choice(['<<', '>>'])} {self.random.randint(0, 31)})", f"({a} ? {b} : {c})"]
        forms += [f"({a} {choice('/%')} ((({b}) & 0x7ffc) + 2))", f"({choice([*INTEGERS, *self.enums[:2]])}){a}"]
        return choice(forms)

    def real(self, depth):
        choice = self.random.choice
        if not depth:
            value = self.random.uniform(0.1, 1) * 10 ** self.random.randint(-4, 4)
            return choice([repr(value), value.hex(), f"{value:.3e}"]) + choice(["", "f"])
        a, b = self.real(depth - 1), self.real(0)
        forms = [f"({a} {choice('+-*/')} {b})", f"(float){a}", f"- {a}", f"({a} * {self.random.randint(1, 2**30)})"]
        return choice(forms)


def header(seed, size):
    """Return the text of a random header with `size` records, and macros and enums in proportion."""
    made = Header(seed)
    for _ in range(size):
        made.add_record()
        made.add_macro()
        made.add_macro()
        if made.chance(0.3):
            made.add_enum()
        if made.chance(0.1):
            made.add_typedef()
    return made.text()
