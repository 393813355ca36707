"""Correct programs, which pass on an H100, give right answers and no report."""

import re

from harness import DEBUG, HERE, OPTIMISED, SimTest, built_together, cudasim

SOURCES = sorted(HERE.glob("programs/*.cu"))
# Their code is so large that the others would be slow to load beside it.
LARGE = [source for source in SOURCES if re.search("#include <(cub|thrust)/", source.read_text())]


class Programs(SimTest):
    def try_all(self, flags, modes):
        for sources in [LARGE, [source for source in SOURCES if source not in LARGE]]:
            self.assertTrue(sources)
            program = built_together([(source, "PLAIN") for source in sources], flags)
            for number, source in enumerate(sources):
                recorded = source.with_suffix(".txt")
                wanted = recorded.read_text() if recorded.exists() else "ok\n"
                for mode in modes:
                    with self.subTest(source.stem, mode=mode):
                        result = cudasim(mode, "--devices", "2", program, "--", str(number))
                        self.assert_clean(result, wanted)

    def test_optimised(self):
        self.try_all(OPTIMISED, ["run", "check"])

    def test_debug(self):
        self.try_all(DEBUG, ["check"])
