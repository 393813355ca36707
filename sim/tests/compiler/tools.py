"""Runs the built-in compiler by itself, on text."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, ENVIRONMENT, SCRATCH

HERE = Path(__file__).resolve().parent


def written(name, text):
    """A file in a folder of its own."""
    path = Path(tempfile.mkdtemp(dir=SCRATCH.name), name)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def run(*command, timeout=120):
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        env=ENVIRONMENT,
        timeout=timeout,
    )


def compile_files(*arguments, timeout=120):
    return run(BUILD / "tests/cudasim_compile", *arguments, timeout=timeout)


def run_builtin(mode, source, *flags):
    return run(BUILD / "lib/cudasim/cudasim-builtin", mode, source, "-w", *flags)


class CompilerTest(unittest.TestCase):
    def assert_compiles(self, text, name="a.cu"):
        result = compile_files("--host", written(name, text))
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def assert_says(self, text, status, words, name="a.cu"):
        result = compile_files("--host", written(name, text))
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(words, result.stderr)


def seeds(usual):
    """CUDASIM_SEEDS=FIRST-LAST asks for a longer run than the usual."""
    first, last = os.environ.get("CUDASIM_SEEDS", f"1-{usual}").split("-")
    return range(int(first), int(last) + 1)
