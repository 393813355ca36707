"""Wavemakers, damping zones and shaken tanks agree with linear theory, at coarse spacings."""

import itertools
import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from flows import Flow, mean
from solver import CASES, SPH, run

G = 9.81
INTEGRATORS = ["method.integrator=verlet", "method.integrator=predictor-corrector"]

LENGTH, DEPTH = 0.9, 0.3
MASS = 1000 * LENGTH * DEPTH
TANK = """
[case]
dimensions = 2
spacing = 0.03
[fluid]
sound_speed = 17
[method]
smoothing = 1.732  # the same, whether or not the tank moves
[domain]
low = -0.5 -0.5
high = 2 1.5
[tank tank]
low = 0 0
high = 0.9 0.51
[box water]
low = 0 0
high = 0.9 0.3
[time]
end = 3
[output]
probes_every = 0.02
"""
GAUGE = "[probe gauge]\nmeasures = elevation\nat = 0.15\n"
LOAD = "[probe load]\nmeasures = force\non = tank\n"

# One particle, which feels nothing but the push.
DROP = """
[case]
dimensions = 2
spacing = 0.1
[fluid]
sound_speed = 2
gravity = 0
[domain]
low = -1 -1
high = 1 1
[box drop]
low = 0 0
high = 0.1 0.1
[acceleration push]
x = 0.2 * cos(5*t + 1)
[time]
end = 1
[output]
probes_every = 1
"""

# piston.ini cut down to eight particles' depth and half its length. That is too shallow for a
# wavemaker's usual support radius, of five spacings.
SHORT_FLUME = [
    "method.smoothing=1.732",
    "case.spacing=0.0625",
    "fluid.sound_speed=15",
    "time.end=12",
    "flume.low=-0.375 0",
    "flume.high=3.75 0.75",
    "paddle.low=-0.25 0",
    "paddle.high=0 0.75",
    "water.high=3.75 0.5",
    "beach.low=1.75 0",
    "beach.high=3.75 0.75",
    "first.at=1",
    "second.at=1.2",
    "third.at=1.5",
]


def column(rows, name):
    return [row[name] for row in rows]


def misfit(got, wanted):
    """The RMS of the difference, as a share of the RMS of what is wanted."""
    return math.dist(got, wanted) / math.hypot(*wanted)


def direction(degrees):
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def mode_frequency(n):
    k = n * math.pi / LENGTH
    return math.sqrt(G * k * math.tanh(k * DEPTH))


def forced_elevation(x, t, stroke, omega):
    """Linear theory, for a tank that moves by stroke (1 - cos omega t) from rest."""
    total = 0
    for n in range(1, 40, 2):
        own = mode_frequency(n)
        static = stroke * omega**2 / G * 4 * LENGTH / (n * math.pi) ** 2
        swing = (math.cos(omega * t) - math.cos(own * t)) / (1 - (omega / own) ** 2)
        total += static * swing * math.cos(n * math.pi * x / LENGTH)
    return total


class Judged(unittest.TestCase):
    """Has the chapter's folder beside the solver's, as its scripts expect."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name) / "sph-bodies"
        shutil.copytree(CASES.parent / "sph-bodies", self.folder)
        solver = self.folder.parent / "sph-solver"
        solver.mkdir()
        (solver / "sph").symlink_to(SPH)
        shutil.copy(CASES / "compare.awk", solver)

    def table(self, *command):
        """Runs a judge, whose status must agree with its verdicts. Returns its rows."""
        env = os.environ | {"OMP_NUM_THREADS": "1", "LABORATORY": str(self.folder)}
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        self.assertEqual(done.returncode, int("FAILS" in done.stdout), done.stdout + done.stderr)
        heading, *rows = (line.split() for line in done.stdout.splitlines())
        return [
            dict(zip(heading[1:], [*map(float, row[1:-1]), row[-1]], strict=True)) for row in rows
        ]


class Flume(Judged):
    def waves(self, *changes):
        sets = [word for change in (*SHORT_FLUME, *changes) for word in ("--set", change)]
        return self.table("sh", "waves.sh", "piston", "small", "--cpu", *sets)[0]

    def test_a_piston_makes_the_height_asked_for_and_the_zone_absorbs_it(self):
        row = self.waves()
        self.assertAlmostEqual(row["incident"], 80, delta=5)
        self.assertLess(row["reflected"], 4)

    def test_so_does_a_flap(self):
        row = self.waves("waves.type=flap", "time.end=8.4")
        self.assertAlmostEqual(row["incident"], 80, delta=7)

    def test_a_bare_wall_reflects(self):
        row = self.waves("beach.strength=0")
        self.assertGreater(row["reflected"], 60)  # at this spacing, the rest dies on the way
        self.assertEqual(row["verdict"], "FAILS")

    def test_a_wavemaker_brings_more_neighbours_in_two_dimensions(self):
        def check(case, *options):
            done = run(case, "--check", "--cpu", *options, folder=self.folder)
            self.assertEqual(done.returncode, 0, done.stderr)
            return done.stdout

        wide, narrow = (2.5, 1.732), (1.732, 2.5)
        cases = {"piston.ini": wide, "flume.ini": narrow, "box.ini": narrow}
        for case, (usual, other) in cases.items():
            said = check(case)
            self.assertEqual(said, check(case, "--set", f"method.smoothing={usual}"))
            self.assertNotEqual(said, check(case, "--set", f"method.smoothing={other}"))


class Judges(Judged):
    """The scripts are given series whose answers are known."""

    def write(self, name, heading, end, step, series):
        times = [i * step for i in range(round(end / step) + 1)]
        lines = [heading, *(",".join(f"{x:.6f}" for x in (t, *series(t))) for t in times)]
        (self.folder / name).write_text("\n".join(lines) + "\n")

    def judge(self, case):
        scripts = ["-f", "../sph-solver/compare.awk", "-f", f"{case}.awk"]
        return self.table("awk", "-v", "folder=.", "-v", "run=made", *scripts)

    def test_incident_and_reflected_waves_are_told_apart(self):
        k, omega = 2 * math.pi / 2.0483, 2 * math.pi / 1.2
        for share, verdict in [(0.03, "passes"), (0.07, "FAILS"), (1, "FAILS")]:

            def gauges(t, share=share):
                for x in (4.1, 4.3, 4.6):
                    back = share * math.cos(k * x + omega * t + 2)
                    yield 0.04 * (math.cos(k * x - omega * t + 1) + back)

            heading = "time,first,second,third,lost"
            self.write("probes.csv", heading, 6, 0.02, lambda t: (*gauges(t), 0))
            (row,) = self.judge("piston")
            self.assertAlmostEqual(row["incident"], 80, delta=0.2)
            self.assertAlmostEqual(row["reflected"], 100 * share, delta=0.2)
            self.assertEqual(row["verdict"], verdict)

    def test_each_gauge_of_the_flume_is_judged(self):
        def waves(*heights):
            return lambda t: [height * math.sin(6 * t) for height in heights]

        gauges = "eta1_m,eta2_m,eta3_m"
        self.write("flume_ciemito.csv", f"t_s,{gauges}", 10, 0.1, waves(0.1, 0.1, 0.1))
        self.write("probes.csv", f"time,{gauges},lost", 10, 0.1, waves(0.084, 0.114, 0.116, 0))
        rows = self.judge("ciemito")
        self.assertEqual(column(rows, "error"), [-16, 14, 16])
        self.assertEqual(column(rows, "verdict"), ["FAILS", "passes", "FAILS"])

    def test_each_impact_is_judged(self):
        def impacts(*times):
            return lambda t: (sum(max(4000 - 1e5 * abs(t - at), 0) for at in times), 0)

        measured = "sloshing_spheric10_pressure.csv"
        self.write(measured, "t_s,p_pa", 8.3, 0.01, impacts(2.4, 4, 5.7, 7.3))
        self.write("probes.csv", "time,sensor,lost", 8.3, 0.01, impacts(2.44, 3.94, 5.66, 7.36))
        rows = self.judge("sloshing")
        self.assertEqual(column(rows, "late"), [0.04, -0.06, -0.04, 0.06])
        self.assertEqual(column(rows, "verdict"), ["passes", "FAILS", "passes", "FAILS"])


class ShakenTank(Flow):
    def test_the_period_of_sloshing(self):
        rows = self.flow(TANK, more="[acceleration pulse]\nx = 0.5 * sin(pi * min(t / 0.6, 1))\n")
        free = [(row["time"], row["momentum_x"]) for row in rows if row["time"] > 0.6]
        pairs = itertools.pairwise(free)
        turns = [t - m * (u - t) / (n - m) for (t, m), (u, n) in pairs if m * n < 0]
        self.assert_within(turns[2] - turns[0], 2 * math.pi / mode_frequency(1), 0.02)

    def test_shaking_the_tank_or_the_water_gives_the_waves_of_linear_theory(self):
        motion = "[motion shake]\nof = tank\nx = 0.015 * (1 - cos(4*t))\n"
        acceleration = "[acceleration shake]\nx = -0.24 * cos(4*t)\n"
        for integrator in INTEGRATORS:
            with self.subTest(integrator):
                moved = self.flow(TANK, integrator, more=f"{LOAD}{GAUGE}on = tank\n{motion}")
                got = column(moved, "gauge")
                theory = [forced_elevation(0.15, row["time"], 0.015, 4) for row in moved]
                self.assert_within(max(got) - min(got), max(theory) - min(theory), 0.1)
                self.assertLess(misfit(got, theory), 0.15)
                pushed = self.flow(TANK, integrator, more=LOAD + GAUGE + acceleration)
                for name in ("gauge", "load_x"):
                    self.assertLess(misfit(column(moved, name), column(pushed, name)), 0.04)

    def test_the_force_on_an_accelerating_tank(self):
        often = "output.probes_every=0.005"
        lift = "[motion lift]\nof = tank\nz = 2.5 * t^2\n"
        rows = self.flow(TANK, "time.end=0.3", often, more=lift)
        self.assert_within(mean(rows, "lift_force_z"), -MASS * (G + 5), 0.04)
        period = 2 * math.pi / mode_frequency(1)  # over which the sloshing adds nothing
        tow = "[motion tow]\nof = tank\nx = 0.5 * t^2\n"
        rows = self.flow(TANK, f"time.end={period}", often, more=tow)
        self.assert_within(mean(rows, "tow_force_x"), -MASS, 0.05)


class MovingWalls(Flow):
    def paddle(self, layers, motion, end):
        more = f"[box paddle]\nkind = wall\nlow = {-0.03 * layers} 0\nhigh = 0 0.75\n"
        more += f"[motion push]\nof = paddle\nabout = 0 0\n{motion}\n"
        rows = self.flow(
            TANK, f"time.end={end}", "tank.low=-0.3 0", "tank.high=0.9 0.75", more=more
        )
        self.assertEqual(self.lost, 0)
        return rows

    def test_a_table_drives_a_piston_as_its_formula_does(self):
        formula = self.paddle(4, "x = 0.03 * (1 - cos(4*t))", 1)
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder) / "stroke.csv"
            lines = [f"{i / 50},{0.03 * (1 - math.cos(4 * i / 50))}\n" for i in range(60)]
            table.write_text("time,x\n" + "".join(lines))
            tabled = self.paddle(4, f'table = "{table}"', 1)
        for name in ("momentum_x", "push_force_x"):
            self.assertLess(misfit(column(tabled, name), column(formula, name)), 0.02)

    def test_a_thin_paddle_holds_its_water(self):
        for layers in (1, 2):
            with self.subTest(layers=layers):
                motion = "x = 0.1 * (1 - cos(4*t))\nangle = 10 * (cos(4*t) - 1)"
                last = self.paddle(layers, motion, 1.2)[-1]
                cos, sin = direction(last["push_angle"])
                ahead = [(x - last["push_x"]) * cos + z * sin for x, z in self.fluid]
                self.assertTrue(0 < min(ahead) < 0.03, min(ahead))

    def test_a_tank_that_turns_over_holds_its_water(self):
        turn = "[motion turn]\nof = tank\nangle = 67.5 * (1 - cos(pi * min(t / 1.2, 1)))\n"
        cos, sin = direction(135)
        for layers in (1, 2, 4):
            with self.subTest(layers=layers):
                self.flow(
                    TANK, "time.end=1.5", "tank.open=none", f"tank.layers={layers}", more=turn
                )
                self.assertEqual(self.lost, 0)
                arms = [(x - 0.45, z - 0.255) for x, z in self.fluid]
                self.assertLess(max(abs(x * cos + z * sin) for x, z in arms), 0.45)
                self.assertLess(max(abs(z * cos - x * sin) for x, z in arms), 0.255)


class Integrators(Flow):
    def error_in_position(self, integrator, cfl):
        t = self.flow(DROP, integrator, f"method.cfl={cfl}")[-1]["time"]
        exact = 0.05 + 0.008 * (math.cos(1) - math.cos(5 * t + 1)) - 0.04 * t * math.sin(1)
        return self.fluid[0][0] - exact

    def test_both_are_of_second_order(self):
        for integrator in INTEGRATORS:
            with self.subTest(integrator):
                coarse, fine = (self.error_in_position(integrator, cfl) for cfl in (0.1, 0.05))
                self.assertAlmostEqual(math.log2(coarse / fine), 2, delta=0.2)

    def test_both_bear_longer_steps_than_the_default(self):
        dam = ["time.end=1", "water.high=0.3 0.45", "tank.open=none", "fluid.sound_speed=30"]
        dam.append("method.diffusion=0.03")  # or it would limit the step
        wanted = column(self.flow(TANK, *dam), "momentum_x")
        for integrator, cfl in zip(INTEGRATORS, (0.6, 1), strict=True):
            with self.subTest(integrator):
                rows = self.flow(TANK, *dam, integrator, f"method.cfl={cfl}")
                self.assertLess(misfit(column(rows, "momentum_x"), wanted), 0.1)
