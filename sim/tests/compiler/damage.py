"""Sources that are damaged at random, nested too deeply, or far too large."""

import random
import re

TOKEN = re.compile(rb'//.*|#include.*|#\w+|"(?:\\.|[^"\\\n])*"|[\w.]+|<<<|>>>|[-+<>=!&|:]{2}|\s+|.')
TYPES = b"void bool char short int long unsigned float double auto dim3 float4".split()
WORDS = (
    b"""( ) [ ] { } ; , . -> * & :: < > <<< >>> = ? : ... # ## ~ 0 -1 1e999 0x7fffffffffffffff
    struct union enum class const constexpr static extern inline typedef
    template typename namespace using operator this new delete sizeof decltype return break case
    default goto if else for while do switch asm __global__ __device__ __shared__ __constant__
    __host__ __attribute__ main nullptr "" ' " /* [] () {} [&] <> _Generic _Alignas""".split()
    + TYPES
)


def sort_of(token):
    if token in TYPES:
        return "type"
    if token[:1].isalnum() or token[:1] in b'_"':
        return "keyword" if token in WORDS else "operand"
    return "bracket" if token in b"()[]{};,#" or token[:1] == b"#" else "operator"


def damaged(text, seed):
    """The bytes with a few changes. Most swap like for like, so as to get past the grammar."""
    dice = random.Random(seed)
    tokens = TOKEN.findall(text)
    for _ in range(dice.choice([1, 1, 1, 1, 2, 4])):
        solid = [i for i, token in enumerate(tokens) if token.strip() and token[:2] != b"//"]
        if not solid:
            break
        words = [i for i in solid if sort_of(tokens[i]) != "bracket"]
        here, there = dice.choice(dice.choice([solid, words, words]) or solid), dice.choice(solid)
        near = [token for token in tokens[max(0, here - 80) : here + 9] if token.strip()]
        sort = sort_of(tokens[here])
        twin = dice.choice([t for t in near + dice.sample(WORDS, 9) if sort_of(t) == sort] or near)
        word, length = b" " + dice.choice(WORDS) + b" ", dice.randrange(1, 24)
        count, replacement = dice.choice(
            [
                *[(1, [twin])] * 9,
                (1, []),
                (1, [word]),
                (0, [word]),
                (length, []),
                (0, tokens[there : there + length]),
                (0, [dice.randbytes(2)]),
            ]
        )
        tokens[here : here + count] = replacement
    return b"".join(tokens[: dice.randrange(len(tokens) + 1)] if dice.random() < 0.03 else tokens)


# Each row is an opening, a part to repeat, a middle, another part to repeat and a closing,
# with @ between them. In a repeated part, N is its number and M the next.
SHAPES = r"""
int f(int x) { return @(@x@)@; }
int f(int x) { return @-~@x@@; }
int f(int x) { return @(int)@x@@; }
int f(int x) { return @sizeof @x@@; }
int f(int x) { return @x + @x@@; }
int f(int x) { return @x && @x@@; }
int f(int x) { return @x, @x@@; }
int f(int x) { return @x = @x@@; }
int f(int x) { return @x ? x : @x@@; }
int f(int x) { return @x ? @x@ : x@; }
int f(int x) { return @f(@x@)@; }
int f(int *x) { return @x[@0@]@; }
int f(int *x) { return *@&*@x@@; }
int f(int x) { return @({ @x@; })@; }
int f(int x) { return @(int){@x@}@; }
int f(int x) { return @[&] { return @x@; }()@; }
struct s { struct s *n; }; void f(struct s *p) { p@->n@ = 0@@; }
void f(int x) @{@@}@
void f(int x) { @if (x) @x++;@@ }
void f(int x) { @if (x == N) f(N); else @x++;@@ }
void f(int x) { @while (x) @x--;@@ }
void f(int x) { @do @x--;@ while (x);@ }
void f(int x) { @switch (x) case 1: @x++;@@ }
void f(int x) { switch (x) { @case N: @x++;@@ } }
void f(int x) { @lN: if (x--) goto lM; @lLAST:;@@ }
void f(int x) { @int vN = x; @@@ }
__global__ void k(int *p) { @p[N] += p[M]; @@@ }
__global__ void k(int *p) { @if (p[N]) p[M]++; @@@ }
__global__ void k(int *p) { @for (int i = 0; i < 4; i++) @p[i]++;@@ }
__global__ void k(int *p) { @_Pragma("unroll") for (int i = 0; i < 64; i++) @p[i]++;@@ }
int @*@x@@;
int @(@x@)@;
int x@[1]@@@;
int @(*@x@)(void)@;
void f(@void (*)(@int@)@);
void f(@int aN, @int z@@) {}
int x = @{@1@}@;
int x[] = {@N, @0@@};
int x = @1 + @1@@;
char s[] = @"ab" @@@;
int @a@@@;
enum { @eN, @z@@ };
struct s { @int mN; @@@ };
struct s { @struct { @int x;@ } m;@ };
struct s { @struct { @int x;@ };@ };
typedef int t0; @typedef tN *tM; @@@
struct s0 { int x; }; @struct sM { struct sN a, b; }; @@@
struct s0 { int x; }; @struct sM { struct sN a; } vM = {1}; @@@
@typeof(@int@)@ x;
int x = @decltype(@1@)(1)@;
@namespace n { @int x;@ }@
@extern "C" { @int x;@ }@
@template <class T> @void f();@@
template <int n> int f() { return f<n + 1>(); } int x = f<0>();@@@@
template <class T> int f(T x) { return f(&x); } int x = f(0);@@@@
template <class T> constexpr int f() { return 1; } int x = @f<decltype(@1@)>()@;
const int c0 = 1; @const int cM = cN + cN; @@@
int f0(void) { return 1; } @int fM(void) { return fN(); } @@@
__device__ int f0() { return 1; } @__device__ int fM() { return fN() + fN(); } @@@ __global__ void k(int *p) { *p = fLAST(); }
@int vN; @@@
@struct sN; void f(sN *) {} @@@
struct s { @int mN; @int z; }; void f(struct s *p) { @p->mN = 1; @}
struct s { @int mN; @int z; } v = { @.mN = 1, @};
void g(int *); void f(void) { @int vN; g(&vN); @@@ } void g(int *p) {}
void f(const char **p) { @p[N] = "N"; @@@ }
@__global__ void kN() {} @void f() { @kN<<<1, 1>>>(); @}
template <int n> int f() { return n; } void g() { @f<N>(); @@@ }
struct s { ~s() {} }; int f(int x) { @s vN; if (x) return N; @@@ }
struct s0 { ~s0() {} }; @struct sM { sN a, b; }; @@@ sLAST v;
__global__ void k(int *p) { @__shared__ char vN; vN = *p; __syncthreads(); @@@ }
@namespace nN { int v; } using namespace nN; @@@
@#if 1\n@@#endif\n@
#if @(@1@)@\n#endif
#if @!@1@@\n#endif
#if @1 ? 1 : @1@@\n#endif
#define f(x) x\nint x = @f(@1@)@;
#define m0 1\n@#define mM mN\n@@@int x = mLAST;
#define m0 1\n@#define mM mN + mN\n@@@int x = mLAST;
#define m0(x) x\n@#define mM(x) mN(x##x)\n@@@int mLAST(a);
#define m0\n@#define mM mN mN\n@@@mLAST
#include __FILE__\n#include __FILE__@@@@
@_Pragma(@""@)@
@\\n@int x;@@
"""

HUGE = """
char a[0x7fffffffffffffff]; int f(void) { return a[1]; }
int a[1 << 30][1 << 30][1 << 30];
int a[1000000000] = {1}; int f(void) { return a[1]; }
int a[] = {[2000000000] = 1};
int a[] = {[0 ... 200000000] = 1};
int f(void) { int a[1000000000] = {1}; return a[1]; }
struct s { char a[1L << 40]; } x, y; void f(void) { x = y; }
struct s { char a[1 << 28]; }; __global__ void k(s *p) { s t = p[0]; p[1] = t; }
__global__ void k(int *p) { int a[100000000] = {}; a[*p] = 1; *p = a[1]; }
__global__ void k(int *p) { _Pragma("unroll") for (int i = 0; i < 2000000000; i++) p[i] = i; }
struct s { int x = 1; }; s a[100000000];
struct s { s() {} }; void f() { s a[100000000] = {}; }
struct s { int x : 2000000000; };
_Alignas(1L << 40) int x;
void f(long x) { switch (x) { case 0 ... 0x7fffffffffffffff: f(1); } }
"""


def nested(count):
    """Pairs of a shape and its text, with each of its repeated parts there `count` times."""

    def repeated(part):
        numbered = re.sub(r"(?<![A-Z])[NM](?![A-Z])", r"<\g<0>>", part)
        return "".join(
            numbered.replace("<N>", str(n)).replace("<M>", str(n + 1)) for n in range(count)
        )

    for shape in SHAPES.strip().splitlines():
        text = shape.replace("\\n", "\n").replace("LAST", str(count))
        opening, first, middle, second, closing = text.split("@")
        yield shape, opening + repeated(first) + middle + repeated(second) + closing
