"""Water meets walls as it should, with the method at its defaults."""

import itertools
import math

from flows import Flow, gap, mean

SHOT = """
[case]
dimensions = {dimensions}
spacing = 0.02
[fluid]
sound_speed = 20
gravity = 0
[domain]
low = {low}
high = {high}
[box plate]
kind = wall
low = {plate_low}
high = {plate_high}
[box slug]
low = {slug_low}
high = {slug_high}
velocity = {velocity}
[time]
end = 0.06
"""

SLIDE = """
[case]
dimensions = 2
spacing = 0.02
[fluid]
sound_speed = 20
[domain]
low = 0 -0.1
high = 0.4 0.4
periodic = x
[tank bed]
low = 0 0
high = 0.4 0.3
[box water]
low = 0 0
high = 0.4 0.12
velocity = 1 0
[time]
end = 1
[output]
probes_every = 0.1
"""


class Walls(Flow):
    def test_water_passes_under_a_sluice_gate_and_levels_out(self):
        self.flow("sluice.ini", "output.pictures_every=0")
        self.assertEqual(self.lost, 0)
        self.assert_within(sum(x > 0.58 for x, _ in self.fluid), 160, 0.12)

    def test_water_settles_on_walls_that_were_dry(self):
        rows = self.flow("settle.ini", "time.end=24")
        self.assertEqual(self.lost, 0)
        self.assertLess(abs(gap([z for x, z in self.fluid if 0.4 < x < 0.9], 0.5, 0.02)), 0.25)
        self.assertLess(abs(gap([1 - x for x, z in self.fluid if z < 0.08], 0.08, 0.02)), 0.25)
        since = 24 - 3 * 1.886  # it is still sloshing, so take three whole periods
        for k in range(3):
            self.assert_within(mean(rows, f"floor_{k}", since), 1177, 0.02)
        self.assert_within(mean(rows, "load_x", since), 70.6, 0.02)

    def test_water_settles_on_a_slope_that_was_dry(self):
        beach = "\n[box beach]\nkind = wall\nlow = 0.5 -0.1\nhigh = 1.1 0\n"
        beach += "rotate = 20\nabout = 0.5 0\n"
        self.flow("settle.ini", "time.end=4", "fluid.artificial_viscosity=0.1", more=beach)
        cos, sin = math.cos(math.radians(20)), math.sin(math.radians(20))
        along = [((x - 0.5) * cos + z * sin, z * cos - (x - 0.5) * sin) for x, z in self.fluid]
        self.assertLess(abs(gap([up for s, up in along if 0.05 < s < 0.35], 0.3, 0.02)), 0.25)

    def period(self, *changes):
        rows = [(row["time"], row["momentum_x"]) for row in self.flow("slosh.ini", *changes)]
        pairs = itertools.pairwise(rows[5:])
        turns = [t - m * (u - t) / (n - m) for (t, m), (u, n) in pairs if m < 0 <= n]
        return turns[-1] / len(turns)

    def test_the_period_of_sloshing(self):
        self.assert_within(self.period(), 1.215, 0.03)
        self.assert_within(self.period("case.spacing=0.01", "time.end=2.6"), 1.215, 0.015)

    def test_no_void_opens_behind_a_cylinder(self):
        self.flow("cylinder.ini", "time.end=1.5", "output.pictures_every=0")
        near = [p for p in self.fluid + self.walls if math.dist(p, (0.35, 0.2)) < 0.16]
        spots = itertools.product(range(-20, 21), repeat=2)
        spots = [(0.35 + i / 200, 0.2 + k / 200) for i, k in spots]
        widest = max(min(math.dist(spot, p) for p in near) for spot in spots)
        self.assertLess(widest / 0.01, 1.3)  # on a square lattice it is 0.71

    def test_a_tank_one_layer_thick_holds_a_dam_break(self):
        self.flow(
            "settle.ini", "tank.layers=1", "tank.open=none", "far.high=1.02 0.7", "time.end=3"
        )
        self.assertEqual(self.lost, 0)
        self.assertTrue(all(0 < x < 1 and 0 < z < 0.7 for x, z in self.fluid))

    def test_one_layer_stops_water_at_a_third_of_the_speed_of_sound(self):
        corners = {
            "low": (-1, -1, -1),
            "high": (1, 1, 1),
            "plate_low": (0, -0.9, -0.9),
            "plate_high": (0.02, 0.9, 0.9),
            "slug_low": (-0.2, -0.04, -0.04),
            "velocity": (7, 0.3, 0.7),
        }
        for dimensions, slug_high in itertools.product(
            (2, 3), [(-0.18, -0.02, -0.02), (-0.1, 0.04, 0.04)]
        ):
            with self.subTest(dimensions=dimensions, slug=slug_high):
                every = corners | {"slug_high": slug_high}
                axes = (0, 1, 2) if dimensions == 3 else (0, 2)
                words = {name: " ".join(str(v[k]) for k in axes) for name, v in every.items()}
                self.flow(SHOT.format(dimensions=dimensions, **words))
                self.assertEqual(self.lost, 0)
                self.assertLess(max(x for x, _ in self.fluid), 0)

    def test_drops_that_leave_a_wall_do_not_blow_up_a_fast_flow(self):
        self.flow("settle.ini", "fluid.sound_speed=10", "time.end=1")
        self.assertRegex(self.said, r"Mach 0\.[4-9].*\n(.*\n)*.*sound_speed = \d\d")

    def test_water_does_not_cling_to_a_ceiling(self):
        self.flow(
            "settle.ini",
            "tank.open=none",
            "water.low=0.3 0.66",
            "water.high=0.7 0.7",
            "time.end=0.25",
        )
        self.assertLess(max(z for _, z in self.fluid), 0.45)  # free fall takes the top to 0.38

    def test_a_jet_that_leaves_a_wall_is_not_in_deep_suction(self):
        box = "\n[box box]\nkind = wall\nlow = 0.7 0\nhigh = 0.8 0.1\n"
        for name, x in [("on", 0.7), ("off", 0.67)]:
            box += f"[probe {name}]\nmeasures = pressure\nat = {x} 0.08\n"
        changes = "case.spacing=0.01", "time.end=0.4", "output.probes_every=0.002"
        rows = self.flow("settle.ini", *changes, more=box)
        self.assertGreater(max(row["on"] for row in rows), 1000)
        self.assertGreaterEqual(min(row["on"] for row in rows), 0)
        self.assertGreater(min(row["off"] for row in rows), -9810 * 0.4)

    def test_a_free_slip_wall_does_not_slow_the_water(self):
        for changes in [(), ("fluid.viscosity=0.01", "bed.slip=free")]:
            with self.subTest(changes):
                rows = self.flow(SLIDE, *changes)
                self.assert_within(rows[-1]["momentum_x"], rows[0]["momentum_x"], 0.01)

    def test_a_no_slip_wall_slows_it_as_theory_says(self):
        rows = self.flow(SLIDE, "fluid.viscosity=0.01")
        left = 8 / math.pi**2 * math.exp(-0.01 * (math.pi / 0.24) ** 2)
        self.assert_within(rows[-1]["momentum_x"] / rows[0]["momentum_x"], left, 0.15)
