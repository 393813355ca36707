"""The built-in compiler's library does what glibc and NVIDIA's headers do."""

import math
import re
import subprocess
import tempfile
from pathlib import Path

from harness import HERE, OPTIMISED, SCRATCH, SimTest, built, cudasim

PROGRAMS = HERE / "library"
HEADERS = HERE.parent / "compiler/include"
INPUT = "Ann 1.62\nBob 1.8e0\nend of-it all\n"
TILE_OF_64 = """#include <cooperative_groups.h>
using namespace cooperative_groups;
__global__ void k() { tiled_partition<64>(this_thread_block()); }"""


def builtin(mode, source, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        return cudasim(mode, "--builtin", source, "-w", "--", *arguments, input=INPUT, cwd=folder)


def with_glibc(source):
    program = Path(SCRATCH.name, source.stem)
    flags = ["-w", "-D_GNU_SOURCE", "-fno-builtin", "-lm"]
    subprocess.run(["cc", source, "-o", program, *flags], check=True)
    options = {"capture_output": True, "text": True, "errors": "replace", "input": INPUT}
    return subprocess.run([program], cwd=SCRATCH.name, **options)


def with_nvcc(source):
    return cudasim("run", built(source, OPTIMISED), input=INPUT)


def is_near(ours, theirs, tolerance, slack):
    ours, theirs = float(ours), float(theirs)
    both_nan = math.isnan(ours) and math.isnan(theirs)
    return both_nan or math.isclose(ours, theirs, rel_tol=tolerance, abs_tol=slack)


class Library(SimTest):
    def assert_same(self, source, wanted):
        self.assertGreater(wanted.stdout.count("\n"), 10, wanted.stderr)
        for mode in "run", "check":
            with self.subTest(source.name, mode=mode):
                result = builtin(mode, source)
                self.assertEqual(result.stderr, wanted.stderr)
                self.assertEqual(result.stdout.splitlines(), wanted.stdout.splitlines())
                self.assertEqual(result.returncode, wanted.returncode)

    def test_host_library_agrees_with_glibc(self):
        for name in "printing", "scanning", "strings", "system", "math":
            source = PROGRAMS / f"{name}.c"
            self.assert_same(source, with_glibc(source))

    def test_intrinsics_and_overloads_agree_with_nvcc(self):
        for source in PROGRAMS / "intrinsics.cu", PROGRAMS / "overloads.cu":
            self.assert_same(source, with_nvcc(source))

    def test_device_math_is_near_libdevice(self):
        source = PROGRAMS / "device_math.cu"
        wanted = with_nvcc(source).stdout.splitlines()
        self.assertGreater(len(wanted), 1000)
        result = builtin("check", source)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        for line, wanted_line in zip(result.stdout.splitlines(), wanted, strict=True):
            ours, theirs = line.split(), wanted_line.split()
            # Of the Bessel functions, NVIDIA promises only an absolute error.
            slack = line[0] in "jy"
            wide = is_near(ours[1], theirs[1], 1e-14, slack * 5e-12)
            narrow = is_near(ours[2], theirs[2], 2e-6, slack * 2.2e-6)
            self.assertTrue(ours[0] == theirs[0] and wide and narrow, f"{line}, not {wanted_line}")

    def test_misuses_are_reported_at_their_lines(self):
        source = PROGRAMS / "misuses.cu"
        self.assert_clean(builtin("check", source, "none"))
        lines = enumerate(source.read_text().splitlines(), 1)
        cases = [(n, re.match(r" +CASE\((\w+)\).* // (.*)", line)) for n, line in lines]
        cases = [(n, *found.groups()) for n, found in cases if found]
        self.assertGreater(len(cases), 20)
        for line, name, words in cases:
            with self.subTest(name):
                result = builtin("check", source, name)
                self.assertEqual(result.returncode, 66, result.stderr)
                self.assertIn(f"{source.name}:{line}: error: ", result.stderr)
                self.assertIn(words, result.stderr.replace(str(source), ""))

    def run_text(self, text, suffix=".cu", mode="run"):
        source = Path(SCRATCH.name, "text" + suffix)
        source.write_text(text)
        return builtin(mode, source)

    def test_each_header_stands_alone(self):
        standard = [path.relative_to(HEADERS) for path in HEADERS.glob("**/*") if path.is_file()]
        standard = [path for path in standard if path.parts[0] in (path.name, "sys")]
        everything = "".join(f"#include <{path}>\n" for path in standard)
        self.assert_clean(self.run_text(everything + "int main() {}"), "")
        for path in standard:
            if path.suffix and (Path("/usr/include", path).exists() or path.parts[0] == "sys"):
                with self.subTest(str(path)):
                    text = f"#include <{path}>\nint main(void) {{}}"
                    self.assert_clean(self.run_text(text, ".c"), "")

    def test_each_declared_function_exists(self):
        headers = "ctype getopt inttypes malloc math stdio stdlib string sys/time time unistd"
        includes = "".join(f"#include <{name}.h>\n" for name in headers.split())
        command = ["cc", "-E", "-P", "-nostdinc", f"-I{HEADERS}", "-xc", "-"]
        text = subprocess.run(command, input=includes, capture_output=True, text=True).stdout
        text = re.sub(r"#pragma.*|\{[^{}]*\}|__attribute__\(\(.*?\)\)", "", text)
        names = set(re.findall(r"(\w+)\((?!\*)", text))
        self.assertGreater(len(names), 250)
        table = f"void *volatile all[] = {{{', '.join(names)}}};"
        main = "int main(void) { return !all[0]; }"
        self.assert_clean(self.run_text(includes + table + main, ".c"), "")

    def test_what_is_missing_is_refused_or_rejected(self):
        cases = [
            ('#include <stdlib.h>\nint main() { system("ls"); }', 69, "system"),
            ('int main() { printf("%1$d", 1); }', 69, "numbered arguments"),
            (TILE_OF_64, 69, "more than 32 threads"),
            ("#include <iostream>\nint main() { std::cin.ignore(); }", 69, "streams"),
            ("int main() { return __popc(1); }", 65, "__popc"),
            ('__global__ void k(int *n) { *n = strlen("a"); }', 65, "strlen"),
            ("__global__ void k(int *n) { *n = sqrt(*n); }", 65, "sqrt"),
            ("__global__ void k(int *n) { *n = std::min(*n, 1); }", 65, "min"),
        ]
        for text, status, words in cases:
            with self.subTest(text):
                result = self.run_text(text if "main" in text else text + "\nint main() {}")
                self.assertEqual(result.returncode, status, result.stderr)
                self.assertIn(words, result.stderr.splitlines()[0])

    def test_math_passes_on_an_unset_value(self):
        result = self.run_text(
            "__global__ void k(float *p) { p[1] = sinf(p[0]); }\n"
            "int main() { float *p; cudaMalloc(&p, 8); k<<<1, 1>>>(p); cudaFree(p); }",
            mode="check",
        )
        self.assertEqual(result.returncode, 66)
        self.assertRegex(result.stderr, r"text.cu:1: error: .*uninitialised")
