"""Random C programs print the same with the built-in compiler as with gcc."""

import subprocess
import unittest

from compiler.random_kernels import random_kernel
from compiler.random_programs import random_program
from compiler.tools import run, run_builtin, seeds, written


class RandomPrograms(unittest.TestCase):
    def assert_as_gcc(self, generate, seed):
        text = generate(seed)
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

    def test_programs_agree_with_gcc_on_host_and_device(self):
        for seed in seeds(20):
            self.assert_as_gcc(random_program, seed)

    def test_kernels_agree_with_gcc(self):
        for seed in seeds(20):
            self.assert_as_gcc(random_kernel, seed)


if __name__ == "__main__":
    unittest.main()
