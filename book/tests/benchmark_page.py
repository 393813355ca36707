"""Times the page against its targets, and fails if it misses one. Run it on an idle machine:

    cd book/tests && ../testing/python.sh benchmark_page.py

in_page.py says how to choose the browser.
"""

import statistics
import subprocess
import sys
import time

from checkout import ROOT
from in_page import CODE, Engine, chapter_number, exercise_for_judge, manifest
from test_book_in_page import CORE_CHAPTERS

# The status line says when the run is over.
CLICK = """
const done = arguments[0];
const began = performance.now();
new MutationObserver(() => {
  const output = document.querySelector(".panel .output");
  if (output && output.textContent && !document.querySelector(".status.busy"))
    done([(performance.now() - began) / 1000, output.textContent]);
}).observe(document.body, { subtree: true, childList: true, attributes: true });
document.querySelector(".runnable .opener button").click();
"""


def first_click(engine):
    """The browser is new, so this includes loading the editor and compiling the simulator."""
    [folder] = ROOT.glob("chapters/01-*")
    engine.driver.get(f"{engine.site}{folder.name[3:]}.html")
    took, output = engine.driver.execute_async_script(CLICK)
    assert "error" not in output, output
    return took


def exercises(engine):
    engine.reload()
    for name in manifest("exercise"):
        if chapter_number(name) in CORE_CHAPTERS:
            [solution] = (CODE / name).glob("solution.*")
            began = time.perf_counter()
            verdict = engine.judge(exercise_for_judge(name), solution.read_text())
            assert verdict["status"] == 0, verdict["output"]
            yield time.perf_counter() - began, name


def main():
    subprocess.run(["book/commands/build.sh", "pages"], cwd=ROOT, check=True)
    with Engine() as engine:
        cold = first_click(engine)
        times = sorted(exercises(engine))
    rows = [
        ("The first click in chapter 1", cold, 1),
        (f"The median of {len(times)} exercises", statistics.median(took for took, _ in times), 2),
        (f"The slowest, {times[-1][1]}", times[-1][0], 10),
    ]
    for what, took, target in rows:
        print(f"{what}: {took:.2f} s, of {target} s allowed")
    return any(took > target for _, took, target in rows)


if __name__ == "__main__":
    sys.exit(main())
