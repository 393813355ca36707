"""Case files and STL files, through `describe`, which is the solver's reader alone."""

import itertools
import math
import os
import re
import shlex
import subprocess
from fractions import Fraction

from solver import CASES, run
from test_sph_geometry_tools import (
    DROP,
    FAULT_CASES,
    HEAD,
    SOLID,
    Reader,
    binary,
    cuboid,
    diagonal_joints,
    octahedron,
    pressure_of,
    spoil,
    text,
    vector,
    walls_of,
)

CASE = """\
[case]
dimensions = 2
spacing = 0.1
[fluid]
sound_speed = 20
[time]
end = 1
[tank basin]
low = 0 0
high = 1 0.5
[box water]
low = 0 0
high = 0.8 0.3
[probe gauge]
measures = pressure
at = 0.1 0.1
"""
GAUGE = "pressure\nat = 0.1 0.1"
LATE = "[box late]\nlow=0 0\nhigh=1 1"
RING = "[domain]\nperiodic = x\nlow = 0 -1\n"

# The text to find, what to put in its place, the line to blame, and the cause.
FAULTS = [
    ("spacing", "spaceing", 3, "did you mean 'spacing'"),
    ("[fluid]", "[fliud]", 4, "did you mean 'fluid'"),
    ("= pressure", "= presure", 15, "did you mean 'pressure'"),
    ("end = 1", "end = 1\ngravity = 1", 8, "belongs in [fluid]"),
    ("end = 1", "end = 1\nEND = 2", 8, "twice"),
    ("end = 1", "", 6, "needs 'end'"),
    ("end = 1", "end =", 7, "no value"),
    ("end = 1", "end 1", 7, "expected"),
    ("[case]", "end = 1\n[case]", 1, "expected a heading"),
    ("[case]", "[case]\nnovelty = 1\nformat = 2", 3, "format 1"),
    ("[time]", "[time", 6, "brackets"),
    ("= 0.1\n", "= 0,1\n", 3, "comma"),
    *[("= 20", f"= {x}", 5, "not a number") for x in ("20 m/s", "20m", "nan", "inf", "1e999")],
    ("= 20", "= 20 30", 5, "one number"),
    ("= 20", "= 0.1", 5, "too low"),
    ("= 0.1\n", "= -0.1\n", 3, "must be from"),
    ("= 0.1\n", "= 1e-6\n", 3, "limit is 20000"),
    ("= 0.1\n", "= 5.1e-5\n", 3, "60 million"),
    ("= 2\n", "= 2.5\n", 2, "whole"),
    ("0.8 0.3", "0.8 0.3 1", 13, "takes 2 numbers"),
    ("0.8 0.3", "0.8 0", 13, "below high"),
    ("0.8 0.3", "0.8 0.01", 13, "too thin"),
    ("0.8 0.3", "0.8 0.3\nkind = wall", 1, "no fluid"),
    ("0.8 0.3", "0.8 0.3\n[box b]\nkind = empty\nlow = 0 0\nhigh = 1 1", 13, "no fluid"),
    ("0.8 0.3", "0.8 0.3\n[domain]\nhigh = 0.5 1", 13, "outside the domain"),
    ("0.8 0.3", "0.8 0.3\nkind = wall\nvelocity = 1 0", 15, "viscosity"),
    ("0.8 0.3", "0.8 0.3\nvelocity = 21 0", 14, "faster than sound"),
    ("0.8 0.3", "0.8 0.3\npressure = -1e6", 5, "too low"),
    ("0.8 0.3", "0.8 0.3\nslip = free", 14, "only a wall"),
    ("1 0.5", "1 0.5\nslip = none", 11, "give [fluid] a viscosity"),
    ("0.8 0.3", "0.8 0.3\nkind = wall\nvelocity = 1 0\nslip = free", 15, "slip = free"),
    ("0.8 0.3", "0.8 0.3\nrotate = 1 2 3", 14, "one angle"),
    ("[probe", "[box b]\nkind=wall\nlow=0.36 0\nhigh=0.4 1\n[probe", 17, "spacing 0.04 or less"),
    ("[probe", "[cylinder c]\nradius=1\nfrom=0 0\nto=1 1\n[probe", 16, "takes 'centre'"),
    ("[probe", "[sphere c]\nkind=wall\nradius=0.03\ncentre=0 0\n[probe", 16, "0.04 or less"),
    ("end = 1", 'end = "1', 7, "no closing quote"),
    ("end = 1", 'end = ""', 7, "no value"),
    ("0.8 0.3", '"0.8" "0.3"', 13, "one pair of quotes"),
    ("= pressure", "= force\non = basin", 17, "takes only 'on' and 'about'"),
    ("= pressure", "= pressure\nabout = 0 0", 16, "only a force"),
    (GAUGE, "force", 14, "needs 'on'"),
    (GAUGE, "force\non = water", 16, "not a wall"),
    (GAUGE, "force\non = basn", 16, "did you mean 'basin'"),
    (GAUGE, "force\non=basin\n[box b]\nkind=empty\nlow=-1 -1\nhigh=2 1\n" + LATE, 16, "no part"),
    (GAUGE, "force\non=basin\n[probe gauge_moment]\nmeasures=force\non=basin", 17, "clashes"),
    ("[probe", "[probe momentum]\nmeasures=force\non=basin\n[probe", 14, "clashes"),
    ("0.1 0.1", "5 0.1", 16, "outside the domain"),
    ("= pressure", "= depth", 16, "only 'from' and 'to'"),
    ("[time]", RING + "high = 0.6 1\n[time]", 9, "twice the support radius"),
    ("[time]", RING + "high = 1.05 1\n[time]", 9, "whole number"),
    ("[time]", RING + "[time]", 7, "needs its low and high"),
    ("[time]", "[domain]\nperiodic = y\n[time]", 7, "no y"),
    ("[time]", "[picture]\nleast = 3\n[time]", 7, "below most"),
    *[("gauge", name, 14, "a name is") for name in ("a,b", "a b", "1a", "é", "a" * 41)],
    ("gauge", "", 14, "needs a name"),
    ("gauge", "Water", 14, "already"),
    ("gauge", "lost", 14, "clashes"),
    ("gauge", "output", 14, "kept for"),
    ("[probe gauge]", "[probe a]\nmeasures=velocity\nat=0 0\n[probe a_u]", 17, "clashes"),
    ("end = 1", "end = 1 #" + "x" * 992, 7, "longer than"),
    ("end = 1", "end = 1\0", 7, "plain text"),
    ("end = 1", "end = 1" + "\n" * 1000000, 1, "larger than"),
    ("[case]", "".join(f"[box b{i}]\n" for i in range(501)), 501, "500 sections"),
    ("[case]", "[case]" + "".join(f"\nk{i}=1" for i in range(21)), 22, "20 keys"),
]


class Cases(Reader):
    def test_faults_name_their_line(self):
        for old, new, line, cause in FAULTS:
            with self.subTest(new[:60]):
                result = self.describe(CASE.replace(old, new, 1))
                self.assert_refused(result, f"{self.path}:{line}", cause)

    def test_faults_name_their_change(self):
        for change, cause in [
            ("spacing=0.1", "SECTION.KEY=VALUE"),
            ("watr.high=1 1", "did you mean 'water'"),
            ("water.hihg=1 1", "did you mean 'high'"),
            ("water.low=0 1", "below high"),
            ("water.kind=wall", "no fluid"),
            ("water.pressure=1e9", "too low"),
            ("domain.high=0.5 1", "outside the domain"),
            ("domain.high=1e4 1", "limit is 20000"),
            ("case.spacing=1", "too thin"),
            ("time.end=" + "1" * 1000, "longer than"),
        ]:
            with self.subTest(change[:60]):
                self.assert_refused(self.describe(CASE, change), f"--set {change}", cause)

    def test_list_may_stand_anywhere(self):
        first = self.lines(CASE, "water.pressure=9", options=["--list"])
        self.assertEqual(self.lines(CASE, "--list", "water.pressure=9"), first)
        self.assertEqual(self.lines(CASE, "water.pressure=9", "--list"), first)

    def test_too_many_cells_or_particles(self):
        for side, cause in (300, "cells"), (130, "2^31 particles"):
            case = HEAD + f"[box a]\nlow=0 0 0\nhigh={side} {side} {side}"
            self.assert_refused(self.describe(case), f"{self.path}:3", cause)

    def test_the_solver_refuses_what_memory_cannot_hold(self):
        self.path.write_text(HEAD + "[box a]\nlow=0 0 0\nhigh=125 125 125")
        if os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") > 120e9:
            self.skipTest("this machine might hold it")
        result = run("case.ini", "--cpu", "--check", folder=self.folder)
        self.assert_refused(result, "case.ini:3", "")

    def test_files_as_people_save_them(self):
        clean = self.lines(CASE)
        habits = [
            lambda t: t.upper(),
            lambda t: re.sub("= (.*)", self.rng.choice([r'= "\1"', r"= ' \1'"]), t),
            lambda t: t.replace("\n", " ; café # 1,5 m\n\n  "),
            lambda t: t.replace(" = ", "=").replace("[", "[ ").replace("]", " ]"),
            lambda t: t.replace("0.1", "+1.0E-1").replace(" 0\n", " -0\n"),
            lambda t: t.replace(" ", self.rng.choice(["\t", "\xa0", "   "])),
            lambda t: t.replace("\n", self.rng.choice(["\r\n", "\r"])),
            lambda t: t.rstrip(),
            lambda t: "\ufeff" + t,
        ]
        for _ in range(30):
            case = CASE
            for habit in habits:
                case = habit(case) if self.rng.random() < 0.5 else case
            self.assertEqual(self.lines(case), clean, case)
        for encoding in "utf-16", "utf-16-le", "utf-16-be":
            self.assert_refused(self.describe(CASE.encode(encoding)), f"{self.path}:1", "UTF-16")

    def test_the_fingerprint_covers_the_flow_alone(self):
        same = "time.end=2", "output.probes_every=1", "gauge.at=0 0", "picture.width=99"
        same += ("method.wall_diffusion=0.1",)
        probed = CASE.replace("basin", "bath") + "[probe f]\nmeasures=force\non=bath"
        self.assertEqual(self.lines(probed), self.lines(CASE))
        self.assertEqual(self.lines(CASE, *same, "fluid.density=1e3"), self.lines(CASE))
        changes = [
            *("time.end=1", "case.spacing=0.05", "fluid.drive=1 0", "domain.high=2 2"),
            *("water.velocity=0 1", "water.pressure=9", "basin.open=none", "domain.offset=0"),
            *(f"fluid.{k}=9" for k in "density sound_speed gravity viscosity".split()),
            *(f"method.{k}=1" for k in "smoothing diffusion cfl".split()),
            *("method.euler_every=1", "fluid.artificial_viscosity=1", "basin.slip=free"),
        ]
        self.assertEqual(len({self.lines(CASE, c)[3] for c in changes}), len(changes))

    def test_boxes_agree_with_exact_arithmetic(self):
        for offset in (0, 0.5) * 10:
            case, expected = HEAD, {}
            for i, kind in enumerate([*self.rng.choices(["fluid", "wall", "empty"], k=5), "fluid"]):
                low = [Fraction(self.rng.randint(-12, 6), 20) for _ in range(3)]
                high = [x + Fraction(self.rng.randint(2, 16), 20) for x in low]
                case += f"[box b{i}]\nkind={kind}\nlow={vector(low)}\nhigh={vector(high)}\n"
                first, end = (
                    [math.ceil(10 * x - Fraction(offset)) for x in v] for v in (low, high)
                )
                for site in itertools.product(*map(range, first, end)):
                    if kind != "fluid" or expected.get(site) != "wall":
                        expected[site] = kind
            expected = {site: kind for site, kind in expected.items() if kind != "empty"}
            found = self.sites(case, "fluid.gravity=0", offset=offset)
            seals = {site for site in found if found[site] != expected.get(site)}
            self.assertEqual(found, expected | dict.fromkeys(seals, "wall"))
            self.assertEqual(bool(seals), bool(diagonal_joints(walls_of(expected))))

    def test_a_face_on_a_site(self):
        for n in 6, 7, 14, 28, 29:
            case = HEAD + f"[domain]\noffset=0\n[box a]\nlow=0 0 0\nhigh={n / 100} 0.01 0.01"
            self.assertEqual(self.lines(case, "case.spacing=0.01")[0].split()[0], str(n))

    def test_a_periodic_tank_is_clipped_and_has_no_ends(self):
        found = self.particles(CASE + RING + "high = 0.7 1", "water.low=-5 0")
        self.assertEqual([p[3] < 0 for p in found], [True] * 28 + [False] * 21)
        self.assertEqual([p[0] for p in found], ["wall"] * 28 + ["fluid"] * 21)

    def test_initial_pressures(self):
        for kind, _, _, z, *_, rho in self.particles(CASE, "water.pressure=500"):
            pressure = 500 + 9810 * (0.3 - z) if kind == "fluid" else 0
            self.assertAlmostEqual(pressure_of(rho, 20), pressure, delta=0.1)

    def test_quotes(self):
        for quote in "'", '"':
            change = f"water.high={quote}0.5 0.2{quote}"
            self.assertEqual(self.lines(CASE, change)[0], "10 fluid and 112 wall particles")
            (self.folder / "a #1; b.stl").write_bytes(binary(cuboid([0, 0, 0], [1, 1, 1])))
            case = SOLID.replace("solid.stl", f"{quote}a #1; b.stl{quote} # it's a {quote}cube")
            self.assertEqual(self.lines(case)[0], "1 fluid and 1000 wall particles")

    def test_bodies_and_forces(self):
        case = CASE + (
            "[box gap]\nkind=empty\nlow=0 0.2\nhigh=0.1 0.3\n"
            "[box post]\nkind=wall\nlow=0.4 0\nhigh=0.6 0.4\nslip=free\n"
            "[probe push]\nmeasures=force\non=Post\n"
        )
        expected = [
            "the fluid has a free surface",
            "basin has 112 particles",
            "water has 17 particles",
            "gap has 0 particles",
            "post has 8 particles, free-slip, with a force probe",
            "push is the force on post about 0.5 0 0.2",
        ]
        for options in ["--bodies"], ["--bodies", "--format-1"]:
            self.assertEqual(self.lines(case, options=options)[4:], expected)
        self.assertIn(
            "push is the force on post about 9 0 1", self.lines(case, "push.about=9 1", "--bodies")
        )

    def test_format_1_fingerprints(self):
        """The right values were printed by the last release that wrote format 1."""
        for line in (FAULT_CASES / "format-1.txt").read_text().splitlines():
            fingerprint, name, *changes = shlex.split(line)
            with self.subTest(line):
                found = self.lines(FAULT_CASES / name, *changes, options=["--format-1"])
                self.assertEqual(found[3], f"fingerprint {fingerprint}")

    def test_a_surface_takes_the_same_sites_as_its_box(self):
        for encode in (text, binary) * 5:
            low = [self.rng.randint(-9, 9) * 50 for _ in range(3)]
            high = [x + self.rng.randint(2, 12) * 50 for x in low]
            self.stl.write_bytes(encode(cuboid(low, high)))
            low, high = (vector(x / 1000 + 1 for x in v) for v in (low, high))
            self.assertEqual(
                self.sites(SOLID, "solid.scale=0.001", "solid.move=1 1 1"),
                self.sites(DROP + f"[box b]\nkind=wall\nlow={low}\nhigh={high}"),
            )

    def test_rows_through_edges_and_corners(self):
        for encode in (text, binary) * 4:
            centre, radius = [self.rng.randint(0, 9) for _ in range(3)], self.rng.randint(1, 5)
            self.stl.write_bytes(encode(octahedron([c / 10 for c in centre], radius / 10 + 0.05)))
            walls = {s for s, kind in self.sites(SOLID, offset=0).items() if kind == "wall"}
            steps = itertools.product(range(-5, 6), repeat=3)
            inside = (s for s in steps if sum(map(abs, s)) <= radius)
            self.assertEqual(walls, {tuple(map(sum, zip(s, centre, strict=True))) for s in inside})

    def test_two_dimensions_take_a_slice(self):
        self.stl.write_bytes(binary(octahedron([3, 0.2, 0], 0.45)))
        found = self.particles(CASE + "[stl s]\nfile=solid.stl", "domain.offset=0")
        self.assertEqual(sum(p[1] > 2 for p in found), 13)

    def test_bad_surfaces(self):
        good = octahedron([0, 0, 0], 0.5)
        for data, cause in [
            (binary(good)[:-50], "fewer triangles"),
            (binary([[[1, 2, 3]] * 3]), "any area"),
            (binary(good)[:-1], "wrong size"),
            (binary([]), "no triangles"),
            (binary(octahedron([0, 0, 0], math.inf)), "nan or inf"),
            (binary(octahedron([0, 0, 0], 0.01)), "try scale = "),
            (text(good).replace(b".", b","), "solid.stl:4: expected a number"),
            (text(good)[:-20], "expected"),
        ]:
            with self.subTest(cause):
                self.stl.write_bytes(data)
                self.assert_refused(self.describe(SOLID), f"{self.path}:12", cause)
        self.stl.unlink()
        self.assert_refused(self.describe(SOLID), f"{self.path}:12", "No such file")

    def test_spoilt_files_are_read_or_refused(self):
        good = octahedron([0, 0, 0], 0.5)
        for i in range(150):
            self.stl.write_bytes(spoil((text, binary)[i % 2](good), self.rng))
            result = self.describe(spoil(CASE.encode(), self.rng) if i % 3 else SOLID)
            self.assertIn(result.returncode, (0, 2), result.stderr)
            self.assertRegex(result.stderr, r"case\.ini:\d+: " if result.returncode else "^$")

    def test_the_benchmark(self):
        source, program = self.folder / "tank.c", self.folder / "tank"
        source.write_text("""
            #include "sph-cpu/tank.h"
            int main(void) {
                struct simulation s = make_tank(0.0085);
                for (struct particle *p = s.particles; p < s.particles + s.n; p++)
                    printf("%s %.15g %.15g %.15g\\n", p->kind == WALL ? "wall" : "fluid",
                           p->x[0], p->x[1], p->x[2]);
            }""")
        subprocess.run(["cc", "-I", CASES.parent, "-o", program, source, "-lm"], check=True)
        expected = subprocess.check_output([program], text=True).splitlines()
        found = self.lines((CASES / "tank.ini").read_text(), options=["--list"])[4:]
        self.assertEqual(len(found), len(expected))
        for ours, theirs in zip(found, expected, strict=True):
            self.assertEqual(ours.split()[:4], theirs.split())
