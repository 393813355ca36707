"""Programs in the manner of textbooks, compiled by our own compiler."""

from pathlib import Path

from harness import HERE, OPTIMISED, SCRATCH, SimTest, built_together, cudasim
from test_against_nvcc import memory_counts

SOURCES = sorted(HERE.glob("textbook/*.cu"))

# nvcc's optimiser and ours leave different numbers of accesses in these.
COUNTED_DIFFERENTLY = {"hash-table", "softmax", "sorting"}


class Textbook(SimTest):
    def test_right_answers_and_no_reports(self):
        self.assertTrue(SOURCES)
        for source in SOURCES:
            for mode in ["run", "check"]:
                with self.subTest(source.stem, mode=mode):
                    self.assert_clean(cudasim(mode, "--builtin", source))

    def counts_of(self, *arguments):
        path = Path(SCRATCH.name, "counts.json")
        result = cudasim("profile", "--json", path, *arguments)
        self.assertEqual((result.returncode, result.stdout[:3]), (0, "ok\n"), result.stderr)
        return memory_counts(path)

    def test_memory_counts_are_those_of_nvcc(self):
        sources = [source for source in SOURCES if source.stem not in COUNTED_DIFFERENTLY]
        program = built_together([(source, "PLAIN") for source in sources], OPTIMISED)
        for number, source in enumerate(sources):
            with self.subTest(source.stem):
                theirs = self.counts_of(program, "--", str(number))
                self.assertEqual(self.counts_of("--builtin", source), theirs)
