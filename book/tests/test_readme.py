"""Each ratio in the README is followed by its sum, in a comment, and must equal it."""

import re
import subprocess
import unittest

from checkout import ROOT

README = (ROOT / "README.md").read_text()
RATIO = re.compile(r"(\d+\.?(\d*))×(?:<!-- ([a-z-]+): (.*?) -->)?")


def cell(slug, name):
    record, _, key = name.partition(".")
    command = ["awk", "-v", f"cell={key}", "-f", "book/weave/cells.awk"]
    return float(subprocess.check_output([*command, f"figures/{slug}/{record}.txt"], cwd=ROOT))


class Readme(unittest.TestCase):
    def test_every_ratio_is_the_records(self):
        ratios = RATIO.findall(README)
        self.assertGreater(len(ratios), 10)
        for printed, decimals, slug, formula in ratios:
            with self.subTest(printed):
                self.assertTrue(formula, "write <!-- slug: record.row.column / … --> after it")
                top, *bottom = (cell(slug, name) for name in formula.split(" / "))
                value = top / bottom[0] if bottom else top
                self.assertEqual(printed, f"{value:.{len(decimals)}f}", formula)
