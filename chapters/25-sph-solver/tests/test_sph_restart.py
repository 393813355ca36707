"""However a run of the fluid solver is stopped, resuming it gives an unbroken run's files."""

import fcntl
import os
import pty
import random
import resource
import signal
import struct
import subprocess
import tempfile
import termios
import time
import unittest
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import checkpoint
from solver import SPH, contents, run

CASE = """
[case]
dimensions = 2
spacing = 0.01
[fluid]
sound_speed = 15
[time]
end = 0.4
[output]
particles_every = 0.02
probes_every = 0.001
pictures_every = 0.05
checkpoint_minutes = 0.0005
[picture]
width = 100
[tank basin]
low = 0 0
high = 0.3 0.2
[box water]
low = 0 0
high = 0.1 0.15
[probe flow]
measures = velocity
from = 0.01 0.02
to = 0.29 0.02
points = 10
"""

RARE_SAVES = "--set", "output.checkpoint_minutes=60"


class Restart(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="sph restart ")
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.case = cls.folder / "case.ini"
        cls.case.write_text(CASE)
        cls.whole = cls.unbroken()

    @classmethod
    def unbroken(cls, *options):
        run(cls.case, "--cpu", "--out", "whole", "--overwrite", *options, folder=cls.folder)
        return contents(cls.folder / "whole")

    def setUp(self):
        self.out = self.folder / self.id()
        self.table = self.out / "probes.csv"

    def start(self, *options, largest_file=None, threads=1, hangup=signal.SIG_DFL):
        def limit():
            signal.signal(signal.SIGHUP, hangup)
            if largest_file is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

        process = subprocess.Popen(
            [SPH, self.case, "--cpu", "--out", self.out, *options],
            env=os.environ | {"OMP_NUM_THREADS": str(threads)},
            preexec_fn=limit,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        said = process.communicate(timeout=120)[0]
        self.assertEqual(process.returncode, status, said)
        return said

    def sph(self, *options, status=0, **how):
        return self.finish(self.start(*options, **how), status)

    def start_until(self, fraction, *options, **how):
        """A run with no end in sight, once it has written that much of the whole table."""
        size = fraction * len(self.whole["probes.csv"])
        process = self.start("--set", "time.end=1000", *options, **how)
        self.wait_for_table(process, size)
        return process

    def wait_for_table(self, process, size):
        """Until the process has written to the table, and made it longer than `size`."""
        found = self.table.stat() if self.table.exists() else None
        while not (
            self.table.exists()
            and (now := self.table.stat()).st_size > size
            and (found is None or now.st_mtime_ns != found.st_mtime_ns)
        ):
            self.assertIsNone(process.poll())
            time.sleep(0.001)

    def assert_resumes(self, **how):
        reached = checkpoint.read(self.out / "checkpoint").state["time"]
        self.assertGreater(reached, 0)
        # On a busy machine a run may get past the usual end before it is stopped.
        later = ["--set", f"time.end={reached + 0.01}"] if reached > 0.39 else []
        whole = self.unbroken(*later) if later else self.whole
        self.sph("--resume", *later, **how)
        found = contents(self.out)
        self.assertEqual(found.keys(), whole.keys())
        self.assertEqual([name for name in found if found[name] != whole[name]], [])

    def assert_refused(self, cause, *options):
        before = contents(self.out)
        self.assertIn(cause, self.sph("--resume", *options, status=2))
        self.assertTrue(contents(self.out) == before)

    def test_a_finished_run_is_extended(self):
        self.sph("--set", "time.end=0.1234")
        self.assert_resumes(threads=3)
        self.assertIn(" 0 steps", self.sph("--resume"))
        self.assertTrue(contents(self.out) == self.whole)

    def test_signals(self):
        for k, name in enumerate(["SIGINT", "SIGTERM", "SIGHUP", "SIGUSR1", "SIGXCPU"]):
            process = self.start_until(0.05 * (k + 1), *RARE_SAVES, *["--resume"][:k])
            process.send_signal(signal.Signals[name])
            self.assertIn("--resume", self.finish(process, 130))
            self.assert_table_is_saved()
        self.assert_resumes()

    def assert_table_is_saved(self):
        saved = checkpoint.read(self.out / "checkpoint").state
        self.assertEqual(saved["table_bytes"], self.table.stat().st_size)

    def test_the_terminal_goes(self):
        command = [SPH, self.case, "--cpu", "--out", self.out, "--set", "time.end=1000"]
        terminal, line = pty.openpty()

        def log_in():
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            os.setsid()
            fcntl.ioctl(line, termios.TIOCSCTTY)

        streams = dict.fromkeys(["stdin", "stdout", "stderr"], line)
        with subprocess.Popen([*command, *RARE_SAVES], preexec_fn=log_in, **streams) as process:
            try:
                self.wait_for_table(process, 0.2 * len(self.whole["probes.csv"]))
                os.close(line)
                os.close(terminal)
                self.assertEqual(process.wait(timeout=60), 130)
            finally:
                process.kill()
        self.assert_table_is_saved()
        self.assert_resumes()

    def test_nohup_is_respected(self):
        process = self.start_until(0.1, hangup=signal.SIG_IGN)
        process.send_signal(signal.SIGHUP)
        self.wait_for_table(process, self.table.stat().st_size + len(self.whole["probes.csv"]) / 10)

    def test_kills(self):
        chance = random.Random(25)
        for k, fraction in enumerate([0, *sorted(chance.uniform(0, 0.6) for _ in range(11))]):
            # Every other run spends most of its time in writing checkpoints.
            often = ["--set", "output.checkpoint_minutes=1e-6"] if k % 2 else []
            process = self.start_until(fraction, *often, *["--resume"][:k])
            time.sleep(chance.uniform(0, 0.003))
            process.kill()
            self.finish(process, -signal.SIGKILL)
        self.assert_resumes()

    def test_half_a_row_is_dropped(self):
        self.sph("--set", "time.end=0.05")
        with self.table.open("a") as table:
            table.write("0.0512,0,1.")
        self.assert_resumes()

    def test_failed_writes(self):
        self.sph("--set", "time.end=0.05")
        saved = contents(self.out)["checkpoint"]
        said = self.sph("--resume", status=1, largest_file=len(saved) - 1)
        self.assertRegex(said, "cannot write .*/checkpoint: File too large")
        self.assertEqual(contents(self.out)["checkpoint"], saved)
        said = self.sph("--resume", status=1, largest_file=len(saved) + 10000)
        self.assertRegex(said, "cannot write .*/probes.csv")
        self.assertTrue(self.table.read_bytes().endswith(b"\n"))
        self.assertTrue(self.whole["probes.csv"].startswith(self.table.read_bytes()))
        wide = ["--set", "picture.width=400"]
        said = self.sph("--resume", *wide, status=1, largest_file=200000)
        self.assertRegex(said, r"cannot write .*/picture-\d+.bmp")
        ElementTree.parse(self.out / "particles.pvd")
        self.assertLess(contents(self.out).keys(), self.whole.keys())
        self.assert_resumes()

    def test_two_runs_cannot_share_a_folder(self):
        first = self.start_until(0)
        for option in ("--resume", "--overwrite"):
            self.assertIn("another run", self.sph(option, status=2))
        self.assertIsNone(first.poll())

    def test_bad_checkpoints(self):
        self.sph("--set", "time.end=0.01")
        path = self.out / "checkpoint"
        good = path.read_bytes()
        places = 19, 20, 40, 800, 1300, 1350, 2000, len(good) - 1  # some in each part
        flipped = (good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in places)
        for cause, bad in (
            *(("damaged", bad) for bad in flipped),
            *(("cut short", good[:length]) for length in (0, 10, 100, 1350, len(good) - 1)),
            ("damaged", good + b"\0"),
            ("not a checkpoint", CASE.encode()),
            ("newer sph", good[:8] + struct.pack("<I", 4) + good[12:]),
        ):
            path.write_bytes(bad)
            self.assert_refused(cause)
        path.write_bytes(good)
        self.assert_refused("another case", "--set", "method.cfl=0.1")
        self.assert_refused("another case", "--set", "water.velocity=0.1 0")
        self.assert_refused("the probes if probes.csv is moved", "--set", "method.cfl=0.1")

    @contextmanager
    def edited(self):
        """Changes a fresh checkpoint into one that another sph might have written."""
        self.sph("--overwrite", "--set", "time.end=0.01")
        saved = checkpoint.read(self.out / "checkpoint")
        yield saved
        (self.out / "checkpoint").write_bytes(bytes(saved))

    def test_fields_may_come_in_any_order(self):
        with self.edited() as saved:
            saved.state_fields = dict(reversed(saved.state_fields.items()))
            saved.particle_fields = dict(reversed(saved.particle_fields.items()))
        self.assert_resumes()

    def test_a_missing_field_takes_its_default_if_it_has_one(self):
        with self.edited() as saved:
            del saved.state_fields["fastest"]
        self.assertIn("peak speed was 0 m/s", self.sph("--resume", "--set", "time.end=0.01"))
        with self.edited() as saved:
            del saved.particle_fields["old_velocity"]
        self.assert_refused("lacks the field 'old_velocity'")

    def test_fields_that_cannot_be_used(self):
        with self.edited() as saved:
            saved.state_fields["tide"], saved.state["tide"] = ("f8", 2), (1, 2)
        self.assert_refused("does not know,\n'tide'")
        with self.edited() as saved:
            saved.particle_fields["density"] = "f8", 1
        self.assert_refused("another precision")
        for name, value in ("body", 999), ("kind", 7), ("id", 0):
            with self.edited() as saved:
                saved.particles[5][name] = value
            self.assert_refused("is impossible")

    def test_the_number_of_particles_may_change(self):
        with self.edited() as saved:
            drop = next(p for p in saved.particles if p["kind"] == 0)
            drop = drop | {"id": saved.state["next_id"], "position": (0.2, 0, 0.1)}
            saved.particles.append(drop)
            saved.state["next_id"] += 1
        self.sph("--resume", "--set", "time.end=0.02")
        later = checkpoint.read(self.out / "checkpoint").particles
        self.assertEqual([p["id"] for p in later], [p["id"] for p in saved.particles])
        self.assertLess(later[-1]["position"][2], 0.1)

    def test_a_move_from_the_gpu_is_mentioned(self):
        with self.edited() as saved:
            saved.state["on_gpu"] = 1
        self.assertIn("made on the GPU", self.sph("--resume", "--set", "time.end=0.02"))

    def test_a_table_is_not_mixed_with_another(self):
        self.sph("--set", "time.end=0.01")
        other = ["--set", "flow.to=0.2 0.02", "--set", "time.end=0.02"]
        self.assert_refused("probes are not those", *other)
        self.table.write_text(self.table.read_text().replace(",", ";"))
        self.assert_refused("has been changed")
        self.table.unlink()
        self.assertIn("a new one begins", self.sph("--resume", *other))
        self.assertRegex(self.table.read_text(), r"^time,.*\n0.011")
