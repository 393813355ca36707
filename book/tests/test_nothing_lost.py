"""No command removes or overwrites a file that the build did not make."""

import shutil

from checkout import DEMO, TEXT, UNOPTIMISED, Checkout
from samples import DRAWING

WRITES = "$ rm -f choices.txt; echo new >log; cat case.ini\n[a]\n$ ./greet"
LESSON = f"""{DEMO.replace("$ ./greet", WRITES)}
![A box.](box)

<<demo/case.ini>>=
[a]
@

<<demo/limit.h>>=
#define LIMIT 1
@
"""
FOLDERS = """. bin code code/demo code/demo/results code/tools dist html html/code/demo
html/figures/demo latex latex/figures/demo lib programs programs/demo sim slides tangled woven"""
NAMES = ["mine.html", "mine.pdf", "choices.txt", "log"]


class NothingLost(Checkout):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root / "build")
        (self.root / "build").mkdir()
        self.write(TEXT, LESSON)
        self.write("figures/demo/box.tex", DRAWING)

    def make(self, *arguments):
        return self.succeed("make", *arguments, CCACHE_DIR="")

    def test_a_readers_files_outlast_every_command_and_the_builds_do_not(self):
        self.make("html")
        self.make("run", "PROGRAM=demo/greet")
        mine = {
            f"build/{folder}/{name}".replace("/./", "/")
            for folder in FOLDERS.split()
            for name in NAMES
        }
        mine.add(f"{TEXT}.new")
        (self.root / "build/programs/demo/case.ini").unlink()  # as an editor replaces a link
        mine.add("build/programs/demo/case.ini")
        for path in mine:
            self.write(path, "mine")
        (self.root / "build/code/demo/empty").mkdir()

        self.write(TEXT, LESSON.replace("Some", "Other").replace("cc -o", "cc -O1 -o"))
        self.make("format", "html", "test", "CHAPTER=demo")
        self.succeed("book/commands/simulator.sh", **UNOPTIMISED)
        self.write("chapters/02-later/text.nw", "# Later\n")
        shutil.rmtree(self.root / "figures/demo")
        mine.remove(f"{TEXT}.new")
        self.assertEqual(self.read(f"{TEXT}.new"), "mine")
        shutil.rmtree(self.root / "chapters/01-demo")
        self.make("html")
        self.assertIn("    build/code/demo/results\n", self.make("clean"))

        self.assertEqual(self.snapshot("build"), dict.fromkeys(sorted(mine), b"mine"))
        self.assertTrue((self.root / "build/code/demo/empty").is_dir())

    def test_an_edited_file_outlasts_clean_and_is_rescued_by_the_next_command(self):
        self.make("tangle")
        self.write("build/code/demo/limit.h", "edited")
        self.assertIn("build/code/demo/limit.h", self.make("clean"))
        self.assertEqual(self.snapshot("build"), {"build/code/demo/limit.h": b"edited"})
        self.assertIn("limit.h was edited", self.make("exercise"))
        for text in ["again", "and again"]:
            self.write("build/code/demo/limit.h", text)
            self.make("tangle")
        self.make("clean")
        self.assertCountEqual(self.snapshot("build").values(), [b"edited", b"again", b"and again"])

    def test_a_folder_in_a_new_files_place_is_rescued(self):
        self.write("build/code/demo/limit.h/mine", "mine")
        self.make("tangle")
        self.assertEqual(list(self.snapshot("build/rescued").values()), [b"mine"])
