"""Work on one chapter: building it alone, slips of the hand, renaming it and removing it."""

import shutil

from checkout import DEMO, ROOT, TEXT, Checkout, line_of
from samples import DRAWING

FIGURE = '\n![A box.](box "One square.")\n'


class OneChapter(Checkout):
    def add(self, slug, number):
        self.write(f"chapters/{number}-{slug}/text.nw", DEMO.replace("demo/", f"{slug}/") + FIGURE)
        self.write(f"figures/{slug}/box.tex", DRAWING)

    def traces(self, word):
        """What build/ holds whose path has that word in it."""
        build = self.root / "build"
        paths = (path.relative_to(build) for path in build.rglob("*"))
        return sorted(str(path) for path in paths if word in str(path))

    def test_it_is_built_alone_and_leaves_nothing_when_it_goes(self):
        self.add("first", "02")
        self.write("chapters/03-undrawn/text.nw", "# Undrawn\n" + FIGURE)
        self.write("figures/undrawn/box.tex", "\\nonsense\n")
        self.make("html", "slides", "CHAPTER=first")
        for path in ["html/first.html", "html/figures/first/box.svg", "slides/first.pdf"]:
            self.assertIn(path, self.traces("first"))
        self.assertNotIn("slides/demo.pdf", self.traces("demo"))
        self.assertIn("figures/undrawn/box.tex:1: ", self.make_fails("html"))

        for folder in ["chapters/02-first", "figures/first", "chapters/03-undrawn"]:
            shutil.rmtree(self.root / folder)
        self.add("second", "02")
        self.make("html")
        self.assertEqual(self.traces("first"), [])
        self.assertIn("html/figures/second/box.svg", self.traces("second"))

    def test_a_figure_and_its_script_go_with_their_sources(self):
        self.add("demo", "01")
        self.write("figures/demo/box.js", "// Nothing moves.\n")
        self.make("html")
        self.assertIn("html/figures/demo/box.js", self.traces("demo/box"))
        (self.root / "figures/demo/box.js").unlink()
        self.make("html")
        self.assertEqual(
            self.traces("demo/box"), ["html/figures/demo/box.svg", "latex/figures/demo/box.pdf"]
        )
        self.write(TEXT, DEMO)
        shutil.rmtree(self.root / "figures/demo")
        self.make("html")
        self.assertEqual(self.traces("demo/box"), [])


class Slips(Checkout):
    def test_a_chapter_that_is_not_there_or_has_no_deck(self):
        self.write("chapters/A-extra/text.nw", "# Extra\n")
        said = self.make_fails("html", "CHAPTER=01-demo")
        self.assertIn("No chapter is called '01-demo'. These are:\ndemo\nextra\n", said)
        self.assertIn("only numbered chapters", self.make_fails("slides", "CHAPTER=extra"))

    def test_folders(self):
        for file, cause in [
            ("01-twin/text.nw", "chapters/01-twin: chapters/01-demo has the same number"),
            ("02-notes/text.md", "chapters/02-notes: a chapter begins in text.nw"),
            ("02-sweep/text.nw", "chapters/02-sweep: the name sweep is taken"),
        ]:
            with self.subTest(file):
                self.setUp()
                self.write(f"chapters/{file}", "# Other\n")
                self.assertIn(cause, " ".join(self.make_fails("tangle").split()))

    def test_a_chunk_that_is_never_closed(self):
        cause = f"the chunk that began on line {line_of(DEMO, '<<demo/greet.c')} is still open"
        text = DEMO.replace("}\n@\n", "}\n")
        self.assert_fault("tangle", text, "<<Say hello>>=", cause)
        self.assert_fault("tangle", text.replace("More prose.", "::: aside"), ":::", cause)

    def test_lint_says_what_format_would_change_even_in_a_chapter_without_programs(self):
        faults = {
            "text": ("# Demo\r\n", "1: this line ends in CRLF"),
            "mark": ("\ufeffWords.\n", "1: this file begins with a byte-order mark"),
            "blank": ("Words.\nMore. \n", "2: this line ends in a blank"),
            "tab": ("Words.\n\tMore.\n", "2: this line has a tab"),
            "end": ("Words.\nMore.", "2: this line has a tab, or no line end"),
            "launch": ("Words.\n`k<<<1, 1>>>()`\n", "2: plain noweb would misread"),
        }
        for name, (text, _) in faults.items():
            self.write(f"chapters/01-demo/{name}.nw", text)
        result = self.run_here("book/commands/lint.sh", CHAPTER="demo")
        self.assertNotEqual(result.returncode, 0)
        for name, (_, cause) in faults.items():
            self.assertIn(f"chapters/01-demo/{name}.nw:{cause}", result.stdout)
        self.make("format")
        self.succeed("book/commands/lint.sh", CHAPTER="demo")

    def test_lint_shows_the_wanted_layout_and_only_the_chapters_line_numbers(self):
        if not shutil.which("clang-tidy-22"):
            self.skipTest("make lint installs clang-tidy")
        for name in [".clang-format", ".clang-tidy"]:
            shutil.copy(ROOT / name, self.root)
        text = DEMO.replace('puts("hello");', "int idle=1;")
        self.write(TEXT, text)
        said = self.run_here("book/commands/lint.sh", CHAPTER="demo").stdout
        place = f"{TEXT}:{line_of(text, 'int idle')}: error: "
        self.assertIn(f"{place}code should be clang-formatted, like this:\n", said)
        self.assertIn("-    int idle=1;\n+    int idle = 1;\n", said)
        self.assertIn(f"{place}unused variable", said)
        self.assertNotRegex(said, r"\d \| ")
        self.assertIn("lint failed: clang-format, clang-tidy", said)
