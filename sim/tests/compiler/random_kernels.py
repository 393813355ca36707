"""Seeded random kernels, to try what the optimiser does with memory: pointers that overlap,
neighbouring elements, vectors, loops, and barriers. As C, a loop stands in for the threads.

    python3 -m compiler.random_kernels SEED
"""

import random
import sys

from compiler.random_expressions import FLOAT, INT, NARROW, UNSIGNED, Expressions, Type, fitted
from compiler.random_programs import OPENING

KERNEL = """\
enum { THREADS = 40, ROW = 16, ALL = THREADS * ROW };
#ifdef __CUDACC__
#define EACH_THREAD
#define OWN(name) name
#define LOCAL(type, name) type name = 0
#else
typedef struct { float x, y, z, w; } float4;
#define __global__
#define __shared__ static
#define __noinline__
#define __syncthreads()
#define atomicAdd(to, n) (*(to) += (n))
#define EACH_THREAD for (int t = 0; t < THREADS; t++)
#define OWN(name) name[t]
#define LOCAL(type, name) type name[THREADS] = {0}
#endif
typedef struct { int a[ALL], b[ALL]; float f[ALL]; short h[ALL]; int posted[ALL]; unsigned sum; } Data;
static DEVICE void swap(int *x, int *y) { int kept = *x; *x = *y; *y = kept; }
static DEVICE __noinline__ void bump(int *x) { *x ^= 0x55; }
__global__ void kernel(int *a, int *b, float *__restrict__ f, short *h, Data *data, int n, int shift) {
#ifdef __CUDACC__
int t = threadIdx.x;
#endif
__shared__ int tile[THREADS][8];
LOCAL(int, x); LOCAL(unsigned, y); LOCAL(float, z);
EACH_THREAD for (int i = 0; i < 8; i++) tile[t][i] = t + i;
__syncthreads();
"""

MAIN = """\
EACH_THREAD atomicAdd(&data->sum, OWN(x) + OWN(y) + (unsigned)bits(OWN(z)) + tile[t][t % 8]);
}
int main(void) {
    static Data data;
    for (int i = 0; i < ALL; i++) {
        data.a[i] = data.posted[i] = i * 7919 % 201 - 100;
        data.b[i] = data.h[i] = i * 104729 % 1001;
        data.f[i] = i % 37 / 4.f;
    }
    for (int n = 0; n < 5; n++) {
#ifdef __CUDACC__
        Data *d;
        cudaMalloc(&d, sizeof data);
        cudaMemcpy(d, &data, sizeof data, cudaMemcpyHostToDevice);
        kernel<<<1, THREADS>>>(d->a, n % 2 ? d->b : d->a, d->f, d->h, d, n, n / 2);
        cudaMemcpy(&data, d, sizeof data, cudaMemcpyDeviceToHost);
        cudaFree(d);
#else
        kernel(data.a, n % 2 ? data.b : data.a, data.f, data.h, &data, n, n / 2);
#endif
        struct { unsigned long hash; } state = {0}, *g = &state;
        for (size_t i = 0; i < sizeof data / 4; i++)
            MIX(((unsigned *)&data)[i]);
        printf("%016lx\\n", g->hash);
    }
    return 0;
}
"""

OWN = [
    ("a[t * ROW + @8]", INT),
    ("(a + (size_t)t * ROW)[@8]", INT),
    ("b[t * ROW + shift + @8]", INT),
    ("f[t * ROW + @8]", FLOAT),
    ("h[t * ROW + @8]", NARROW[3]),
    ("own[@8]", INT),
    ("OWN(x)", INT),
    ("OWN(y)", UNSIGNED),
    ("OWN(z)", FLOAT),
]
# Between two barriers, a thread writes its part of one of these, and reads any of the other.
EXCHANGED = ["tile[{}][@8]", "data->posted[{} * ROW + @8]"]


class Affine(Expressions):
    """Indices are mostly sums of loop counters, each of which is from 0 to 3."""

    def __init__(self, dice, places, counters):
        super().__init__(dice, places + [(name, Type("int", 3)) for name in ["n", "shift"]])
        self.counters = counters

    def index(self, bound, depth):
        i, j = self.dice.choices([*self.counters * 3, "1", "shift"], k=2)
        number = self.dice.randrange(4)
        forms = [f"{i} + {number}", f"2 * {i} + 1", f"7 - {i}", f"{i} + {j}", str(number)]
        forms += [f"((unsigned){i} - 1u + 2u)", f"(unsigned char)({i} + 256)", f"({i} - 3) + 4"]
        return self.dice.choice([*forms, *forms, f"(OWN(y) & {bound - 1})"])


class Phase:
    def __init__(self, dice, number):
        self.dice, self.counters = dice, []
        self.writable = [*OWN, (EXCHANGED[number % 2].format("t"), INT)]
        others = ["t", "((t + 1) % THREADS)", "(THREADS - 1 - t)", "0"]
        self.readable = [(EXCHANGED[1 - number % 2].format(who), INT) for who in others]

    def values(self):
        return Affine(self.dice, self.writable + self.readable, self.counters)

    def assignment(self):
        values = self.values()
        text, kind = values.place(self.writable, 1)
        value = values.any(self.dice.randrange(3))
        if kind != FLOAT and not value.type.is_real and self.dice.random() < 0.4:
            return f"{text} += (unsigned){value.text};"
        return f"{text} = {fitted(value, kind)};"

    def call(self):
        integers = [place for place in self.writable if place[1] == INT]
        x, y = (self.values().place(integers, 1)[0] for _ in range(2))
        return self.dice.choice(
            [f"swap(&{x}, &{y});", f"bump(&{x});", f"atomicAdd(&data->sum, (unsigned){x});"]
        )

    def vector(self):
        first, second = (f"((float4 *)f)[t * 4 + {self.dice.randrange(2)}]" for _ in range(2))
        x, y = self.dice.choices("xyzw", k=2)
        change = self.dice.choice(["", f"v.{x} = v.{y} + 1;", f"OWN(z) = v.{x};"])
        return f"{{ float4 v = {first}; {change} {self.assignment()} {second} = v; }}"

    def loop(self, depth):
        i, kind = f"i{depth}", self.dice.choice(["int", "int", "unsigned", "size_t"])
        bound = self.dice.choice(["4", "2", "n", "t % 5"])
        self.counters.append(i)
        body = self.block(depth)
        self.counters.pop()
        pragma = self.dice.choice(["", "", "#pragma unroll\n", "#pragma unroll 3\n"])
        return f"{pragma}for ({kind} {i} = 0; {i} < {bound}; {i}++) {body}"

    def statement(self, depth):
        if depth and self.dice.random() < 0.4:
            if self.dice.random() < 0.6:
                return self.loop(depth - 1)
            return f"if {self.values().test(0).text} {self.block(depth - 1)}"
        if self.counters and self.dice.random() < 0.1:
            return f"if {self.values().test(0).text} {self.dice.choice(['break', 'continue'])};"
        return self.dice.choice([*[self.assignment] * 6, self.call, self.vector])()

    def block(self, depth):
        lines = [self.statement(depth) for _ in range(self.dice.randint(1, 2 + depth))]
        return "\n".join(["{", *lines, "}"])


def random_kernel(seed):
    dice = random.Random(seed)
    phases = [
        f"EACH_THREAD {{ int own[8] = {{t, n}};\n{Phase(dice, number).block(3)}\n"
        "OWN(y) += own[1] + 0u + own[n]; }\n__syncthreads();\n"
        for number in range(4)
    ]
    return "".join([OPENING, KERNEL, *phases, MAIN])


if __name__ == "__main__":
    print(random_kernel(int(sys.argv[1])))
