"""The tangle's manifest. Its rows are described in docs/architecture.md."""

import functools
from collections import defaultdict
from pathlib import Path

CODE = Path("build/code")

Facts = dict[str, list[str]]


@functools.cache
def every(kind: str) -> dict[str, Facts]:
    """Each thing of that kind by name, with the words of each of its rows."""
    found: dict[str, Facts] = defaultdict(lambda: defaultdict(list))
    for words in map(str.split, (CODE / "manifest.txt").read_text(encoding="utf-8").splitlines()):
        if words[0] == kind:
            found[words[1]][words[2]] = words[3:]
    return dict(found)
