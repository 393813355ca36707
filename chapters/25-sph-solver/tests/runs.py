"""For tests that run a case in several ways, on any number of ranks, and compare the files."""

import csv
import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import checkpoint
from solver import BUILD, SPH, contents

CLUSTER = BUILD / "programs/sph-cluster/sph"
WITH_MPI = ["sh", "-c", '. "$0"; exec "$@"', BUILD / "code/tools/mpi.sh"]
TWO_STAGE = "method.integrator=predictor-corrector"


def needs_mpi(test):
    """Skips a test where there is no Open MPI."""
    has_mpi = shutil.which("mpirun") and CLUSTER.exists()
    return unittest.skipUnless(has_mpi, "there is no Open MPI")(test)


class Runs(unittest.TestCase):
    """An option is a word that begins with --, or else a change for --set."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="sph runs ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, case):
        (self.folder / "case.ini").write_text(case)

    def start(self, out, *options, ranks=1, megabytes=None):
        def limit():
            if megabytes is not None:
                resource.setrlimit(resource.RLIMIT_AS, (int(megabytes * 1e6),) * 2)

        program = [*WITH_MPI, "mpirun", "-q", "-n", str(ranks), CLUSTER] if ranks > 1 else [SPH]
        words = [w for o in options for w in ([o] if o.startswith("--") else ["--set", o])]
        process = subprocess.Popen(
            [*program, "case.ini", "--cpu", "--quiet", "--out", out, *words],
            cwd=self.folder,
            env=os.environ | {"OMP_NUM_THREADS": "1", "SPH_SHOW_SLABS": "1"},
            preexec_fn=limit,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.terminate)
        return process

    def sph(self, out, *options, status=0, **how):
        process = self.start(out, *options, **how)
        said = process.communicate(timeout=120)[0]
        self.assertEqual(process.returncode, status, said)
        return said

    def saved(self, out):
        return checkpoint.read(self.folder / out / "checkpoint")

    def table(self, out):
        """Each column of probes.csv, by its heading."""
        with (self.folder / out / "probes.csv").open() as file:
            heading, *rows = csv.reader(file)
        self.assertEqual(len(set(heading)), len(heading))
        return {name: [float(row[k]) for row in rows] for k, name in enumerate(heading)}

    def kill_after(self, seconds, out, *options, ranks=1):
        """Sends SIGKILL to every rank, once the run has written a row for that time."""
        process = self.start(out, "output.checkpoint_minutes=1e-5", *options, ranks=ranks)
        path, last = self.folder / out / "probes.csv", b"0"
        while not last[:1].isdigit() or float(last) < seconds:
            self.assertIsNone(process.poll())
            time.sleep(0.001)
            lines = path.read_bytes().split(b"\n") if path.exists() else []
            last = lines[-2].split(b",")[0] if len(lines) > 1 else b"0"
        children = subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True).stdout
        for pid in children.split() or [process.pid]:
            os.kill(int(pid), signal.SIGKILL)
        process.communicate(timeout=120)
        self.assertNotEqual(process.returncode, 0)

    def assert_same(self, one, other):
        a, b = contents(self.folder / one), contents(self.folder / other)
        self.assertEqual(a.keys(), b.keys())
        self.assertEqual(sorted(name for name in a if a[name] != b[name]), [])

    def assert_resumes(self, *options, stops):
        """Runs a case whole, and in parts: on so many ranks until each time, or None."""
        self.sph("whole", "--overwrite", *options)
        said = ""
        for k, (ranks, end) in enumerate(stops):
            until = [] if end is None else [f"time.end={end}"]
            how = "--resume" if k else "--overwrite"
            said += self.sph("parts", how, *options, *until, ranks=ranks)
        self.assert_same("whole", "parts")
        return said


def cuts_in(said):
    """The x of each cut between slabs, each time that they were shown."""
    lines = (line.split(",") for line in said.splitlines() if line.startswith("slabs"))
    return [[float(x) for x in words[3:]] for words in lines]
