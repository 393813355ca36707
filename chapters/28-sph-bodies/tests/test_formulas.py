"""Formulas, motions, wavemakers, damping zones and openings, as `describe` reads them."""

import math
import random
import tempfile
from pathlib import Path

from solver import SPH
from test_sph_geometry_tools import Reader

TANK = """\
[case]
dimensions = 2
spacing = 0.05
[fluid]
sound_speed = 30
[time]
end = 2
[tank basin]
low = -1 0
high = 4 1
[box water]
low = 0 0
high = 4 0.5
[box paddle]
kind = wall
low = -0.2 0
high = 0 0.8
"""
NEXT = TANK.count("\n") + 1  # the line of a heading that is added
MOTION = TANK + "[motion m]\nof = paddle\n"
WAVES = TANK + "[wavemaker w]\nof = paddle\nheight = 0.1\nperiod = 2\n"
BEACH = TANK + "[damping d]\nlow = 3 0\nhigh = 4 1\n"
BASIN = ["case.dimensions=3", "basin.low=-1 -1 0", "basin.high=1 1 1"]
CHANNEL = """\
[case]
dimensions = 2
spacing = 0.05
[fluid]
sound_speed = 30
[time]
end = 2
[tank channel]
low = 0 0
high = 2 1
open = left right top
[box water]
low = 0 0
high = 2 0.5
[outlet out]
low = 2 0
high = 2 0.6
[inlet in]
low = 0 0
high = 0 0.5
"""
INLET = CHANNEL.count("\n") + 1  # the line of a key that is added


class Driven(Reader):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="sph formulas ")
        cls.addClassCleanup(scratch.cleanup)
        cls.program, cls.folder = SPH.with_name("describe"), Path(scratch.name)

    def histories(self, case, *changes):
        """For each name and quantity, its numbers at 17 times from 0 to the end."""
        found = {}
        for line in self.lines(case, *changes, options=["--history"])[4:]:
            name, at, time, *words = line.split()
            for word in words if at == "at" else []:
                if word.isalpha() and word not in ("nan", "inf"):
                    numbers = found.setdefault((name, word), {})[float(time)] = []
                else:
                    numbers.append(float(word))
        return found

    def assert_follows(self, history, *functions):
        self.assertEqual(len(history), 17)
        for time, numbers in history.items():
            for number, function in zip(numbers, functions, strict=True):
                expected = function(time) if callable(function) else function
                self.assertAlmostEqual(number, expected, delta=1e-7 * (0.1 + abs(expected)))

    def assert_faults(self, case, faults, *common):
        for *changes, cause in faults:
            with self.subTest(changes):
                result = self.describe(case, *common, *changes)
                self.assert_refused(result, f"--set {changes[-1]}", cause)

    def fingerprint(self, case, *changes):
        return self.lines(case, *changes)[3]


FUNCTIONS = {name: getattr(math, name) for name in "sin cos tanh exp log sqrt".split()}
FUNCTIONS |= {"abs": abs, "min": min, "max": max}


def expression(rng, depth):
    """Text that Python reads in the same way, once ^ is **. Few brackets, so precedence counts."""
    choice = rng.random()
    if depth == 0:
        return rng.choice(["t", "t", "pi", "2.", ".5", "1e-1", "3.25", "0.7E+0"])
    a, b, gap = expression(rng, depth - 1), expression(rng, rng.randrange(depth)), " " * (depth % 2)
    if choice < 0.55:
        return gap.join([a, rng.choice("++--**/^"), b])
    if choice < 0.8:
        return rng.choice(["-{}", "({})", "({})", "+{}"]).format(a)
    name = rng.choice(list(FUNCTIONS))
    return f"{name}{gap}({a},{gap}{b})" if name in ("min", "max") else f"{name}({a})"


def value_of(text, t):
    return eval(text.replace("^", "**"), FUNCTIONS | {"pi": math.pi, "t": t})


def is_tame(text):
    try:
        values = [value_of(text, 1 + i / 128) for i in range(257)]
    except (ArithmeticError, ValueError, TypeError):
        return False
    steps = (abs(a - b) for a, b in zip(values, values[1:], strict=False))
    return all(isinstance(v, float) and abs(v) < 100 for v in values) and max(steps) < 0.5


def mangle(rng, text, pieces):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 0, 1, 3]) :]
    return text


class Formulas(Driven):
    def test_random_formulas_have_the_values_that_python_gives(self):
        rng = random.Random(28)
        for _ in range(40):
            texts = []
            while len(texts) < 2:
                text = expression(rng, rng.randint(2, 6))
                texts += [text] if is_tame(text) else []
            x, z = (text.replace("tanh", "TANH").replace("sqrt", "SQRT") for text in texts)
            x, z = (text.replace("t", "(T+1)") for text in (x, z))
            with self.subTest(texts):
                found = self.histories(f"{TANK}[acceleration a]\nx = {x}\nz = {z}\n")
                x, z = (lambda t, text=text: value_of(text, t + 1) for text in texts)
                self.assert_follows(found["fluid", "acceleration"], x, 0, z)

    def test_signs_and_powers_are_as_in_mathematics(self):
        values = {"-2^2": -4, "2^3^2": 512, "2^-1": 0.5, "8/4/2": 1, "1-2-3": -4, "2**3": 8}
        for text, value in values.items():
            found = self.histories(f"{TANK}[acceleration a]\nx = {text}\n")
            self.assert_follows(found["fluid", "acceleration"], value, 0, 0)

    def test_faults_name_the_place_and_the_cause(self):
        faults = {
            "2t": "character 2 of x ('t'): an operator is missing",
            "2 pi * t": "character 3 of x ('pi * t'): an operator is missing",
            "t(1+t)": "operator is missing",
            "0x10*t": "operator is missing",
            "0.1*t m": "leave out units",
            "tan(t)": "sin(a) / cos(a)",
            "sinh(t)": "unknown function 'sinh'",
            "sin t": "needs brackets",
            "1 + omega*t": "character 5 of x ('omega*t'): unknown name 'omega'",
            "e^t": "exp(a)",
            "z*t": "the choices are: t pi",
            "0,5*t": "write 0.5",
            "min(t)": "two values",
            "sin(t, 1)": "comma",
            "(t": "at the end of x: a bracket is still open",
            "t)": "closes nothing",
            "t*": "expected a number",
            "t % 2": "not an operator",
            "2*π*t": "not ASCII",
            "1e999*t": "not a number",
            "(" * 60 + "t" + ")" * 60: "nested over 50",
            "-" * 900 + "t": "nested over 50",
            "t+(" * 14 + "t" + ")" * 14: "over 14 values",
            "0.1": "multiply it by t",
            "sqrt(1.5 - t)/9": "not a number at t = 1.500",
            "log(t)": "infinite at t = 0 s",
            "20 * max(t - 1, 0)^2": "at t = 1.75",
            "0.02 * tanh(1e7 * (t - 0.77777))": "at t = 0.777",
            "sin(1e4 * 2 * pi * t)/500": "sound travels at 30",
        }
        self.assert_faults(MOTION, [(f"m.x={text}", cause) for text, cause in faults.items()])
        result = self.describe(MOTION + "z = t/9\nx = 2t\n")
        self.assert_refused(result, f"{self.path}:{NEXT + 3}", "operator")

    def test_a_formula_is_only_judged_until_the_end(self):
        self.lines(MOTION + "x = sqrt(1.5 - t)/9\n", "time.end=1")

    def test_the_deepest_formula_fits_the_stack(self):
        deepest = "t/99+(" * 12 + "t/99" + ")" * 12
        found = self.histories(
            CHANNEL + "speed = 0.1\n", "out.pressure=7", f"out.surface={deepest}+.4"
        )
        self.assert_follows(found["out", "pressure"], lambda t: 7 + 9810 * (13 * t / 99 + 0.1))

    def test_mangled_formulas_are_read_or_refused(self):
        rng = random.Random(28)
        pieces = [*"()+-*/^,.e 09tx", "", "", "min(", "é", "1e400", "nan", "((((((((", "\x7f"]
        for _ in range(120):
            text = mangle(rng, expression(rng, 3), pieces)
            result = self.describe(TANK + "[acceleration a]\n", f"a.x={text}")
            if result.returncode != 0:
                self.assert_refused(result, f"--set a.x={text}", "")


class Motions(Driven):
    def test_a_motion_counts_from_time_0_and_turns_anticlockwise(self):
        found = self.histories(MOTION + "x = cos(t)/4\nangle = 5 + 10*t\nabout = 1 2\n")
        self.assert_follows(found["m", "origin"], 1, 0, 2)
        self.assert_follows(found["m", "moved"], lambda t: (math.cos(t) - 1) / 4, 0, 0)
        self.assert_follows(found["m", "turned"], 0, lambda t: -math.radians(10 * t), 0)

    def test_three_dimensions_have_six_keys(self):
        keys = "x y z angle_x angle_y angle_z".split()
        case = MOTION + "".join(f"{key} = {i + 1} * sin(t)/50\n" for i, key in enumerate(keys))
        shapes = [*BASIN, *paddle_across(0, 1)]
        found = self.histories(case, *shapes)
        moved = [lambda t, i=i: i * math.sin(t) / 50 for i in range(1, 7)]
        self.assert_follows(found["m", "moved"], *moved[:3])
        turned = (lambda t, f=f: math.radians(f(t)) for f in moved[3:])
        self.assert_follows(found["m", "turned"], *turned)
        self.assert_faults(case, [("m.angle=t", "give angle_x")], *shapes)

    def test_faults(self):
        faults = [("m.y=t", "z (which is up)"), ("m.angle_y=t", "no 'angle_y'")]
        self.assert_faults(MOTION, [*faults, ("m.angle=5000*t", "sound")])
        self.assert_refused(self.describe(MOTION), f"{self.path}:{NEXT}", "needs a table, or any")

    def test_accelerations_add(self):
        case = TANK + "[acceleration a]\nx = t\nz = 2\n[acceleration b]\nx = sin(t)\n"
        found = self.histories(case)["fluid", "acceleration"]
        self.assert_follows(found, lambda t: t + math.sin(t), 0, 2)
        self.assert_faults(case, [("b.y=1", "no 'y'"), ("b.z=1/(t-1)", "t = 1")])


def paddle_across(axis, sign):
    """A basin's water and paddle, for waves that travel along an axis."""
    changes = []
    for name, ends, top in ("water", (0, 1), 0.5), ("paddle", (-0.2, 0), 0.8):
        for key, along, across, z in zip(
            ("low", "high"), sorted(sign * end for end in ends), (-1, 1), (0, top), strict=True
        ):
            x, y = (across, along) if axis else (along, across)
            changes.append(f"{name}.{key}={x} {y} {z}")
    return changes


def stroke_of(share, depth=0.5, period=2, height=0.1):
    """Havelock's theory by quadrature. `share` is of the stroke, at a height above the bed."""
    k = 1
    for _ in range(200):
        k = (k + (2 * math.pi / period) ** 2 / 9.81 / math.tanh(k * depth)) / 2
    heights = [depth * (i + 0.5) / 20000 for i in range(20000)]
    push = sum(share(z) * math.cosh(k * z) for z in heights)
    return height / math.sinh(k * depth) * sum(math.cosh(k * z) ** 2 for z in heights) / push


def swing(amplitude, period=2, ramp=2):
    return lambda t: (
        amplitude
        * math.sin(2 * math.pi * t / period)
        * math.sin(math.pi / 2 * min(t / ramp, 1)) ** 2
    )


class Wavemakers(Driven):
    def test_a_piston_has_the_stroke_of_linear_theory(self):
        found = self.histories(WAVES, "time.end=4")
        self.assert_follows(found["w", "moved"], swing(stroke_of(lambda z: 1) / 2), 0, 0)
        found = self.histories(WAVES, "w.depth=0.4", "w.period=1", "w.ramp=0.5")
        amplitude = stroke_of(lambda z: 1, depth=0.4, period=1) / 2
        self.assert_follows(found["w", "moved"], swing(amplitude, 1, 0.5), 0, 0)

    def test_a_long_wave_holds_the_water_that_the_piston_displaces(self):
        found = self.histories(WAVES, "w.period=40", "w.ramp=0", "time.end=40", "w.height=0.05")
        length = 40 * math.sqrt(9.81 * 0.5)
        crest = 0.05 / 2 * length / math.pi
        self.assertAlmostEqual(2 * found["w", "moved"][10][0] * 0.5 / crest, 1, places=3)

    def test_a_flap_may_be_hinged_at_above_or_below_the_bed(self):
        for hinge, foot, changes in [
            (0, 0, []),
            (0.2, 0.2, ["paddle.low=-0.2 0.2"]),
            (-1, 0, ["w.about=0 -1"]),
            (0.1, 0, ["w.about=0 0.1"]),
        ]:
            with self.subTest(changes):
                found = self.histories(WAVES, "w.type=flap", *changes)
                arm = 0.5 - hinge
                stroke = stroke_of(lambda z, e=hinge, f=foot: (z > f) * (z - e) / (0.5 - e))
                self.assert_follows(found["w", "origin"], 0, 0, hinge)
                self.assert_follows(found["w", "turned"], 0, swing(math.atan(stroke / 2 / arm)), 0)

    def test_a_paddle_sets_off_towards_the_water(self):
        for axis, sign in (0, 1), (0, -1), (1, 1), (1, -1):
            shapes = [*BASIN, *paddle_across(axis, sign)]
            x, y, _ = self.histories(WAVES, *shapes)["w", "moved"][0.5]
            about_x, about_y, _ = self.histories(WAVES, *shapes, "w.type=flap")["w", "turned"][0.5]
            for top in (x, y), (about_y, -about_x):
                self.assertGreater(sign * top[axis], 0)
                self.assertEqual(top[1 - axis], 0)

    def test_faults(self):
        self.assert_faults(
            WAVES,
            [
                ("w.height=0.4", "break at a height of 0.37"),
                ("w.period=0.6", "break"),
                ("w.height=0.04", "spacing of 0.01"),
                ("w.about=0 0", "type = flap"),
                ("w.type=flap", "w.about=0 0.5", "under the surface"),
                ("w.type=flap", "w.period=20", "w.height=0.2", "45 degrees"),
            ],
        )
        for change, line, cause in [
            ("water.low=1 0", NEXT + 1, "no water touches"),
            ("paddle.high=0 0.3", NEXT + 1, "does not cross the surface"),
            ("fluid.gravity=0", NEXT, "gravity"),
        ]:
            self.assert_refused(self.describe(WAVES, change), f"{self.path}:{line}", cause)


class Damping(Driven):
    def zone(self, *changes):
        return self.lines(BEACH, *changes, options=["--history"])[4].removeprefix("damping along ")

    def test_it_grows_towards_the_nearer_end(self):
        strength = f"strength {10 * math.sqrt(9.81 * 0.5):g}"
        self.assertEqual(self.zone(), f"x from 3 to 4 {strength}")
        self.assertEqual(self.zone("d.low=0 0", "d.high=1 1"), f"x from 1 to 0 {strength}")
        self.assertEqual(self.zone("d.towards=bottom", "d.strength=2"), "z from 1 to 0 strength 2")
        side = [*BASIN, *paddle_across(0, 1), "d.low=0 -1 0", "d.high=1 -0.5 1"]
        self.assertRegex(self.zone(*side), "^y from -0.5 to -1 ")

    def test_faults(self):
        faults = [("d.towards=back", "no front or back"), ("d.velocity=30 0", "sound")]
        self.assert_faults(BEACH, [*faults, ("d.low=8 0", "d.high=9 1", "outside the domain")])
        result = self.describe(BEACH, "d.low=1 0", "d.high=3 1")
        self.assert_refused(result, f"{self.path}:{NEXT}", "towards = right")


class Openings(Driven):
    def test_speed_is_into_an_inlet_and_out_of_an_outlet(self):
        found = self.histories(CHANNEL + "speed = z * (1 + t)\n", "out.speed=x/8")
        self.assert_follows(found["in", "velocity"], lambda t: 0.25 * (1 + t), 0, 0)
        self.assert_follows(found["out", "velocity"], 0.25, 0, 0)
        ends = ["in.low=2 0", "in.high=2 0.5", "out.low=0 0", "out.high=0 0.5"]
        found = self.histories(CHANNEL + "speed = 0.5\n", "out.velocity=-0.5 0.1", *ends)
        self.assert_follows(found["in", "velocity"], -0.5, 0, 0)
        self.assert_follows(found["out", "velocity"], -0.5, 0, 0.1)

    def test_a_surface_adds_a_head_that_is_never_negative(self):
        found = self.histories(CHANNEL + "pressure = 100*t\nsurface = 0.5 - t/4\n")
        self.assert_follows(found["in", "pressure"], lambda t: 100 * t + 9810 * max(1 - t, 0) / 4)

    def test_an_outlet_keeps_the_pressure_that_it_starts_with(self):
        case = CHANNEL + "speed = 0.1\n"
        found = self.histories(case, "water.pressure=50")
        self.assert_follows(found["out", "pressure"], 50 + 9810 * 0.2)
        found = self.histories(case, "water.pressure=50", "fluid.gravity=0")
        self.assert_follows(found["out", "pressure"], 50)

    def test_faults(self):
        self.assert_faults(
            CHANNEL,
            [
                ("in.speed=1", "in.pressure=0", "both speed and pressure"),
                ("in.speed=1", "in.surface=1", "both speed and surface"),
                ("in.velocity=1 0", "in.speed=1", "both velocity and speed"),
                ("in.velocity=-1 0", "make in an outlet"),
                ("in.velocity=30 0", "sound"),
                ("in.speed=y", "the choices are: x z t pi"),
                ("in.speed=20*t", "at t = 1.5 s"),
                ("in.speed=sqrt(0.45 - z*t/2)", "and x y z = -0.025 0 0.475"),
                ("in.pressure=1e7*t", "change the density by half"),
                ("fluid.gravity=0", "in.surface=1", "no gravity"),
            ],
        )
        self.assert_refused(self.describe(CHANNEL), f"{self.path}:{INLET - 3}", "speed pressure")


class Fingerprints(Driven):
    def assert_all_count(self, case, *changes):
        prints = [self.fingerprint(case, change) for change in ("time.end=2", *changes)]
        self.assertEqual(len(set(prints)), len(prints), list(zip(prints[1:], changes, strict=True)))
        self.assertEqual(self.fingerprint(case, "time.end=3"), prints[0])

    def test_all_that_decides_the_flow_counts_but_the_end_does_not(self):
        fixed = "[domain]\nlow = -2 -1\nhigh = 5 3\n"
        method = ["method.integrator=symplectic", "method.shifting=1", "method.shifting=2"]
        self.assert_all_count(TANK, *method)
        motions = ["m.x=cos(t)/9", "m.x=sin(t)/8", "m.z=t/9", "m.angle=t", "m.about=1 1"]
        self.assert_all_count(
            MOTION + "x = sin(t)/9\nabout = 0 0\n" + fixed, *motions, "m.of=basin"
        )
        self.assert_all_count(WAVES, "w.type=flap", "w.height=.11", "w.period=3", "w.ramp=1")
        zone = ["d.low=2.9 0", "d.high=4 2", "d.strength=1", "d.towards=left", "d.velocity=1 0"]
        self.assert_all_count(BEACH, *zone)
        self.assert_all_count(TANK + "[acceleration a]\nx = t\n", "a.x=-t", "a.z=t")
        supplies = [
            "in.speed=t/8",
            "in.speed=t*z",
            "in.speed=t*x",
            "out.pressure=t",
            "out.speed=t/9",
        ]
        self.assert_all_count(CHANNEL + "speed = t/9\n", *supplies, "method.shifting=0")
        buoy = "[box hull]\nkind = wall\nlow = 1 .4\nhigh = 1.4 .6\n[floating b]\nof = hull\nmass = 40\n"
        keys = ["mass=41", "inertia=1", "free=z", "velocity=.1 0", "spin=1", "friction=0"]
        self.assert_all_count(
            TANK + buoy, *(f"b.{key}" for key in [*keys, "centre_of_mass=1.2 .45"])
        )

    def test_spelling_does_not_count(self):
        plain = self.fingerprint(MOTION + "x = 0.1*sin(t)\n", "method.integrator=symplectic")
        other = MOTION + "X = 1e-1 * (SIN(T))\n"
        self.assertEqual(self.fingerprint(other, "method.integrator=predictor-corrector"), plain)
