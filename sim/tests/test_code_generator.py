"""Our own compiler's linking, limits and optimiser."""

from compiler.random_accesses import random_kernel
from compiler.tools import compile_files, run_builtin, seeds, written
from harness import SimTest, cudasim

CANNOT_COMPILE = 65
MAIN = "int main(void) { return 0; }\n"


def run_files(mode, *flags, **texts):
    files = [written(name.replace("_", "."), text) for name, text in texts.items()]
    return cudasim(mode, "--builtin", *files, *flags)


class Linking(SimTest):
    def assert_rejected(self, words, **texts):
        result = run_files("run", **texts)
        self.assertEqual(result.returncode, CANNOT_COMPILE, result.stderr)
        self.assertRegex(result.stderr, words)

    def test_each_file_has_its_own_static_names(self):
        shared = """
            static int calls = N;
            static __device__ int secret = N;
            static __global__ void tell(int *out) { *out = secret; }
            inline int count(void) { static int all; return ++all; }
            static int ask(void) {
                int *out;
                cudaMallocManaged(&out, sizeof *out);
                tell<<<1, 1>>>(out);
                cudaDeviceSynchronize();
                return 100 * count() + 10 * calls++ + *out;
            }
        """
        first = f"""#include <stdio.h>\n#define N 1{shared}
            int other(void);
            extern "C" int from_c(void);
            int main(void) {{ int a = ask(), b = other(); printf("%d %d %d\\n", a, b, from_c()); }}
        """
        second = f"#define N 2{shared} int other(void) {{ return ask(); }}"
        third = "static int calls = 3; int from_c(void) { return calls; }"
        for mode in ["run", "check"]:
            self.assert_clean(run_files(mode, a_cu=first, b_cu=second, c_c=third), "111 222 3\n")

    def test_undefined_names(self):
        calls = "int f(void);\nint main(void) { return f(); }\n"
        self.assert_rejected(r"a.c:2:\d+: error: undefined reference to 'f'", a_c=calls)
        self.assert_rejected('extern "C"', a_cu=calls, b_c="int f(void) { return 0; }")
        self.assert_rejected("is static", a_c=calls, b_c="static int f(void) { return 0; }")
        self.assert_rejected("reference to 'x'", a_c="extern int x; int main(void) { return x; }")
        self.assert_rejected("no function called main", a_c="int f(void) { return 0; }")

    def test_a_name_defined_twice(self):
        self.assert_rejected("'x' is defined in two", a_c="int x = 1;" + MAIN, b_c="int x = 2;")

    def test_what_a_gpu_has_no_room_for(self):
        kernel = "__global__ void k(int i, float *p) { %s a[i] = 1; *p = a[2 * i]; }\n" + MAIN
        self.assert_rejected("too much shared data", a_cu=kernel % "__shared__ float a[12289];")
        self.assert_rejected("local variables of 'k'", a_cu=kernel % "float a[140000];")
        self.assert_rejected("room for 65536", a_cu="__constant__ float c[16385];" + MAIN)


class Optimiser(SimTest):
    def test_random_kernels_agree_with_the_host(self):
        for seed in seeds(40):
            source = written("random.cu", random_kernel(seed))
            for mode in ["run", "check"]:
                with self.subTest(seed=seed, mode=mode):
                    self.assert_clean(run_builtin(mode, source))

    def test_products_are_fused_only_where_nvcc_would(self):
        text = """#include <stdio.h>
            __host__ __device__ float error(float x, float y) { return x * x + y; }
            __global__ void k(float x, float y) { printf("%d", error(x, y) != 0); }
            int main(int count, char **) {
                float x = count + 0x1p-12f, y = -1 - 0x1p-11f;
                k<<<1, 1>>>(x, y);
                cudaDeviceSynchronize();
                printf(" %d", error(x, y) != 0);
            }
        """
        self.assert_clean(run_files("run", a_cu=text), "1 0")
        self.assert_clean(run_files("run", "-fmad=false", a_cu=text), "0 0")

    def test_a_bit_field_is_set_although_its_neighbour_is_not(self):
        text = """#include <stdio.h>
            struct Fields { unsigned set : 3, unset : 5; };
            __global__ void k(Fields *far) {
                Fields near;
                far->set = near.set = 5;
                printf("%d", near.set + far->set);
            }
            int main(void) {
                Fields *far;
                cudaMalloc(&far, sizeof *far);
                k<<<1, 1>>>(far);
                cudaDeviceSynchronize();
            }
        """
        self.assert_clean(run_files("check", "-w", a_cu=text), "10")

    def test_a_volatile_asm_may_write_memory(self):
        text = """#include <stdio.h>
            __device__ int x;
            const __constant__ int five[] = {5};
            __global__ void k(void) {
                x = 1;
                asm volatile("st.u32 [%0], 2;" ::"l"(&x));
                printf("%d", x);
            }
            int main(void) { k<<<1, 1>>>(); cudaDeviceSynchronize(); printf("%d", five[0]); }
        """
        self.assert_clean(run_files("run", "-w", a_cu=text), "25")

    def test_going_back_releases_an_array(self):
        text = """int main(int n, char **words) {
            again: { char room[n + 50000]; room[0] = 1; if ((n += room[0]) < 1000) goto again; }
        }"""
        self.assert_clean(run_files("check", "-w", a_c=text), "")

    def test_fast_math_cancels_a_compensation(self):
        text = """#include <stdio.h>
            float lost(float sum, float x) { float next = sum + x; return x - (next - sum); }
            int main(void) { printf("%g", lost(1e9f, 1)); }
        """
        self.assert_clean(run_files("run", a_c=text), "1")
        self.assert_clean(run_files("run", "-ffast-math", a_c=text), "0")

    def test_large_functions_take_no_longer_than_their_size(self):
        count = 5000
        lines = [
            "if (p[%d] > x) return;",
            "x += p[%d]; p[x] = x;",
            "if (p[%d]) x++; else y--;",
            "for (int i = 0; i < 9; i++) x += p[i + %d];",
            "for (int i = 0; i < y; i++) p[x] += %d;",
            "x = min(x, __shfl_sync(~0u, y, %d));",
        ]
        for line in lines:
            body = "\n".join(line % i for i in range(count))
            text = f"__global__ void k(int *p, int x, int y) {{ {body} *p = x + y; }}"
            for flags in [[], ["-O"]]:
                with self.subTest(line, flags=flags):
                    result = compile_files("--device", *flags, written("a.cu", text), timeout=30)
                    self.assertEqual(result.returncode, 0, result.stderr)

    def test_inlining_and_unrolling_are_bounded(self):
        text = "__device__ int f0(int *p, int x) { return p[x]; }\n"
        for i in range(1, 40):
            text += f"__device__ int f{i}(int *p, int x) {{\n#pragma unroll\n"
            text += f"for (int i = 0; i < 50; i++) x = f{i - 1}(p, x); return x; }}\n"
        text += "__global__ void k(int *p) { *p = f39(p, 0); }"
        result = compile_files("--device", "-O", written("a.cu", text), timeout=30)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertLess(result.stdout.count("\n"), 500_000)

    def test_too_much_code_is_refused(self):
        text = "__global__ void k(int *p) {" + "{ int a[200] = {*p}; p += a[1]; }" * 9000 + "}"
        result = compile_files("--device", written("a.cu", text))
        self.assertEqual(result.returncode, 69, result.stderr)
        self.assertIn("more than 256 MB", result.stderr)
