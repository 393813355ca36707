"""The built-in compiler keeps host and device code apart as nvcc does, in nvcc's words.

With CUDASIM_ASK_NVCC=1 the table of verdicts is put to nvcc too, which takes minutes.
"""

import os
import unittest

from compiler.tools import HERE, compile_files, run, run_builtin, written
from harness import ARCHITECTURE, NVCC


def cases():
    opening, table = (HERE / "spaces.txt").read_text().split("\n\n")
    for row in table.splitlines():
        verdict, code = row.split(" | ")
        kind, _, words = verdict.partition(": ")
        yield code, kind, words, written("a.cu", f"{opening}\n{code}\n".replace("\\n", "\n"))


class Spaces(unittest.TestCase):
    def test_the_builtin_compiler_gives_each_verdict(self):
        for code, kind, words, source in cases():
            with self.subTest(code):
                result = compile_files("--host", source)
                status = {"error": 65, "refused": 69}.get(kind, 0)
                self.assertEqual(result.returncode, status, result.stderr)
                self.assertIn(words, result.stderr)
                self.assertEqual(result.stderr == "", kind == "accepted", result.stderr)

    def test_a_flag_lets_a_kernel_call_the_hosts_constexpr_function(self):
        text = """
            #include <stdio.h>
            constexpr int twice(int n) { return 2 * n; }
            __global__ void k(int n) { printf("%d", twice(n)); }
            int main() { k<<<1, 1>>>(21); cudaDeviceSynchronize(); }
        """
        result = run_builtin("check", written("a.cu", text), "--expt-relaxed-constexpr")
        self.assertEqual(result.stdout, "42", result.stderr)

    def test_only_device_code_sees_the_architecture(self):
        text = """
            #include <stdio.h>
            __host__ __device__ void show() {
            #ifdef __CUDA_ARCH__
                printf("%d ", __CUDA_ARCH__);
            #else
                printf("host");
            #endif
            }
            __global__ void k() { show(); }
            int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); show(); }
        """
        for flags, expected in [([], "800 host"), (["-arch=sm_90"], "900 host")]:
            result = run_builtin("run", written("a.cu", text), *flags)
            self.assertEqual(result.stdout, expected, result.stderr)

    @unittest.skipUnless(os.environ.get("CUDASIM_ASK_NVCC"), "CUDASIM_ASK_NVCC is not set")
    def test_nvcc_gives_each_verdict(self):
        for code, kind, words, source in cases():
            with self.subTest(code):
                flags = ["-rdc=true"] if kind == "refused" else []
                result = run(NVCC, ARCHITECTURE, *flags, source, "-o", source.with_suffix(""))
                self.assertEqual(result.returncode != 0, kind == "error", result.stderr)
                self.assertIn(words, result.stderr)
                if kind == "accepted":
                    self.assertNotIn("warning #200", result.stderr)


if __name__ == "__main__":
    unittest.main()
