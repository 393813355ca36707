"""Where the reader puts particles: models, thin and open walls, and the fluid's start."""

import itertools
import math
import struct

from test_sph_geometry_tools import (
    DROP,
    FAULT_CASES,
    FLAT,
    HEAD,
    SOLID,
    STEPS,
    Reader,
    binary,
    box,
    cuboid,
    diagonal_joints,
    octahedron,
    plus,
    pressure_of,
    text,
    vector,
    walls_of,
)

POOL = FLAT + "[tank tank]\nlow=0 0\nhigh=3 2\n"
LIQUID = HEAD + "[stl solid]\nkind=fluid\nfile=solid.stl\n"
SHEET = "[stl sheet]\nfile=solid.stl\n"


def flipped(triangles):
    return [t[::-1] for t in triangles]


def brick(low, high, cuts=(1,) * 6):
    """A box whose triangles face out, with each face cut into its own number of strips."""
    triangles = []
    for (k, side), n in zip(itertools.product(range(3), (0, 1)), cuts, strict=True):
        for i, j in itertools.product(range(n), repeat=2):
            corners = []
            for u, v in (i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1):
                parts = {k: side, (k + 1) % 3: u / n, (k + 2) % 3: v / n}
                corners.append([low[m] + parts[m] * (high[m] - low[m]) for m in range(3)])
            a, b, c, d = corners if side else corners[::-1]
            triangles += [[a, b, c], [a, c, d]]
    return triangles


def ribbon(*profile):
    """An open surface, drawn out along y from a line through points (x, z)."""
    triangles = []
    for (x, z), (u, w) in itertools.pairwise(profile):
        triangles += [[(x, -1, z), (u, -1, w), (u, 1, w)], [(x, -1, z), (u, 1, w), (x, 1, z)]]
    return triangles


def unturn(point, degrees):
    point = list(point)
    for k in 2, 1, 0:
        c, s = math.cos(math.radians(degrees[k])), math.sin(math.radians(degrees[k]))
        u, v = (k + 1) % 3, (k + 2) % 3
        point[u], point[v] = c * point[u] + s * point[v], c * point[v] - s * point[u]
    return point


def place(site):
    return [(i + 0.5) / 10 for i in site]


def cube_of_sites(half):
    return itertools.product(range(-half, half), repeat=3)


class Geometry(Reader):
    def counts(self, case, *changes):
        words = self.lines(case, *changes)[0].split()
        return int(words[0]), int(words[3])

    def fluid_in(self, triangles):
        self.stl.write_bytes(binary(triangles))
        return self.counts(LIQUID)[0]

    def slice(self, case, *changes):
        """The sites (x, z) of the fluid and of the walls, in two dimensions."""
        found = self.particles(case, *changes)
        return [
            {(math.floor(p[1] * 10), math.floor(p[3] * 10)) for p in found if p[0] == kind}
            for kind in ("fluid", "wall")
        ]

    def refusal(self, case, *changes):
        result = self.describe(case, *changes)
        self.assertEqual(result.returncode, 2)
        return result.stderr

    def assert_holds(self, walls, start, bound, steps=STEPS):
        """No path leads from `start` out to `bound`, and no joint is only diagonal."""
        self.assertEqual(diagonal_joints(walls), set())
        self.assertNotIn(start, walls)
        seen, todo = {start}, [start]
        while todo:
            site = todo.pop()
            self.assertLess(max(map(abs, site)), bound, "it leaks")
            fresh = {plus(site, step) for step in steps} - walls - seen
            seen |= fresh
            todo += fresh

    def angles(self):
        return [self.rng.uniform(-180, 180) for _ in range(3)]


def rectangle(xs, zs):
    return set(itertools.product(range(*xs), range(*zs)))


class Faults(Geometry):
    def test_counts(self):
        for name, *changes, expected in [
            ("solid.ini", (1500, 0)),
            ("solid.ini", "part.file=seam.stl", (1000, 0)),
            ("solid.ini", "part.file=padded.stl", (1000, 0)),
            ("erased.ini", (750 - 50, 432 + 50)),
            ("into-wall.ini", (30 * 15, 352)),
            ("into-wall.ini", "water.high=1 0.3", (30 * 15, 352)),
            ("overlap.ini", (330, 432 + 5 * 25)),
            ("thin-stl.ini", (330, 432 + 2 * 25)),
            ("half-full.ini", (158, 384)),
        ]:
            with self.subTest(name, changes=changes):
                self.assertEqual(self.counts(FAULT_CASES / name, *changes), expected)

    def test_refusals(self):
        for name, *changes, message in [
            ("mm.ini", r"mm.ini:19: .*scale = 0.001"),
            ("solid.ini", "part.scale=0.001", r"try scale = 1\n"),
            ("solid.ini", "part.file=mm.stl", r"scale = 0.001"),
            ("solid.ini", "part.file=terrain.stl", r"not a closed surface.*make it a wall"),
            ("piston.ini", r"piston.ini:24: .*only slide along itself"),
            ("into-wall.ini", "water.high=2 0.3", r"most of water .* would be lost"),
        ]:
            with self.subTest(name, changes=changes):
                self.assertRegex(self.refusal(FAULT_CASES / name, *changes), message)
        self.assertEqual(self.counts(FAULT_CASES / "mm.ini", "part.scale=0.001")[0], 3000)

    def test_pressures(self):
        for name, sound_speed, surface in ("stacked.ini", 30, 0.5), ("half-full.ini", 25, 0):
            for kind, _, _, z, *_, rho in self.particles(FAULT_CASES / name):
                expected = 9810 * (surface - z) if kind == "fluid" else 0
                self.assertAlmostEqual(pressure_of(rho, sound_speed), expected, delta=0.1)

    def test_water_drawn_round_a_thin_drum_stays_inside(self):
        changes = "case.spacing=0.1", "drum.scale=5", "water.low=-1.2 -1.2", "water.high=1.2 0"
        fluid, walls = self.slice(FAULT_CASES / "thin-drum.ini", *changes)
        self.assert_holds({(x, 0, z) for x, z in walls}, (0, 0, 0), 12, STEPS[:2] + STEPS[4:])
        lower_half = rectangle((-12, 12), (-12, 0))
        self.assertEqual(fluid, {s for s in lower_half if math.hypot(*place(s)) < 1} - walls)


class Models(Geometry):
    def test_unions(self):
        for trial in range(40):
            triangles, cells = [], set()
            for _ in range(self.rng.randint(2, 4)):
                low = [self.rng.randint(0, 2) for _ in range(3)]
                high = [x + self.rng.randint(1, 2) for x in low]
                own = set(itertools.product(*map(range, low, high)))
                if trial % 2 and own & cells:
                    continue  # solids that only touch may face any way
                cells |= own
                triangles += (cuboid if trial % 2 else brick)(
                    *([x / 2 for x in v] for v in (low, high))
                )
            self.rng.shuffle(triangles)
            self.assertEqual(self.fluid_in(triangles), 125 * len(cells), trial)

    def test_overlapping_solids_may_face_any_way(self):
        a, b = ([0, 0, 0], [1, 1, 1]), ([0.5, 0.2, 0.2], [1.5, 0.8, 0.8])
        for triangles in cuboid(*a) + cuboid(*b), brick(*a) + flipped(brick(*b)):
            self.assertEqual(self.fluid_in(triangles), 1180)

    def test_cavities(self):
        outer, inner = brick([0] * 3, [1] * 3), brick([0.2] * 3, [0.8] * 3)
        core, baffle = brick([0.4] * 3, [0.6] * 3), brick([0.1, 0.4, 0.4], [0.9, 0.6, 0.6])
        for triangles, count in [
            (outer + flipped(inner), 784),
            (flipped(outer) + inner, 784),
            (outer + inner, 784),
            (cuboid([0] * 3, [1] * 3) + cuboid([0.2] * 3, [0.8] * 3), 784),
            (outer + flipped(inner) + core, 792),
            (outer + flipped(inner) + baffle, 808),
            (outer + flipped(brick([0.2] * 3, [0.8, 0.8, 1])), 712),
            (outer + brick([0.2] * 3, [0.8, 0.8, 1]), 1000),
        ]:
            self.assertEqual(self.fluid_in(triangles), count)

    def test_untidy_cubes(self):
        for trial in range(30):
            cuts = [self.rng.randint(1, 4) for _ in range(6)] if trial % 2 else [2] * 6
            triangles = brick([0] * 3, [1] * 3, cuts)
            triangles += self.rng.choices(triangles, k=self.rng.choice([0, 1, 5, 200]))
            triangles += [[[0, 0, 0], [0, 0, 0], [9, 9, 9]], [[0, 0, 0], [0.5, 0, 0], [1, 0, 0]]]
            shake, flips = self.rng.choice([0, 1e-7, 1e-3]), self.rng.choice([0, 0.5])
            triangles = [
                [[x + self.rng.uniform(-shake, shake) for x in corner] for corner in t]
                for t in triangles
            ]
            triangles = [t[::-1] if self.rng.random() < flips else t for t in triangles]
            self.rng.shuffle(triangles)
            self.assertEqual(self.fluid_in(triangles), 1000, trial)

    def test_only_small_holes_are_closed(self):
        self.assertEqual(self.fluid_in(brick([0] * 3, [1] * 3, [10] * 6)[1:]), 1000)
        self.stl.write_bytes(binary(brick([0] * 3, [1] * 3)[1:]))
        self.assertIn("not a closed surface", self.refusal(LIQUID))

    def test_wrong_sizes(self):
        cube = brick([1] * 3, [2] * 3)
        good = binary(cube)
        tails = b"\n", b"\0" * 50, b" " * 100, b"\xff" * 50, b"end of the model" * 9
        counts = (good[:80] + struct.pack("<I", n) + good[84:] for n in (0, 5, 36, 2**32 - 1))
        for data in *(good + tail for tail in tails), *counts, text(cube) + b"\0\0":
            self.stl.write_bytes(data)
            self.assertEqual(self.counts(LIQUID), (1000, 0))

    def test_a_slice_on_a_face(self):
        case = LIQUID.replace("=3", "=2")
        for low, high in (0, 1), (-1, 0), (-1, 1e-9), (-1e-9, 1):
            self.stl.write_bytes(binary(brick([0, low, 0], [1, high, 1])))
            self.assertEqual(self.counts(case), (100, 0))
        self.stl.write_bytes(binary(brick([0, 1, 0], [1, 2, 1])))
        self.assertIn("y = 0", self.refusal(case))

    def test_scale_then_rotate_then_move(self):
        self.stl.write_bytes(binary(brick([0, -1, 0], [4, 1, 1])))
        changes = "solid.scale=0.2", "solid.rotate=90", "solid.move=1 0"
        case = LIQUID.replace("=3", "=2")
        self.assertEqual(self.slice(case, *changes)[0], rectangle((8, 10), (0, 8)))
        turned = self.slice(case, *changes, "solid.about=0.8 0")[0]
        self.assertEqual(turned, rectangle((16, 18), (-8, 0)))


class Solids(Geometry):
    def assert_takes(self, walls, depth):
        """`depth` is how far a place is inside the solid."""
        depths = {site: depth(place(site)) for site in cube_of_sites(9)}
        self.assertEqual({site for site in depths if depths[site] > 1e-3} - walls, set())
        seals = [depths[site] for site in walls if depths[site] < -1e-3]  # along its edges
        self.assertGreater(min(seals, default=0), -0.075)
        self.assertLess(len(seals), 0.03 * len(walls))

    def test_thick_boxes_are_not_fattened(self):
        low, high = [-0.5, -0.4, -0.3], [0.5, 0.4, 0.3]
        self.stl.write_bytes(binary(brick(low, high)))
        for case in (SOLID, DROP + box("solid", vector(low), vector(high), "wall")) * 6:
            turn = self.angles()
            self.assert_takes(
                walls_of(self.sites(case, f"solid.rotate={vector(turn)}")),
                lambda p, t=turn: min(h - abs(x) for h, x in zip(high, unturn(p, t), strict=True)),
            )

    def test_cylinders_and_spheres(self):
        for _ in range(6):
            r, turn = self.rng.uniform(0.2, 0.6), self.angles()
            case = DROP + f"[sphere s]\nkind=wall\ncentre=0.03 0 0\nradius={r}"
            walls = walls_of(self.sites(case))
            self.assert_takes(walls, lambda p, r=r: r - math.dist(p, (0.03, 0, 0)))
            case = DROP + f"[cylinder c]\nkind=wall\nfrom=-0.4 0 0\nto=0.4 0 0\nradius={r}"

            def depth(p, r=r, turn=turn):
                x, y, z = unturn(p, turn)
                return min(0.4 - abs(x), r - math.hypot(y, z))

            self.assert_takes(walls_of(self.sites(case, f"c.rotate={vector(turn)}")), depth)

    def test_a_sharp_wedge_is_not_fattened(self):
        tips = (0, 0, 0), (1.25, -0.6, 0), (1.25, 0, 1), (1.25, 0.6, 0)
        self.stl.write_bytes(binary(list(itertools.combinations(tips, 3))))
        walls, fluid = self.counts(SOLID)[1], self.counts(LIQUID)[0]
        self.assertEqual(walls, fluid)

    def test_a_disc_is_symmetric(self):
        case = FLAT + "[cylinder c]\ncentre=0 0\nradius=0.5\n[domain]\noffset=0"
        self.assertEqual(self.counts(case), (69, 0))

    def test_rotation_is_anticlockwise(self):
        case = FLAT + box("b", "0 0", "1 0.2", more="rotate=90\nabout=0 0")
        self.assertEqual(self.slice(case)[0], rectangle((-2, 0), (0, 10)))

    def test_thin_shells_hold(self):
        for trial in range(24):
            r, skin = self.rng.uniform(0.4, 0.8), self.rng.uniform(0.005, 0.15)
            turn = f"rotate={vector(self.angles())}\n"
            outer, inner = ([[-a] * 3, [a] * 3] for a in (r, r - skin))
            if trial % 4 == 0:
                case = DROP + f"[sphere a]\nkind=wall\ncentre=0.02 0 0.01\nradius={r}\n"
                case += f"[sphere b]\nkind=empty\ncentre=0.02 0 0.01\nradius={r - skin}\n"
            elif trial % 4 == 1:
                self.stl.write_bytes(binary(brick(*outer) + flipped(brick(*inner))))
                case = SOLID + turn
            elif trial % 4 == 2:
                shells = octahedron([0] * 3, r + skin) + octahedron([0] * 3, r)
                self.stl.write_bytes(binary(shells))
                case = SOLID + turn
            else:
                case = (
                    DROP + "[tank t]\nlow=-.4 -.4 -.4\nhigh=.4 .4 .4\nlayers=1\nopen=none\n" + turn
                )
            with self.subTest(trial):
                self.assert_holds(walls_of(self.sites(case, "drop.low=-2 -1 -1")), (0, 0, 0), 15)

    def test_a_thin_plate_has_two_layers_wherever_it_lies(self):
        for x in 1.01, 1.035, 1.07:
            self.stl.write_bytes(binary(brick([x, -1, 0], [x + 0.02, 1, 0.3])))
            walls = self.slice(FLAT + box("w", "0 0", "0.5 0.5") + SHEET)[1]
            first = math.floor(10 * x + 0.1 - 0.5)
            self.assertEqual(walls, rectangle((first, first + 2), (0, 3)))

    def test_a_thin_rotated_plate_divides_a_tank(self):
        for _ in range(10):
            turn = f"rotate={self.rng.uniform(-30, 30)}"
            case = POOL + box("w", "0 0", "0.5 1") + box("p", "1.5 -0.5", "1.51 2.5", "wall", turn)
            walls = {(x, 0, z) for x, z in self.slice(case, "tank.open=none")[1]}
            walls -= {(x, 0, 10) for x in range(30, 34)}  # a way out, beyond the plate
            self.assert_holds(walls, (0, 0, 0), 32, STEPS[:2] + STEPS[4:])

    def test_a_rod_between_the_sites(self):
        self.stl.write_bytes(binary(brick([0.01, 0.01, 0.06], [0.02, 0.02, 0.94])))
        expected = set(itertools.product((-1, 0), (-1, 0), range(10)))
        self.assertEqual(walls_of(self.sites(SOLID)), expected)

    def test_walls_slide_only_along_themselves(self):
        case = POOL + box("water", "0 0", "3 1") + box("belt", "0.5 0.4", "2.5 0.7", "wall")
        for *changes, is_valid in [
            ("belt.velocity=1 0", True),
            ("belt.velocity=1 0.1", False),
            ("belt.velocity=0 1", False),
            ("belt.velocity=0.866 0.5", "belt.rotate=30", True),
            ("belt.velocity=1 0", "belt.rotate=30", False),
            ("belt.velocity=1 0", "belt.low=-0.4 1", "belt.high=3.4 1.4", True),
            ("belt.velocity=1 0", "belt.low=0.5 1.2", "belt.high=0.8 2", False),
        ]:
            result = self.describe(case, "fluid.viscosity=0.01", *changes)
            self.assertEqual(result.returncode, 0 if is_valid else 2, changes)
            self.assertEqual("slide along itself" in result.stderr, not is_valid)


class Sheets(Geometry):
    def sheet(self, profile, case):
        """The same whichever way each triangle faces."""
        triangles, results = ribbon(*profile), []
        for version in triangles, flipped(triangles), flipped(triangles[:1]) + triangles[1:]:
            self.stl.write_bytes(binary(version))
            results.append(self.slice(case))
        self.assertEqual(results[1:], results[:1] * 2)
        return results[0]

    def test_an_open_tank_is_a_tank(self):
        for water in ("0 0", "3 1"), ("-0.3 -0.3", "3.3 1"), ("1 0", "2 1"), ("1 1", "2 1.5"):
            case = FLAT + box("water", *water)
            found = self.sheet([(0, 2), (0, 0), (3, 0), (3, 2)], case + SHEET)
            self.assertEqual(found, self.slice(POOL + box("water", *water)))

    def test_terrain_is_backed_from_below(self):
        for water in ("0 0", "3 1.8"), ("1 1.6", "2 1.9"):
            case = POOL + box("water", *water)
            fluid, walls = self.sheet([(0, 0.81), (1.5, 1.11), (3, 0.81)], case + SHEET)
            drawn = self.slice(case)[0]
            for x, z in rectangle((1, 29), (0, 20)):
                depth = 11.1 - abs(x + 0.5 - 15) / 5 - (z + 0.5)
                self.assertEqual((x, z) in fluid, depth < 0 and (x, z) in drawn)
                if not 3.5 < depth < 4.5:
                    self.assertEqual((x, z) in walls, 0 < depth < 4, (x, z))

    def test_a_gate_keeps_its_opening(self):
        case = POOL + box("water", "0 0", "1 1")
        walls = self.sheet([(1, 0.3), (1, 1.5)], case + SHEET)[1] - self.slice(case)[1]
        self.assertEqual(walls, rectangle((10, 14), (3, 15)))

    def test_a_sheet_wet_on_both_sides_is_centred(self):
        case = POOL + box("water", "0 0", "3 1.5")
        for profile, expected in [
            ([(1, 0), (1, 2)], rectangle((8, 12), (0, 20))),
            ([(1, 0.8), (2, 0.8)], rectangle((10, 20), (6, 10))),
        ]:
            self.assertEqual(self.sheet(profile, case + SHEET)[1] - self.slice(case)[1], expected)

    def test_a_tilted_open_box_holds_and_keeps_its_room(self):
        self.stl.write_bytes(binary(brick([-0.6] * 3, [0.6] * 3)[:-2]))
        for _ in range(5):
            turn = [x / 9 for x in self.angles()]
            case = (
                HEAD
                + box("water", "-0.7 -0.7 -0.7", "0.7 0.7 0")
                + SHEET
                + f"rotate={vector(turn)}"
            )
            sites = self.sites(case)
            for site in cube_of_sites(12):
                x, y, z = unturn(place(site), turn)
                out = max(abs(x), abs(y), -z) - 0.6
                if out < -0.05 and z < 0.5:  # a crease may have a seal in it
                    self.assertNotEqual(sites.get(site), "wall")
                elif 1e-3 < out < 0.15 and z < 0.4:
                    self.assertEqual(sites.get(site), "wall")
                elif out > 1e-3:
                    self.assertNotEqual(sites.get(site), "fluid")


class Fluid(Geometry):
    def assert_surfaces(self, case, surface, *changes, gravity=9.81):
        """`surface` gives the level for a place, or None where there is no pressure."""
        for kind, x, _, z, *_, rho in self.particles(case, *changes):
            level = surface(x, z) if kind == "fluid" else None
            expected = 0 if level is None else 1000 * gravity * (level - z)
            self.assertAlmostEqual(pressure_of(rho, 50), expected, delta=0.5, msg=(x, z))

    def test_a_dam_over_a_wet_bed(self):
        case = POOL + box("bed", "0 0", "3 0.3") + box("dam", "0 0.3", "1 1.5")
        self.assert_surfaces(case, lambda x, z: 1.5 if x < 1 else 0.3)

    def test_under_a_wall_the_nearest_surface_counts(self):
        case = POOL + box("gate", "1 0.2", "1.4 2", "wall") + box("low", "0 0", "3 0.5")
        self.assert_surfaces(case + box("high", "0 0", "1 1"), lambda x, z: 1 if x < 1.2 else 0.5)

    def test_closed_vessels_have_their_own_tops(self):
        case = POOL + box("wall", "1 0", "1.4 2", "wall") + box("step", "2 1", "3 2", "wall")
        case += box("roof", "0 0.7", "1 2", "wall") + box("water", "0 0", "3 2")
        self.assert_surfaces(case, lambda x, z: 0.7 if x < 1 else 2, "tank.open=none")

    def test_a_drop_is_in_free_fall(self):
        case = POOL + box("pool", "0 0", "3 0.5") + "[sphere drop]\ncentre=1 1.2\nradius=0.4"
        self.assert_surfaces(case, lambda x, z: 0.5 if z < 0.5 else None)
        self.assert_surfaces(case, lambda x, z: 0.5 if z < 0.5 else 2, "drop.surface=2")

    def test_a_drive_adds_to_gravity(self):
        case = POOL + box("water", "0 0", "3 1")
        self.assert_surfaces(case, lambda x, z: 1, "fluid.drive=1 -2", gravity=11.81)
        changes = "fluid.drive=0 12.81", "tank.open=none", "water.low=0 1", "water.high=3 2"
        self.assert_surfaces(case, lambda x, z: 1, *changes, gravity=-3)

    def test_confinement(self):
        case = POOL + box("water", "0 0", "3 2")
        ring = "domain.periodic=x", "domain.low=0 -1", "domain.high=3 3"
        for *changes, expected in [
            (False,),
            ("tank.open=none", True),
            ("tank.open=none", "water.high=3 1.9", False),
            ("tank.open=left right", False),
            ("tank.open=left right", *ring, True),
        ]:
            self.assertEqual(
                "the fluid is confined" in self.lines(case, "--bodies", *changes), expected
            )

    def test_a_tank_in_a_pool_has_water_on_both_sides(self):
        case = POOL + "[tank inner]\nlow=0.3 0.2\nhigh=2.7 1.5\nlayers=1\n" + box("w", "0 0", "3 1")
        fluid, walls = self.slice(case)
        self.assertEqual(fluid, rectangle((0, 30), (0, 10)) - walls)
        self.assertEqual(len(fluid), 300 - 26 - 2 * 8)

    def test_water_too_wide_for_its_tank(self):
        water = box("water", "-0.6 -0.1", "3.7 1")
        for case, *changes in [
            (POOL + water,),
            (FLAT + water + POOL.removeprefix(FLAT),),
            (POOL + water, "fluid.gravity=0"),
            (POOL + water, "domain.low=-0.4 -0.4", "domain.high=3.4 3"),
            (POOL + box("ground", "-5 -0.4", "9 0", "wall") + water,),
        ]:
            self.assertEqual(self.slice(case, *changes)[0], rectangle((0, 30), (0, 10)))

    def test_fluid_in_a_block_of_wall_needs_a_hollow(self):
        block = FLAT + box("block", "0 0", "2 1", "wall")
        for top in "1.5 0.8", "1.5 1.1":
            water = box("water", "0.5 0.4", top)
            self.assertIn("kind = empty", self.refusal(block + water))
            hollow = box("hollow", "0.5 0.4", top, "empty")
            self.assertIn((5, 4), self.slice(block + hollow + water)[0])
