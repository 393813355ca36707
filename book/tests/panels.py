"""A small book whose programs and exercises run in the page, and a reader's ways of using it.

PAGE_BROWSER is chromium, which is the default, or firefox.
"""

import json
import os
import unittest

from browser import Browser
from checkout import TEXT, Checkout
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

BROWSER = os.environ.get("PAGE_BROWSER", "chromium")
chromium_only = unittest.skipUnless(BROWSER == "chromium", "It needs Chromium's DevTools.")
HOSTILE = "<img src=x onerror=alert(1)><b>&amp;</b>"

PADDING = "// A line that pushes the kernel out of sight.\n" * 60
PROGRAMS = f"""\
# Demo

Try [the playground](playground).

<<step.h>>=
#define STEP 2
@

<<demo/fill.cu>>=
// nvcc -DOFFSET=10 -o fill fill.cu
#include "../step.h"
#include <stdio.h>
#include <stdlib.h>
{PADDING}
<<The kernel>>

int main(int argc, char **argv) {{
    int last = 0, *x;
    cudaMalloc(&x, 32 * STEP * sizeof(int));
    fill<<<1, argc > 1 ? atoi(argv[1]) : 32>>>(x);
    cudaMemcpy(&last, x + 31 * STEP, sizeof last, cudaMemcpyDeviceToHost);
    printf("%d %s\\n", last, getenv("WORD") ? getenv("WORD") : "plain");
    return 0;
}}
@

<<The kernel>>=
__global__ void fill(int *x) {{
    x[threadIdx.x * STEP] = threadIdx.x + OFFSET;
}}
@

::: checkpoint Filling
<<demo/fill.test>>=
$ WORD=first ./fill 32
41 first
$ cudasim profile fill.cu -DOFFSET=1 2>&1 | grep plain
32 plain
@
:::

::: quiz
What does it print?

<<demo/quiz.c>>=
// cc -o quiz quiz.c
#include <stdio.h>
int main(void) {{ printf("%d\\n", 7 / 2); }}
@

<<demo/quiz.test>>=
$ ./quiz
3
@

- [x] 3
  > It is rounded down.
- [ ] 3.5
  > Both are integers.
:::

::: checkpoint With no transcript
Run `fill` with `ARGS=33`.
:::

<<demo/script.py>>=
# python3 script.py
print(1)
@

<<demo/script.test>>=
$ python3 script.py
1
@
"""

ANSWER = """\
__global__ void twice(int n, int *x) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        x[i] *= 2;
}
"""
STARTER = ANSWER.replace("*= 2", "*= 1")
EXERCISES = f"""\
# Later

::: exercise twice Twice
Double it.

<<later/twice/starter.cu>>=
{STARTER}@

::: hint
Think of two.
:::

::: hint
Multiply.
:::

::: solution
<<later/twice/solution.cu>>=
{ANSWER}@
:::

::: plumbing The checker
<<later/twice/check.cu>>=
#include "tools/check.h"
int main(void) {{
    check_case("n = 64");
    int *x = check_random_ints(64, 99), *device_x = check_send(64, x);
    twice<<<2, 32>>>(64, device_x);
    int *got = check_fetch(64, device_x);
    for (int i = 0; i < 64; i++)
        x[i] *= 2;
    check_ints("x", 64, got, x);
    free(x);
    free(got);
    return check_done();
}}
@

<<later/twice/goals.txt>>=
many threads share the work: thread_instructions >= 16 * instructions
@

<<later/twice/wrong.cu>>=
// Caught by: the first wrong element
{ANSWER.replace("*= 2", "+= 2")}@
:::
:::
"""
LATER = "chapters/02-later/text.nw"


class Panels(Browser, Checkout):
    """One checkout and one browser serve a class of tests, and each begins with nothing saved."""

    browser = BROWSER

    def setUp(self):
        if not self.site:
            self.write_book()
            self.make("html")
            type(self).site = (self.root / "build/html").as_uri() + "/"
            self.driver.set_window_size(1280, 1000)
        self.storage("localStorage.clear()")

    def tearDown(self):
        if self.browser == "chromium":
            self.assert_quiet()

    def write_book(self):
        self.write(TEXT, PROGRAMS)
        self.write(LATER, EXERCISES)
        self.write("chapters/A-setup/text.nw", "# Setting up\n")
        front = '# A book\n\n::: {.first-kernel program="demo/fill"}\nTry it.\n:::\n'
        self.write("book/html/front.md", front)
        playground = self.read("book/html/playground.md")
        example = "::: examples\n- [Filling](demo/fill)\n"
        self.write("book/html/playground.md", playground.replace("::: examples\n", example))

    def storage(self, script, *arguments):
        """Leaves the page for the file whose storage, in any browser, is the book's."""
        self.visit("editor/storage.html")
        return self.js(script, *arguments)

    def in_page(self, script):
        """Firefox hides the page's constants from a test's own scripts."""
        return self.js("return window.eval(arguments[0])", script)

    def click(self, element):
        self.js("arguments[0].scrollIntoView({ block: 'center' })", element)
        element.click()

    def button(self, label):
        """The one in the open panel, if there is one."""
        within = (self.all(".panel") or self.all("main"))[0]
        return within.find_element(By.XPATH, f".//button[.='{label}']")

    def wait(self):
        self.until(lambda: self.all(".panel") and not self.all(".status.busy"))

    def push(self, label):
        self.click(self.button(label))
        self.wait()

    def open(self, page, place=""):
        self.visit(page)
        if not page.startswith("playground"):
            self.click(self.one(f"{place} .opener button"))
        self.wait()

    def editor(self, call):
        return self.in_page(f"document.querySelector('.CodeMirror').CodeMirror.{call}")

    def source(self):
        return self.editor("getValue()")

    def put(self, text):
        self.editor(f"setValue({json.dumps(text)})")

    def chord(self, modifier, key):
        ActionChains(self.driver).key_down(modifier).send_keys(key).key_up(modifier).perform()

    def fill(self, name, text):
        self.js("document.querySelector('.more').open = true")
        field = self.one(f"[name={name}]")
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(Keys.BACKSPACE, text)

    def text(self, selector):
        return self.one(selector).get_property("textContent")

    def output(self):
        return self.text(".output")

    def status(self):
        return self.text(".status")

    def downloaded(self, label, name):
        self.click(self.button(label))
        file = self.downloads / name
        self.until(lambda: list(self.downloads.iterdir()) == [file] and file.stat().st_size)
        content = file.read_bytes()
        file.unlink()
        return content
