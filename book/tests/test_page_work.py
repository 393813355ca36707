"""Exercises in the page, and the keeping, export and import of a reader's work."""

import hashlib
import io
import json
import zipfile

from panels import ANSWER, EXERCISES, LATER, STARTER, Panels, chromium_only
from selenium.webdriver.common.keys import Keys

KEY = "literate-cuda/exercise/later/twice"
MINE = "exercises/later/twice.cu"
ONE_THREAD = """\
__global__ void twice(int n, int *x) {
    if (blockIdx.x + threadIdx.x == 0)
        for (int i = 0; i < n; i++)
            x[i] *= 2;
}
"""


class Work(Panels):
    def judge(self, answer):
        self.put(answer)
        self.push("Check answer")
        return self.output()

    def begin(self, answer):
        self.open("later.html")
        self.put(answer)

    def saved_answer(self):
        self.open("later.html")
        return self.source()

    def list_exercises(self):
        self.visit("exercises.html")
        self.until(lambda: self.all(".transfer button"))

    def export(self):
        self.list_exercises()
        return zipfile.ZipFile(io.BytesIO(self.downloaded("Export", "exercises.zip")))

    def bring_in(self, *paths, picker="[multiple]"):
        self.list_exercises()
        self.one(picker).send_keys("\n".join(str(self.root / path) for path in paths))
        self.until(lambda: self.text(".transfer [role=status]").startswith("Imported"))
        return self.text(".transfer [role=status]") + self.text(".transfer ul")

    def test_an_answer_is_judged_by_the_checker_and_the_goals(self):
        self.open("later.html")
        self.assertEqual(self.source(), STARTER)
        self.assertIn("the first wrong element", self.judge(STARTER))
        self.assertIn("Goal missed", self.judge(ONE_THREAD))
        self.judge(ANSWER.replace("x[i]", "x[i + 1]"))
        self.assertIn("out of bounds", self.text(".diagnosis.error"))
        self.assertTrue(self.editor("lineInfo(3).widgets.length"))
        self.assertIn("does not compile", self.judge('#include "later/twice/solution.cu"\n'))
        self.assertEqual((self.status(), self.text(".box-title .progress")), ("Not yet.", "begun"))

        self.assertIn("Goal met", self.judge(ANSWER))
        self.assertEqual((self.status(), self.text(".box-title .progress")), ("Passed.", "✓ done"))
        self.list_exercises()
        self.assertIn("1 of 1 done", self.text(".transfer"))
        self.assertEqual(self.text(".side [data-slug=later] .progress"), "1 done")
        self.click(self.one(".all-exercises a"))
        self.until(lambda: self.all(".exercise:target") and self.text(".opener") == "Continue")
        self.push("Continue")
        self.put(STARTER)
        self.assertEqual(self.text(".box-title .progress"), "edited since it passed")

    def test_hints_come_one_at_a_time(self):
        def shown():
            return [hint.text.lower().split() for hint in self.all(".hint") if hint.is_displayed()]

        self.open("later.html")
        self.assertEqual(shown(), [["hint", "1"]])
        self.push("Hint")
        self.until(lambda: shown() == [["hint", "1", "think", "of", "two."], ["hint", "2"]])
        self.open("later.html")
        self.push("Hint")
        self.assertEqual(shown(), [["hint", "1"], ["hint", "2", "multiply."]])

    def test_reset_can_be_undone_even_after_a_reload(self):
        self.begin("// mine")
        self.push("Reset")
        self.assertEqual(self.source(), STARTER)
        self.editor("focus()")
        self.chord(Keys.CONTROL, "z")
        self.assertEqual(self.source(), "// mine")
        self.push("Reset")
        self.push("Reset")
        self.assertEqual(self.saved_answer(), STARTER)
        self.put("// newer")
        self.push("Undo reset")
        self.assertEqual(self.source(), "// mine")
        self.push("Undo reset")
        self.assertEqual(self.source(), "// newer")

    def test_a_programs_edits_and_arguments_survive_a_reload(self):
        self.open("demo.html", ".checkpoint")
        self.put(self.source().replace("+ OFFSET", "- OFFSET"))
        self.fill("environment", "WORD=kept")
        self.open("demo.html", ".checkpoint")
        self.assertIn("21 kept", self.output())
        self.assertIn("your earlier edits", self.text(".remarks"))
        self.push("Reset")
        self.open("demo.html", ".checkpoint")
        self.assertIn("41 first", self.output())
        self.assertEqual(self.text(".remarks"), "")

    def test_work_survives_a_new_release(self):
        self.begin("// mine")
        self.addCleanup(self.make, "html")
        self.addCleanup((self.root / "chapters/07-later").rename, self.root / "chapters/02-later")
        self.addCleanup(self.write, LATER.replace("02", "07"), EXERCISES)
        self.write(LATER, EXERCISES.replace("*= 1", "*= 3"))
        (self.root / "chapters/02-later").rename(self.root / "chapters/07-later")
        self.make("html")
        self.assertEqual(self.saved_answer(), "// mine")
        self.assertIn("twice.cu has changed since you edited it", self.text(".warnings"))
        self.push("Reset")
        self.assertIn("*= 3", self.source())
        self.push("Undo reset")
        self.push("Keep mine")
        self.assertEqual((self.saved_answer(), self.text(".warnings")), ("// mine", ""))

    def test_what_cannot_be_read_is_never_destroyed(self):
        record = {"version": 1, "files": {}, "settings": {}}
        gone = record | {"files": {"old/gone.c": {"text": "// gone"}}}
        for text in ["{damaged", "null", json.dumps(record | {"version": 2}), '{"version": 1}']:
            others = {"literate-cuda/exercise/old/gone": json.dumps(gone), "other": "x"}
            self.storage("Object.assign(localStorage, arguments[0])", others | {KEY: text})
            self.assertEqual(self.saved_answer(), STARTER)
            self.assertIn("can't be read", self.text(".warnings"))
            self.put("// new")
            self.assertEqual(self.saved_answer(), "// new")
            self.assertIn(text, self.storage("return Object.values(localStorage)"))
        archive = self.export()
        self.assertEqual(archive.read("exercises/old/gone.c"), b"// gone")
        aside = "exercises/set-aside/exercise/later/twice.1.json"
        self.assertEqual(archive.read(aside), b"{damaged")

        self.storage("localStorage.setItem(...arguments)", KEY, json.dumps(record | {"extra": 5}))
        self.begin("// newer")
        self.assertEqual(
            json.loads(self.storage("return localStorage[arguments[0]]", KEY))["extra"], 5
        )

    def test_two_tabs_keep_in_step(self):
        self.begin("// first")
        first = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        self.assertEqual(self.saved_answer(), "// first")
        self.put("// second")
        self.driver.close()
        self.driver.switch_to.window(first)
        self.until(lambda: self.source() == "// second")
        self.editor("undo()")
        self.assertEqual(self.saved_answer(), "// first")
        self.assertEqual(self.storage("return Object.keys(localStorage)"), [KEY])

    def test_full_storage_is_said_aloud(self):
        self.begin("// mine")
        self.storage("""
            for (let size = 1 << 22, i = 0; size > 0; i++) {
              try { localStorage.setItem(i, "x".repeat(size)); } catch (error) { size >>= 1; }
            }""")
        self.begin(ANSWER)
        self.until(lambda: "storage for the book is full" in self.text("[role=alert]"))
        self.assertEqual(self.downloaded("Download", "twice.cu").decode(), ANSWER)
        self.put("// less")
        self.until(lambda: self.text("[role=alert]") == "")

    @chromium_only
    def test_denied_storage_is_said_aloud(self):
        source = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"
        command = self.driver.execute_cdp_cmd
        added = command("Page.addScriptToEvaluateOnNewDocument", {"source": source})
        self.addCleanup(command, "Page.removeScriptToEvaluateOnNewDocument", added)
        self.open("later.html")
        self.assertIn("does not let the page store", self.text("[role=alert]"))
        self.judge(ANSWER)
        self.assertEqual(self.text(".box-title .progress"), "✓ done")
        self.push("Reset")

    def test_an_export_is_what_make_exercise_wants_and_can_be_imported(self):
        self.open("later.html")
        self.judge(ANSWER + "// é\n")
        self.push("Hint")
        self.until(lambda: self.all(".hint")[1].is_displayed())
        archive = self.export()
        self.assertIsNone(archive.testzip())
        archive.extractall(self.root)
        self.assertEqual(self.read(MINE), ANSWER + "// é\n")
        self.assertIn("1 of 1 done", self.make("exercise"))
        self.assertIn("Hint 2 of 2", self.make("hint", "NAME=twice"))

        self.write("exported.zip", archive.fp.getvalue())
        ways = {"exported.zip": "[multiple]"}
        if self.browser == "chromium":  # Firefox's driver cannot choose a folder
            ways["exercises"] = "[webkitdirectory]"
        for path, picker in ways.items():
            self.storage("localStorage.clear()")
            self.assertEqual(self.bring_in(path, picker=picker), "Imported 1 answer.")
            self.assertIn("1 of 1 done", self.text(".transfer"))
            self.assertEqual(self.saved_answer(), self.read(MINE))

    def test_an_import_asks_before_it_replaces_other_work(self):
        self.write("in/twice.cu", "\ufeff" + ANSWER.replace("\n", "\r\n"))
        self.begin(ANSWER)
        self.assertEqual(self.bring_in("in/twice.cu"), "Imported 1 answer.")
        self.begin("// mine")
        self.assertIn("twice.cu differs", self.bring_in("in/twice.cu"))
        self.click(self.button("Keep mine"))
        self.assertEqual(self.saved_answer(), "// mine")
        self.bring_in("in/twice.cu")
        self.click(self.button("Replace"))
        self.until(lambda: "is replaced" in self.text(".transfer ul"))
        self.assertEqual(self.saved_answer(), ANSWER)
        self.push("Undo reset")
        self.assertEqual(self.source(), "// mine")

    def test_an_import_explains_what_it_leaves_out(self):
        with zipfile.ZipFile(self.root / "mixed.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a/twice.cu", " " * 2_000_000)
            archive.writestr("b/twice.cu", ANSWER.encode("utf-16"))
            archive.writestr("c/<b>unknown.cu", ANSWER)
            archive.writestr(MINE, ANSWER)
            stale = hashlib.sha256(b"an earlier answer").hexdigest()
            archive.writestr("exercises/later/.twice.passed", f"{stale}  -\n")
        self.write("cut.zip", (self.root / "mixed.zip").read_bytes()[:-30])
        said = self.bring_in("mixed.zip", "cut.zip")
        for words in [
            "Imported 1 answer. Left out: 4 files.",
            "a/twice.cu is larger than 1 MB",
            "b/twice.cu is not UTF-8",
            "c/<b>unknown.cu is not named after any exercise",
            "cut.zip is damaged",
        ]:
            self.assertIn(words, said)
        self.assertEqual(self.text(".all-exercises .progress"), "begun")
        self.assertEqual(self.saved_answer(), ANSWER)
