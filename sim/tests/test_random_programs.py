"""Random C programs print the same with the built-in compiler as with gcc."""

import subprocess
import unittest

from compiler.random_programs import random_program
from compiler.tools import run, run_builtin, seeds, written


class RandomPrograms(unittest.TestCase):
    def test_host_and_device_agree_with_gcc(self):
        for seed in seeds(25):
            text = random_program(seed)
            as_c, as_cuda = written("random.c", text), written("random.cu", text)
            program = as_c.with_suffix("")
            subprocess.run(["gcc", "-w", "-ffp-contract=off", as_c, "-o", program], check=True)
            expected = run(program).stdout
            self.assertEqual(len(expected.split()), 5)
            for source in [as_c, as_cuda]:
                for mode in ["run", "check"]:
                    with self.subTest(seed=seed, file=source.name, mode=mode):
                        result = run_builtin(mode, source, "-fmad=false")
                        self.assertEqual(result.returncode, 0, result.stderr)
                        self.assertEqual(result.stdout, expected)


if __name__ == "__main__":
    unittest.main()
