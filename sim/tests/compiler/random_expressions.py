"""Random C expressions with no undefined behaviour, and no side effects."""

from typing import NamedTuple


class Type(NamedTuple):
    name: str
    bits: int
    is_signed: bool = True
    is_real: bool = False


BOOL = Type("bool", 1, False)
INT, UNSIGNED = Type("int", 32), Type("unsigned", 32, False)
LONG, UNSIGNED_LONG = Type("long", 64), Type("unsigned long", 64, False)
FLOAT, DOUBLE = Type("float", 32, is_real=True), Type("double", 64, is_real=True)
NARROW = [
    Type("char", 8),
    Type("signed char", 8),
    Type("unsigned char", 8, False),
    Type("short", 16),
    Type("unsigned short", 16, False),
]
WIDE = [LONG, UNSIGNED_LONG, Type("long long", 64), Type("unsigned long long", 64, False)]
INTEGERS = [BOOL, *NARROW, *[INT, UNSIGNED] * 3, *WIDE]
SCALARS = [*INTEGERS, FLOAT, FLOAT, DOUBLE]


class Value(NamedTuple):
    """An expression, its type once promoted, and a bound on the bits of its magnitude."""

    text: str
    type: Type
    bits: int


def typed(text, kind):
    return Value(text, INT if kind.bits < 32 else kind, kind.bits)


def common_type(a, b):
    if a.is_real or b.is_real:
        return DOUBLE if DOUBLE in (a, b) else FLOAT
    return max(a, b, key=lambda kind: (kind.bits, not kind.is_signed))


def unsigned_twin(kind):
    return UNSIGNED_LONG if kind.bits == 64 else UNSIGNED


def cast(value, kind):
    return typed(f"({kind.name})({fitted(value, kind)})", kind)


def fitted(value, kind):
    """Text that may be converted to a type: tame() and small() keep reals in range."""
    if not value.type.is_real:
        return value.text
    if kind.is_real or kind == BOOL or (kind.is_signed and kind.bits >= 32):
        return f"({value.type.name})tame({value.text})"
    return f"({value.type.name})small({value.text})" if kind.bits >= 8 else f"!{value.text}"


class Expressions:
    """`places` are what may be read, as (text, type). Each @N in one is an index below N."""

    def __init__(self, dice, places):
        self.dice, self.places = dice, places

    def literal(self):
        dice = self.dice
        if dice.random() < 0.15:
            text = dice.choice([f"{dice.uniform(0, 100):.4f}", "0.0", "1.0", "2.0", "0.5", "1e-3"])
            return dice.choice([typed(text, DOUBLE), typed(text + "f", FLOAT)])
        suffix, kind = dice.choice(
            [("", INT)] * 4 + [("u", UNSIGNED), ("L", LONG), ("UL", WIDE[1])]
        )
        most = kind.bits - kind.is_signed
        power = 1 << dice.randrange(most)
        small = dice.randrange(10)
        number = dice.choice([small, small, power, power - 1, 2**most - 1, dice.getrandbits(most)])
        text = dice.choice([str, hex])(number) + suffix
        bits = number.bit_length() if kind.is_signed else kind.bits
        return Value(f"(-{text})" if dice.random() < 0.2 else text, kind, bits)

    def index(self, bound, depth):
        if depth <= 0 or self.dice.random() < 0.4:
            return str(self.dice.randrange(bound))
        return f"(unsigned){self.integer(depth - 1).text} % {bound}"

    def place(self, places, depth):
        text, kind = self.dice.choice(places)
        first, *rest = text.split("@")
        return first + "".join(self.index(int(part[0]), depth) + part[1:] for part in rest), kind

    def integer(self, depth):
        value = self.any(depth)
        return cast(value, self.dice.choice(INTEGERS)) if value.type.is_real else value

    def divisor(self, depth):
        """Neither 0 nor -1."""
        if self.dice.random() < 0.5:
            number = self.dice.choice([1, 2, 3, 4, 7, 8, 10, 32, 1000, 65536, -2, -3, -16])
            return Value(f"({number})", INT, 17)
        value = self.integer(depth)
        return Value(f"(({value.text} | 2) & ~1)", value.type, value.type.bits)

    def shift_count(self, kind, depth):
        if self.dice.random() < 0.6:
            return str(self.dice.randrange(kind.bits))
        return f"({self.integer(depth).text} & {kind.bits - 1})"

    def arithmetic(self, depth):
        sign, a, b = self.dice.choice("++--*"), self.any(depth), self.any(depth)
        kind = common_type(a.type, b.type)
        bits = a.bits + b.bits if sign == "*" else max(a.bits, b.bits) + 1
        if not kind.is_real and kind.is_signed and bits >= kind.bits - 1:
            if self.dice.random() < 0.4:
                kind, bits = self.dice.choice([(INT, 25), (LONG, 49)])
                a = cast(cast(a, NARROW[3] if kind == INT else INT), kind)
                b = cast(b, NARROW[0] if kind == INT else NARROW[3])
            else:
                kind = unsigned_twin(kind)
                a = cast(a, kind)
        return Value(f"({a.text} {sign} {b.text})", kind, bits if kind.is_signed else kind.bits)

    def division(self, depth):
        a, b = self.any(depth), self.divisor(depth)
        kind = common_type(a.type, b.type)
        sign = "/" if kind.is_real else self.dice.choice("/%")
        return typed(f"({a.text} {sign} {b.text})", kind)

    def bitwise(self, depth):
        a, b = self.integer(depth), self.integer(depth)
        return typed(f"({a.text} {self.dice.choice('&|^')} {b.text})", common_type(a.type, b.type))

    def shift(self, depth):
        a, sign = self.integer(depth), self.dice.choice(["<<", ">>"])
        if sign == "<<":
            a = cast(a, unsigned_twin(a.type))
        return a._replace(text=f"({a.text} {sign} {self.shift_count(a.type, depth)})")

    def test(self, depth):
        sign = self.dice.choice(["<", "<=", ">", ">=", "==", "!=", "&&", "||"])
        return Value(f"({self.any(depth).text} {sign} {self.any(depth).text})", INT, 1)

    def unary(self, depth):
        a, sign = self.any(depth), self.dice.choice("-~!")
        if sign == "!":
            return Value(f"(!{a.text})", INT, 1)
        if a.type.is_real:
            return a._replace(text=f"(-{a.text})")
        if a.type.is_signed and a.bits >= a.type.bits - 1 and sign == "-":
            a = cast(a, unsigned_twin(a.type))
        return Value(f"({sign}{a.text})", a.type, a.bits + 1)

    def choice(self, depth):
        a, b = self.any(depth), self.any(depth)
        # Unless they are promoted first, C and C++ give bit-fields different types here.
        first, second = (f"+{value.text}" if value.bits < 32 else value.text for value in (a, b))
        return typed(f"({self.test(depth).text} ? {first} : {second})", common_type(a.type, b.type))

    def conversion(self, depth):
        return cast(self.any(depth), self.dice.choice(SCALARS))

    def any(self, depth):
        if depth <= 0 or self.dice.random() < 0.15:
            if not self.places or self.dice.random() < 0.25:
                return self.literal()
            return typed(*self.place(self.places, depth))
        forms = [self.division, self.bitwise, self.shift, self.test, self.unary, self.choice]
        return self.dice.choice([*forms, self.conversion, *[self.arithmetic] * 3])(depth - 1)
