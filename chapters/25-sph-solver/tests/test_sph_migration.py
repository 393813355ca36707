"""Checkpoints of formats 1 and 2 open whole, and their runs go on.

The released programs wrote the folders format-*. Never make them afresh.
"""

import shutil
import struct
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import checkpoint
from solver import contents, run

HERE = Path(__file__).resolve().parent
FLUID, WALL, LOST = range(3)
NOTICE = "the walls have changed"
ADDED = {"removed": 0, "body_list_bytes": 0, "body_list_checksum": 0}  # by format 3


class InFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="sph migration ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.out = self.folder / "out"
        shutil.copytree(HERE / self.fixture, self.out)
        (self.out / "case.ini").rename(self.folder / "case.ini")
        (self.out / ".lock").touch()
        self.path = self.out / "checkpoint"
        read = checkpoint.read_format_1 if "1" in self.fixture else checkpoint.read
        self.old = read(self.path)

    def resume(self, *changes, status=0):
        options = [word for change in changes for word in ("--set", change)]
        done = run("case.ini", "--cpu", "--out", "out", "--resume", *options, folder=self.folder)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def assert_refused(self, cause, *changes):
        before = contents(self.out)
        self.assertIn(cause, self.resume(*changes, status=2).stderr)
        self.assertTrue(contents(self.out) == before)


class Migration(InFolder):
    fixture, particles, lost = "format-1", 33, 3

    def test_the_particles_are_kept(self):
        self.assertIn(" 0 steps", self.resume().stdout)
        new = checkpoint.read(self.path).particles
        live = [i for i, p in enumerate(self.old.particles) if p["kind"] != LOST]
        self.assertEqual([p["id"] for p in new], live)
        self.assertEqual(len(new), self.particles)
        for p in new:
            old = self.old.particles[p["id"]]
            self.assertEqual((p["position"], p["kind"]), (old["position"], old["kind"]))
            # A wall's density now follows from the fluid beside it, and it has no past.
            of_fluid = ["density", "old_velocity"] if p["kind"] == FLUID else []
            for name in ["velocity", *of_fluid]:
                field = {name: ("f4", 3 if "velocity" in name else 1)}
                self.assertEqual(checkpoint.pack(field, p), checkpoint.pack(field, old), name)
            if p["kind"] == FLUID:
                rate = (old["density"] - old["old_density"]) / self.old.state["dt"]
                self.assertAlmostEqual(p["density_rate"], rate, delta=1e-6 * abs(rate))
        fluid, walls = ({p["body"] for p in new if p["kind"] == kind} for kind in (FLUID, WALL))
        self.assertEqual((len(walls), fluid & walls), (1, set()))

    def test_the_clock_and_the_manifest_are_kept(self):
        self.resume()
        new = checkpoint.read(self.path).state
        shared = new.keys() & self.old.state.keys() - {"fingerprint"}
        self.assertEqual(new.keys() - shared, {"fingerprint", "next_id", "fastest", *ADDED})
        self.assertEqual({k: new[k] for k in shared}, {k: self.old.state[k] for k in shared})
        self.assertEqual((new["lost"], new["next_id"]), (self.lost, self.particles + self.lost))

    def test_the_results_go_on(self):
        before = contents(self.out)
        self.assertEqual(self.resume("time.end=0.02").stderr.count(NOTICE), 1)
        self.assertNotIn(NOTICE, self.resume("time.end=0.03").stderr)
        after = contents(self.out)
        for name, extent in ("probes.csv", "table_bytes"), ("particles.pvd", "list_bytes"):
            kept = self.old.state[extent]
            self.assertEqual(after.get(name, b"")[:kept], before.get(name, b"")[:kept])
        heading, *rows = (line.split(b",") for line in after["probes.csv"].splitlines())
        self.assertEqual({len(row) for row in rows}, {len(heading)})
        times = [float(row[0]) for row in rows]
        self.assertEqual(times, sorted(set(times)))
        self.assertAlmostEqual(times[-1], 0.03, delta=0.001)
        self.assertGreaterEqual(float(rows[-1][1]), self.lost)

    def test_another_case_is_refused(self):
        for change in "method.cfl=0.1", "fluid.sound_speed=20", "method.wall_diffusion=0.01":
            self.assert_refused("another case", change)

    def test_damage_is_refused(self):
        good = self.path.read_bytes()
        flipped = (good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in (16, 40, 180, 999))
        odd_real = good[:12] + struct.pack("<I", 16) + good[16:176]
        for cause, bad in (
            *(("damaged", bad) for bad in flipped),
            *(("cut short", good[:length]) for length in (100, 184, len(good) - 1)),
            ("damaged", good + b"\0"),
            ("damaged", odd_real + struct.pack("<Q", checkpoint.fnv_1a(odd_real)) + good[184:]),
        ):
            self.path.write_bytes(bad)
            self.assert_refused(cause)

    def test_a_changed_table_is_refused(self):
        table = self.out / "probes.csv"
        table.write_text(table.read_text().replace(",", ";"))
        self.assert_refused("has been changed")


class InDoublePrecision(InFolder):
    fixture = "format-1-double"

    def test_it_needs_a_build_of_its_own_precision(self):
        self.assert_refused("another precision")


class InThreeDimensions(Migration):
    fixture, particles, lost = "format-1-tank", 84, 3

    def test_the_series_goes_on(self):
        self.assertEqual(self.resume("time.end=0.03").stderr.count("wall_diffusion is ignored"), 1)
        sets = ElementTree.parse(self.out / "particles.pvd").findall("Collection/DataSet")
        self.assertEqual([s.get("file") for s in sets], [f"particles-{k:05}.vtp" for k in range(4)])
        for k, entry in enumerate(sets):
            self.assertAlmostEqual(float(entry.get("timestep")), 0.01 * k, delta=0.001)


class FromFormat2(InFolder):
    fixture = "format-2"

    def test_everything_is_kept(self):
        self.assertEqual(self.resume().stderr, "")
        new = checkpoint.read(self.path)
        self.assertEqual((self.old.version, new.version), (2, 3))
        self.assertEqual(new.state, self.old.state | ADDED)
        self.assertGreater(new.state["lost"], 0)
        for p in new.particles + self.old.particles:
            if p["kind"] == WALL:  # which is worked out afresh, with this build's rounding
                del p["density"]
        self.assertEqual(new.particles, self.old.particles)

    def test_it_goes_on_as_an_unbroken_run_would(self):
        before = (self.out / "probes.csv").read_bytes()[: self.old.state["table_bytes"]]
        self.resume("time.end=0.02")
        run("case.ini", "--cpu", "--out", "whole", "--set", "time.end=0.02", folder=self.folder)
        found, whole = ((self.folder / f / "probes.csv").read_bytes() for f in ("out", "whole"))
        self.assertTrue(found.startswith(before))
        self.assertEqual(found.splitlines()[0], whole.splitlines()[0])
        for a, b in zip(*(t.splitlines()[-1].split(b",") for t in (found, whole)), strict=True):
            self.assertAlmostEqual(float(a), float(b), delta=0.01 * abs(float(b)) + 1e-4)

    def test_damage_and_another_case_are_refused(self):
        self.assert_refused("another case", "method.cfl=0.1")
        good = self.path.read_bytes()
        for at in 20, 40, 820, len(good) - 1:
            self.path.write_bytes(good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :])
            self.assert_refused("damaged")
