"""Each typical mistake gets its verdict, and its cure gets no report."""

import csv
import re

from harness import DEBUG, HERE, SimTest, built_together, cudasim, marked_line

with open(HERE / "mistakes/index.tsv", newline="") as index:
    VERDICTS = {row["name"]: row["verdict"] for row in csv.DictReader(index, delimiter="\t")}


class Mistakes(SimTest):
    @classmethod
    def setUpClass(cls):
        sources = [HERE / f"mistakes/{name}.cu" for name in VERDICTS]
        cls.variants = [(source, macro) for macro in ["BROKEN", "FIXED"] for source in sources]
        cls.program = built_together(cls.variants, DEBUG)

    def check(self, source, macro):
        return cudasim("check", self.program, "--", str(self.variants.index((source, macro))))

    def test_every_program_is_listed(self):
        self.assertEqual({path.stem for path in HERE.glob("mistakes/*.cu")}, set(VERDICTS))

    def test_verdicts(self):
        for name, verdict in VERDICTS.items():
            source = HERE / f"mistakes/{name}.cu"
            with self.subTest(name):
                result = self.check(source, "BROKEN")
                if verdict == "fails":
                    self.assertNotEqual(result.returncode, 0)
                    self.assertNotIn("ok", result.stdout.split())
                    continue
                self.assertIn(marked_line(source, "MISTAKE"), result.stderr)
                self.assertEqual(result.returncode == 66, ": error: " in result.stderr)
                # A bad pointer may spoil a call and then a kernel, but neither twice.
                reports = re.findall(": (?:error|warning): (.*)", result.stderr)
                calls = sum(" failed (" in report for report in reports)
                self.assertLessEqual(max(calls, len(reports) - calls), 1, result.stderr)

    def test_cures(self):
        for name in VERDICTS:
            with self.subTest(name):
                result = self.check(HERE / f"mistakes/{name}.cu", "FIXED")
                self.assert_clean(result, result.stdout.removesuffix("ok\n") + "ok\n")
