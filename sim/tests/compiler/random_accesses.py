"""Random kernels that give the optimiser memory to reason about.

Their pointers overlap, and they have local and shared arrays, vectors, and loops that it may
unroll. Each program runs the same function on the host too, and prints ok if the two agree.
"""

import random

PROGRAM = """\
#include <stdio.h>
#include <string.h>
struct Pair {{ unsigned first; unsigned char tag; short half; }};
struct alignas(16) Row {{ unsigned a[16]; unsigned c[8]; }};

__host__ __device__ Pair swapped(Pair p, unsigned *q) {{
    if (p.first % 3 == 0)
        return p;
    *q += p.tag;
    return {{p.first * 7 + p.half, (unsigned char)p.first, (short)(p.tag - 200)}};
}}

__host__ __device__ void work(unsigned *a, unsigned *b, unsigned *__restrict__ c,
                              unsigned *s, int n) {{
    unsigned x = n, y = 5, z = a[1], l[8] = {{1, 2}};
    uint4 *v = (uint4 *)a, w = v[1];
    Pair p = {{9, 8, 7}};
    for (int i = 0; i < 8; i++)
        s[i] = i + n;
{body}
    for (int i = 0; i < 8; i++)
        c[i] += l[i] * 3 + s[i];
    c[0] += x + 3 * y + 5 * z + p.first + p.tag + p.half + w.x + (w.y ^ w.z) + 7 * w.w;
}}

__global__ void kernel(Row *rows, Row *again, Row *__restrict__ others) {{
    __shared__ unsigned s[32][8];
    int t = threadIdx.x;
    work(rows[t].a, again[t].a + t % 8, others[t].c, s[t], t % 7);
}}

int main() {{
    static Row wanted[64], got[64];
    for (int i = 0; i < 64 * 24; i++)
        ((unsigned *)wanted)[i] = i * 2654435761u >> 9;
    Row *rows;
    cudaMalloc(&rows, sizeof wanted);
    cudaMemcpy(rows, wanted, sizeof wanted, cudaMemcpyHostToDevice);
    kernel<<<1, 32>>>(rows, rows, rows + 32);
    cudaMemcpy(got, rows, sizeof got, cudaMemcpyDeviceToHost);
    for (int t = 0; t < 32; t++) {{
        unsigned s[8];
        work(wanted[t].a, wanted[t].a + t % 8, wanted[32 + t].c, s, t % 7);
    }}
    puts(memcmp(got, wanted, sizeof got) ? "different" : "ok");
}}
"""


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.counters = []
        self.labels = 0
        # Few arrays are used in one program, so that accesses often meet.
        self.arrays = self.random.sample("abcsl", self.pick([1, 2, 2, 3, 5]))

    def subscript(self):
        counter = self.pick(self.counters or ["n"])
        return self.pick(["0", "1", "1", "3", "n", counter, counter, f"{counter} + 1", "x % 8"])

    def place(self):
        if self.random.random() < 0.6:
            return f"{self.pick(self.arrays)}[{self.subscript()}]"
        member = self.pick("xyzw")
        return self.pick(
            ["x", "y", "z", "x", "y", "p.first", "p.tag", f"w.{member}", f"v[1].{member}"]
        )

    def value(self, depth=2):
        if depth == 0 or self.random.random() < 0.3:
            return self.pick([self.place(), self.place(), "3u", *self.counters])
        a, b = self.value(depth - 1), self.value(depth - 1)
        if self.random.random() < 0.2:
            return f"({self.condition(0)} ? {a} : {b})"
        return f"((unsigned){a} {self.pick('+-*^|')} {b})"

    def condition(self, depth=1):
        if depth and self.random.random() < 0.4:
            return f"({self.condition(0)} {self.pick(['&&', '||'])} !{self.condition(0)})"
        return f"({self.value(0)} % 4 {self.pick(['<', '==', '!=', '>='])} {self.pick('12')})"

    def block(self, depth):
        return "{\n" + "\n".join(self.statement(depth) for _ in range(self.pick([1, 2, 3]))) + "\n}"

    def loop(self, depth):
        i = f"i{len(self.counters)}"
        self.counters.append(i)
        body = self.block(depth - 1)
        self.counters.pop()
        limit = self.pick(["1", "2", "4", "n", "n"])
        return self.pick(
            [
                f"for (int {i} = 0; {i} < {limit}; {i}++) {body}",
                f"for (int {i} = {limit}; {i} > 0 && x != 77; {i} -= 2) {body}",
                f"{{ int {i} = 0; do {body} while (++{i} < {limit}); }}",
            ]
        )

    def jump(self, depth):
        self.labels += 1
        label = f"skip{self.labels}"
        body = self.block(depth - 1)
        return f"if {self.condition()} goto {label}; {body} {label}:;"

    def statement(self, depth):
        kind = self.random.randrange(14 if depth else 9)
        if kind < 5:
            return f"{self.place()} {self.pick(['=', '=', '+=', '^='])} {self.value()};"
        if kind == 5:
            return self.pick(["w = v[n % 4];", "v[1] = w;", "v[0] = v[1];", "w = v[1];"])
        if kind == 6:
            return f"p = swapped(p, &{self.pick(self.arrays)}[{self.subscript()}]);"
        if kind == 7 and self.counters:
            return f"if {self.condition()} {self.pick(['break', 'continue'])};"
        if kind < 9:
            return "{ unsigned t = x; x = y; y = z; z = t; }"
        if kind < 11:
            otherwise = self.pick(["", f" else {self.block(depth - 1)}"])
            return f"if {self.condition()} {self.block(depth - 1)}{otherwise}"
        return self.loop(depth) if kind < 13 else self.jump(depth)


def random_kernel(seed):
    writer = Writer(seed)
    return PROGRAM.format(body="\n".join(writer.statement(3) for _ in range(8)))
