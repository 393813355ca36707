"""cuBLAS's common calls: right answers, and a report that names each wrong argument."""

import subprocess
import sys
from pathlib import Path

from harness import DEBUG, HERE, NVCC, OPTIMISED, SimTest, built, cudasim, marked_line

MISTAKES = HERE / "cublas/mistakes.cu"
LIBRARIES = Path(NVCC).resolve().parent.parent
LINK = ["-lcublas", "-lcublasLt", f"-Xlinker=-rpath,{LIBRARIES}/lib64:{LIBRARIES}/lib"]
FAULT = "cudaErrorIllegalAddress"


def setUpModule() -> None:
    probe = [NVCC, "-M", "-x", "c++", "-include", "cublas_v2.h", "/dev/null"]
    if subprocess.run(probe, capture_output=True).returncode != 0:
        print("These tests need cuBLAS, which this CUDA toolkit lacks.", file=sys.stderr)
        sys.exit(77)


def case(mode: str, name: str) -> subprocess.CompletedProcess[str]:
    return cudasim(mode, "--devices", "2", built(MISTAKES, DEBUG, LINK), "--", name)


class Cublas(SimTest):
    def assert_reports(self, name: str, output: str, *patterns: str) -> None:
        with self.subTest(name):
            result = case("check", name)
            self.assertEqual((result.returncode, result.stdout), (66, f"{output}\n"), result.stderr)
            self.assertIn(marked_line(MISTAKES, f'CASE("{name}"') + "error: ", result.stderr)
            self.assertEqual(result.stderr.count("error: "), 1, result.stderr)
            for pattern in patterns:
                self.assertRegex(result.stderr, pattern)

    def test_answers(self) -> None:
        program = built(HERE / "cublas/answers.cu", OPTIMISED, LINK)
        for mode in ["run", "check"]:
            self.assert_clean(cudasim(mode, program))

    def test_linking_it_is_no_reason_to_refuse(self) -> None:
        self.assert_clean(case("check", "unused"), "cudaSuccess\n")

    def test_floats_are_rounded_once_tf32_is_allowed(self) -> None:
        self.assert_clean(case("check", "tf32"), "1 cudaSuccess\n")

    def test_a_bad_array_is_named_and_the_gpu_faults(self) -> None:
        for name, status, *patterns in [
            ("host", 0, "host pointer: the 'x' given to cublasSaxpy", "from cudaMalloc"),
            ("ampersand", 0, "host pointer: the 'y' given to cublasSgemv", "no &"),
            ("null", 11, "null pointer: the 'y' given to cublasSdot"),
            ("freed", 0, "use after free: the 'x'", "freed here"),
            ("sizeof", 0, "needs 256 bytes for 'B'.* of the 64 bytes", "lack a sizeof"),
            ("short", 0, r"288 bytes for 'C' \(8 rows by 9 columns", "compare the call's sizes"),
            ("offset", 0, "256 bytes for 'x'.* starting at byte 4 "),
            ("increment", 11, "incx = 4", "would fit with incx = 1"),
            ("large-ld", 0, "lda = 16", "would fit with lda = 4. cuBLAS is column-major"),
            ("stride", 0, "4 matrices", "would fit with strideA = 16"),
        ]:
            self.assert_reports(name, f"{status} {FAULT}", *patterns)

    def test_a_bad_argument_is_named_and_gets_its_status(self) -> None:
        for name, status, *patterns in [
            ("small-ld", 7, "INVALID_VALUE.*'lda' is 4, and must be at least 16", "column-major"),
            ("transposed-ld", 7, "'ldb' is 4.*'B' is stored as 16 rows by 4 columns"),
            ("negative", 7, "'k' is -1"),
            ("letter", 7, "'trans' is 78"),
            ("no-increment", 7, "'incx' is 0"),
            ("transpose-in-place", 7, "'A', which cannot be transposed in place"),
            ("product-in-place", 0, "writes 'C' while it reads 'B'", "memory of its own"),
            ("device-alpha", 7, "'alpha' points to GPU memory", "POINTER_MODE_DEVICE"),
            ("host-result", 7, "'result' does not point to GPU memory", "POINTER_MODE_HOST"),
            ("uncreated", 1, "NOT_INITIALIZED.*never created", "cublasCreate"),
            ("destroyed", 1, "has been destroyed"),
            ("other-device", 13, "belongs to device 0, and the current device is 1"),
            ("compute", 15, "NOT_SUPPORTED.*'computeType'", "use CUBLAS_COMPUTE_32F"),
            ("mixed", 15, "'Atype' and 'Btype' differ"),
            ("exchanged", 11, "wrong way round", "source before the destination"),
            ("long-copy", 11, "cublasGetMatrix needs 512 bytes for 'A'", "8-byte elements"),
        ]:
            self.assert_reports(name, f"{status} cudaSuccess", *patterns)

    def test_the_checks_of_kernels_apply_at_the_line_of_the_call(self) -> None:
        self.assert_reports("unset", "0 cudaSuccess", "uninitialised value")
        result = case("check", "race")
        self.assertIn("error: data race", result.stderr)
        self.assertIn(marked_line(MISTAKES, 'CASE("race"'), result.stderr)
        self.assertIn("cudaStreamWaitEvent", result.stderr)

    def test_run_reports_a_bad_array_too(self) -> None:
        result = case("run", "host")
        self.assertEqual((result.returncode, result.stdout), (0, f"0 {FAULT}\n"))
        self.assertIn(marked_line(MISTAKES, 'CASE("host"') + "error: host pointer", result.stderr)

    def test_other_calls_stop_with_their_name_and_a_way_forward(self) -> None:
        for name, what in [
            ("syrk", "cublasSsyrk."),
            ("integers", "cublasSgemmEx with integer"),
            ("light", "cublasLtCreate."),
        ]:
            result = case("run", name)
            place = marked_line(MISTAKES, f'CASE("{name}"')
            self.assertEqual(result.returncode, 69)
            self.assertIn(f"{place}error: cudasim does not support {what}", result.stderr)
            self.assertIn("or run this program on a GPU", result.stderr)

    def test_profile_leaves_out_the_kernels_behind_the_calls(self) -> None:
        said = case("profile", "race").stderr
        self.assertIn("fill, launched 1 time", said)
        self.assertNotIn("cublasSaxpy, launched", said)
