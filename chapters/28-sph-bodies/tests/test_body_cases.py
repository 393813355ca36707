"""What the reader makes of moving and floating shapes: sites, mass, domain and refusals."""

import itertools
import math

from test_sph_geometry_tools import FLAT, HEAD, Reader, binary, box, cuboid, pressure_of

USUAL = "[method]\nsmoothing=1.732\n"  # so that walls are as thick with a motion as without
TANK = FLAT + USUAL + "[tank basin]\nlow=0 0\nhigh=4 2\n"
POOL = TANK + "[box water]\nlow=0 0\nhigh=4 1\n"
PADDLE = "[box paddle]\nlow=0.5 -0.2\nhigh=0.9 1.8\n[motion push]\nof=paddle\nx=0.2*sin(t)\n"
HULL = "[box hull]\nlow=1 0.8\nhigh=2 1.2\n"
BUOY = "[floating buoy]\nof=hull\n"
RAFT = POOL + HULL + BUOY + "density=500\n"
BRICK = HEAD + "[box hull]\nlow=0 0 0\nhigh=0.8 0.4 0.2\n" + BUOY
CHANNEL = HEAD + "[domain]\nlow=-2 0 -2\nhigh=2 1 2\nperiodic=y\n[box hull]\n"
CHANNEL += "low=0 -5 0\nhigh=0.4 5 0.4\n" + box("water", "-1 0 -1", "1 1 0")


class Bodies(Reader):
    def buoy(self, case, *changes):
        return self.geometry(case, *changes)["buoy"]

    def assert_near(self, found, expected, share=1e-9):
        scale = max(map(abs, expected))
        for a, b in zip(found, expected, strict=True):
            self.assertAlmostEqual(a, b, delta=share * scale, msg=(found, expected))


class Prescribed(Bodies):
    def test_a_paddle_leaves_no_hole_in_the_floor(self):
        whole = self.census(POOL)["basin"]
        for case in POOL + PADDLE, POOL.replace(FLAT, FLAT + PADDLE):
            found = self.census(case)
            self.assertEqual(found, {"basin": whole, "paddle": 4 * 18, "water": 36 * 10})

    def test_the_pivot_and_the_radius(self):
        push = self.geometry(POOL + PADDLE)["push"]
        self.assert_near(push["centre"] + push["radius"], [0.7, 0, 0.9, math.hypot(0.15, 0.85)])
        push = self.geometry(POOL + PADDLE, "push.about=0.9 0")["push"]
        self.assert_near(push["centre"] + push["radius"], [0.9, 0, 0, math.hypot(0.35, 1.75)])

    def test_joints_are_sealed_within_a_body_and_not_between_two(self):
        case = POOL + box("a", "1 1.2", "1.2 1.4", "wall") + box("b", "1.2 1.4", "1.4 1.6", "wall")
        for members, sites in ("a", 8), ("a b", 9):
            found = self.census(case + f"[motion m]\nof={members}\nx=sin(t)\n")
            self.assertEqual(found["a"] + found["b"], sites)

    def test_a_thin_flap_is_as_thick_as_a_fixed_one(self):
        case = POOL + box("flap", "2 0.3", "2.02 1.5", "wall", "rotate=20")
        self.assertEqual(self.sites(case + "[motion m]\nof=flap\nangle=t\n"), self.sites(case))

    def test_a_moving_sheet_is_backed_on_its_dry_side(self):
        a, b, c, d = (1, -1, 0), (1, 1, 0), (1, 1, 1.5), (1, -1, 1.5)
        self.stl.write_bytes(binary([[a, b, c], [a, c, d]]))
        case = TANK + box("water", "1 0", "4 1") + "[stl sheet]\nfile=solid.stl\n"
        push = self.geometry(case + "[motion push]\nof=sheet\nx=sin(t)\n")["push"]
        self.assert_near(push["centre"], [0.8, 0, 0.75])

    def test_a_paddle_holds_water_in_and_can_confine_it(self):
        changes = "basin.open=left", "water.low=0.6 0", "water.high=4 2", "paddle.high=0.9 2.2"
        self.assertEqual(self.census(POOL + PADDLE, *changes)["water"], 31 * 20)
        self.assertIn(
            "the fluid is confined", self.lines(POOL + PADDLE, *changes, options=["--bodies"])
        )

    def test_the_domain_holds_the_sweep_however_long_the_run(self):
        case = POOL + "[motion m]\nof=basin\nx=3*sin(t)*min(t/500, 1)\n"
        still_low, still_high = self.domain(POOL)
        for end in 1, 1000:
            low, high = self.domain(case, f"time.end={end}")
            self.assert_near([low[0], high[0]], [still_low[0] - 3, still_high[0] + 3])

    def test_the_domain_holds_a_brief_peak_late_in_a_table(self):
        (self.folder / "jolt.csv").write_text("t,x\n0,0\n9000,0\n9000.2,1\n9000.4,0\n")
        high = self.domain(POOL + "[motion m]\nof=basin\ntable=jolt.csv\n")[1]
        self.assertAlmostEqual(high[0], self.domain(POOL)[1][0] + 1)

    def test_a_rolling_tank_has_room(self):
        low, high = self.domain(POOL + "[motion m]\nof=basin\nabout=0 0\nangle=-30*sin(t)^2\n")
        sine, cosine = 0.5, math.sqrt(0.75)
        self.assertAlmostEqual(low[2], -4.4 * sine - 0.4 * cosine - 0.4, delta=0.1)
        self.assertAlmostEqual(high[0], math.hypot(4.4, 2) + 0.4, delta=0.1)

    def test_a_gate_may_rise_for_ever_but_a_tank_needs_a_domain(self):
        self.assertEqual(self.domain(POOL + PADDLE, "push.x=0", "push.z=t"), self.domain(POOL))
        case = POOL + "[motion m]\nof=basin\nx=t\n"
        self.assert_blames(case, "[motion m]", "give [domain] a low and a high")
        self.assertEqual(self.domain(case + "[domain]\nlow=-1 -1\nhigh=9 5\n")[1], [9, 0, 5])


class Floating(Bodies):
    def test_a_box_in_two_dimensions(self):
        buoy = self.buoy(RAFT, "buoy.velocity=1 -2", "buoy.spin=90")
        self.assert_near(buoy["mass"] + buoy["inertia"][4:5], [200, 200 * (1 + 0.16) / 12])
        self.assert_near(buoy["centre"], [1.5, 0, 1])
        self.assert_near(buoy["velocity"] + buoy["spin"], [1, 0, -2, 0, -math.pi / 2, 0])
        self.assertEqual((buoy["free"], buoy["friction"]), ([1, 0, 1, 0, 1, 0], [0.3]))

    def test_the_tensor_of_two_boxes_by_the_parallel_axis_theorem(self):
        case = BRICK + "density=1000\n[box mast]\nlow=0 0 0.2\nhigh=0.2 0.2 1\n"
        parts = [(64, (0.4, 0.2, 0.1), (0.8, 0.4, 0.2)), (32, (0.1, 0.1, 0.6), (0.2, 0.2, 0.8))]
        centre = [sum(m * at[k] for m, at, _ in parts) / 96 for k in range(3)]
        tensor = [0] * 9
        for (m, at, size), i, j in itertools.product(parts, range(3), range(3)):
            arm = [a - c for a, c in zip(at, centre, strict=True)]
            spread = [r * r + s * s / 12 for r, s in zip(arm, size, strict=True)]
            tensor[3 * i + j] += m * (sum(spread) - spread[i] if i == j else -arm[i] * arm[j])
        buoy = self.buoy(case, "buoy.of=hull mast")
        self.assert_near(buoy["centre"] + buoy["mass"], [*centre, 96])
        self.assert_near(buoy["inertia"], tensor)

    def test_a_model_is_as_good_as_a_box(self):
        self.stl.write_bytes(binary(cuboid((0, 0, 0), (0.8, 0.4, 0.2))))
        model = HEAD + "[stl hull]\nfile=solid.stl\n" + BUOY + "mass=3\n"
        found, expected = self.buoy(model), self.buoy(BRICK + "mass=3\n")
        for key in "mass", "centre", "inertia":
            self.assert_near(found[key], expected[key])

    def test_what_is_given(self):
        buoy = self.buoy(
            BRICK + "mass=7\ninertia=4 5 6 0.1 0.2 0.3\ncentre_of_mass=0.3 0.2 0\n"
            "free=heave angle_x yaw\n"
        )
        self.assert_near(buoy["inertia"], [4, 0.1, 0.2, 0.1, 5, 0.3, 0.2, 0.3, 6])
        self.assert_near(buoy["mass"] + buoy["centre"], [7, 0.3, 0.2, 0])
        self.assertEqual(buoy["free"], [0, 0, 1, 1, 0, 1])

    def test_off_the_lattice_a_mass_floats_as_its_density_would(self):
        shapes = [
            (POOL + "[box hull]\nlow=1.02 0.8\nhigh=1.48 1.14\n", 0.46 * 0.34),
            (POOL + "[sphere hull]\ncentre=2 1\nradius=0.22\n", math.pi * 0.22**2),
            (HEAD + "[sphere hull]\ncentre=0 0 0\nradius=0.2\n", 4 / 3 * math.pi * 0.2**3),
            (HEAD + "[cylinder hull]\nfrom=0 0 0\nto=0 .6 .8\nradius=.2\n", math.pi * 0.2**2),
        ]
        for shape, volume in shapes:
            by_density = self.buoy(shape + BUOY + "density=500\n")["mass"]
            self.assertGreater(abs(by_density[0] / (500 * volume) - 1), 0.002)
            self.assert_near(self.buoy(shape + BUOY + f"mass={500 * volume}\n")["mass"], by_density)

    def test_the_lattice_gives_no_list(self):
        case = POOL + HULL + BUOY + "mass=100\ncentre_of_mass=1.52 0.9\n"
        self.assert_near(self.buoy(case, "hull.high=2.04 1.2")["centre"], [1.5, 0, 0.9])

    def test_a_hollow_hull_is_dry_and_keeps_its_mass(self):
        case = POOL + HULL + box("hold", "1.2 0.9", "1.8 1.2", "empty") + BUOY + "mass=100\n"
        found = self.census(case)
        self.assertEqual((found["hull"], found["water"]), (40 - 18, 400 - 20))
        self.assertEqual(self.buoy(case)["mass"], [100])

    def test_lightness_is_the_worst_of_moving_and_turning(self):
        def lightness(*changes):
            return self.geometry(RAFT, *changes)["fluid"]["lightness"]

        whole, core = 1 * 0.4 * (1 + 0.16), 0.8 * 0.2 * (0.64 + 0.04)
        self.assert_near(lightness("buoy.free=x z"), [2 * 24 / 40])
        self.assert_near(lightness(), [2 * (whole - core) / whole])

    def test_water_under_it_has_the_pressure_of_the_water_beside(self):
        for kind, _, _, z, *_, rho in self.particles(RAFT):
            if kind == "fluid":
                self.assertAlmostEqual(pressure_of(rho, 50), 9810 * (1 - z), delta=1)

    def test_it_may_touch_a_floor_and_another_body(self):
        case = RAFT + "[box crate]\nlow=1 0\nhigh=2 0.8\n[floating load]\nof=crate\nmass=900\n"
        found = self.census(case)
        self.assertEqual((found["hull"], found["crate"]), (40, 80))

    def test_across_a_period_it_turns_only_about_that_axis(self):
        case = CHANNEL + BUOY + "mass=5\n"
        self.assertEqual(self.buoy(case)["free"], [1, 1, 1, 0, 1, 0])
        self.assertEqual(self.buoy(case)["mass"], [5])
        self.assert_blames(case + "free=roll\n", "free=", "over half the period in y")
        self.assert_blames(CHANNEL + "[motion m]\nof=hull\nangle_z=t\n", "angle_z", "the period")


class Refusals(Bodies):
    def test_members(self):
        self.assert_blames(RAFT.replace("of=hull", "of=hul"), "of=", "hull")
        self.assert_blames(RAFT.replace("of=hull", "of=buoy"), "of=", "shape")
        self.assert_blames(RAFT + "[motion m]\nx=t\nof=HULL\n", "of=HULL", "already part of buoy")
        self.assert_blames(RAFT.replace(HULL, HULL + "kind=fluid\n"), "of=", "only walls")
        self.assert_blames(RAFT.replace(HULL, HULL + "velocity=1 0\n"), "velocity", "moves with")
        self.assert_blames(RAFT + box("gap", "0 0.7", "3 2", "empty"), "of=", "has no particles")

    def test_overlaps(self):
        inside = "hull starts inside {}; move it clear"
        rock = box("rock", "1.9 0", "3 0.9", "wall")
        for case in RAFT + rock, RAFT.replace(HULL, rock + HULL):
            self.assert_blames(case, "high=2 1.2", inside.format("rock"))
        paddle = PADDLE.replace("high=0.9", "high=1.1")
        for case in RAFT + paddle, RAFT.replace(HULL, paddle + HULL):
            self.assert_blames(case, "high=2 1.2", inside.format("paddle"))
        buried = PADDLE.replace("0.5 -0.2", "-0.3 0").replace("0.9 1.8", "0.1 1.8")
        self.assert_blames(POOL + buried, "high=0.1 1.8", "mostly inside basin")

    def test_a_moving_shape_is_not_clipped(self):
        case = POOL + PADDLE + "[domain]\nlow=0 0\nhigh=4 1.2\n"
        self.assert_blames(case, "high=0.9 1.8", "part of it is outside the domain")

    def test_floating_keys(self):
        self.assert_blames(BRICK, "[floating", "needs 'density' or 'mass'")
        self.assert_blames(RAFT + "mass=1\n", "mass=", "not both")
        self.assert_blames(RAFT + "inertia=1 2 3\n", "inertia", "one number")
        self.assert_blames(RAFT + "free=sway\n", "free=", "only x, z and angle")
        self.assert_blames(RAFT + "free=z\nspin=1\n", "spin", "not free in angle")
        self.assert_blames(RAFT + "velocity=50 0\n", "velocity", "faster than sound")
        self.assert_blames(BRICK + "mass=1\nfree=angle\n", "free=", "three angles")
        self.assert_blames(BRICK + "mass=1\ninertia=1 2\n", "inertia", "or 6")
        self.assert_blames(BRICK + "mass=1\ninertia=1 1 1 0 0 2\n", "inertia", "no body has")
