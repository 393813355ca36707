"""The simulator agrees with what a real H100 answered."""

import csv
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import BUILD, HERE, OPTIMISED, SCRATCH, SimTest, built, cudasim


def results_in(text: str) -> dict[str, list[float]]:
    rows = map(str.split, text.splitlines())
    return {name: [float.fromhex(word) for word in words] for name, *words in rows}


def agrees(ours: float, theirs: float, allowed: float) -> bool:
    if math.isnan(ours) or math.isnan(theirs):
        return math.isnan(ours) and math.isnan(theirs)
    return ours == theirs or abs(ours - theirs) <= allowed


class Hardware(SimTest):
    def assert_counts(self, name, flags):
        program = built(HERE / f"hardware/{name}.cu", OPTIMISED + flags)
        with tempfile.NamedTemporaryFile() as file:
            result = cudasim("profile", "--json", file.name, program)
            kernels = {
                kernel["name"]: kernel
                for kernel in json.loads(Path(file.name).read_text())["kernels"]
            }
        self.assertEqual(result.stdout, "ok\n")
        with open(HERE / f"hardware/{name}.csv", newline="") as table:
            rows = list(csv.DictReader(table))
        self.assertEqual(
            [{key: str(kernels[row["name"]][key]) for key in row} for row in rows], rows
        )

    def test_counters(self):
        self.assert_counts("access-patterns", [])

    def test_counters_of_matrix_moves(self):
        self.assert_counts("matrix-patterns", ["-arch=compute_90"])

    def test_api_errors(self):
        if "CUDA 12" in cudasim("--version").stdout:
            self.skipTest("the answers were recorded with CUDA 13")
        result = cudasim("run", built(HERE / "hardware/api-errors.cu", OPTIMISED))
        self.assertEqual(result.stdout, (HERE / "hardware/api-errors.txt").read_text())

    def test_api_edges(self):
        if "CUDA 12" in cudasim("--version").stdout:
            self.skipTest("the answers were recorded with CUDA 13")
        result = cudasim("run", built(HERE / "hardware/api-edges.cu", OPTIMISED))
        self.assertEqual(result.stdout, (HERE / "hardware/api-edges.txt").read_text())

    def assert_as_recorded(self, name, flags):
        """A line is a name, and then pairs of a result and the error that it may have."""
        result = cudasim("run", built(HERE / f"hardware/{name}.cu", OPTIMISED + flags))
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        record = HERE / f"hardware/{name}.txt"
        ours, theirs = results_in(result.stdout), results_in(record.read_text())
        self.assertEqual(list(ours), list(theirs))
        for case, recorded in theirs.items():
            with self.subTest(case):
                rows = zip(ours[case][::2], recorded[::2], recorded[1::2], strict=True)
                self.assertEqual([row for row in rows if not agrees(*row)][:4], [])

    def test_matrices(self):
        self.assert_as_recorded("matrices", ["-arch=compute_90"])

    def test_textures(self):
        self.assert_as_recorded("textures", [])

    def test_rounding_in_software_is_the_processors_own(self):
        result = subprocess.run([BUILD / "tests/cudasim_rounding"], capture_output=True, text=True)
        self.assertEqual(result.stdout, "0 wrong\n")

    def test_instructions(self):
        folder = HERE / "instructions"
        source = Path(SCRATCH.name, "forms.cu")
        source.write_bytes(subprocess.check_output([sys.executable, "-B", folder / "forms.py"]))
        with tempfile.NamedTemporaryFile("w") as output:
            output.write(cudasim("run", built(source, ["-I", str(folder)])).stdout)
            output.flush()
            verdict = subprocess.run(
                [sys.executable, "-B", folder / "compare.py", output.name],
                capture_output=True,
                text=True,
            )
        self.assertEqual(verdict.returncode, 0, verdict.stdout)
