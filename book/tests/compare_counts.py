"""Holds the memory counts of cudasim's own compiler to nvcc's, over chapters 1 to 14.

Usage, after make test: book/testing/python.sh book/tests/compare_counts.py [BEGINNING-OF-NAMES]

It profiles each CUDA program, with the arguments of its transcript, and each solution of an
exercise that has goals. nvcc's counts are kept in build/counts until their sources change.
"""

import hashlib
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from checkout import ROOT
from in_page import CODE, chapter_number, manifest
from test_book_in_page import CORE_CHAPTERS

CUDASIM = ROOT / "build/bin/cudasim"
KEPT = ROOT / "build/counts"
MEMORY_COUNT = re.compile("^(global_|shared_|atomics)")

# Where the two compilers are known to differ, and why.
REFUSED = "it needs CUB or mma.h, and is refused"
SCAN = "nvcc splits one of scan.h's vector stores, and moves a shared load"
DIFFERENT = {
    "debugging/mended": "nvcc unrolls a loop in which the lanes' counts differ",
    "reduction/bench": REFUSED,
    "scan/scan": SCAN,
    "scan/compact": SCAN,
    "scan/sort": SCAN,
    "scan/twice": SCAN,
    "scan/spawn": SCAN,
    "scan/split": SCAN,
    "scan/bench-histogram": REFUSED,
    "scan/bench-scan": REFUSED,
    "matmul/tensor": REFUSED,
    "matmul/bench": REFUSED,
    "floating-point/speed": "NVIDIA's sin reads a table in global memory",
    "floating-point/functions": "NVIDIA's functions read tables in global memory",
    "floating-point/bench": REFUSED,
}

Counts = dict[str, dict[str, int]]


def arguments_of(name: str) -> list[str]:
    """Those of the first command that profiles the program, or else runs it."""
    transcript = (CODE / f"{name}.test").read_text()
    stem = re.escape(Path(name).name)
    for command in [rf"cudasim profile {stem}\.cu(?: --)?", rf"\./{stem}"]:
        if found := re.search(rf"(?m)^\$ {command}( [^|>;<\n]*?)?(?: 2>| [|>;<]|$)", transcript):
            return shlex.split(found[1] or "")
    return []


def cases() -> Iterator[tuple[str, list[str], list[str]]]:
    """Each one's name, its files, and what follows cudasim profile."""
    for name, facts in manifest("program").items():
        if chapter_number(name) in CORE_CHAPTERS and facts["needs"] == "cuda":
            sources = [str(CODE / path) for path in facts["sources"].split()]
            libraries = [f"-l{library}" for library in facts.get("libraries", "").split()]
            command = [*sources, *libraries, "--", *arguments_of(name)]
            if "broken" not in facts:
                yield name, facts["files"].split(), command
    for name, facts in manifest("exercise").items():
        if chapter_number(name) in CORE_CHAPTERS and (CODE / name / "goals.txt").exists():
            answer = ["-include", str(CODE / name / "solution.cu")]
            command = [str(CODE / name / "check.cu"), *answer, "--", "count"]
            yield name, facts["files"].split(), command


def profile(command: list[str]) -> Counts | None:
    """None if the program did not run."""
    with tempfile.TemporaryDirectory() as folder:
        counts = Path(folder, "counts.json")
        subprocess.run(
            [CUDASIM, "profile", "--json", counts, f"-I{CODE}", *command],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=600,
        )
        if not counts.exists() or not counts.stat().st_size:
            return None
        kernels = json.loads(counts.read_text())["kernels"]
    totals: Counts = {}
    for kernel in kernels:
        total = totals.setdefault(kernel["name"], {})
        for key in filter(MEMORY_COUNT.match, kernel):
            total[key] = total.get(key, 0) + kernel[key]
    return totals


def nvcc_counts(files: list[str], command: list[str]) -> Counts:
    texts = [(CODE / path).read_text() for path in files]
    kept = KEPT / hashlib.sha256(repr([texts, command]).encode()).hexdigest()
    if not kept.exists():
        KEPT.mkdir(exist_ok=True)
        kept.write_text(json.dumps(profile(command) or {}))
    return json.loads(kept.read_text())


def differences(ours: Counts | None, theirs: Counts) -> list[str]:
    if ours is None or ours.keys() != theirs.keys():
        return ["it did not launch the same kernels"]
    return [
        f"{kernel}: {key} is {ours[kernel][key]}, and nvcc's is {count}"
        for kernel, counts in theirs.items()
        for key, count in counts.items()
        if ours[kernel][key] != count
    ]


def main() -> int:
    compared, different, surprises = 0, 0, 0
    for name, files, command in cases():
        theirs = nvcc_counts(files, command) if name.startswith("".join(sys.argv[1:2])) else {}
        if not theirs:
            continue
        found = differences(profile(["--builtin", *command]), theirs)
        compared += 1
        different += bool(found)
        surprises += bool(found) != (name in DIFFERENT)
        if found or name in DIFFERENT:
            print(f"{name}: {DIFFERENT.get(name, 'NEW')}", *found or ["equal now"], sep="\n  ")
    print(f"{compared - different} of {compared} have the same memory counts as with nvcc.")
    return 1 if surprises or not compared else 0


if __name__ == "__main__":
    sys.exit(main())
