"""What the solver writes of moving and floating bodies, and the probes that go with them."""

import math
import random
from collections import Counter
from xml.etree import ElementTree

from runs import Runs
from solver import contents
from test_sph_results import read_picture
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

FLUID, WALL = range(2)
SPACING = 0.01
HEAD = "[case]\ndimensions = 2\nspacing = 0.01\n[fluid]\nsound_speed = 15\n[time]\nend = 0\n"
SOLID = HEAD.replace("= 2", "= 3")
TANK = "[tank basin]\nlow = 0 0\nhigh = 0.6 0.3\n"


def box(name, low, high, kind="wall"):
    return f"[box {name}]\nkind = {kind}\nlow = {low}\nhigh = {high}\n"


def probe(name, measures, **keys):
    lines = "".join(f"{key} = {value}\n" for key, value in keys.items())
    return f"[probe {name}]\nmeasures = {measures}\n{lines}"


def gauges(*places):
    return "".join(probe(f"e{k}", "elevation", at=x) for k, x in enumerate(places))


POOL = HEAD + TANK + box("water", "0 0", "0.6 0.15", "fluid")
RAFT = box("hull", "0.2 0.12", "0.4 0.18") + "[floating raft]\nof = hull\ndensity = 500\n"
SMALL = HEAD + "[tank basin]\nlow = 0 0\nhigh = 0.16 0.14\n"
SMALL += box("water", "0 0", "0.16 0.08", "fluid")
ROOM = "[domain]\nlow = -0.1 -0.1\nhigh = 0.3 0.4\n"


def read_mesh(path):
    reader = vtkXMLPolyDataReader()
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutput()


class Results(Runs):
    def run_case(self, case, *options):
        self.write(case)
        self.said = self.sph("out", "--overwrite", *options)
        return self.table("out")

    def assert_near(self, found, expected, delta):
        for a, b in zip(found, expected, strict=True):
            self.assertAlmostEqual(a, b, delta=delta, msg=f"{found} is not {expected}")

    def assert_refused(self, case, line, cause):
        self.write(case)
        number = case.splitlines().index(line) + 1
        self.assertRegex(self.sph("out", status=2), f"^case.ini:{number}: .*{cause}")
        self.assertFalse((self.folder / "out").exists())


class Elevation(Results):
    def after_moving(self, case, move):
        """The gauges' readings, once each particle of the fluid has been put elsewhere."""
        self.run_case(case)
        saved = self.saved("out")
        for p in saved.particles:
            if p["kind"] == FLUID:
                p["position"] = move(*p["position"])
        saved.state |= {"result_next_step": (0, 0, 0), "table_bytes": 0}
        (self.folder / "out/checkpoint").write_bytes(bytes(saved))
        self.sph("out", "--resume")
        return [rows[0] for name, rows in self.table("out").items() if name[1:].isdigit()]

    def test_still_water_reads_nothing(self):
        table = self.run_case(POOL + gauges(0, 0.013, 0.3, 0.6))
        self.assertEqual([table[f"e{k}"] for k in range(4)], [[0]] * 4)

    def test_a_wave_of_disordered_particles(self):
        def wave(x):
            return 0.02 * math.cos(2 * math.pi * x / 1.2)

        def move(x, y, z):
            dx, dz = (chance.uniform(-0.1, 0.1) * SPACING for _ in range(2))
            return x + dx, y, z + dz + wave(x) * min(z / 0.08, 1)

        chance = random.Random(28)
        places = [0, 0.011, *(0.037 * k for k in range(1, 16)), 0.6]
        found = self.after_moving(POOL + gauges(*places), move)
        self.assert_near(found, [wave(x) for x in places], 0.08 * SPACING)

    def test_spray_is_ignored(self):
        def move(x, y, z):  # a lump from the far end flies over one gauge, and drops over another
            if x > 0.54 and z > 0.11:
                return x - 0.47, y, z + 0.1
            return (0.3, y, 0.17 + 5 * (0.15 - z)) if 0.53 < x < 0.54 and z > 0.12 else (x, y, z)

        self.assert_near(self.after_moving(POOL + gauges(0.1, 0.3), move), [0, 0], 0.1 * SPACING)

    def test_each_side_of_a_thin_wall_has_its_own(self):
        case = POOL + box("plate", "0.3 0", "0.31 0.3") + gauges(0.295, 0.315)
        found = self.after_moving(case, lambda x, y, z: (x, y, z + 0.033 * (x > 0.3) * (z > 0.05)))
        self.assert_near(found, [0, 0.033], 0.05 * SPACING)

    def test_a_dry_bed_is_its_own_level(self):
        case = HEAD + TANK + box("water", "0 0", "0.2 0.01", "fluid") + gauges(0.1, 0.4)
        found = self.after_moving(case, lambda x, y, z: (x + 0.3, y, z))
        self.assert_near(found, [-0.01, 0.01], 0.1 * SPACING)

    def test_a_hull_reads_its_draught_and_a_wreck_nothing(self):
        wreck = box("wreck", "0.48 0.09", "0.56 0.12") + "[motion sunk]\nof = wreck\nx = t\n"
        table = self.run_case(POOL + RAFT + wreck + gauges(0.3, 0.195, 0.52))
        self.assert_near([table[f"e{k}"][0] for k in range(3)], [-0.03, 0, 0], 0.1 * SPACING)

    def test_three_dimensions(self):
        case = SOLID + "[tank basin]\nlow = 0 0 0\nhigh = 0.1 0.1 0.12\n"
        case += box("water", "0 0 0", "0.1 0.1 0.08", "fluid") + gauges("0 0", "0.05 0.043")
        found = self.after_moving(case, lambda x, y, z: (x, y, z + 0.0137 * (z > 0.02)))
        self.assert_near(found, [0.0137] * 2, 0.05 * SPACING)

    def test_refusals(self):
        self.assert_refused(POOL + gauges("0.1 0.2"), "at = 0.1 0.2", r"1 number \(x\), not 2")
        self.assert_refused(POOL + gauges(9), "at = 9", "outside the domain")
        self.assert_refused(POOL + gauges(0) + "to = 0 1\n", "to = 0 1", "takes 'at', not 'to'")
        self.assert_refused(POOL + gauges(0) + "on = water\n", "on = water", "not a wall")


class Carried(Results):
    def test_probes_in_a_lift(self):
        """It settles to an acceleration of g / 2, so the water weighs half as much again."""
        lift = "[motion lift]\nof = basin\nz = 4.905 * (t^2/2 - 0.03*t + 0.0009*(1-exp(-t/0.03)))\n"
        probes = probe("floor", "pressure", at="0.08 0", on="basin") + gauges(0.08)
        probes += probe("wire", "elevation", at=0.08, on="basin")
        probes += probe("push", "force", on="basin", about="0 0")
        often = "output.probes_every=0.002"
        table = self.run_case(SMALL + ROOM + lift + probes, "time.end=0.2", often)
        late = {name: sum(rows[-40:]) / 40 for name, rows in table.items()}
        self.assertAlmostEqual(late["floor"], 1.5 * 9810 * 0.08, delta=25)
        self.assertAlmostEqual(late["lift_force_z"], -1.5 * 9810 * 0.08 * 0.16, delta=5)
        self.assertAlmostEqual(late["push_moment"], 0.08 * late["push_z"], delta=0.01)
        self.assertGreater(table["lift_z"][-1], 0.07)
        self.assert_near(table["e0"], table["lift_z"], 0.15 * SPACING)
        self.assert_near(table["wire"], [0] * len(table["wire"]), 0.15 * SPACING)

    def test_a_moment_is_about_a_point_that_moves(self):
        slide = "[motion slide]\nof = basin\nabout = 0 0\nx = 5 * t^2\nangle = 3000 * t^2\n"
        push = probe("push", "force", on="basin", about="0 0")
        table = self.run_case(SMALL + ROOM + slide + push, "time.end=0.04")
        self.assert_near(table["push_moment"], table["slide_moment"], 1e-6)
        self.assertLess(table["slide_moment"][0], -9)

    def test_a_sensor_knows_of_a_varying_acceleration(self):
        """At the start the pressure is uniform along x, so all of the change is extrapolation."""
        case = SMALL + probe("p", "pressure", at="0 0.03")
        plain = self.run_case(case)["p"][0]
        driven = self.run_case(case, "fluid.drive=-5 0")["p"][0]
        shaken = self.run_case(case + "[acceleration shake]\nx = -5 * cos(t)\n")["p"][0]
        self.assertGreater(driven, plain + 20)
        self.assertAlmostEqual(shaken, driven, places=3)


class Columns(Results):
    def test_a_floating_body_needs_no_probe(self):
        table = self.run_case(POOL + RAFT, "time.end=0.003")
        names = ["x", "z", "angle", "u", "w", "spin", "force_x", "force_z", "moment"]
        self.assertEqual(list(table)[5:], [f"raft_{name}" for name in names])
        self.assertAlmostEqual(table["raft_force_z"][0], 9810 * 0.2 * 0.03, delta=1)
        self.assertIn("raft floats: 6 kg/m, inertia 0.0218 kg m^2/m, free in x z angle.", self.said)

    def test_whole_turns_are_counted(self):
        """Also when rows are far apart, and across a checkpoint."""
        case = HEAD + box("a", "0 0", "0.04 0.04") + box("b", "0.2 0", "0.24 0.04")
        case += "[floating top]\nof = a\ndensity = 900\nspin = 6000\nfree = angle\n"
        case += "[motion mill]\nof = b\nangle = -7000 * t\n[output]\nprobes_every = 0.045\n"
        self.write(case)
        self.assert_resumes("time.end=0.2", stops=[(1, 0.11), (1, None)])
        table = self.table("whole")
        for name, rate in ("top", 6000), ("mill", -7000):
            self.assert_near(table[f"{name}_angle"], [rate * t for t in table["time"]], 1)
            self.assert_near(table[f"{name}_spin"], [rate] * 6, 2)

    def test_three_angles(self):
        case = SOLID + box("a", "0 0 0", "0.04 0.04 0.04") + "[output]\nprobes_every = 0.004\n"
        case += "[floating top]\nof = a\ndensity = 900\nfree = angle_x angle_y angle_z\n"
        for k, axis in enumerate("xyz"):
            spin = " ".join("5000" if i == k else "0" for i in range(3))
            table = self.run_case(case, f"top.spin={spin}", "time.end=0.08")
            for other in "xyz":
                turned = [5000 * t * (other == axis) for t in table["time"]]
                self.assert_near(table[f"top_angle_{other}"], turned, 0.5)

    def test_no_two_columns_have_one_name(self):
        others = (
            probe("raft_z", "pressure", at="0.1 0.1"),
            probe("raft_force", "force", on="hull"),
        )
        for other in others:
            self.assert_refused(POOL + RAFT + other, "[floating raft]", "clashes")
        self.assert_refused(
            POOL + RAFT.replace("raft", "momentum"), "[floating momentum]", "clashes"
        )
        second = "[motion raft_spin]\nof = basin\nx = sin(t)\n"
        self.assert_refused(POOL + RAFT + second, "[motion raft_spin]", "'raft_spin_x' clashes")


# An L of 72 cubes turns in a tank, which rocks.
SCENE = (
    SOLID
    + "[method]\nsmoothing = 1\n[output]\nparticles_every = 0.002\npictures_every = 0.002\n"
    + "[picture]\nwidth = 200\n[tank basin]\nlow = 0 0 0\nhigh = 0.14 0.1 0.14\n"
    + box("water", "0 0 0", "0.14 0.1 0.03", "fluid")
    + box("foot", "0.04 0.03 0.05", "0.1 0.07 0.07")
    + box("leg", "0.04 0.03 0.07", "0.06 0.07 0.1")
    + "[floating ell]\nof = foot leg\ndensity = 500\nspin = 900 2000 -3000\n"
)
ROCKING = "[motion rock]\nof = basin\nangle_y = 500 * t\n"


class Files(Results):
    def test_each_body_is_a_closed_surface_round_its_particles(self):
        self.run_case(SCENE + ROCKING, "time.end=0.004")
        out = self.folder / "out"
        sets = ElementTree.parse(out / "bodies.pvd").findall("Collection/DataSet")
        times = ElementTree.parse(out / "particles.pvd").findall("Collection/DataSet")
        self.assertEqual(
            [(s.get("timestep"), s.get("part"), s.get("name")) for s in sets],
            [(t.get("timestep"), *part) for t in times for part in (("0", "ell"), ("1", "rock"))],
        )
        mesh = read_mesh(out / sets[-2].get("file"))
        faces = [
            [mesh.GetCell(i).GetPointId(k) for k in range(4)]
            for i in range(mesh.GetNumberOfPolys())
        ]
        edges = Counter((face[k - 1], face[k]) for face in faces for k in range(4))
        self.assertEqual(edges, Counter((b, a) for a, b in edges))
        self.assertEqual(len(faces), 2 * 18 + 4 * 22)

        # Each face is half a spacing outside a particle, by the right-hand rule.
        particles = read_mesh(out / times[-1].get("file"))
        body = particles.GetPointData().GetArray("body")
        own = [
            particles.GetPoint(i)
            for i in range(body.GetNumberOfTuples())
            if body.GetValue(i) in (2, 3)
        ]
        self.assertEqual(len(own), 72)
        for face in faces:
            a, b, c, _ = map(mesh.GetPoint, face)
            u, v = ([q[k] - p[k] for k in range(3)] for p, q in ((a, b), (b, c)))
            normal = [(u[k - 2] * v[k - 1] - u[k - 1] * v[k - 2]) / SPACING for k in range(3)]
            inside = [(a[k] + c[k] - normal[k]) / 2 for k in range(3)]
            self.assertLess(min(math.dist(inside, p) for p in own), 1e-7)

    def test_the_files_are_guarded_as_the_others_are(self):
        self.run_case(SCENE, "time.end=0.004")
        out = self.folder / "out"
        (out / "bodies.pvd").write_text("mine")
        self.assertIn("bodies.pvd has been changed", self.sph("out", "--resume", status=2))
        mine = {"body-00000.vtp", "body-ell-1.vtp", "body-ell-00000.stl"}
        for name in contents(out).keys() - {"body-ell-00001.vtp"}:
            (out / name).unlink()
        for name in mine:
            (out / name).touch()
        self.assertIn("already holds results", self.sph("out", status=2))
        (out / "bodies.pvd").touch()
        self.run_case(POOL + gauges(0))
        self.assertEqual(contents(out).keys(), {".lock", "checkpoint", "probes.csv", *mine})

    def colours(self, case, number=0):
        """How many pixels are orange, mauve, grey and blue."""
        self.run_case(case, f"time.end={0.002 * number}")
        rows = read_picture(self.folder / f"out/picture-{number:05}.bmp")
        pixels = [pixel for row in rows[20:] for pixel in row]
        return (
            sum(r > g + 50 > b + 50 for r, g, b in pixels),
            sum(b > r > g + 8 for r, g, b in pixels),
            sum(b < r < b + 12 for r, g, b in pixels),
            sum(b > r + 50 for r, g, b in pixels),
        )

    def test_a_tank_is_cut_away_whether_it_moves_or_not(self):
        orange, mauve, grey, blue = self.colours(SCENE)
        self.assertGreater(min(orange, grey, blue), 500)
        self.assertLess(mauve, 100)
        view = "[domain]\nlow = -0.02 -0.02 -0.02\nhigh = 0.16 0.12 0.14\n"
        slight = ROCKING.replace("500 * t", "0.001 * sin(t)")
        found = self.colours(SCENE + view + slight, 1)
        for count, expected in zip(found, (orange, grey, 0, blue), strict=True):
            self.assertAlmostEqual(count, expected, delta=0.25 * expected + 50)

    def test_a_paddle_stays_in_the_frame(self):
        case = HEAD + box("floor", "0 -0.04", "0.2 0") + box("water", "0.03 0", "0.2 0.03", "fluid")
        case += box("paddle", "0 0", "0.03 0.1") + "[output]\npictures_every = 0.002\n"
        case += "[motion pull]\nof = paddle\nx = -0.02 * (1 - cos(400 * t))\n"
        first, last = (self.colours(case, number)[1] for number in (0, 4))
        self.assertAlmostEqual(last, first, delta=0.05 * first)
        self.assertGreater(first, 1000)


class Reports(Results):
    def test_a_stroke(self):
        self.write(SMALL + ROOM + "[motion rock]\nof = basin\nx = 0.02 * sin(9*t)\nangle = 3 * t\n")
        said = self.sph("out", "--check", "time.end=2")
        self.assertIn("Body rock moves: x from -0.02 to 0.02 m, angle from 0 to 6 degrees.", said)

    def test_a_body_that_leaves_the_domain(self):
        case = HEAD + box("a", "0 0", "0.04 0.04") + "[floating stone]\nof = a\ndensity = 2000\n"
        self.run_case(case, "time.end=0.05")
        self.assertNotIn("left the domain", self.said)
        self.run_case(case, "time.end=0.3")
        self.assertEqual(self.said.count("the centre of stone had left the domain"), 1)

    def test_a_body_that_goes_too_fast(self):
        case = HEAD + box("a", "0 0", "0.04 0.04") + "[floating stone]\nof = a\ndensity = 2000\n"
        self.write(case + "velocity = 0 -14.9\n[domain]\nlow = -1 -1\nhigh = 1 1\n")
        said = self.sph("out", "time.end=0.05", status=3)
        self.assertRegex(said, r"because of the body stone.\nIts particle \d+ moves at 15")
        self.assertTrue((self.folder / "out/blow-up.bmp").exists())
