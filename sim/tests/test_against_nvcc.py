"""Our own compiler and nvcc give the same output, verdicts and memory counts."""

import json
import re
import subprocess
from pathlib import Path

from harness import (
    BUILD,
    DEBUG,
    ENVIRONMENT,
    NVCC,
    OPTIMISED,
    SCRATCH,
    SimTest,
    built_together,
    cudasim,
)
from test_mistakes import ROWS
from test_programs import LARGE, SOURCES

CANNOT_SIMULATE = 69
MEMORY_COUNT = re.compile("global_|shared_|atomics")
PROGRAMS = [source for source in SOURCES if source not in LARGE]

# These need what our compiler lacks, and it must say so.
REFUSED = set(
    """
    atomics beside-the-gpu calls copies cub devices graph-clones graphs groups maths ordering
    pipeline streams textures thrust wmma

    async-barrier-never-awaited group-copy-never-awaited printf-without-synchronize relaxed-flag
    upload-from-dead-vector vector-offset-too-far virtual-call-on-host-built-object
    """.split()
)

# For these, only the status, and the line and kind of the first report, are the same.
WORDED_DIFFERENTLY = {
    "host-buffer-too-small": "the CPU's overrun is caught too",
    "new-array-too-small": "the line of the new is known",
    "download-into-freed-buffer": "a sanitized build of nvcc's route lacks the line of the malloc",
    "managed-assert-too-early": "assert names the program",
    "registered-read-early": "the very first byte is caught",
    "timing-without-synchronize": "it prints a time",
    "split-vector-copy": "the vector is not split",
    "split-vector-load": "the vector is not split",
    "split-vector-store": "the vector is not split",
    "trap-of-ones-own": "__trap is not a call",
}

COUNTED_DIFFERENTLY = {
    "arrays": "nvcc reuses three more loads",
    "spaces": "nvcc finds what a __noinline__ function will load",
}


def ours(mode, source, macro, *options):
    return cudasim(mode, "--builtin", "--devices", "2", *options, source, f"-D{macro}", "-w")


def reports(result):
    """Addresses differ, and nvcc's program has the lines of the one that holds them all."""
    lines = [line for line in result.stderr.splitlines() if "together.cu" not in line]
    return re.sub(r"0x[0-9a-f]+", "ADDRESS", "\n".join(lines))


def verdict(result):
    return re.findall(r"(?m)^\S+ (?:error|warning): [^:]*", result.stderr)[:1]


def memory_counts(path):
    totals = {}
    for kernel in json.loads(path.read_text())["kernels"]:
        for key in filter(MEMORY_COUNT.match, kernel):
            totals[kernel["name"], key] = totals.get((kernel["name"], key), 0) + kernel[key]
    return {key: total for key, total in totals.items() if total}


def accepted(sources):
    return [source for source in sources if source.stem not in REFUSED]


class AgainstNvcc(SimTest):
    maxDiff = None

    def test_what_is_refused(self):
        for source in [*ROWS, *SOURCES]:
            if source.stem in REFUSED:
                with self.subTest(source.stem):
                    result = ours("check", source, "BROKEN")
                    self.assertEqual(result.returncode, CANNOT_SIMULATE, result.stderr)
                    self.assertIn("own compiler does not support", result.stderr)

    def test_programs(self):
        for source in accepted(SOURCES):
            recorded = source.with_suffix(".txt")
            wanted = recorded.read_text() if recorded.exists() else "ok\n"
            for mode in ["run", "check"]:
                with self.subTest(source.stem, mode=mode):
                    self.assert_clean(ours(mode, source, "PLAIN"), wanted)

    def test_cures(self):
        for source in accepted(ROWS):
            for mode in ["run", "check"]:
                with self.subTest(source.stem, mode=mode):
                    result = ours(mode, source, "FIXED")
                    self.assert_clean(result, result.stdout.removesuffix("ok\n") + "ok\n")

    def test_mistakes(self):
        variants = [(source, "BROKEN") for source in accepted(ROWS)]
        program = built_together(variants, DEBUG)
        for number, (source, macro) in enumerate(variants):
            with self.subTest(source.stem):
                theirs = cudasim("check", "--devices", "2", program, "--", str(number))
                result = ours("check", source, macro)
                self.assertEqual(result.returncode, theirs.returncode)
                said = verdict if source.stem in WORDED_DIFFERENTLY else reports
                self.assertEqual(said(result), said(theirs))

    def test_memory_counts(self):
        variants = [(source, "FIXED") for source in accepted([*PROGRAMS, *ROWS])]
        program = built_together(variants, OPTIMISED)
        counts = Path(SCRATCH.name, "counts.json")
        for number, (source, macro) in enumerate(variants):
            with self.subTest(source.stem):
                cudasim("profile", "--devices", "2", "--json", counts, program, "--", str(number))
                theirs = memory_counts(counts)
                counts.unlink()
                ours("profile", source, macro, "--json", counts)
                compare = (
                    self.assertNotEqual if source.stem in COUNTED_DIFFERENTLY else self.assertEqual
                )
                compare(memory_counts(counts), theirs)

    def test_ptxas_takes_our_code(self):
        ptx = Path(SCRATCH.name, "ours.ptx")
        for source in accepted(PROGRAMS):
            for flags in [[], ["-O"]]:
                with self.subTest(source.stem, flags=flags):
                    command = [BUILD / "tests/cudasim_compile", "--device", "-w", *flags, source]
                    ptx.write_bytes(subprocess.check_output(command, env=ENVIRONMENT))
                    command = [Path(NVCC).with_name("ptxas"), "-arch=sm_80", "-O0", "-c", ptx]
                    result = subprocess.run(
                        [*command, "-o", ptx.with_suffix(".o")], capture_output=True, text=True
                    )
                    self.assertEqual(result.returncode, 0, result.stderr)
