"""What the reader makes of inlets and outlets: buffers, walls, the domain and refusals."""

import itertools

from test_sph_geometry_tools import FLAT, HEAD, Reader, box, pressure_of

TANK = FLAT + "[tank flume]\nlow=0 0\nhigh=4 2\n"
POOL = TANK + box("water", "0 0", "4 1")
INLET = "[inlet in]\nlow=0 0\nhigh=0 1.5\nspeed=1\n"
OUTLET = "[outlet out]\nlow=4 0\nhigh=4 1.9\n"
RIVER = POOL + INLET + OUTLET
DUCT = TANK + "open=left right\n" + box("water", "0 0", "4 2")
DUCT += INLET.replace("1.5", "2") + OUTLET.replace("1.9", "2")


def sites_between(xs, zs):
    return set(itertools.product(range(*xs), [0], range(*zs)))


class Openings(Reader):
    def of_kind(self, kind, case, *changes):
        found = self.sites(case, *changes)
        return {(x, max(y, 0), z) for (x, y, z), it in found.items() if it == kind}

    def inward(self, case, *changes):
        return self.geometry(case, *changes)["in"]["inward"][0]


class Buffers(Openings):
    def test_an_inlet_fills_its_rectangle_and_an_outlet_only_its_wet_lanes(self):
        inlet, outlet = sites_between((-4, 0), (0, 15)), sites_between((40, 44), (0, 10))
        self.assertEqual(self.of_kind("buffer", RIVER), inlet | outlet)
        gone = inlet | sites_between((40, 44), (0, 19))
        self.assertEqual(self.of_kind("wall", RIVER), self.of_kind("wall", POOL) - gone)
        self.assertEqual(self.of_kind("fluid", RIVER), self.of_kind("fluid", POOL))

    def test_the_rectangle_snaps_to_the_lattice_and_to_the_walls(self):
        found = self.geometry(RIVER, "out.low=4.03 -0.3", "out.high=4.03 1.88")["out"]
        expected = {"low": [4, 0, 0], "high": [4, 0, 1.9], "inward": [-1], "depth": [0.4]}
        rounded = {key: [round(x, 9) for x in value] for key, value in found.items()}
        self.assertEqual(rounded, expected | {"sites": [4 * 19]})

    def test_a_wider_kernel_has_a_deeper_buffer(self):
        self.assertEqual(self.census(RIVER, "method.smoothing=2")["in"], 5 * 15)

    def test_open_ends_and_closed_ends_come_out_alike(self):
        self.assertEqual(self.sites(DUCT), self.sites(DUCT, "flume.open=none"))
        self.assertIn("the fluid is confined", self.lines(DUCT, options=["--bodies"]))

    def test_the_buffer_starts_as_the_flow_does(self):
        found = self.particles(RIVER, "in.speed=2*z", "water.velocity=0.5 0")
        for _, x, _, z, u, _, w, rho in (p for p in found if p[0] == "buffer"):
            self.assertAlmostEqual(pressure_of(rho, 50), 9810 * max(1 - z, 0), delta=1)
            self.assertAlmostEqual(u, 2 * z if x < 0 else 0.5)
            self.assertEqual(w, 0)

    def test_a_drain_holds_the_water_up_and_a_jet_adds_no_depth(self):
        case = POOL + "[outlet drain]\nlow=1 0\nhigh=2 0\nspeed=1\n"
        case += "[inlet jet]\nlow=3 1\nhigh=3.5 1\nspeed=1\n"
        self.assertEqual([self.census(case)[name] for name in ("drain", "jet")], [40, 20])
        for kind, _, _, z, _, _, w, rho in self.particles(case):
            if kind != "wall":
                self.assertAlmostEqual(pressure_of(rho, 50), 9810 * max(1 - z, 0), delta=1)
                self.assertEqual(w, -1 if kind == "buffer" else 0)

    def test_water_drawn_through_a_wall_is_still_cleared(self):
        wide = "water.low=-0.6 -0.6", "water.high=4.6 1"
        self.assertEqual(self.sites(RIVER, *wide), self.sites(RIVER))

    def test_a_square_round_a_pipe_fills_only_the_bore(self):
        pipe = "[cylinder {}]\nkind={}\nfrom=0 0 0\nto=1 0 0\nradius={}\n"
        case = HEAD + pipe.format("pipe", "wall", 1.2) + pipe.format("bore", "empty", 1)
        case += pipe.format("water", "fluid", 1) + "[inlet in]\nlow=0 -1 -1\nhigh=0 1 1\nspeed=1\n"
        found = self.census(case)
        self.assertEqual(10 * found["in"], 4 * found["water"])


class Directions(Openings):
    def test_an_empty_tank(self):
        self.assertEqual(self.census(TANK + INLET)["in"], 60)
        self.assertEqual(self.inward(TANK + INLET), 1)
        self.assertEqual(self.inward(TANK + INLET, "flume.open=left top"), 1)
        self.assertEqual(self.inward(TANK + INLET, "in.low=4 0", "in.high=4 1"), -1)
        self.assertIn(
            "the fluid has a free surface", self.lines(TANK + INLET, options=["--bodies"])
        )

    def test_a_nozzle(self):
        self.assertEqual(self.inward(TANK + INLET, "in.low=1 3", "in.high=2 3"), -1)
        case = TANK + "[inlet in]\nlow=2 1\nhigh=2 1.5\nspeed=1\n"
        self.assert_blames(case, "[inlet", "give it `towards`")
        self.assertEqual(self.inward(case, "in.towards=left"), -1)
        self.assertEqual(self.inward(case, "in.towards=right"), 1)
        self.assert_blames(case + "towards=top\n", "towards", "left or right")


class Domain(Openings):
    def test_the_default_holds_the_buffers(self):
        low, high = self.domain(DUCT)
        self.assertEqual((low[0], high[0]), (-0.8, 4.8))

    def test_one_that_ends_at_the_openings_is_extended(self):
        case = FLAT + "[domain]\nlow=0 0\nhigh=4 1\nperiodic=z\n" + box("water", "0 0", "4 1")
        case += INLET + OUTLET
        self.assertEqual(self.domain(case), ([-0.5, 0, 0], [4.5, 0, 1]))
        self.assertEqual(self.census(case), {"water": 400, "in": 40, "out": 40})
        self.assertIn("the fluid is confined", self.lines(case, options=["--bodies"]))


class Refusals(Openings):
    def test_rectangles(self):
        for low, high, cause in [
            ("0 0", "0.3 1", "flat along just one axis"),
            ("0 1", "0 1.0", "flat along just one axis"),
            ("0 1", "0 0.5", "low must be below high"),
            ("0 0.5", "0 0.52", "too narrow"),
            ("2 0", "2 1.5", "has fluid behind it"),
            ("-0.2 0", "-0.2 1", "a wall in front of it"),
            ("-0.4 0", "-0.4 1", "a wall in front of it"),
            ("4 0.5", "4 1", "overlaps out"),
        ]:
            case = POOL + OUTLET + f"[inlet in]\nspeed=1\nlow={low}\nhigh={high}\n"
            self.assert_blames(case, f"high={high}\n", cause)

    def test_surroundings(self):
        here = "high=0 1.5"
        self.assert_blames(RIVER + "[domain]\nlow=0 0\nhigh=4 2\nperiodic=x\n", here, "periodic")
        self.assert_blames(RIVER + "[domain]\nlow=1 0\nhigh=4 2\n", here, "outside the domain")
        self.assert_blames(RIVER + "[motion m]\nof=flume\nx=sin(t)\n", here, "flume moves")
        self.assert_blames(TANK + INLET.replace("speed", "pressure"), here, "touches no fluid")
        plate = POOL + box("plate", "1.8 0", "2 2", "wall")
        self.assert_blames(plate + "[outlet o]\nlow=2 0\nhigh=2 1\n", "high=2 1", "fluid behind")

    def test_velocities_in_a_full_duct_must_balance(self):
        self.assert_blames(DUCT + "speed=0.5\n", "[outlet", "by 0.4 s it would gain 5%")
        self.assert_blames(DUCT + "speed=1+t\n", "[outlet", "it would lose")
        self.lines(DUCT + "speed=1.5*z*(2-z)\n", "time.end=10")
        self.lines(RIVER + "speed=0.1\n")
