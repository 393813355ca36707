"""Usage: measure.py CUDASIM. Prints the tables of docs/simulator.md."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))
from cudasim_pycuda.flags import ARCHITECTURE, FLAGS  # noqa: E402

# Each job's size, and the size that is about ten times the work.
JOBS = {"saxpy": (4_000_000, 40_000_000), "matmul": (256, 560), "nbody": (2048, 6400)}
POWER = {"saxpy": 1, "matmul": 3, "nbody": 2}


def build(path, *flags):
    source = Path(__file__).with_name("kernels.cu")
    host = ["-Xcompiler=-O2", "-Xcompiler=-fno-tree-vectorize,-fno-math-errno"]
    subprocess.run(
        ["nvcc", ARCHITECTURE, *FLAGS["link"], *host, *flags, source, "-o", path],
        check=True,
    )
    return path


def timed_once(*arguments):
    """Seconds in scalar C, seconds simulated, and peak megabytes."""
    with subprocess.Popen([sys.argv[1], *map(str, arguments)], stdout=subprocess.PIPE) as child:
        scalar, simulated = map(float, child.stdout.read().split())
        return scalar, simulated, os.wait4(child.pid, 0)[2].ru_maxrss / 1024


def timed(*arguments):
    return [min(column) for column in zip(*(timed_once(*arguments) for _ in range(3)), strict=True)]


def main(folder):
    optimised = build(folder / "optimised", *FLAGS["run"])
    debug = build(folder / "debug", *FLAGS["check"])
    speed, growth = [], []
    for job, (size, large) in JOBS.items():
        timed_once(
            "profile",
            "--json",
            folder / "json",
            "--log",
            folder / "log",
            optimised,
            "--",
            job,
            size,
        )
        kernel = json.loads((folder / "json").read_text())["kernels"][0]
        instructions = kernel["thread_instructions"] / kernel["launches"]
        scalar, run, run_mb = timed("run", "--cores", 1, optimised, "--", job, size)
        _, check, check_mb = timed("check", optimised, "--", job, size)
        slow = timed("check", debug, "--", job, size)[1]
        _, run_large, run_large_mb = timed("run", "--cores", 1, optimised, "--", job, large)
        _, check_large, check_large_mb = timed("check", optimised, "--", job, large)
        parallel = timed("run", optimised, "--", job, large)[1]
        ratios = [run / scalar, check / run, slow / run, run_large / parallel]
        speed.append([job, f"{instructions / run / 1e6:,.0f}", *(f"{r:.1f}×" for r in ratios)])
        ratios = [(large / size) ** POWER[job], run_large / run, check_large / check]
        ratios += [run_large_mb / run_mb, check_large_mb / check_mb]
        growth.append([job, *(f"{r:.1f}×" for r in ratios)])
    for heading, rows in [
        (
            f"M instructions/s|Of scalar C's time|Checks on|Checks on, `-G`|Gain from {os.cpu_count()} cores",
            speed,
        ),
        ("Work|`run` time|`check` time|`run` memory|`check` memory", growth),
    ]:
        for row in [["Kernel", *heading.split("|")], ["---"] * 6, *rows]:
            print("| " + " | ".join(row) + " |")
        print()


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
