"""The C and C++ that cudasim's own compiler takes, and what it says of the rest."""

import re
import tempfile
from pathlib import Path

from harness import BUILD, HERE, SimTest, cudasim

BUILTIN = BUILD / "lib/cudasim/cudasim-builtin"
FOLDER = HERE / "language"


def wrong_programs():
    """Each as its language, status, words, text, and the line and column of its @."""
    for case in (FOLDER / "errors.txt").read_text().split("\n== ")[1:]:
        heading, text = case.split("\n", 1)
        language, status, words = heading.split(" ", 2)
        text = re.sub(r"^main: (.*)", r"int main() { \1 }", text)
        lines = text[: text.index("@")].split("\n")
        yield language, int(status), words, text.replace("@", ""), len(lines), len(lines[-1]) + 1


def chain(template, count):
    return "".join(template.format(this=i + 1, last=i) for i in range(count))


class Language(SimTest):
    def run_text(self, language, text):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, f"program.{language}").write_text(text)
            return cudasim("run", f"program.{language}", command=BUILTIN, cwd=folder)

    def test_programs_check_themselves(self):
        for source in sorted([*FOLDER.glob("*.c"), *FOLDER.glob("*.cu")]):
            for mode in ["run", "check"]:
                with self.subTest(source=source.name, mode=mode):
                    self.assert_clean(cudasim(mode, source, command=BUILTIN))

    def test_files_link_into_one_program(self):
        files = sorted((FOLDER / "linked").glob("*.c*"))
        self.assert_clean(cudasim("check", *files, command=BUILTIN))

    def test_wrong_programs_are_explained(self):
        for language, status, words, text, line, column in wrong_programs():
            with self.subTest(text):
                result = self.run_text(language, text)
                self.assertEqual(result.returncode, status, result.stderr)
                place = f"program.{language}:{line}:{column}: error: "
                self.assertRegex(result.stderr, f"{place}.*{re.escape(words)}")

    def test_a_wrong_call_shows_the_declaration(self):
        result = self.run_text("cu", "void f(int *);\nint main() { f(1.5); }\n")
        self.assertIn("program.cu:1:6: note: 'f' is declared here", result.stderr)

    def test_a_comma_in_a_launch_is_pointed_out(self):
        result = self.run_text("cu", "__global__ void k() {} int main() { k<<<(2, 3), 1>>>(); }")
        self.assertEqual(result.returncode, 0)
        self.assertIn("program.cu:1:43: warning: (a, b) means just b", result.stderr)

    def test_long_and_deep_programs_within_the_limits(self):
        for body in [
            "return " + "(" * 200 + "7" + ")" * 200 + ";",
            "{" * 200 + "return 7;" + "}" * 200,
            "int x = 0; return 7" + " + x" * 1000 + ";",
            "int x = 600;" + chain("if (x == {last}) return 0; else ", 500) + "return 7;",
            "switch (900) {" + chain("case {last}: ", 1000) + "return 7; }",
        ]:
            with self.subTest(body[:40]):
                result = self.run_text("cu", f"int main() {{ {body} }}")
                self.assertEqual(result.returncode, 7, result.stderr)

    def test_programs_beyond_the_limits_are_refused(self):
        many = 20000
        for text in [
            "int x = " + "(" * many + "1" + ")" * many + ";",
            "int x = " + "-+" * many + "1;",
            "int y, x = y" + " + y" * many + ";",
            "int y, x = " + "y = " * many + "1;",
            "int y, x = " + "y ? 1 : " * many + "1;",
            "int x = " + "{" * many + "}" * many + ";",
            "int " + "*" * many + "p;",
            "int " + "(" * many + "x" + ")" * many + ";",
            "int a" + "[1]" * many + ";",
            "void f() " + "{" * many + "}" * many,
            "void f() {" + "if (1); else " * many + ";}",
            "void f() {" + "[] {" * 1000 + "};" * 1000 + "}",
            "namespace n {" * many + "}" * many,
            chain("struct s{this} {{", many) + "};" * many,
            "struct s0 {};" + chain("struct s{this} {{ s{last} m; }};", many),
            "typedef int t0;" + chain("typedef void (*t{this})(t{last}, t{last});", 100),
            "struct s0 { s0(); };" + chain("struct s{this} {{ s{last} a, b; }};", 35) + "s35 x;",
            "struct S { int x = S().x; int f(int n = S().x); } s;",
            "int f(int = 0, int = 0); int g(int); int g(int n = g()); int x = g();",
        ]:
            with self.subTest(text[:60]):
                result = self.run_text("cu", text)
                self.assertIn(result.returncode, [65, 69], result.stderr[:500])
                self.assertRegex(result.stderr, r"^program.cu:1:\d+: error: ")
