"""What nvcc is told when it compiles for the simulator, from flags.txt."""

from pathlib import Path

LINES = (Path(__file__).resolve().parents[2] / "flags.txt").read_text().splitlines()
FLAGS = {words[0]: words[1:] for words in map(str.split, LINES) if words and words[0] != "#"}
ARCHITECTURE = f"-arch=compute_{FLAGS['architecture'][0]}"
