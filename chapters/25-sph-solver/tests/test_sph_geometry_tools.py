"""What the tests of the case reader share: `describe`, and models to give it."""

import atexit
import functools
import itertools
import os
import random
import re
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from solver import CASES

FAULT_CASES = Path(__file__).resolve().parent / "faults"
STEPS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
HEAD = "[case]\ndimensions=3\nspacing=0.1\n[fluid]\nsound_speed=50\n[time]\nend=1\n"
FLAT = HEAD.replace("=3", "=2")
DROP = HEAD + "[box drop]\nlow=-1 -1 -1\nhigh=-0.9 -0.9 -0.9\n"
SOLID = DROP + "[stl solid]\nfile=solid.stl\n"


def box(name, low, high, kind="fluid", more=""):
    return f"[box {name}]\nkind={kind}\nlow={low}\nhigh={high}\n{more}\n"


def octahedron(centre, radius):
    def tip(axis, sign):
        return [c + sign * radius * (k == axis) for k, c in enumerate(centre)]

    return [[tip(k, s[k]) for k in range(3)] for s in itertools.product((-1, 1), repeat=3)]


def cuboid(low, high):
    triangles = []
    for k, side in itertools.product(range(3), (low, high)):
        a, b, c, d = (p for p in itertools.product(*zip(low, high, strict=True)) if p[k] == side[k])
        triangles += [[a, b, d], [a, c, d]]
    return triangles


def binary(triangles):
    records = (struct.pack("<12fH", 0, 0, 0, *a, *b, *c, 0) for a, b, c in triangles)
    return b"solid, but binary".ljust(80) + struct.pack("<I", len(triangles)) + b"".join(records)


def text(triangles):
    lines = ["solid a part"]
    for triangle in triangles:
        corners = [f"  vertex {x:e} {y:e} {z:e}" for x, y, z in triangle]
        lines += ["facet normal 0 0 0", " outer loop", *corners, " endloop", "endfacet"]
    return "\r\n".join([*lines, "endsolid a part"]).encode()


def spoil(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(data))
        scraps = [b"", b"\n", b"[", b"=", b" ", b"-", b"9", b"e9", b"e-9", rng.randbytes(1)]
        data[at : at + rng.choice((0, 1, 1, 9))] = rng.choice(scraps)
    return bytes(data)


def vector(numbers):
    return " ".join(str(float(x)) for x in numbers)


def pressure_of(rho, sound_speed):
    return 1000 * sound_speed**2 / 7 * ((rho / 1000) ** 7 - 1)


def walls_of(sites):
    return {site for site, kind in sites.items() if kind == "wall"}


def plus(site, step):
    return site[0] + step[0], site[1] + step[1], site[2] + step[2]


def diagonal_joints(walls):
    """The sites of wall that meet another only across the diagonal of a square."""
    corners = [(a, b) for a, b in itertools.combinations(STEPS, 2) if any(plus(a, b))]
    return {
        site
        for site in walls
        for a, b in corners
        if plus(site, a) not in walls
        and plus(site, b) not in walls
        and plus(plus(site, a), b) in walls
    }


@functools.cache
def build_reader():
    """With sanitizers, or without where the compiler has none."""
    scratch = tempfile.TemporaryDirectory(prefix="sph cases ")
    atexit.register(scratch.cleanup)
    program = Path(scratch.name) / "describe"
    sources = re.findall(r"[\w/]+\.c\b", (CASES / "describe.c").read_text().split("#")[0])
    command = ["cc", "-g", "-o", program, *sources, "-lm"]
    checks = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
    if subprocess.run(command + checks, cwd=CASES).returncode != 0:
        subprocess.run(command, cwd=CASES, check=True)
    return program


class Reader(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.program = build_reader()
        cls.folder = cls.program.parent

    def setUp(self):
        self.rng = random.Random(25)
        self.path = self.folder / "case.ini"
        self.stl = self.folder / "solid.stl"

    def describe(self, case, *changes, options=()):
        """The case is a file's path, or what to write in one."""
        if not isinstance(case, Path):
            self.path.write_bytes(case.encode() if isinstance(case, str) else case)
            case = self.path
        return subprocess.run(
            [self.program, *options, case, *changes],
            env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=60,
        )

    def lines(self, case, *changes, options=()):
        result = self.describe(case, *changes, options=options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout.splitlines()

    def particles(self, case, *changes):
        rows = map(str.split, self.lines(case, *changes, options=["--list"])[4:])
        return [(kind, *map(float, numbers)) for kind, *numbers in rows]

    def sites(self, case, *changes, offset=0.5):
        found = self.particles(case, f"domain.offset={offset}", *changes)
        sites = {tuple(round(x * 10 - offset) for x in p[1:4]): p[0] for p in found}
        self.assertEqual(len(sites), len(found))
        return sites

    def census(self, case, *changes):
        """How many particles each shape and opening has."""
        lines = "\n".join(self.lines(case, *changes, options=["--bodies"]))
        return {name: int(n) for name, n in re.findall(r"(\S+) has (\d+) particles", lines)}

    def domain(self, case, *changes):
        corners = self.lines(case, *changes)[1].removeprefix("domain").split("to")
        return tuple([float(x) for x in corner.split()] for corner in corners)

    def geometry(self, case, *changes):
        """The numbers of each rigid body and opening, by its name and then by theirs."""
        found = {}
        for line in self.lines(case, *changes, options=["--geometry"])[4:]:
            name, rest = line.split(" ", 1)
            pairs = re.findall(r"([a-z]+)((?: [-\d]\S*)+)", rest)
            found[name] = {key: [float(x) for x in numbers.split()] for key, numbers in pairs}
        return found

    def assert_blames(self, case, words, cause):
        """It is refused at the last line that has these words."""
        line = case[: case.rindex(words)].count("\n") + 1
        self.assert_refused(self.describe(case), f"{self.path}:{line}", cause)

    def assert_refused(self, result, where, cause):
        self.assertEqual((result.returncode, result.stdout), (2, ""), result.stderr)
        self.assertRegex(result.stderr, f"^{re.escape(where)}: .*{re.escape(cause)}.*\n$")
