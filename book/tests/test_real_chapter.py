"""The whole path from a real chapter, through the simulator, and back to its line."""

import shutil

from checkout import ROOT, Checkout, line_of


class RealChapter(Checkout):
    def test_a_mistake_in_a_real_chapters_kernel_is_named_by_its_line(self):
        for folder in ["05-saxpy", "07-timing", "08-reduction"]:
            shutil.copytree(ROOT / "chapters" / folder, self.root / "chapters" / folder)
        path = "chapters/08-reduction/text.nw"
        good = self.read(path)
        for old, new, at, cause in [
            ("    __syncthreads();\n}\n@", "}\n@", "slots[t] += slots[t + half]", "data race"),
            ("slots[t] = value;", "slots[t + 1] = value;", "slots[t + 1] = value", "out of bounds"),
        ]:
            text = good.replace(old, new, 1)
            self.write(path, text)
            said = self.make_fails("run", "PROGRAM=reduction/tree", "BACKEND=sim")
            self.assertIn(f"{path}:{line_of(text, at)}: error: {cause}", said)
            said = self.run_here(
                "ctest",
                "--test-dir",
                "build/programs",
                "-R",
                "reduction/tree",
                "--output-on-failure",
            )
            self.assertIn(f"{path}:{line_of(text, at)}: error: {cause}", said.stdout)
            self.assertNotEqual(said.returncode, 0)
