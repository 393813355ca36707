"""make test runs what an edit can reach, and nothing else."""

import os
import shutil
import unittest

from checkout import DEMO, ROOT, TEXT, Checkout, passed

OTHER = "chapters/02-other/text.nw"
DATA = "chapters/01-demo/data/table.bin"

PROGRAMS = """
<<demo/kernel.cu>>=
// nvcc -I../other -o kernel kernel.cu
#include "limit.h"

__global__ void nothing(void) {}

int main(void) {
    nothing<<<1, LIMIT>>>();
    return cudaDeviceSynchronize();
}
@

<<demo/kernel.test>>=
$ ./kernel
@

<<demo/relay.c>>=
// cc -o relay relay.c
int main(void) {
    return 0;
}
@

<<demo/relay.test>>=
$ ./relay && sh relay.sh
hello
@

<<demo/relay.sh>>=
for name in greet; do ./$name; done
test ! -e "$BROKEN"
@

::: exercise one Return one
<<demo/one/starter.c>>=
int one(void) { return 0; }
@
::: hint
Count.
:::
::: solution
<<demo/one/solution.c>>=
int one(void) { return 1; }
@
:::
<<demo/one/wrong.c>>=
// Caught by: not one
int one(void) { return 2; }
@
<<demo/one/check.c>>=
#include "other/limit.h"
#include "tools/check.h"
int main(void) {
    check_case("once");
    check_that(one() == 1, "not one");
    return check_done();
}
@
:::
"""
HEADER = "# Other\n\n<<other/limit.h>>=\n#define LIMIT 1\n@\n"
GREET, KERNEL, RELAY, EXERCISE = "demo/greet", "demo/kernel", "demo/relay", "demo/exercise-one"
EVERY = [EXERCISE, GREET, KERNEL, RELAY]


class Chapters(Checkout):
    """Each test begins with everything up to date."""

    def setUp(self):
        super().setUp()
        self.write(TEXT, DEMO + PROGRAMS)
        self.write(OTHER, HEADER)
        self.write(DATA, b"\0\1")
        self.ran()

    def make_test(self, *arguments, **variables):
        variables = {"CUDASIM": str(self.simulator()), "BACKEND": "sim"} | variables
        return self.run_here("make", "test", "CHAPTER=demo", *arguments, **variables)

    def simulator(self):
        if not (self.root / "mine").exists():
            shutil.copytree(ROOT / "build/lib", self.root / "mine/lib", symlinks=True)
            (self.root / "mine/bin").mkdir()
            shutil.copy(ROOT / "build/bin/cudasim", self.root / "mine/bin")
        return self.root / "mine/bin/cudasim"

    def ran(self, *arguments, **variables):
        result = self.make_test(*arguments, **variables)
        self.assertEqual(result.returncode, 0, result.stdout)
        return passed(result.stdout)

    def test_each_kind_of_file(self):
        for path, old, new, due in [
            (TEXT, "Some prose.", "Other\nprose.", []),
            (TEXT, "Count.", "Count up.", []),
            (TEXT, "int main(void) {\n    return 0;", "int main() {\n    return 0;", [RELAY]),
            (TEXT, 'puts("hello");', 'printf("hello\\n");', [GREET, RELAY]),
            (TEXT, "// cc -o relay", "// cc -O1 -o relay", [RELAY]),
            (TEXT, "$ ./kernel\n", "$ ./kernel 1\n", [KERNEL]),
            (TEXT, "return 2;", "return 3;", [EXERCISE]),
            (OTHER, "LIMIT 1", "LIMIT 2", [EXERCISE, KERNEL]),
            (TEXT, "in greet;", "in greet ;", [GREET, KERNEL, RELAY]),
            (DATA, "\1", "\2", [GREET, KERNEL, RELAY]),
            ("book/code/tools/compare.awk", "# Compares", "#  Compares", EVERY),
        ]:
            self.assertIn(old, self.read(path))
            self.write(path, self.read(path).replace(old, new))
            self.assertEqual(self.ran(), due, new)

    def test_the_simulator(self):
        for path in ["mine/bin/cudasim", "mine/lib/cudasim/libcudasim.so"]:
            with open(self.root / path, "ab") as file:
                file.write(b"\0")
            self.assertEqual(self.ran(), [KERNEL], path)

    def test_the_compiler_and_the_back_end(self):
        real = self.succeed("sh", "-c", "command -v nvcc").strip()
        script = f'[ "$1" != --version ] || echo patched\nexec "{real}" "$@"\n'
        self.write("build/tools/bin/nvcc", f"#!/bin/sh\n{script}")
        os.chmod(self.root / "build/tools/bin/nvcc", 0o755)
        self.write("build/programs/demo/mine.csv", "mine")
        said = self.make_test().stdout
        self.assertEqual(passed(said), EVERY, said)
        self.assertIn("Building CUDA object", said)

        said = self.make_test(BACKEND="gpu", CUDA_VISIBLE_DEVICES="").stdout
        self.assertIn(f"{KERNEL} (Failed)", said)
        self.assertEqual(self.read("build/programs/demo/mine.csv"), "mine")
        (self.root / "build/tools/bin/nvcc").unlink()
        self.assertEqual(self.ran(), EVERY)

    def test_nothing_is_reported_as_newly_passed_unless_it_is_forced(self):
        said = self.make_test().stdout
        self.assertIn("4 up to date, and not run again", said)
        self.assertTrue(said.endswith("\n0 passed, 0 failed, 0 skipped\n"), said)
        self.assertEqual(self.ran("FORCE=1"), EVERY)
        self.assertIn("FORCE must be 1 or 0", self.make_test("FORCE=no").stdout)

    def test_a_test_that_has_failed_is_run_again_though_no_input_has_changed(self):
        said = self.make_test("FORCE=1", BROKEN="/").stdout
        self.assertIn("3 passed, 1 failed, 0 skipped", said)
        self.assertNotEqual(self.make_test(BROKEN="/").returncode, 0)
        self.assertEqual(self.ran(), [RELAY])

    def test_a_test_cannot_use_a_program_that_is_not_among_its_inputs(self):
        self.write(TEXT, self.read(TEXT).replace("./$name;", './"gr"eet;'))
        self.assertIn("./greet: not found", self.make_test().stdout)


MODULE = """\
import unittest

class Cases(unittest.TestCase):
    def test_runs(self):
        self.assertTrue(__file__)

    @unittest.skip("no moon")
    def test_waits(self):
        self.fail()
"""


class Machinery(Checkout):
    """The tests outside the manifest, with stand-ins for the real modules."""

    def ran(self):
        self.said = self.succeed("book/testing/run.sh")
        return [name for name in passed(self.said) if name != GREET]

    def test_each_goes_by_its_lines_of_the_table(self):
        for topic in ["site", "pdf", "readme"]:
            self.write(f"book/tests/test_{topic}.py", MODULE)
        self.write("build/sim/CTestTestfile.cmake", self.simulators_test())
        self.make("test", "CHAPTER=demo")
        book = ["book/pdf", "book/readme", "book/site"]
        self.assertEqual(self.ran(), [*book, "sim/one"])
        for path, due in [
            (TEXT, ["book/site"]),
            ("README.md", ["book/readme"]),
            ("book/tests/test_pdf.py", ["book/pdf"]),
            ("book/latex/main.tex", book),
            ("book/tangle/new.awk", book),
            ("sim/tests/new.cu", ["sim/one"]),
            ("docs/testing.md", []),
        ]:
            self.write(path, (self.read(path) if (self.root / path).exists() else "") + "\n")
            self.assertEqual(self.ran(), due, path)
        self.assertIn("Skipped in book/pdf: test_waits: no moon", self.said)

    def simulators_test(self):
        return f'add_test(sim/one "{self.root}/book/testing/launch.sh" sim/one true)\n'


class Table(unittest.TestCase):
    def test_every_path_in_it_exists(self):
        for line in (ROOT / "book/testing/inputs.txt").read_text().splitlines():
            for path in [] if line.startswith("#") else line.split()[1:]:
                self.assertTrue(list(ROOT.glob(path.replace("TOPIC", "*"))), path)
