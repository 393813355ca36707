"""cudasim --builtin, installed somewhere else, with no nvcc to be found."""

import json
import signal
import subprocess
import tempfile
from pathlib import Path

from harness import BUILD, ENVIRONMENT, SimTest
from test_command import PROGRAM

FILES = {
    "my say.cu": PROGRAM,
    "echo.c": """\
#include <stdio.h>
#include "more.h"
int main(int argc, char **argv) {
    for (int i = 0; argv[i]; i++) printf("[%s]", argv[i]);
#ifdef UNWANTED
    return 1;
#endif
    return twice(argc) + FORCED;
}
""",
    "twice.c": "int twice(int n) { return 2 * n; }\n",
    "headers/more.h": "int twice(int n);\n",
    "forced.h": "#define FORCED 10\n",
    "count.cu": "int main() { int n; cudaGetDeviceCount(&n); return n; }\n",
    "wrong.cu": "int main() { return missing; }\n",
    "square.cu": """\
__global__ void square(float *x) { *x = *x * *x - 1; }
int main() {
    float *x;
    cudaMallocManaged(&x, 4);
    *x = 1 + 0x1p-13f;
    square<<<1, 1>>>(x);
    cudaDeviceSynchronize();
    return *x == 0x1p-12f;
}
""",
    "spin.cu": """\
#include <stdio.h>
__global__ void set(volatile int *flag) { *flag = 1; }
int main(int argc, char **argv) {
    volatile int *flag;
    cudaMallocHost((void **)&flag, 4);
    *flag = 0;
    if (argc == 1) set<<<1, 1>>>(flag);
    puts("waiting");
    fflush(stdout);
    while (!*flag) {}
}
""",
}


class BuiltinCommand(SimTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(suffix=" é x")
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        subprocess.run(
            ["cmake", "--install", BUILD, "--prefix", cls.folder], check=True, capture_output=True
        )
        for name, text in FILES.items():
            (cls.folder / name).parent.mkdir(exist_ok=True)
            (cls.folder / name).write_text(text)

    def start(self, mode, *arguments):
        return subprocess.Popen(
            [self.folder / "bin/cudasim", mode, "--builtin", *arguments],
            cwd=self.folder,
            env=ENVIRONMENT | {"PATH": str(self.folder / "bin")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def finish(self, process):
        self.addCleanup(process.kill)
        output, errors = process.communicate(timeout=60)
        return process.returncode, output, errors

    def builtin(self, *arguments):
        return self.finish(self.start(*arguments))

    def test_flags_output_and_status_pass_through(self):
        flags = [
            "-arch",
            "sm_86",
            "-O3",
            "-o",
            "say",
            "-std=c++17",
            "-Xcompiler=-Wall,-DN=7",
            "-lm",
        ]
        self.assertEqual(self.builtin("run", "my say.cu", *flags), (5, "7\n", ""))

    def test_files_macros_headers_and_arguments(self):
        flags = ["-I", "headers", "-include", "forced.h", "-DUNWANTED", "-U", "UNWANTED"]
        result = self.builtin("run", "echo.c", "twice.c", *flags, "--", "a b", "--leaks")
        self.assertEqual(result, (16, "[./echo][a b][--leaks]", ""))

    def test_reports_can_go_to_a_file(self):
        result = self.builtin("check", "--log=said", "my say.cu", "-DN=7", "--", "argument")
        self.assertEqual((result[0], result[2]), (66, ""))
        self.assertIn("my say.cu:4: error: out of bounds", (self.folder / "said").read_text())

    def test_counts_can_go_to_a_file(self):
        self.assertEqual(self.builtin("profile", "my say.cu", "-DN=7", "--json", "counts")[0], 5)
        self.assertIn("say", json.dumps(json.loads((self.folder / "counts").read_text())))

    def test_devices(self):
        self.assertEqual(self.builtin("run", "count.cu", "--devices", "3"), (3, "", ""))

    def test_fusing_can_be_turned_off(self):
        self.assertEqual(self.builtin("run", "square.cu"), (0, "", ""))
        self.assertEqual(self.builtin("run", "square.cu", "-fmad=false"), (1, "", ""))

    def test_wrong_commands(self):
        for arguments, status, words in [
            (["wrong.cu"], 65, "wrong.cu:1:21: error: "),
            (["absent.cu"], 65, "absent.cu"),
            (["program"], 64, "takes only .cu and .c files"),
            (["count.cu", "other.o"], 64, "'other.o' is not one"),
            (["count.cu", "-I"], 64, "-I needs a value"),
            (["count.cu", "-fmad=maybe"], 64, "true or false"),
            (["count.cu", "-rdc=true"], 69, "does not support -rdc=true;"),
            (["count.cu", "-lcufft"], 69, "does not support -lcufft;"),
            (["count.cu", "-Xcompiler", "-fshort-enums"], 69, "does not support -fshort-enums;"),
            (["count.cu", "-ftz", "true"], 69, "does not support -ftz true;"),
        ]:
            with self.subTest(arguments):
                result = self.builtin("run", *arguments)
                self.assertEqual(result[:2], (status, ""), result[2])
                self.assertIn(words, result[2])

    def test_queued_work_starts_while_the_host_spins(self):
        self.assertEqual(self.builtin("run", "spin.cu"), (0, "waiting\n", ""))

    def test_an_interruption_names_the_line(self):
        process = self.start("run", "spin.cu", "--", "for ever")
        self.assertEqual(process.stdout.readline(), "waiting\n")
        process.send_signal(signal.SIGTERM)
        status, _, errors = self.finish(process)
        self.assertEqual(status, 128 + signal.SIGTERM)
        self.assertRegex(errors, r"spin.cu:(9|10): note: interrupted")
