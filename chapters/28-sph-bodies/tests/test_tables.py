"""Tables of times, in the forms in which people and programs save them."""

import itertools
import random
import shutil

from solver import contents, run
from test_formulas import CHANNEL, MOTION, NEXT, TANK, Driven, mangle

CASE = MOTION + "table = table.csv\n"
ROWS = [(0, 0, 0), (0.5, 0.0125, 1.125), (0.75, -0.01, 2.5), (1.5, 5e-05, -1), (2, 0, 0.5)]


def written(separator=",", mark=".", quote="", headings="t|x|angle", before="", after=""):
    rows = [[str(x).replace(".", mark) for x in row] for row in ROWS]
    rows = [headings.split("|"), *rows] if headings else rows
    lines = (separator.join(quote + cell + quote for cell in row) for row in rows)
    return "".join(f"{before}{line}{after}\n" for line in lines)


PLAIN = written()
BODY = written(headings="")
FORMS = {
    "a hint": "sep=;\n" + written(";", ","),
    "a hint in quotes": '"sep=|"\n' + written("|"),
    "units": written(headings="Time (s)|X [m]|Angle / deg"),
    "units among spaces": written("  ", headings="Time (s)|x (m)|ANGLE [°]"),
    "a row of units": "time,x,angle\n(s),m,deg\n" + BODY,
    "a row of dashes": "t,x,angle\n-,-,-\n" + BODY,
    "a heading on two lines": written(quote='"', headings="Time\n(s)|x|angle"),
    "titles": "2024 trials,,\nRate,100,Hz\nTime,12:30,\n,,\n" + PLAIN,
    "comments": '# a "test, of; it\n' + PLAIN.replace("\n1.5", "\n% here, too\n// and 1, 2\n1.5"),
    "comments after numbers": written(" ", after=" # 1 2"),
    "NumPy's": "# t x angle\n" + written(" ", headings=""),
    "pandas's": ",t,x,angle\n" + "".join(f"{i},{r}\n" for i, r in enumerate(BODY.split())),
    "empty rows": "\n\n" + PLAIN.replace("\n", "\n\n") + ",,\n,,\n  \n",
    "empty columns": written(";", before=";", after=";;"),
    "trailing commas under none": "t,x,angle\n" + written(headings="", after=","),
    "text": written(after=',"a, ""b""; c",d\'s'),
    "text first": written(before="run,"),
    "padding": written(" , ", before="  ", after="\t"),
    "no last new line": PLAIN.rstrip(),
    "minus signs and no-break spaces": written(",\u00a0").replace("-0", "\u22120"),
    "milliseconds": "Time (ms),x,angle\n" + "".join(f"{t * 1000},{x},{a}\n" for t, x, a in ROWS),
    "minutes": "time_min,x,angle\n" + "".join(f"{t / 60},{x},{a}\n" for t, x, a in ROWS),
}

# A table, the line to blame, and the cause.
FAULTS = [
    ("t,x\n0,0\n1,1\n1,2\n2,0", 4, "does not come after 1 s, at line 3"),
    ("t,x\r\n\r\n0,0\r\n2,1\r\n1,0", 5, "sort the rows"),
    ("t,x\n0.25,0\n2,1", 2, "add a row for time 0"),
    ("t,x\n0,0\n1.5,1\n\n", 3, "ends at 1.5 s, and the run at 2 s; add rows"),
    ("t,x\n0,0", 2, "only one row"),
    ("t,x,z\n0,0,0\n1,,0\n2,0,0", 3, "no value for x"),
    ("t,x,z\n0,0,0\n1,0\n2,0,0", 3, "no value for z"),
    ("t,x\n0,0\n,1\n2,0", 3, "no value for t"),
    ("t x z\n0 0 0\n1   0\n2 0 0", 3, "has 2 cells, and line 1 has 3"),
    ("t,x\n0,0\n0,5,0,1\n2,0", 3, "put semicolons"),
    *[
        (f"t;x\n0;0\n1;{x}\n2;0", 3, "not a number")
        for x in ("#N/A", "nan", "1 m", "1.234,5", "0x1")
    ],
    ("t,x\nNaN,0\n2,0", 2, "t is 'NaN'"),
    ("t,x\n0,0\n2,0\nTotal,0", 4, "put # before the row"),
    ("t;x\n0;0\n2;1.234", 3, "between thousands"),
    ("t;x\n0;0,5\n2;1.234", 3, "between thousands"),
    ('t,x\n0,0\n2,"1,234"', 3, "between thousands"),
    ("t\tx\n0\t0.5\n2\t1,234", 3, "between thousands"),
    ("t,x,X\n0,0,0\n2,1,1", 1, "two columns are called x"),
    ("\nt,x (mm)\n0,0\n2,1", 2, "x = x * 0.001"),
    ("t,angle\ns,rad\n0,0\n2,1", 1, "angle = angle * 57.29"),
    ("Time (frames),x\n0,0\n2,1", 1, "is not s, ms"),
    ('t,x\n0,0\n1,"1\n2,0', 3, "never closed"),
    ("0\n1\n2", 1, "only one column"),
    ("t,x\n00:00:00,0\n00:00:02,1", 2, "not a number"),
    ("t,x\n", 1, "no row begins with a number"),
    ("", 1, "no row begins with a number"),
    ("PK\x03\x04", 1, "save the sheet as CSV"),
    ("0," * 1001, 1, "over 1000 columns"),
]


class Tabled(Driven):
    def save(self, table):
        self.table = self.folder / "table.csv"
        self.table.write_bytes(table.encode() if isinstance(table, str) else table)

    def read(self, table, *changes, case=CASE):
        self.save(table)
        return self.histories(case, *changes)


class Forms(Tabled):
    def test_every_dialect_gives_the_same_bits(self):
        expected = self.read(PLAIN)
        separators = [",", ";", "\t", " ", "   ", "|", "; "]
        encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
        endings = itertools.cycle(itertools.product(["\n", "\r\n", "\r"], encodings))
        for separator, mark, quote, headings in itertools.product(
            separators, ".,", ["", '"'], ["T|x|Angle(°)", ""]
        ):
            if separator == mark and not quote:
                continue
            ending, encoding = next(endings)
            table = written(separator, mark, quote, headings).replace("\n", ending)
            with self.subTest(table, encoding=encoding):
                names = [] if headings else ["m.x=column2", "m.angle=Column3"]
                self.assertEqual(self.read(table.encode(encoding), *names), expected)

    def test_what_surrounds_the_numbers_changes_nothing(self):
        expected = self.read(PLAIN)
        for name, table in FORMS.items():
            with self.subTest(name):
                self.assertEqual(self.read(table), expected)

    def test_headings_become_names(self):
        expected = self.read(PLAIN)
        table = written(headings="Time|Höhe|Roll angle (deg)")
        for name in "roll_angle", "ROLL_ANGLE_DEG", "column3":
            found = self.read(table.encode("utf-16"), "m.x=höhe", f"m.angle={name}")
            self.assertEqual(found, expected)

    def test_faults_name_the_table_and_its_line(self):
        for table, line, cause in FAULTS:
            with self.subTest(table):
                self.save(table)
                self.assert_refused(self.describe(CASE), f"{self.table}:{line}", cause)

    def test_a_column_in_other_units_must_be_converted(self):
        self.save("t,roll_rad\n0,0\n2,0.1")
        self.assert_refused(self.describe(CASE, "m.angle=roll_rad"), f"{self.table}:1", "in rad")
        found = self.histories(CASE, "m.angle=roll_rad * 180/pi")
        self.assert_follows(found["m", "turned"], 0, lambda t: -t / 20, 0)

    def test_faults_in_the_use_of_a_table_name_the_case(self):
        for table, cause in [
            ("t,heave\n0,0\n2,1", "as in x = heave"),
            ("t,x,y\n0,0,0\n2,1,1", "has no 'y'"),
            ("t,x\n0,0\n1,0\n1.000001,0.001\n1.000002,0\n2,0", "at t = 1 s"),
        ]:
            self.save(table)
            self.assert_refused(self.describe(CASE), f"{self.path}:{NEXT + 2}", cause)
        self.save(PLAIN)
        faults = [("m.table=absent.csv", "No such file"), ("m.x=roll", "choices are: t pi x angle")]
        self.assert_faults(CASE, faults)
        result = self.describe(CASE, "m.x=t/9")
        self.assert_refused(result, f"{self.path}:{NEXT + 2}", "no formula uses the table")
        self.assert_faults(CHANNEL + "table = table.csv\n", [("in.speed=x", "also a heading")])

    def test_mangled_tables_are_read_or_refused(self):
        rng = random.Random(28)
        pieces = [bytes([c]) for c in b"\"',;|\t \n\r#([-.e09\0\xff\xc2\xe2"]
        pieces += [b"", b"", b"sep=", b"1e308", b"1e-320", b"\xff\xfe", b"," * 1100, b"a" * 1100]
        for _ in range(200):
            table = rng.choice(list(FORMS.values())).encode(rng.choice(["utf-8"] * 5 + ["utf-16"]))
            self.save(mangle(rng, table, pieces)[: rng.choice([None, None, rng.randrange(40)])])
            result = self.describe(CASE)
            if result.returncode != 0:
                self.assertEqual(result.returncode, 2, self.table.read_bytes())
                self.assertRegex(result.stderr, r"^.*(table.csv|case.ini):\d+: .*[;:] .*\n$")


class Curves(Tabled):
    def curve(self, rows):
        table = "".join(f"{t},{x}\n" for t, x in [("t", "x"), *rows])
        found = self.read(table, case=TANK + "[acceleration a]\ntable = table.csv\n")
        return {t: x for t, (x, _, _) in found["fluid", "acceleration"].items()}

    def test_a_straight_line_stays_straight(self):
        for times in (0, 2), (-1, 0.1, 0.3, 1.7, 5), (0, 1.9999999999):
            for t, x in self.curve((t, 3 * t - 1) for t in times).items():
                self.assertAlmostEqual(x, 3 * t - 1, places=12)

    def test_it_is_a_cubic_with_the_slopes_of_pchip(self):
        # Chords of 2 and 2/3 give slopes of 7/3, 12/11 and 0. Halfway along a span h,
        # a cubic lies h / 8 times the fall in its slope above the chord.
        found = self.curve([(0, 0), (0.5, 1), (2, 2)])
        self.assertAlmostEqual(found[0.25], 0.5 + 0.5 / 8 * (7 / 3 - 12 / 11), delta=1e-12)
        self.assertAlmostEqual(found[1.25], 1.5 + 1.5 / 8 * (12 / 11), delta=1e-12)

    def test_it_meets_every_row_and_never_overshoots(self):
        rng = random.Random(28)
        for _ in range(20):
            times = [0, *sorted(rng.sample([i / 8 for i in range(1, 16)], 3)), 2]
            rows = [(t, rng.choice([0, 0, 1, 9, -9, rng.random()])) for t in times]
            found = self.curve(rows)
            for (early, a), (late, b) in itertools.pairwise(rows):
                between = [x for t, x in found.items() if early <= t <= late]
                self.assertEqual((between[0], between[-1]), (a, b))
                self.assertEqual(between, sorted(between, reverse=b < a))

    def test_an_opening_takes_its_keys_from_columns(self):
        case = CHANNEL + "table = table.csv\n"
        found = self.read("t,Speed (m/s)\n0,0\n2,1", case=case)
        self.assert_follows(found["in", "velocity"], lambda t: t / 2, 0, 0)
        found = self.read("t,surface\n0,0.5\n2,0.25", case=case)
        self.assert_follows(found["in", "pressure"], lambda t: 9810 * (2 - t) / 8)


class Resuming(Tabled):
    SHORT = "t,x\n0,0\n0.01,0.001\n0.02,0.003\n0.03,0.004\n"
    MORE = "0.04,0.004\n0.05,-0.01\n0.5,-0.5\n"

    def solve(self, table, end, *options):
        self.save(table)
        self.path.write_text(CASE)
        arguments = ["--cpu", "--out", "results", "--set", f"time.end={end}", *options]
        return run(self.path, *arguments, folder=self.folder)

    def start(self, table, end):
        shutil.rmtree(self.folder / "results", ignore_errors=True)
        result = self.solve(table, end)
        self.assertEqual(result.returncode, 0, result.stderr)

    def assert_not_resumed(self, table, cause):
        before = contents(self.folder / "results")
        result = self.solve(table, 0.05, "--resume")
        self.assertEqual(result.returncode, 2)
        self.assertIn(cause, result.stderr)
        self.assertEqual(contents(self.folder / "results"), before)

    def test_a_table_may_gain_rows_but_must_keep_those_already_used(self):
        self.start(self.SHORT, 0.03)
        self.assert_not_resumed(self.SHORT, "table.csv:5: the table ends at 0.03 s")
        self.assert_not_resumed(self.SHORT.replace("0.003", "0.002") + self.MORE, "rows")
        result = self.solve(self.SHORT + self.MORE, 0.05, "--resume")
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_new_rows_may_not_make_a_body_jump(self):
        coarse = "t,x\n0,0\n0.06,0.04\n"
        self.start(coarse, 0.04)
        self.assert_not_resumed(coarse + "0.12,0\n", "jump")
        for table, end in (coarse, 0.06), (coarse + "0.12,0\n", 0.08):  # the remedy
            result = self.solve(table, end, "--resume")
            self.assertEqual(result.returncode, 0, result.stderr)
