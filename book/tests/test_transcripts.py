"""The comparison that every program's test rests on. It must be able to fail."""

import random

from checkout import ROOT, Checkout


class Transcripts(Checkout):
    def verdict(self, transcript, needs="cpu", rows=""):
        """One folder serves as both the code and its build."""
        self.write("book/code/backend", f"sim\n{ROOT}/build/bin/cudasim\n")
        self.write("book/code/unbuilt.txt", "")
        self.write("book/code/demo/it.test", transcript)
        (self.root / "book/code/demo/output").touch()
        rows += f"program demo/it needs {needs}\ntest demo/it files demo/output\n"
        self.write("book/code/manifest.txt", rows)
        return self.run_here(
            "sh", "book/code/tools/run-test.sh", self.root / "book/code", "demo/it"
        )

    def test_passes(self):
        for transcript in [
            "$ echo a\na\n",
            "$ echo 'a   b '\n\na b\n\n",
            "$ echo took 12 ms\ntook ... ms\n",
            "$ echo a; echo b\nb\na\n[any order]\n",
            "$ echo a >&2; exit 3\na\n[Exit 3]\n$ true\n",
            "$ seq 5\n[more lines]\n3\n[More Lines]\n",
            "$ echo a; echo a; echo b\n[more lines]\na\nb\n[more lines]\n",
            "$ seq 5\n4\n2\n[more lines]\n[any order]\n",
        ]:
            self.assertEqual(self.verdict(transcript).returncode, 0, transcript)

    def test_fails_at_the_right_line(self):
        for transcript, line in [
            ("$ echo a\nb\n", 2),
            ("$ echo 1.0\n1\n", 2),
            ("$ echo abc\na.c\n", 2),
            ("$ echo ab\nab...b\n", 2),
            ("$ echo a; echo b\na\n", 1),
            ("$ echo a; echo b\nb\na\n", 2),
            ("$ echo a; echo b\na\na\n[any order]\n", 3),
            ("$ true\n...\n", 2),
            ("$ seq 5\n[more lines]\n2\n4\n[more lines]\n", 4),
            ("$ seq 5\n[more lines]\n3\n", 1),
            ("$ seq 5\n2\n[more lines]\n", 2),
            ("$ echo a; exit 1\na\n", 1),
            ("$ exit 77\n", 1),
            ("$ true\n[exit 1]\n", 1),
            ("$ true\n$ false\n$ true\n", 2),
        ]:
            result = self.verdict(transcript)
            self.assertEqual(result.returncode, 1, transcript)
            self.assertIn(f"it.test:{line}: error", result.stdout, transcript)

    def test_a_vendor_library_is_skipped_with_its_reason(self):
        result = self.verdict("$ true\n", "cuda", "program demo/it card it uses cufft.\n")
        self.assertEqual(result.returncode, 77)
        self.assertIn("uses cufft", result.stdout)

    def test_the_simulators_reports_must_be_just_those_foretold(self):
        warns = "$ echo 'a.cu:1: warning: data race: x' >>$CUDASIM_LOG\n"
        for transcript, status in [
            (warns + "[simulator: data race]\n", 0),
            (warns, 1),
            (warns + "[simulator: out of bounds]\n", 1),
            ("$ true\n[simulator: data race]\n", 1),
        ]:
            self.assertEqual(self.verdict(transcript, "cuda").returncode, status, transcript)

    def test_the_page_may_give_its_own_error_in_place_of_another_tools(self):
        theirs = "$ ./it\nERROR: AddressSanitizer\n[exit 1]\n"
        own, refusal = theirs + "[page: use after free]\n", theirs + "[page refuses: OpenMP]\n"
        for backend, transcript, output, status, verdict in [
            ("page", own, "a.c:1: error: use after free: p", 66, 0),
            ("page", own, "a.c:1: error: use after free: p", 0, 1),
            ("page", own, "a.c:1: error: leak\na.c:2: error: use after free", 66, 1),
            ("page", own, "ERROR: AddressSanitizer", 1, 1),
            ("cpu", own, "ERROR: AddressSanitizer", 1, 0),
            ("cpu", own, "a.c:1: error: use after free: p", 66, 1),
            ("page", refusal, "a.c:1:1: error: it does not support OpenMP; use nvcc", 69, 0),
            ("page", refusal, "a.c:1:1: error: it does not support lambdas", 69, 1),
        ]:
            self.write("it.test", transcript)
            self.write("output", output + "\n")
            settings = ["-vfirst=1", f"-vstatus={status}", f"-vbackend={backend}"]
            command = ["awk", *settings, "-f", "book/code/tools/compare.awk", "output"]
            result = self.run_here(*command, TRANSCRIPT="it.test", REPORTS="/dev/null")
            self.assertEqual(result.returncode, verdict, (backend, transcript, output, status))

    def test_random_output_matches_itself_and_nothing_else(self):
        chance = random.Random(2)
        for _ in range(40):
            line = "x" + "".join(chance.choices("ab*+?()[]\\|^$&%01", k=12))
            self.write("book/code/demo/output", line + "\n")
            cut = chance.randrange(1, len(line))
            self.assertEqual(self.verdict(f"$ cat output\n{line}\n").returncode, 0, line)
            self.assertEqual(self.verdict(f"$ cat output\n{line[:cut]}...\n").returncode, 0, line)
            self.assertEqual(
                self.verdict(f"$ cat output\n{line[:cut]}z{line[cut + 1 :]}\n").returncode, 1, line
            )
