"""Every page of the real book in Chromium. Too slow for make test; .ci/run runs it."""

import os
import re
import subprocess
from pathlib import Path

from browser import PHONE, Browser
from checkout import ROOT
from selenium.webdriver.common.by import By

HTML = ROOT / "build/html"

COPIES = """
return [...document.querySelectorAll(".chunk[data-file]")].map((chunk) => [
  chunk.querySelector(".chunk-title").firstChild.textContent.slice(1),
  chunkText(definitionsOf(chunk.dataset.first)).replace(/^\\n+/, "")]);
"""


def pages(pattern):
    """PAGES=saxpy narrows them to those whose addresses hold that word."""
    found = sorted(str(path.relative_to(HTML)) for path in HTML.glob(pattern))
    return [page for page in found if os.environ.get("PAGES", "") in page]


class Sweep(Browser):
    site = HTML.as_uri() + "/"

    @classmethod
    def setUpClass(cls):
        subprocess.run(["book/commands/build.sh", "html"], cwd=ROOT, check=True)
        super().setUpClass()

    def inspect(self, page):
        self.visit(page)
        self.unfold_boxes()
        self.assert_no_sideways_scroll()
        self.assert_quiet()

    def test_chapters(self):
        for page in pages("*.html"):
            with self.subTest(page):
                self.emulate(PHONE)
                self.inspect(page)
                for path, text in self.js(COPIES):
                    self.assertEqual(text, (ROOT / "build/code" / path).read_text(), path)
                self.thin_code()
                self.assert_accessible()

    def thin_code(self):
        """axe is slow on thousands of coloured words, so each listing keeps one of each kind."""
        self.js("""
            const seen = new Set();
            for (const word of document.querySelectorAll("pre > code > *, .run > *, .run")) {
              if (!word.isConnected) continue; // it went with its run
              const kind = word.className + word.closest(".box, main").className;
              if (seen.has(kind)) word.replaceWith(word.textContent);
              seen.add(kind);
            }""")

    def test_whole_files(self):
        """Hundreds share one frame, so only the first is loaded, and the rest are put into it."""
        self.emulate(PHONE, "dark")
        files = pages("code/*/*.html")
        for page in files[:1]:
            self.inspect(page)
            self.assert_accessible()
        audited = set()
        for page in files:
            with self.subTest(page):
                text = (HTML / page).read_text(encoding="utf-8")
                main = re.search(r"(?s)<main.*</main>", text)[0]
                self.js("document.querySelector('main').outerHTML = arguments[0]", main)
                self.assert_no_sideways_scroll()
                # axe sees one file of each language.
                if (kind := Path(page).with_suffix("").suffix) not in audited:
                    audited.add(kind)
                    self.thin_code()
                    self.assert_accessible()
        self.assert_quiet()

    def test_dark_colours(self):
        self.emulate(scheme="dark")
        for page in ["index.html", "hello.html"]:
            self.inspect(page)
            self.js(
                "for (const reason of document.querySelectorAll('.reason')) reason.style.display = 'block'"
            )
            self.assert_accessible(["color-contrast", "link-in-text-block"])

    def test_the_front_page_and_each_example_run(self):
        def verdict():
            self.until(lambda: self.all(".status.good, .status.bad"))
            return self.one(".status").text

        self.emulate()
        self.visit("index.html")
        self.one(".opener button").click()
        self.assertEqual(verdict(), "Finished.")
        self.visit("playground.html")
        options = self.until(lambda: self.all("#choice option"))
        listed = (ROOT / "book/html/playground.md").read_text()
        self.assertEqual(len(options), len(re.findall(r"(?m)^- \[|^``` \{", listed)))
        for option in options:
            with self.subTest(option.text):
                option.click()
                self.driver.find_element(By.XPATH, "//button[.='Check']").click()
                is_broken = option.text.endswith("for Check")
                self.assertRegex(verdict(), r"reports \d+ error" if is_broken else "nothing wrong")
        self.assert_quiet()

    def test_search_finds_what_a_reader_would_ask_for(self):
        self.visit("index.html")
        for query, place in [
            ('add.cu(7): error: identifier "total" is undefined', "errors.html#identifier-is"),
            ("CUDA error: an illegal memory access was encountered", "errors.html#an-illegal"),
            ("bank conflicts", "bank-conflicts.html"),
            ("blocks_for", "saxpy.html#chunk-"),
        ]:
            self.assertTrue(self.best(query).startswith(place), f"{query}: {self.best(query)}")
