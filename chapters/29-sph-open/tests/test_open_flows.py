"""Flows through inlets and outlets, and particle shifting, against theory and published values."""

import csv
import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from flows import Flow, mean
from solver import CASES, SPH

OURS = CASES.parent / "sph-open"
VOIDS = SPH.parents[1] / "sph-open/voids"
INTEGRATORS = "method.integrator=verlet", "method.integrator=predictor-corrector"


def case(**sections):
    """The text of a case. `box_water="low = 0 0, high = 1 1"` makes the section [box water]."""
    return "".join(
        f"[{name.replace('_', ' ')}]\n" + keys.replace(", ", "\n") + "\n"
        for name, keys in sections.items()
    )


def rate(rows, column, since):
    first = next(row for row in rows if row["time"] >= since)
    return (rows[-1][column] - first[column]) / (rows[-1]["time"] - first["time"])


def worst(rows, column, exact, since=0):
    return max(abs(row[column] - exact(row["time"])) for row in rows if row["time"] >= since)


class Shipped(unittest.TestCase):
    """The chapter's cases, in a copy of the folder that they run in."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name) / "sph-open"
        shutil.copytree(OURS, self.folder)
        (self.folder / "voids").symlink_to(VOIDS)
        solver = self.folder.with_name("sph-solver")
        solver.mkdir()
        (solver / "sph").symlink_to(SPH)
        shutil.copy(CASES / "compare.awk", solver)

    def shell(self, command, status=0):
        done = subprocess.run(
            ["sh", "-c", command],
            cwd=self.folder,
            env={**os.environ, "OMP_NUM_THREADS": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def table(self, name):
        with (self.folder / name).open() as file:
            return [{key: float(x) for key, x in row.items()} for row in csv.DictReader(file)]

    def test_a_pumped_channel(self):
        self.assertIn("passes", self.shell("SPACING=0.0625 sh judge.sh channel test --cpu"))

    def test_a_channel_between_two_pressures(self):
        self.assertIn("passes", self.shell("SPACING=0.0625 sh judge.sh pressures test --cpu"))

    def test_the_wrong_flow_fails(self):
        said = self.shell("SPACING=0.125 sh judge.sh pressures test --cpu --set in.pressure=650", 1)
        self.assertRegex(said, "FAILS: profile.* flux")

    def test_a_run_that_stops_short_does_not_pass(self):
        for name in ("channel", "cylinder"):
            said = self.shell(f"sh judge.sh {name} test --cpu --set time.end=0.001", 2)
            self.assertIn("the comparison needs", said)

    def short_cylinder(self, spacing, *changes):
        """Runs the first 0.5 m of the channel. Returns the largest void's radius, in spacings."""
        sets = " ".join(f"--set {change}" for change in (f"case.spacing={spacing}", *changes))
        self.shell(
            "sed 's/= 2.2 /= 0.5 /; s/4\\*t^2/50*t^2/' cylinder.ini >short.ini && "
            f"../sph-solver/sph short.ini --cpu --out out --overwrite {sets} && "
            f"./voids {spacing} 0 0 0.5 0.4 out/*.vtp >voids.csv"
        )
        return max(row["radius"] for row in self.table("voids.csv"))

    def test_the_drag_at_a_reynolds_number_of_20(self):
        changes = "fluid.viscosity=0.005", "time.end=0.65", "output.probes_every=0.002"
        self.assertLess(self.short_cylinder(0.01, *changes), 1)
        known = self.table("cylinder_featflow.csv")[1]["most_drag"]
        drag = mean(self.table("out/probes.csv"), "force_x", since=0.4) / 50
        self.assertAlmostEqual(drag, known, delta=0.1 * known)

    def test_shifting_closes_the_voids_round_the_cylinder(self):
        changes = "time.end=0.8", "output.particles_every=0.01"
        self.assertLess(self.short_cylinder(0.02, *changes), 1)
        self.assertGreater(self.short_cylinder(0.02, *changes, "method.shifting=0"), 1)


def stream(inlet, outlet="", **more):
    """Fluid 1 m long, with no walls and no gravity."""
    sections = {
        "case": "dimensions = 2, spacing = 0.05",
        "fluid": "sound_speed = 15, gravity = 0",
        "domain": "low = -0.25 0, high = 1.25 0.4, periodic = z",
        "box_water": "low = 0 0, high = 1 0.4",
        "inlet_in": f"low = 0 0, high = 0 0.4, {inlet}",
        "outlet_out": f"low = 1 0, high = 1 0.4, {outlet}",
        "time": "end = 2",
        "output": "probes_every = 0.05",
        "probe_v": "measures = velocity, at = 0.5 0.2",
        "probe_p": "measures = pressure, at = 0.5 0.2",
    }
    return case(**sections | more)


class Streams(Flow):
    def test_uniform_flow_stays_uniform(self):
        for integrator in INTEGRATORS:
            with self.subTest(integrator):
                rows = self.flow(stream("speed = 1"), "water.velocity=1 0", integrator)
                self.assertLess(worst(rows, "v_u", lambda t: 1), 0.002)
                self.assertLess(worst(rows, "p", lambda t: 0), 25)  # of rho U^2 / 2 = 500 Pa
                self.assert_within(rate(rows, "in_inflow", 0), 0.4, 0.015)
                self.assert_within(rate(rows, "out_inflow", 0), -0.4, 0.015)

    def test_the_sound_of_a_sudden_start_dies_away(self):
        rows = self.flow(stream("speed = 0.5"))
        self.assertGreater(worst(rows, "p", lambda t: 0), 3000)  # rho c U is 7500 Pa
        self.assertLess(worst(rows, "p", lambda t: 0, since=1.8), 75)
        self.assertLess(worst(rows, "v_u", lambda t: 0.5, since=1.8), 0.005)

    def test_a_pump_that_reverses(self):
        for integrator in INTEGRATORS:
            with self.subTest(integrator):
                rows = self.flow(stream("speed = 0.5 * sin(t)^3"), "time.end=6.2832", integrator)
                self.assertLess(worst(rows, "v_u", lambda t: 0.5 * math.sin(t) ** 3), 0.025)
                self.assert_within(max(row["in_inflow"] for row in rows), 0.4 * 2 / 3, 0.08)
                self.assertAlmostEqual(len(self.fluid), 160, delta=8)
                self.assertEqual(self.lost, 0)

    def test_a_pressure_that_reverses(self):
        # Newton's second law, for 1000 kg behind each square metre. Each buffer adds the
        # inertia of about one spacing more, which is 10% here.
        def speed(t):
            return 0.25 * (math.cos(t / 2) - math.cos(t))

        pressure = "pressure = 250 * sin(t) - 125 * sin(t/2)"
        rows = self.flow(stream(pressure, "pressure = 0"), "time.end=7")
        self.assertLess(worst(rows, "v_u", speed), 0.05)
        self.assertAlmostEqual(len(self.fluid), 160, delta=8)

    def test_a_flat_profile_becomes_a_parabola(self):
        text = (OURS / "channel.ini").read_text()
        changes = (
            "in.speed=2/3",
            "oil.velocity=0.667 0",
            "across.from=1.5 0.1",
            "across.to=1.5 0.9",
            "time.end=3",
            "case.spacing=0.0625",
            INTEGRATORS[1],
        )
        rows = self.flow(text, *changes)
        for k in range(17):
            z = 0.1 + k / 20
            self.assertAlmostEqual(mean(rows, f"across_{k}_u", 2.5), 4 * z * (1 - z), delta=0.03)

    def test_a_round_pipe(self):
        # Hagen and Poiseuille: the top speed is twice the mean, whatever the profile that enters.
        # With only 10 particles across, the probe reads 7% low. With 16, it reads 2.5% low.
        rows = self.flow(
            case(
                case="dimensions = 3, spacing = 0.1",
                fluid="sound_speed = 10, gravity = 0, viscosity = 0.1, artificial_viscosity = 0",
                method="smoothing = 1.3",
                box_block="kind = wall, low = 0 -0.8 -0.8, high = 1.6 0.8 0.8",
                cylinder_bore="kind = empty, from = 0 0 0, to = 1.6 0 0, radius = 0.5",
                cylinder_oil="from = 0 0 0, to = 1.6 0 0, radius = 0.5",
                inlet_in="low = 0 -0.5 -0.5, high = 0 0.5 0.5, speed = 0.4",
                outlet_out="low = 1.6 -0.5 -0.5, high = 1.6 0.5 0.5",
                time="end = 2",
                output="probes_every = 0.1",
                probe_v="measures = velocity, at = 1 0 0",
            )
        )
        self.assert_within(mean(rows, "v_u", 1.5), 0.8, 0.09)
        self.assert_within(rate(rows, "out_inflow", 1), -0.4 * math.pi / 4, 0.05)
        self.assertEqual(self.lost, 0)


def pool(open_sides="top", **more):
    """Water 0.5 m long and 0.3 m deep."""
    sections = {
        "case": "dimensions = 2, spacing = 0.025",
        "fluid": "sound_speed = 20",
        "tank_basin": f"low = 0 0, high = 0.5 0.6, open = {open_sides}",
        "box_water": "low = 0 0, high = 0.5 0.3",
        "time": "end = 2",
        "output": "probes_every = 0.05",
        "probe_level": "measures = depth, from = 0.25 0, to = 0.25 0.6",
        "probe_v": "measures = velocity, at = 0.25 0.15",
    }
    return case(**{name: keys for name, keys in (sections | more).items() if keys})


class FreeSurfaces(Flow):
    def test_still_water_beside_an_outlet_stays_still(self):
        rows = self.flow(pool("top right", outlet_out="low = 0.5 0, high = 0.5 0.6"), "time.end=7")
        self.assertLess(worst(rows, "level", lambda t: 0.3), 0.25 * 0.025)
        # It settles from the lattice, and must then come to rest: 0.0075 J is 1 cm/s.
        self.assertLess(mean(rows, "kinetic_energy", 5), 0.0075)
        self.assertAlmostEqual(len(self.fluid), 240, delta=5)

    def test_a_river_keeps_its_level(self):
        river = pool(
            "top left right",
            inlet_in="low = 0 0, high = 0 0.3, speed = 0.5",
            outlet_out="low = 0.5 0, high = 0.5 0.6",
        )
        rows = self.flow(river, "water.velocity=0.5 0", "time.end=3")
        self.assertLess(worst(rows, "level", lambda t: 0.3), 0.0125)
        self.assert_within(mean(rows, "v_u", 2), 0.5, 0.03)
        self.assert_within(rate(rows, "out_inflow", 1), -0.15, 0.03)
        self.assertEqual(self.lost, 0)

    def test_an_empty_tank_fills_at_the_given_rate(self):
        tank = pool(box_water="", inlet_in="low = 0 0, high = 0 0.1, speed = 0.6")
        rows = self.flow(tank)
        self.assert_within(rows[-1]["in_inflow"], 0.12, 0.03)
        self.assert_within(len(self.fluid) * 0.025**2, 0.12, 0.03)
        centre = sum(z for _, z in self.fluid) / len(self.fluid)
        self.assert_within(centre, 0.12, 0.08)
        self.assertEqual(self.lost, 0)

    def test_a_slot_in_the_floor_drains_at_torricellis_rate(self):
        # A free jet would contract to pi / (pi + 2) of the slot's width. It has some pressure
        # left in the slot, where this has none, so that is the least that should flow.
        drain = pool(outlet_slot="low = 0.175 0, high = 0.325 0, pressure = 0")
        changes = "water.high=0.5 0.6", "fluid.sound_speed=35", "time.end=0.6"
        rows = self.flow(drain, *changes)
        head = 0.6 + mean(rows, "slot_inflow", 0.3) / 0.5
        share = -rate(rows, "slot_inflow", 0.3) / (0.15 * math.sqrt(2 * 9.81 * head))
        self.assertTrue(math.pi / (math.pi + 2) < share < 1, share)

    def test_water_rises_to_the_head_at_an_opening(self):
        rising = "low = 0.5 0, high = 0.5 0.6, surface = 0.3 + 0.1 * tanh(t^2 / 2)"
        rows = self.flow(pool("top right", outlet_sea=rising), "time.end=4")
        self.assertAlmostEqual(mean(rows, "level", 2.5), 0.4, delta=0.0125)

    def test_shifting_leaves_still_water_alone(self):
        self.flow(pool(), "method.shifting=0", "time.end=1")
        unshifted = self.fluid
        self.flow(pool(), "method.shifting=1", "time.end=1")
        self.assertLess(max(map(math.dist, self.fluid, unshifted)), 0.1 * 0.025)

    def test_shifting_keeps_the_volume_of_sloshing_water(self):
        # At rest the centre of mass would be half way up, and sloshing can only raise it.
        changes = "water.high=0.3 0.5", "fluid.viscosity=0.005", "time.end=3", "method.shifting=1"
        self.flow(pool(), *changes, "fluid.sound_speed=25")
        centre = sum(z for _, z in self.fluid) / len(self.fluid)
        self.assert_within(centre, 0.15, 0.02)
        self.assertEqual(self.lost, 0)
