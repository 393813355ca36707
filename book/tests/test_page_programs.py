"""Programs in the page: checkpoints, the front page and the playground."""

import base64
import gzip
import json

from browser import PHONE, WIDE
from panels import HOSTILE, PROGRAMS, Panels, chromium_only
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

KERNEL_LINE = 66
TABLET = 820


def main(body):
    headers = "".join(f"#include <{name}.h>\n" for name in ["stdio", "stdlib", "string", "time"])
    return f"{headers}int main(int argc, char **argv) {{\n{body}\nreturn 0;\n}}\n"


def link(content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return "#program=" + base64.urlsafe_b64encode(gzip.compress(data)).decode().rstrip("=")


class Programs(Panels):
    def play(self, body):
        if not self.driver.current_url.endswith("playground.html"):
            self.open("playground.html")
        self.put(main(body))
        self.push("Run")

    @chromium_only
    def test_nothing_large_is_loaded_until_it_is_wanted(self):
        self.requests()
        for page in ["index.html", "demo.html", "later.html"]:
            self.visit(page)
        late = ("/run/", "/editor/", "/programs/")
        self.assertEqual([url for url in self.requests() if any(f in url for f in late)], [])
        self.assertTrue((self.root / "build/html/run/codemirror-licence.txt").is_file())

    def test_a_checkpoint_runs_its_command_and_opens_at_its_kernel(self):
        self.open("demo.html", ".checkpoint")
        command = "$ WORD=first cudasim run fill.cu -DOFFSET=10 -- 32\n"
        self.assertEqual(self.output(), command + "41 first\n")
        self.assertEqual(self.source(), self.read("build/code/demo/fill.cu"))
        self.assertEqual(self.editor("getCursor().line") + 1, KERNEL_LINE)
        top = self.editor("getScrollInfo().top")
        self.assertIn(self.editor(f"lineAtHeight({top}, 'local')"), range(55, KERNEL_LINE))
        self.assertRegex(self.text(".small-print"), r"\d+ s, \d+ MB of memory and \d+ MB of output")

    def test_the_front_page_and_an_answered_quiz_run_too(self):
        self.open("index.html")
        self.assertIn("41 first", self.output())
        self.visit("demo.html")
        self.assertTrue(self.one("main a[href='playground.html']").is_displayed())
        self.assertFalse(self.one(".quiz + .runnable").is_displayed())
        self.click(self.one(".wrong label"))
        self.click(self.one(".quiz + .runnable button"))
        self.wait()
        self.assertTrue(self.output().endswith("\n3\n"))

    def test_settings_and_headers_can_be_changed(self):
        self.open("demo.html", ".checkpoint")
        self.fill("flags", "-DOFFSET=100")
        self.fill("environment", "WORD='two words'")
        Select(self.one(".files select")).select_by_visible_text("../step.h")
        self.put("#define STEP 1\n#undef OFFSET\n#define OFFSET 200\n")
        self.push("Run")
        self.assertIn("\n231 two words\n", self.output())
        self.fill("arguments", "'32")
        self.push("Run")
        self.assertEqual(self.status(), "In Arguments, a quotation mark is not closed.")
        self.play('char word[9];\nscanf("%8s", word);\nprintf("[%s|%s]", word, argv[argc - 1]);')
        self.fill("input", "given")
        self.fill("arguments", 'a "b $c"' + Keys.ENTER)
        self.until(lambda: "[given|b $c]" in self.output())

    def test_a_flag_changed_on_the_first_line_is_not_ignored_in_silence(self):
        self.open("demo.html", ".checkpoint")
        self.assertEqual(self.text(".remarks"), "")
        self.put(self.source().replace("-DOFFSET=10", "-DOFFSET=20"))
        self.push("Run")
        self.assertIn("use Flags", self.text(".remarks"))

    def test_a_diagnosis_is_shown_at_its_line(self):
        self.open("demo.html", "[data-commands='./fill 33']")
        self.assertIn("error: out of bounds", self.text(".diagnosis.error"))
        self.assertTrue(self.editor(f"lineInfo({KERNEL_LINE}).widgets.length"))
        self.editor("setCursor(0)")
        self.push(f"fill.cu:{KERNEL_LINE + 1}")
        self.assertEqual(self.editor("getCursor().line"), KERNEL_LINE)
        self.assertTrue(self.editor("hasFocus()"))

        self.fill("arguments", "32")
        self.put(self.source().replace("x[threadIdx.x * STEP]", "x[0]"))
        self.push("Run")
        self.assertEqual(self.all(".diagnosis"), [])
        self.push("Check")
        self.assertIn("data race", self.text(".diagnosis.error"))
        self.put(self.source().replace("+ OFFSET", "+ missing"))
        self.push("Run")
        self.assertIn("missing", self.text(".diagnosis.error"))
        self.assertIn("does not compile", self.status())

    def test_a_profile_is_the_transcripts_and_its_counts_are_in_the_margin(self):
        self.open("demo.html", ".checkpoint")
        self.push("Profile")
        self.assertIn("32 plain", self.output())
        self.assertIn("| grep plain is left out", self.text(".remarks"))
        self.assertEqual(self.text(".counts.headings"), "store sectors")
        marker = f"lineInfo({KERNEL_LINE}).gutterMarkers['counts-gutter'].textContent"
        self.assertEqual(self.editor(marker), "8.0")
        self.push("Run")
        self.assertFalse(self.one(".counts.headings").is_displayed())

    def test_what_cannot_run_here_says_why_and_how(self):
        self.open("demo.html", "[data-program='demo/script']")
        self.assertRegex(self.text(".refusal"), "Python.*make run PROGRAM=demo/script")
        self.assertEqual(self.one(".refusal a").get_attribute("href"), self.site + "setup.html")
        self.open("playground.html")
        self.put("#include <thrust/sort.h>\nint main() {}\n")
        self.push("Run")
        self.assertIn("thrust/sort.h", self.output())
        self.assertRegex(self.status(), "appendix A.*cudasim run program.cu")

    def test_pictures_are_shown_and_other_files_offered(self):
        self.play(r"""
            unsigned char bmp[58] = {'B', 'M', 58, 0, 0, 0, 0, 0, 0, 0, 54, 0, 0, 0, 40, 0, 0, 0,
                                     1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 32};
            fwrite(bmp, 1, sizeof bmp, fopen("a.bmp", "wb"));
            fputs("P6\n# a comment\n2 1\n255\nabcdef", fopen("b.ppm", "wb"));
            fputs("P2 2 1 5\n1 5\n", fopen("c.pgm", "w"));
            fputs("P6 99999 99999 255\n", fopen("d.ppm", "w"));
            fputs("1,2\n", fopen("e.csv", "w"));
            printf("P1 2 1\n10");""")
        self.until(lambda: self.one(".written img").get_property("naturalWidth") == 1)
        pixels = "return [...arguments[0].getContext('2d').getImageData(0, 0, 2, 1).data]"
        self.assertEqual(
            [bytes(self.js(pixels, canvas)) for canvas in self.all(".written canvas")],
            [b"abc\xffdef\xff", b"333" + b"\xff" * 5, b"\0\0\0" + b"\xff" * 5],
        )
        self.assertIn("damaged, or too large", self.text(".written p"))
        self.assertEqual(self.downloaded("Download e.csv (4 bytes)", "e.csv"), b"1,2\n")
        self.play('printf("<%c>", fgetc(fopen("e.csv", "r")));')
        self.assertIn("<1>", self.output())

    def test_output_stays_text_and_times_are_disowned(self):
        self.play(f'puts("{HOSTILE}");\nfputs("program.cu:1: error: {HOSTILE}\\n", stderr);')
        self.assertEqual(self.output().count(HOSTILE), 2)
        self.assertIn(HOSTILE, self.text(".diagnosis"))
        self.assertEqual(self.all("main img") + self.all(".remarks p"), [])
        self.play('printf("%ld", (long)clock());')
        self.assertIn("say nothing about a real GPU", self.text(".remarks"))

    def test_an_endless_loop_can_be_stopped_or_runs_out_of_time(self):
        self.open("playground.html")
        self.put(main('puts("begun");\nfflush(stdout);\nfor (volatile int i = 0;; i = 1) {}'))
        self.click(self.button("Run"))
        self.until(lambda: "begun" in self.output())
        self.push("Stop")
        self.assertEqual(self.status(), "Stopped.")
        self.in_page("engine.limits.seconds = 1")
        self.push("Run")
        self.assertIn("Does a loop never end?", self.status())

    def test_greed_and_floods_leave_the_page_working(self):
        self.play('while (malloc(1 << 28)) {}\nputs("no more");')
        self.assertRegex(self.output(), "no more|memory")
        self.play('for (;;)\n    printf("%999d\\n", 1);')
        self.assertIn("stopped after printing", self.status())
        self.assertLess(len(self.output()), 100_000)
        self.play('for (int i = 1; i <= 5000; i++)\n    printf("%d\\n", i);')
        self.assertRegex(self.output(), r"(?s)\n1\n2\n.*left out here.*\n4999\n5000\n$")
        everything = self.downloaded("Download all the output", "output.txt")
        self.assertEqual(everything.split(), [b"%d" % (i + 1) for i in range(5000)])

    def test_it_works_by_keyboard_alone(self):
        def await_focus(element):
            self.until(lambda: self.driver.switch_to.active_element == element)

        self.visit("demo.html")
        self.one(".checkpoint .opener button").send_keys(Keys.ENTER)
        self.wait()
        await_focus(self.button("Run"))
        self.chord(Keys.SHIFT, Keys.TAB)
        self.until(lambda: self.editor("hasFocus()"))
        self.press(Keys.TAB)
        await_focus(self.button("Run"))

        self.chord(Keys.SHIFT, Keys.TAB)
        self.press(Keys.END, Keys.ENTER, 'printf("/");')
        self.until(lambda: '{\n    printf("/");\n' in self.source())
        self.assertFalse(self.one("#search").is_displayed())
        self.press(Keys.TAB)
        self.until(lambda: 'printf("/");    \n' in self.source())
        edited = self.source()
        self.chord(Keys.CONTROL, Keys.ENTER)
        self.until(lambda: "/" * 32 in self.output())
        self.assertEqual(self.source(), edited)
        self.press(Keys.ESCAPE, Keys.TAB)
        await_focus(self.button("Run"))
        self.button("Close").send_keys(Keys.ENTER)
        await_focus(self.one(".checkpoint .opener button"))

    @chromium_only
    def test_panels_are_accessible_and_fit_small_screens(self):
        self.addCleanup(self.driver.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        for page, place, action in [
            ("demo.html", "[data-commands='./fill 33']", "Check"),
            ("later.html", "", "Check answer"),
            ("playground.html", "", "Profile"),
        ]:
            self.open(page, place)
            self.push(action)
            self.unfold_boxes()
            for width, scheme in [(WIDE, "light"), (TABLET, "light"), (PHONE, "dark")]:
                with self.subTest(page, width=width):
                    self.emulate(width, scheme)
                    self.assert_no_sideways_scroll()
                    if width != TABLET:
                        self.assert_accessible()

    @chromium_only
    def test_without_scripts_no_button_shows(self):
        switch = "Emulation.setScriptExecutionDisabled"
        self.driver.execute_cdp_cmd(switch, {"value": True})
        self.addCleanup(self.driver.execute_cdp_cmd, switch, {"value": False})
        for page in ["index", "demo", "playground", "exercises", "later"]:
            self.visit(f"{page}.html")
            self.assertFalse([button for button in self.all("button") if button.is_displayed()])
        self.assertEqual([hint.is_displayed() for hint in self.all(".hint")], [True, True])

    def choose(self, title):
        Select(self.one("#choice")).select_by_visible_text(title)

    def test_the_playground_keeps_each_program(self):
        self.open("playground.html")
        self.push("Check")
        self.assertIn("9 squared is 81", self.output())
        self.assertIn("nothing wrong", self.status())
        self.put("// mine")
        self.choose("Filling")
        self.push("Run")
        self.assertIn("41 first", self.output())
        self.choose("My C program")
        self.put(main("int new = 1;\nprintf(\"%d\", (int)sizeof('a') + new);"))
        self.open("playground.html")
        self.push("Run")
        self.assertTrue(self.output().endswith("program.c\n5"))
        self.choose("My CUDA program")
        self.assertEqual(self.downloaded("Download", "program.cu"), b"// mine")

    def test_a_link_runs_nothing_and_overwrites_nothing(self):
        self.open("playground.html")
        shared = main(f'printf("{HOSTILE} é %s", argv[1]);')
        self.put(shared)
        self.fill("arguments", "sent")
        self.click(self.button("Share"))
        address = self.until(lambda: self.all(".link"))[0].get_property("value")
        self.put("// mine")
        saved = self.storage("return { ...localStorage }")

        self.open(address.removeprefix(self.site))
        self.assertEqual((self.source(), self.status()), (shared, ""))
        self.assertFalse(self.in_page("[...document.scripts].some((s) => /cudasim/.test(s.src))"))
        self.push("Run")
        self.assertIn(f"{HOSTILE} é sent", self.output())
        self.assertEqual(self.all("main img"), [])
        self.assertEqual(self.storage("return { ...localStorage }"), saved)

        self.open(address.removeprefix(self.site))
        self.put("// theirs, edited")
        self.choose("My CUDA program")
        self.assertEqual(self.source(), "// mine")
        self.driver.back()
        self.until(lambda: self.source() == "// theirs, edited")

    def test_a_bad_link_is_explained(self):
        settings = dict.fromkeys(["arguments", "flags", "environment", "input"], HOSTILE)
        good = {"version": 1, "folder": "", "sources": ["a.c"], "settings": settings}
        good["files"] = {"a.c": PROGRAMS}
        self.open("playground.html")
        self.put("// mine")
        for fragment, words in [
            (link(good)[:-9], "damaged"),
            ("#program=%%%", "damaged"),
            (link(b"null"), "damaged"),
            (link(good | {"files": {HOSTILE: ""}}), "damaged"),
            (link(good | {"sources": [3]}), "damaged"),
            (link(good | {"version": 2}), "later release"),
            (link(b" " * 50_000_000), "more than the playground can take"),
            ("#program=" + "A" * 200_000, "more than the playground can take"),
        ]:
            self.js("document.querySelector('.notice').textContent = ''")
            self.js("location.hash = arguments[0]", fragment)
            self.assertIn(words, self.until(lambda: self.text(".notice")), fragment[:80])
            self.assertEqual(self.source(), "// mine")
        self.js("location.hash = arguments[0]", link(good))
        self.until(lambda: self.source() == PROGRAMS)
        self.assertEqual(self.one("[name=flags]").get_property("value"), HOSTILE)
