"""Whatever it is given, the built-in compiler ends soon, with a program or an error."""

import random
import unittest

from compiler.damage import HUGE, damaged, nested
from compiler.tools import compile_files, seeds, written
from harness import HERE

SECONDS = 60  # with room for a sanitizer and a busy machine


class DamagedSource(unittest.TestCase):
    def assert_survives(self, text, name="a.cu", *flags):
        result = compile_files("--host", "-O", *flags, written(name, text), timeout=SECONDS)
        self.assertIn(result.returncode, [0, 65, 69], result.stderr[-2000:])
        self.assertEqual(result.returncode != 0, "error: " in result.stderr, result.stderr)

    def test_random_damage(self):
        sources = sorted([*HERE.glob("mistakes/**/*.cu"), *HERE.glob("language/*.c*")])
        for seed in seeds(300):
            source = random.Random(seed).choice(sources)
            with self.subTest(seed=seed, file=source.name):
                self.assert_survives(
                    damaged(source.read_bytes(), seed), source.name, f"-I{source.parent}"
                )

    def test_deep_nesting_and_long_lists(self):
        for count in [120, 20000]:
            for shape, text in nested(count):
                with self.subTest(shape, count=count):
                    self.assert_survives(text + "\nint main(void) {}\n")

    def test_huge_sizes(self):
        for text in HUGE.strip().splitlines():
            for name in ["a.c", "a.cu"]:
                with self.subTest(text, file=name):
                    self.assert_survives(text + "\nint main(void) {}\n", name)

    def test_a_file_that_is_too_long_is_refused(self):
        result = compile_files("--host", written("a.cu", " " * (5 << 20)))
        self.assertEqual(result.returncode, 69)
        self.assertIn("more than 4 MiB", result.stderr)


if __name__ == "__main__":
    unittest.main()
