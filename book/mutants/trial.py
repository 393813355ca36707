"""Runs a subject's own test on the simulator, with a mutant in place or with none."""

import functools
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from catalogue import Mutant, Subject, read_lines
from manifest import CODE

CAUGHT, ENDLESS, SURVIVED, NO_PROGRAM = "caught", "endless", "survived", "does not compile"
CUDASIM = Path(os.environ.get("CUDASIM", "build/bin/cudasim")).resolve()
PATIENCE = 600.0  # seconds, for anything but a mutant


def status_of(command: list[str], folder: Path, seconds: float) -> int | None:
    """None if the command outlasts its time, and is stopped with all its children."""
    settings = os.environ | {
        "CUDASIM": str(CUDASIM),
        "BACKEND": "sim",
        "JUDGE_SECONDS": "600",
        "TMPDIR": str(folder),
    }
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=folder, env=settings, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        try:
            return process.wait(seconds)
        except subprocess.TimeoutExpired:
            # timeout(1) makes a process group of its own, but stays in the session.
            subprocess.run(["pkill", "-KILL", "-s", str(process.pid)])
            return None


def lay_out(scratch: Path, subject: Subject, mutant: Mutant | None) -> Path:
    """Makes one folder serve as both the code and its build, and returns the subject's own."""
    shutil.copytree(CODE / "tools", scratch / "tools")
    for path in [Path("manifest.txt"), *subject.inputs]:
        (scratch / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CODE / path, scratch / path)
    (scratch / "backend").write_text(f"sim\n{CUDASIM}\n")
    (scratch / "unbuilt.txt").touch()
    if mutant:
        for path, at in mutant.sites[subject]:
            lines = read_lines(scratch / path)
            lines[at] = "    " + mutant.after
            (scratch / path).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return scratch / subject.main.parent


def compile_command(subject: Subject) -> list[str]:
    if not subject.uses_cuda:
        return list(subject.command)
    script = """code=..; . ../tools/common.sh; name=$1; shift
        exec "$CMAKE_CUDA_COMPILER_LAUNCHER" "$@" $(fact simulator flags link) \\
            $(simulator_flags check "$(fact program "$name" architecture)")"""
    return ["sh", "-c", script, "sh", subject.name, *subject.command]


def run_test(subject: Subject, mutant: Mutant | None, seconds: float) -> tuple[str, float]:
    """The verdict, and how long the test took once the program had been compiled."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = lay_out(Path(scratch), subject, mutant)
        verdicts = {0: SURVIVED, None: ENDLESS}
        if subject.command:
            if status_of(compile_command(subject), folder, PATIENCE) != 0:
                return NO_PROGRAM, 0
            test = [f"{scratch}/tools/run-test.sh", scratch, subject.name]
        else:
            test = [f"{scratch}/tools/judge.sh", str(folder), str(folder / subject.main.name)]
            verdicts[2] = NO_PROGRAM
        start = time.monotonic()
        status = status_of(["sh", *test], folder, seconds)
        return verdicts.get(status, CAUGHT), time.monotonic() - start


@functools.cache
def time_limit(subject: Subject) -> float:
    """A test that fails anyway would seem to catch everything, so that is tried first."""
    verdict, seconds = run_test(subject, None, PATIENCE)
    if verdict != SURVIVED:
        raise SystemExit(f"{CODE / subject.main}:1: this fails its test even with no change")
    return 10 + 5 * seconds


def cost(subject: Subject, mutant: Mutant) -> tuple[bool, bool, bool, int]:
    """The line's own chapter is the likeliest to catch it, and benchmarks are the slowest."""
    return (
        subject.main.parts[0] != mutant.chapter,
        Path("bench.h") in subject.sources,
        subject.uses_cuda,
        sum((CODE / path).stat().st_size for path in subject.sources),
    )


def judge(mutant: Mutant) -> str:
    """A mutant survives if every test that holds its line still passes."""
    for subject in sorted(mutant.sites, key=lambda subject: cost(subject, mutant)):
        verdict, _ = run_test(subject, mutant, time_limit(subject))
        if verdict != SURVIVED:
            return verdict
    return SURVIVED
