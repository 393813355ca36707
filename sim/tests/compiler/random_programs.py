"""Seeded random programs with no undefined behaviour, which print a hash of what they do.

As C, the work is done on the host. As CUDA, the same text runs in a kernel, in threads
that begin from different values and so take different paths.

    python3 -m compiler.random_programs SEED
"""

import random
import sys

from compiler.random_expressions import (
    BOOL,
    INT,
    NARROW,
    SCALARS,
    UNSIGNED,
    UNSIGNED_LONG,
    Expressions,
    Type,
    cast,
    fitted,
    typed,
    unsigned_twin,
)

OPENING = """\
#include <stdbool.h>
#include <stdio.h>
#ifdef __CUDACC__
#define DEVICE __device__
#else
#define DEVICE
#endif
static DEVICE double tame(double x) { return x > -1e6 && x < 1e6 ? x : 1.5; }
static DEVICE double small(double x) { return x > 0 && x < 127 ? x : 2.5; }
static DEVICE unsigned long bits(double x) {
    union { double real; unsigned long whole; } both;
    both.real = x + 0.0;
    return both.whole;
}
#define MIX(x) (g->hash = (g->hash ^ (unsigned long)(x)) * 0x100000001b3UL + (g->hash >> 29))
union Word { unsigned long whole; int halves[2]; short quarters[4]; unsigned char bytes[8]; };
"""

CLOSING = """\
enum { THREADS = 5 };
static DEVICE struct State states[THREADS];
#ifdef __CUDACC__
__global__ void kernel(unsigned long *hashes) {
    hashes[threadIdx.x] = work(&states[threadIdx.x], threadIdx.x);
}
#endif
int main(void) {
    unsigned long hashes[THREADS];
#ifdef __CUDACC__
    unsigned long *on_device;
    cudaMalloc(&on_device, sizeof hashes);
    kernel<<<1, THREADS>>>(on_device);
    cudaMemcpy(hashes, on_device, sizeof hashes, cudaMemcpyDeviceToHost);
    cudaFree(on_device);
#else
    for (unsigned i = 0; i < THREADS; i++)
        hashes[i] = work(&states[i], i);
#endif
    for (int i = 0; i < THREADS; i++)
        printf("%016lx\\n", hashes[i]);
    return 0;
}
"""

WORD = [(".whole", UNSIGNED_LONG), (".halves[@2]", INT)]
WORD += [(".quarters[@4]", NARROW[3]), (".bytes[@8]", NARROW[2])]


class Shape:
    """A type, with the paths to its scalars and a way to write an initialiser."""

    def __init__(self, name, paths, initialiser, bounds=""):
        self.name, self.paths, self.initialiser, self.bounds = name, paths, initialiser, bounds

    @property
    def sample(self):
        """The name of a global record of this type."""
        return self.name.replace("struct ", "a_")

    def whole(self, values, variables):
        """An expression for a whole scalar or record."""
        path, kind = self.paths[0]
        if not path:
            return fitted(values.any(2), kind)
        names = [name for name, shape in variables if shape is self] or [self.sample]
        a, b = values.dice.choices(names, k=2)
        return a if a == b else f"({values.test(1).text} ? {a} : {b})"

    def declare(self, variable):
        return f"{self.name} {variable}{self.bounds}"

    def places(self, variable):
        return [(variable + path, kind) for path, kind in self.paths]


def scalar(kind):
    return Shape(kind.name, [("", kind)], lambda values: cast(values.any(2), kind).text)


def array(element, length):
    def initialiser(values):
        count = values.dice.randint(1, length)
        return "{" + ", ".join(element.initialiser(values) for _ in range(count)) + "}"

    paths = element.places(f"[@{length}]")
    return Shape(element.name, paths, initialiser, f"[{length}]{element.bounds}")


def mixes(places):
    """Statements that add every scalar among some places to the hash."""
    for text, kind in places:
        first, *rest = text.split("@")
        loops = [f"for (int k{i} = 0; k{i} < {part[0]}; k{i}++) " for i, part in enumerate(rest)]
        text = first + "".join(f"k{i}{part[1:]}" for i, part in enumerate(rest))
        yield "".join(loops) + (f"MIX(bits({text}));" if kind.is_real else f"MIX({text});")


class Constants(Expressions):
    """For static initialisers, which cannot call tame()."""

    def any(self, depth):
        while (
            "tame" in (value := super().any(depth)).text
            or value.type.is_real
            or "small" in value.text
        ):
            pass
        return value


class Program:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.lines, self.records, self.functions = [OPENING], [], []
        for number in range(3):
            self.records.append(self.record(f"Record{number}", []))
        self.state = self.record("State", [("hash", scalar(UNSIGNED_LONG))])
        table, constants = array(self.shape(), 3), Constants(self.dice, [])
        self.tables = table.places("table")
        self.lines += [
            f"static DEVICE const {table.declare('table')} = {table.initialiser(constants)};",
            f"static DEVICE struct State first = {self.state.initialiser(constants)};",
        ]
        for shape in self.records:
            sample = f"{shape.declare(shape.sample)} = {shape.initialiser(constants)}"
            self.lines.append(f"static DEVICE {sample};")
        for number in range(4):
            self.functions.append(Function(self, f"f{number}"))
        self.add_work()

    def shape(self):
        dice = self.dice
        union = Shape("union Word", WORD, lambda v: f"{{{cast(v.any(1), UNSIGNED_LONG).text}}}")
        shape = scalar(dice.choice(SCALARS))
        if dice.random() < 0.3:
            shape = dice.choice([union, *self.records[:2]])
        while dice.random() < 0.25 and len(shape.bounds) < 6:
            shape = array(shape, dice.randint(1, 4))
        return shape

    def bit_field(self):
        kind = self.dice.choice([INT, UNSIGNED, UNSIGNED, *NARROW[1:]])
        width = self.dice.randint(1, min(kind.bits, 31))
        paths = [("", Type("bit-field", width, kind.is_signed))]
        return Shape(kind.name, paths, scalar(kind).initialiser, f" : {width}")

    def record(self, name, members):
        for number in range(self.dice.randint(2, 4) + 4 * len(members)):
            shape = self.bit_field() if self.dice.random() < 0.25 else self.shape()
            members.append((f"m{number}", shape))
        fields = " ".join(shape.declare(member) + ";" for member, shape in members)
        self.lines.append(f"struct {name} {{ {fields} }};")
        return Shape(
            f"struct {name}",
            [place for member, shape in members for place in shape.places(f".{member}")],
            lambda values: "{" + ", ".join(shape.initialiser(values) for _, shape in members) + "}",
        )

    def add_work(self):
        values = Expressions(self.dice, [("id", UNSIGNED), ("g->hash", UNSIGNED_LONG)])
        self.lines += [
            "static DEVICE unsigned long work(struct State *g, unsigned id) {",
            "*g = first;",
            "MIX(id);",
            *(f"{function.call(values, [])};" for function in self.functions),
            *mixes(self.state.places("(*g)")),
            "return g->hash;\n}",
            CLOSING,
        ]


class Function:
    def __init__(self, program, name):
        self.program, self.name, self.dice = program, name, program.dice
        self.names, self.calls = 0, 0
        shapes = [scalar(kind) for kind in SCALARS] + program.records * 2
        self.parameters = self.dice.choices(shapes, k=self.dice.randrange(4))
        self.result = self.dice.choice(shapes)
        self.variables = [(self.fresh(), shape) for shape in self.parameters]
        self.counters, self.pointers, self.jumps = [], [], []
        head = ", ".join(["struct State *g", *(s.declare(v) for v, s in self.variables)])
        program.lines += [
            f"static DEVICE {self.result.name} {name}({head}) {{",
            self.block(3, 8),
            self.leave() + "\n}",
        ]

    def call(self, values, variables):
        arguments = [shape.whole(values, variables) for shape in self.parameters]
        return f"{self.name}({', '.join(['g', *arguments])})"

    def fresh(self):
        self.names += 1
        return f"v{self.names}"

    def writable(self):
        """Each variable is as likely as any other, however many parts it has."""
        places = [self.dice.choice(shape.places(name)) for name, shape in self.variables]
        shared = self.program.state.places("(*g)")[1:]
        return places + self.pointers + self.dice.choices(shared, k=2)

    def values(self):
        table = self.dice.choice(self.program.tables)
        places = [*self.writable(), *self.counters, table, ("g->hash", UNSIGNED_LONG)]
        return Expressions(self.dice, places)

    def condition(self):
        return self.values().test(1).text

    def declaration(self):
        name, values = self.fresh(), self.values()
        text, kind = values.place(self.writable(), 1)
        # A union's members must be reached through the union, or gcc may reorder them.
        if self.dice.random() < 0.3 and kind in SCALARS and not any(w[:4] in text for w, _ in WORD):
            self.pointers.append((f"(*{name})", kind))
            return f"{kind.name} *{name} = &{text};"
        shape = self.dice.choice(
            [self.program.shape(), self.program.shape(), *self.program.records[2:]]
        )
        line = f"{shape.declare(name)} = {shape.initialiser(values)};"
        self.variables.append((name, shape))
        return line

    def block(self, depth, most=3):
        outer = self.variables[:], self.pointers[:]
        lines = [self.declaration() for _ in range(self.dice.randrange(most))]
        lines += [self.statement(depth) for _ in range(self.dice.randint(1, most))]
        for name, shape in self.variables[len(outer[0]) :]:
            lines += mixes(shape.places(name))
        self.variables, self.pointers = outer
        return "\n".join(["{", *lines, "}"])

    def modification(self):
        values = self.values()
        text, kind = values.place(self.writable(), 2)
        sign = self.dice.choice(["", "", "", "+", "-", "*", "/", "%", "&", "|", "^", ">>", "++"])
        promoted = typed(text, kind).type
        if not sign or kind == BOOL or (kind.is_real and sign not in "+-"):
            # The sum keeps a union's members from overlapping in one assignment.
            return f"{text} = {fitted(values.any(3), kind)} + 0"
        if kind.is_real:
            return f"{text} {sign}= {cast(values.any(2), kind).text}"
        if sign == "++" and (kind.bits < 31 or not promoted.is_signed):
            return self.dice.choice([f"{text}++", f"--{text}"])
        if sign in "/%":
            return f"{text} {sign}= {values.divisor(2).text}"
        if sign == ">>":
            return f"{text} >>= {values.shift_count(promoted, 2)}"
        operand = values.integer(2)
        if sign in "++-*":
            operand = cast(operand, unsigned_twin(promoted))
        return f"{text} {sign[0]}= {operand.text}"

    def effect(self):
        """The value of an assignment, or one that may be skipped."""
        change = self.modification()
        return self.dice.choice(
            [
                f"{change};",
                f"{change};",
                f"{{ long seen = ({change}) != 0; MIX(seen); }}",
                f"{{ double seen = {change}; MIX(bits(seen)); }}",
                f"{self.condition()} {self.dice.choice(['&&', '||'])} ({change}, 1);",
            ]
        )

    def copy(self):
        records = [pair for pair in self.variables if pair[1] in self.program.records]
        if not records:
            return self.effect()
        name, shape = self.dice.choice(records)
        return f"{name} = {shape.whole(self.values(), self.variables)};"

    def call_of_another(self):
        if not self.program.functions or self.calls == 2 or len(self.counters) > 1:
            return self.effect()
        self.calls += 1
        callee, name = self.dice.choice(self.program.functions), self.fresh()
        call = callee.call(self.values(), self.variables)
        lines = [f"{callee.result.declare(name)} = {call};", *mixes(callee.result.places(name))]
        return "\n".join(["{", *lines, "}"])

    def leave(self):
        return f"return {self.result.whole(self.values(), self.variables)};"

    def jump(self):
        return f"if ({self.condition()}) {self.dice.choice([*self.jumps * 3, self.leave()])}"

    def inside(self, depth, jumps, counter=None):
        outer = self.jumps, self.counters
        self.jumps = self.jumps + jumps
        self.counters = self.counters + [(counter, Type("int", 4))] * bool(counter)
        text = self.block(depth)
        self.jumps, self.counters = outer
        return text

    def branch(self, depth):
        otherwise = f" else {self.block(depth)}" if self.dice.random() < 0.5 else ""
        return f"if ({self.condition()}) {self.block(depth)}{otherwise}"

    def loop(self, depth):
        i, count = self.fresh(), self.dice.randint(1, 5)
        bound = self.dice.choice([count, f"(int)({self.values().index(count + 1, 2)})"])
        body = self.inside(depth, ["break;", "continue;"], i)
        return self.dice.choice(
            [
                f"for (int {i} = 0; {i} < {bound}; {i}++) {body}",
                f"#pragma unroll\nfor (int {i} = {count}; {i} >= 0; {i} -= 2) {body}",
                f"#pragma unroll 2\nfor (int {i} = 0; {i} < {bound}; ++{i}) {body}",
                f"{{ int {i} = {bound}; while ({i}-- > 0) {body} }}",
                f"{{ int {i} = 0; do {body} while (++{i} < {bound}); }}",
            ]
        )

    def switch(self, depth):
        lines = [f"switch ({self.values().integer(2).text} % 5) {{"]
        for mark in self.dice.sample(["default", *(f"case {n}" for n in range(5))], 3):
            lines += [f"{mark}: {self.inside(depth, ['break;'])}", self.dice.choice(["", "break;"])]
        return "\n".join([*lines, "}"])

    def goto(self, depth):
        label, i = self.fresh(), self.fresh()
        if self.dice.random() < 0.5:
            return f"{{ {self.inside(depth, [f'goto {label};'])} {label}:; }}"
        # A loop that has two ways in.
        return (
            f"{{ int {i} = 0; if ({self.condition()}) goto into_{label};\n"
            f"{label}: {self.inside(depth, [], i)} into_{label}: {self.inside(depth, [], i)}\n"
            f"if (++{i} < 3) goto {label}; }}"
        )

    def statement(self, depth):
        if depth and self.dice.random() < 0.4:
            forms = [self.branch, self.branch, self.loop, self.loop, self.switch, self.goto]
            return self.dice.choice(forms)(depth - 1)
        return self.dice.choice([*[self.effect] * 5, self.copy, self.call_of_another, self.jump])()


def random_program(seed):
    return "\n".join(Program(seed).lines)


if __name__ == "__main__":
    print(random_program(int(sys.argv[1])))
