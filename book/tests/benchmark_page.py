"""Times the page against its targets, and fails if it misses one. Run it on an idle machine:

    cd book/tests && ../testing/python.sh benchmark_page.py

in_page.py says how to choose the browser.
"""

import statistics
import sys
import time

from in_page import CODE, Engine, chapter_number, compile_words, exercise_for_judge, manifest
from test_book_in_page import CORE_CHAPTERS


def timed(job, *arguments, **options):
    began = time.perf_counter()
    result = job(*arguments, **options)
    assert result["status"] == 0, result["output"]
    return time.perf_counter() - began


def first_program(engine):
    """The browser is new, so this includes loading, unpacking and compiling the simulator."""
    name, facts = next(
        (name, facts)
        for name, facts in manifest("program").items()
        if chapter_number(name) == 1 and facts["needs"] == "cuda"
    )
    files = {path: (CODE / path).read_bytes() for path in facts["files"].split()}
    return name, timed(engine.run, files, "check", *compile_words(name), folder=name.split("/")[0])


def exercises(engine):
    for name in manifest("exercise"):
        if chapter_number(name) in CORE_CHAPTERS:
            [solution] = (CODE / name).glob("solution.*")
            yield timed(engine.judge, exercise_for_judge(name), solution.read_text()), name


def main():
    with Engine() as engine:
        program, cold = first_program(engine)
        times = sorted(exercises(engine))
    rows = [
        (f"{program}, cold", cold, 1),
        (f"The median of {len(times)} exercises", statistics.median(took for took, _ in times), 2),
        (f"The slowest, {times[-1][1]}", times[-1][0], 10),
    ]
    for what, took, target in rows:
        print(f"{what}: {took:.2f} s, of {target} s allowed")
    return any(took > target for _, took, target in rows)


if __name__ == "__main__":
    sys.exit(main())
