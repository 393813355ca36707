"""The runtime and cuBLAS, as a program that our own compiler compiled meets them."""

import resource
import unittest
from pathlib import Path

from harness import BUILD, HERE, SCRATCH, SimTest, cudasim, marked_line

RUNTIME, BLAS = HERE / "builtin/runtime.cu", HERE / "builtin/blas.cu"
IS_SANITIZED = "CUDASIM_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()


def case(mode, name, **options):
    return cudasim(mode, "--builtin", RUNTIME, "--", name, **options)


class BuiltinRuntime(SimTest):
    def assert_says(self, result, name, status, words, source=RUNTIME):
        self.assertRegex(result.stderr, marked_line(source, f"at:{name}") + "error: " + words)
        self.assertEqual((result.returncode, result.stderr.count(": error: ")), (status, 1))

    def test_the_errors_are_those_of_a_real_gpu(self):
        for name in ["api-errors", "api-edges"]:
            source = HERE / f"hardware/{name}.cu"
            result = cudasim("run", "--builtin", source)
            self.assertEqual(result.stdout, source.with_suffix(".txt").read_text(), result.stderr)

    def test_every_kind_of_argument(self):
        self.assert_clean(cudasim("run", "--builtin", RUNTIME))
        self.assert_clean(cudasim("check", "--builtin", "--leaks", RUNTIME))

    def test_bad_arguments(self):
        for name, words in [
            ("narrow", r"out of bounds: cudaMalloc wrote 8 bytes.* 'narrow'"),
            ("answer", r"device pointer on the host"),
            ("array", r"host buffer too small: .* 'few' \(60 bytes\)"),
            ("pointer", r"wrong address: .*\n(.*\n)*.*pass h, with no &"),
            ("text", r"read-only memory: cudaDeviceGetPCIBusId wrote 4 bytes"),
            ("wide", r"cudaMemset failed .* 4294967300 bytes"),
            ("list", r"out of bounds: .* 'h'"),
        ]:
            with self.subTest(name):
                self.assert_says(case("check", name), name, 66, words)

    def test_run_does_not_let_a_copy_overrun_either(self):
        self.assert_says(case("run", "array"), "array", 139, "out of bounds: cudaMemcpy wrote 64")

    def test_leaks(self):
        result = cudasim("check", "--builtin", "--leaks", RUNTIME, "--", "nothing")
        self.assert_says(result, "leak", 66, "memory leak: nothing freed the 256 bytes")

    def test_a_race_with_the_cpu_is_exact(self):
        self.assert_says(case("check", "race"), "race", 66, "data race: the CPU writes byte 399996")
        self.assert_clean(case("check", "beside"))

    def test_a_kernel_that_needs_the_cpu_beside_it_is_stopped(self):
        self.assert_says(case("run", "handshake"), "handshake", 69, "answer keeps waiting here")

    @unittest.skipIf(IS_SANITIZED, "AddressSanitizer needs all of the address space")
    def test_running_out_of_memory_is_not_blamed_on_the_program(self):
        result = case(
            "run",
            "large",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 32,) * 2),
        )
        self.assert_says(result, "large", 69, "there is no room for these 12884901888 bytes")

    def test_cublas(self):
        for mode in ["run", "check"]:
            self.assert_clean(cudasim(mode, "--builtin", BLAS, "-lcublas"))
        result = cudasim("check", "--builtin", BLAS, "-lcublas", "--", "host")
        self.assert_says(result, "host", 66, "host pointer: the 'x' given to cublasSscal", BLAS)

    def test_what_is_missing_is_refused_by_name_and_a_slip_is_an_error(self):
        source = Path(SCRATCH.name, "missing.cu")
        for name, status in [("cudaIpcGetMemHandle", 69), ("cublasSsyrk", 69), ("cudaMaloc", 65)]:
            source.write_text(f"#include <cublas_v2.h>\nint main() {{ {name}(0, 0); }}\n")
            result = cudasim("run", "--builtin", source)
            self.assertEqual(result.returncode, status)
            self.assertRegex(result.stderr, f"missing.cu:2:.* error: .*{name}")
