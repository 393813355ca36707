"""Host code under --builtin: each mistake gets its report, and its cure gets none."""

import re
from collections import defaultdict

from harness import HERE, SimTest, cudasim, marked_line

MISTAKES = HERE / "cpu/mistakes.cu"
EXPECTATION = re.compile(r"// (?:(?!check )(\w+) )?(check )?(error|note): (.*)")


def read_mistakes():
    """Each mistake's status in run, and its (line, only in check, severity, words)."""
    statuses, reports, current = {}, defaultdict(list), None
    for number, line in enumerate(MISTAKES.read_text().splitlines(), 1):
        if heading := re.fullmatch(r"int (\w+)\(\) \{ // (\d+)", line):
            current = heading[1]
            statuses[current] = int(heading[2])
        elif said := EXPECTATION.search(line):
            reports[said[1] or current].append((number, bool(said[2]), said[3], said[4]))
    return statuses, reports


def simulate(mode, name, *flags):
    leaks = ["--leaks"] if mode == "check" else []
    return cudasim(mode, "--builtin", MISTAKES, "-w", f"-DMISTAKE={name}", *leaks, *flags)


class Mistakes(SimTest):
    statuses, reports = read_mistakes()

    def assert_reported(self, result, status, reports):
        self.assertEqual(result.returncode, status, result.stderr)
        for line, _, severity, words in reports:
            self.assertRegex(result.stderr, f"mistakes.cu:{line}: {severity}: .*{re.escape(words)}")
        self.assertEqual(result.stderr.count(" error: "), 1, result.stderr)
        self.assertNotIn(marked_line(MISTAKES, "int main"), result.stderr)

    def test_every_mistake_expects_an_error(self):
        expecting = {
            name for name, said in self.reports.items() if "error" in (row[2] for row in said)
        }
        self.assertEqual(expecting, set(self.statuses))
        self.assertGreater(len(expecting), 30)

    def test_check_reports_each(self):
        for name, reports in self.reports.items():
            with self.subTest(name):
                self.assert_reported(simulate("check", name), 66, reports)

    def test_run_ends_as_a_real_program_would(self):
        for name, reports in self.reports.items():
            with self.subTest(name):
                result = simulate("run", name)
                if any(only_in_check for _, only_in_check, _, _ in reports):
                    self.assertEqual(result.returncode, self.statuses[name], result.stderr)
                    self.assertNotRegex(result.stderr, "uninitialised|leak")
                else:
                    self.assert_reported(result, self.statuses[name], reports)

    def test_cures_get_silence(self):
        for name in self.statuses:
            with self.subTest(name):
                self.assert_clean(simulate("check", name, "-DCURED"), "")

    def test_a_sanitizer_flag_finds_leaks_in_run(self):
        self.assert_reported(simulate("run", "leak", "-fsanitize=address"), 1, self.reports["leak"])

    def test_a_recursion_gets_one_note(self):
        said = simulate("run", "endless_recursion").stderr
        self.assertEqual(
            re.findall("called from here.*", said), ["called from here, more than once"]
        )

    def test_sound_code_gets_silence(self):
        for mode in ("run", "check"):
            with self.subTest(mode):
                source = HERE / "cpu/sound.c"
                self.assert_clean(cudasim(mode, "--builtin", source, "-fsanitize=address"))
