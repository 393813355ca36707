"""Floating bodies move as Archimedes, Newton, Euler and Coulomb say."""

import math
import tempfile
from pathlib import Path

from flows import Flow, mean
from runs import Runs, needs_mpi
from solver import CASES

OURS = CASES.parent / "sph-bodies"
G = 9.81
SPACING = 0.02
INTEGRATORS = "method.integrator=verlet", "method.integrator=predictor-corrector"

# The chapter's case, with a shorter tank. The water is 0.2 m deep, and the box is 0.2 by 0.1 m.
BOX = (OURS / "box.ini").read_text().replace("0.5 0", "0.32 0").replace("0.25 0", "0.14 0")
COARSE = f"case.spacing={SPACING}", "hull.low=-0.1 0.16", "hull.high=0.1 0.26", "time.end=2"
SHALLOW = *COARSE, "tank.low=-0.32 0.12", "water.low=-0.32 0.12", "fluid.sound_speed=10"
SHALLOW += "level.from=0.3 0.12", "time.end=1"


def section(heading, **keys):
    return f"[{heading}]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items())


def wall(name, low, high, **keys):
    return section(f"box {name}", kind="wall", low=low, high=high, **keys)


def body(name, low, high, rotate=None, **keys):
    shape = wall(f"{name}-hull", low, high, **({"rotate": rotate} if rotate else {}))
    return shape + section(f"floating {name}", of=f"{name}-hull", **keys)


def space(end, gravity=G, dimensions=2):
    """An empty room, 2 m each way, with its middle at the origin."""
    return (
        section("case", dimensions=dimensions, spacing=SPACING)
        + section("fluid", sound_speed=15, gravity=gravity)
        + section("domain", low="-1 " * dimensions, high="1 " * dimensions)
        + section("time", end=end)
        + section("output", probes_every=0.01)
    )


FLOOR = wall("floor", "-0.8 -0.08", "0.8 0")


def column(rows, name, since=0):
    return [row[name] for row in rows if row["time"] >= since]


def largest(rows, name, since=0):
    return max(map(abs, column(rows, name, since)))


class Bodies(Flow):
    def flow(self, *arguments, **options):
        rows = super().flow(*arguments, **options)
        self.assertEqual(self.lost, 0)
        return rows

    def assert_at_rest(self, rows, name, speed=0.01):
        since = rows[-1]["time"] - 0.2
        self.assertLess(largest(rows, f"{name}_u", since), speed)
        self.assertLess(largest(rows, f"{name}_w", since), speed)
        self.assertLess(math.radians(largest(rows, f"{name}_spin", since)) * 0.1, speed)


class Buoyancy(Bodies):
    def assert_draught(self, rows, wanted, keel=0.16, spacings=0.25):
        """`keel` is how far the body's bottom starts above the foot of the gauge."""
        since = 0.6 * rows[-1]["time"]
        draught = mean(rows, "level", since) - keel - mean(rows, "box_z", since)
        self.assertAlmostEqual(draught, wanted, delta=spacings * SPACING)

    def test_the_draught_is_archimedes_s_and_the_water_bears_the_weight(self):
        for density, integrator in zip((250, 750), INTEGRATORS, strict=True):
            with self.subTest(density):
                rows = self.flow(BOX, *COARSE, f"box.density={density}", integrator)
                self.assert_draught(rows, 0.1 * density / 1000)
                self.assert_within(mean(rows, "box_force_z", 1), density * 0.02 * G, 0.02)

    def test_the_draught_in_three_dimensions(self):
        gauge = {"measures": "depth", "from": "0.1 0.1 0", "to": "0.1 0.1 0.18"}
        sea = space(0.7, dimensions=3) + section("probe level", **gauge)
        sea += wall("bed", "-0.12 -0.12 -0.08", "0.12 0.12 0")
        sea += section("box water", low="-0.12 -0.12 0", high="0.12 0.12 0.08")
        sea += body("box", "-0.06 -0.06 0.06", "0.06 0.06 0.12", density=600)
        endless = "domain.low=-0.12 -0.12 -0.1", "domain.high=0.12 0.12 0.2", "domain.periodic=x y"
        rows = self.flow(sea, *endless, "fluid.sound_speed=9", "fluid.viscosity=0.002")
        self.assert_draught(rows, 0.036, keel=0.06)

    def test_a_very_light_body_floats(self):
        """The lighter one draws a tenth of a spacing, which is too little to be resolved."""
        for density, spacings, integrator in (20, 0.5, INTEGRATORS[0]), (50, 0.25, INTEGRATORS[1]):
            with self.subTest(density):
                afloat = "hull.low=-0.1 0.2", "hull.high=0.1 0.3", "time.end=0.5"
                rows = self.flow(BOX, *SHALLOW, *afloat, f"box.density={density}", integrator)
                self.assert_draught(rows, 0.1 * density / 1000, 0.08, spacings)
                self.assertLess(largest(rows, "box_z"), SPACING)

    def test_a_thin_plate_floats(self):
        for layers in 1, 2:
            with self.subTest(layers):
                plate = "hull.low=-0.12 0.2", f"hull.high=0.12 {0.2 + layers * SPACING}"
                rows = self.flow(BOX, *SHALLOW, *plate, "box.density=500")
                self.assert_draught(rows, layers * SPACING / 2, keel=0.08)
                self.assertLess(largest(rows, "box_angle"), 2)

    def test_a_model_floats_at_the_draught_of_its_shape(self):
        """A barge whose sides slope at 45 degrees displaces d (b + d) at a draught of d."""
        outline = (-0.1, 0.16), (0.1, 0.16), (0.2, 0.26), (-0.2, 0.26)
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder) / "barge.stl"
            model.write_text(prism(outline))
            case = BOX.replace("of = hull", "of = barge").replace("kind = wall", "kind = fluid")
            changes = *COARSE, "hull.high=0.1 0.2", "box.density=520"
            rows = self.flow(case, *changes, more=section("stl barge", file=model))
        self.assert_draught(rows, 0.06)

    def test_a_square_bar_of_half_the_density_capsizes_to_45_degrees(self):
        """Upright, its metacentre is a twelfth of its side below its centre of mass."""
        bar = "hull.low=-0.08 0.12", "hull.high=0.08 0.28", "box.density=500", "box.spin=20"
        rows = self.flow(BOX, *COARSE, *bar, "time.end=4")
        self.assertAlmostEqual(mean(rows, "box_angle", 2.5), 45, delta=5)

    def test_a_flat_bar_rights_itself(self):
        bar = "hull.low=-0.16 0.16", "hull.high=0.16 0.24", "box.density=500", "box.spin=300"
        rows = self.flow(BOX, *COARSE, *bar)
        self.assertGreater(largest(rows, "box_angle"), 8)
        self.assertLess(largest(rows, "box_angle", 1.6), 2)

    def test_a_box_rides_a_long_wave(self):
        """Tilted gravity is a wave of endless length: the box lies along the surface."""
        tilt = section("acceleration tilt", x="0.1 * 9.81 * tanh(2 * t)")
        flat = "hull.low=-0.12 0.18", "hull.high=0.12 0.24", "box.density=400", "time.end=2.5"
        rows = self.flow(BOX, *COARSE, *flat, more=tilt)
        self.assertAlmostEqual(mean(rows, "box_angle", 1.5), math.degrees(math.atan(0.1)), delta=1)


def prism(outline):
    """The text of an STL file: a convex outline in x and z, drawn out along y."""
    front, back = ([(x, y, z) for x, z in outline] for y in (-0.1, 0.1))
    triangles = []
    for i in range(len(outline)):
        triangles += [(front[i - 1], back[i - 1], back[i]), (front[i - 1], back[i], front[i])]
        if i >= 2:
            triangles += [(front[0], front[i - 1], front[i]), (back[0], back[i], back[i - 1])]
    facets = "".join(
        "facet normal 0 0 0\nouter loop\n"
        + "".join(f"vertex {x} {y} {z}\n" for x, y, z in corners)
        + "endloop\nendfacet\n"
        for corners in triangles
    )
    return f"solid barge\n{facets}endsolid barge\n"


class Dynamics(Bodies):
    def test_free_fall(self):
        case = space(0.4) + body("box", "-0.1 0.5", "0.1 0.6", density=500, velocity="1 0", spin=90)
        for integrator in INTEGRATORS:
            with self.subTest(integrator):
                end = self.flow(case, integrator)[-1]
                t = end["time"]
                self.assert_within(end["box_z"], -G * t * t / 2, 0.002)
                self.assert_within(end["box_w"], -G * t, 0.002)
                self.assert_within(end["box_x"], t, 1e-4)
                self.assert_within(end["box_angle"], 90 * t, 1e-4)

    def test_what_is_not_free_stays_put(self):
        current = "water.velocity=0.3 0", "time.end=0.3", "box.density=300"
        for free in "x", "z", "angle":
            with self.subTest(free):
                rows = self.flow(BOX, *COARSE, *current, f"box.free={free}")
                for way in "x", "z", "angle":
                    if way == free:
                        self.assertGreater(largest(rows, f"box_{way}"), 0.005)
                    else:
                        self.assertLess(largest(rows, f"box_{way}"), 1e-12)

    def test_the_fluid_gains_the_momentum_that_a_body_loses(self):
        sea = (
            space(0.4, gravity=0)
            + section("box water", low="-0.3 -0.2", high="0.3 0.2")
            + body("box", "-0.06 -0.04", "0.06 0.04", density=2000, velocity="0.4 0.3", spin=100)
        )
        mass = 2000 * 0.12 * 0.08
        closed = "domain.low=-0.3 -0.2", "domain.high=0.3 0.2", "domain.periodic=x z"
        for integrator in INTEGRATORS:
            with self.subTest(integrator):
                end = self.flow(sea, *closed, "fluid.viscosity=0.001", integrator)[-1]
                self.assertLess(end["box_w"], 0.7 * 0.3)
                self.assert_within(end["momentum_x"] + mass * end["box_u"], mass * 0.4, 0.005)
                self.assert_within(end["momentum_z"] + mass * end["box_w"], mass * 0.3, 0.005)

    def test_a_light_body_in_syrup_ends_at_the_velocity_of_the_whole(self):
        sea = space(0.02, gravity=0) + section("box water", low="-0.16 -0.12", high="0.16 0.12")
        sea += body("box", "-0.06 -0.04", "0.06 0.04", density=50, velocity="0.4 0")
        closed = "domain.low=-0.16 -0.12", "domain.high=0.16 0.12", "domain.periodic=x z"
        end = self.flow(sea, *closed, "fluid.viscosity=0.5")[-1]
        ours, theirs = 50 * 0.12 * 0.08, 1000 * (0.32 * 0.24 - 0.12 * 0.08)
        # Verlet's scheme gets the momentum of so sudden a blow only roughly.
        self.assert_within(end["box_u"], 0.4 * ours / (ours + theirs), 0.15)

    def test_a_tumbling_body_keeps_its_angular_momentum_and_energy(self):
        """It spins near its middle axis of inertia, which is unstable, so it turns over."""
        inertia = 0.001, 0.002, 0.0028
        keys = {"mass": 1, "inertia": "0.001 0.002 0.0028", "spin": "60 600 60"}
        case = space(1.5, gravity=0, dimensions=3)
        case += body("top", "-0.06 -0.04 -0.02", "0.06 0.04 0.02", **keys)
        for integrator in INTEGRATORS:
            with self.subTest(integrator):
                rows = self.flow(case, integrator, "domain.low=-.2 -.2 -.2", "domain.high=.2 .2 .2")
                first = momentum_and_energy(rows[0], inertia)
                for row in rows:
                    momentum, energy = momentum_and_energy(row, inertia)
                    self.assertLess(math.dist(momentum, first[0]), 1e-3 * math.hypot(*first[0]))
                    self.assert_within(energy, first[1], 1e-3)
                self.assertLess(min(axes_of(row)[1][1] for row in rows), -0.9)


def axes_of(row):
    """Where the top's own axes point. Its angles are about x, then y, then z."""
    axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    for k, name in enumerate("xyz"):
        angle = math.radians(row[f"top_angle_{name}"])
        c, s, i, j = math.cos(angle), math.sin(angle), (k + 1) % 3, (k + 2) % 3
        for v in axes:
            v[i], v[j] = c * v[i] - s * v[j], s * v[i] + c * v[j]
    return axes


def momentum_and_energy(row, inertia):
    spin = [row[f"top_spin_{name}"] for name in "xyz"]
    momentum, energy = [0, 0, 0], 0
    for axis, moment in zip(axes_of(row), inertia, strict=True):
        along = sum(a * s for a, s in zip(axis, spin, strict=True))
        momentum = [m + moment * along * a for m, a in zip(momentum, axis, strict=True)]
        energy += moment * along * along / 2
    return momentum, energy


class Contact(Bodies):
    def test_a_heavy_body_sinks_and_rests_on_the_floor(self):
        for layers, integrator in zip((4, 1), INTEGRATORS, strict=True):
            with self.subTest(layers):
                changes = "box.density=7800", f"tank.layers={layers}", "time.end=1.5", integrator
                rows = self.flow(BOX, *COARSE, *changes)
                self.assertAlmostEqual(rows[-1]["box_z"], -0.16, delta=SPACING / 2)
                self.assertGreater(min(column(rows, "box_z")), -0.16 - SPACING / 2)
                self.assert_at_rest(rows, "box")

    def test_a_box_that_lands_on_a_corner_settles_on_a_side(self):
        case = space(1.5) + FLOOR + body("box", "-0.1 0.2", "0.1 0.3", density=500, spin=150)
        for integrator in INTEGRATORS:
            with self.subTest(integrator):
                rows = self.flow(case, integrator)
                self.assertGreater(largest(rows, "box_angle"), 20)
                self.assertAlmostEqual(rows[-1]["box_angle"], 0, delta=0.5)
                self.assertAlmostEqual(rows[-1]["box_z"], -0.2, delta=SPACING / 4)
                self.assert_at_rest(rows, "box", 0.001)

    def test_bodies_that_collide_keep_their_momentum_and_gain_no_energy(self):
        for density, integrator in zip((500, 20000), INTEGRATORS, strict=True):
            with self.subTest(density):
                case = space(0.3, gravity=0)
                case += body("a", "-0.3 -0.06", "-0.1 0.06", density=density, velocity="1.5 0")
                case += body("b", "0 -0.06", "0.2 0.06", density=250)
                rows = self.flow(case, integrator)
                for row in rows:
                    self.assert_within(density * row["a_u"] + 250 * row["b_u"], density * 1.5, 1e-4)
                    self.assertLess(row["a_x"] - row["b_x"], 0.1 + SPACING / 2)
                self.assertTrue(0 <= rows[-1]["b_u"] - rows[-1]["a_u"] < 1.5)

    def test_a_heavy_body_does_not_press_a_light_one_through_the_floor(self):
        case = space(0.3) + FLOOR + body("foam", "-0.1 0", "0.1 0.1", density=20)
        rows = self.flow(case + body("gold", "-0.1 0.1", "0.1 0.2", density=19300))
        self.assertLess(largest(rows, "foam_z"), SPACING)
        self.assertLess(largest(rows, "gold_z"), 2 * SPACING)

    def test_a_fast_rod_does_not_pierce_a_thin_floor(self):
        case = space(0.1) + wall("floor", "-0.2 -0.02", "0.2 0")
        rows = self.flow(case + body("rod", "0 0.1", "0.02 0.3", density=7800, velocity="0 -8"))
        self.assertTrue(0 < rows[-1]["rod_w"] < 8)

    def test_a_paddle_pushes_a_body(self):
        case = space(0.8) + FLOOR + body("box", "0 0", "0.2 0.1", density=500)
        case += wall("paddle", "-0.18 0", "-0.1 0.2") + section("motion push", of="paddle", x="t/2")
        end = self.flow(case)[-1]
        self.assertAlmostEqual(end["box_x"], end["time"] / 2 - 0.1, delta=SPACING / 4)
        self.assert_within(end["box_u"], 0.5, 0.05)

    def test_friction_stops_a_box_where_coulomb_says(self):
        for friction, integrator in zip((0.2, 0.5), INTEGRATORS, strict=True):
            with self.subTest(friction):
                keys = {"density": 500, "velocity": "1.5 0", "friction": friction}
                case = space(1.1) + FLOOR + body("box", "-0.5 0", "-0.3 0.08", **keys)
                rows = self.flow(case, integrator)
                self.assert_within(rows[-1]["box_x"], 1.5**2 / (2 * friction * G), 0.05)
                self.assert_at_rest(rows, "box", 0.001)

    def test_friction_holds_a_box_until_the_slope_is_too_steep(self):
        case = space(0.6) + FLOOR + body("box", "-0.5 0", "-0.3 0.08", density=500, friction=0.3)
        held = self.flow(case, f"fluid.drive={0.25 * G} 0")[-1]
        self.assertLess(abs(held["box_x"]), SPACING / 10)
        self.assertLess(abs(held["box_u"]), 1e-4)
        slid = self.flow(case, f"fluid.drive={0.4 * G} 0")[-1]
        self.assert_within(slid["box_u"], 0.1 * G * slid["time"], 0.1)


class Repeats(Runs):
    @needs_mpi
    def test_grips_and_short_steps_survive_a_restart_on_other_ranks(self):
        """The stack lies across the cut, and the weight on top drives it deep into the floor."""
        case = space(0.06) + FLOOR + body("foam", "-0.1 0", "0.1 0.1", density=400)
        self.write(case + body("lead", "-0.1 0.1", "0.1 0.2", density=2e5, velocity="0.2 -0.3"))
        for integrator in INTEGRATORS:
            with self.subTest(integrator):
                self.assert_resumes(integrator, stops=[(1, 0.02), (2, 0.04), (1, None)])
                self.assertLess(min(self.table("whole")["foam_z"]), -0.55 * SPACING)
