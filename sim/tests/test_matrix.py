"""mma.sync, ldmatrix and stmatrix: right products, reports of mistakes, and bank counts."""

import json
from pathlib import Path

from harness import DEBUG, HERE, OPTIMISED, SCRATCH, SimTest, built, cudasim, marked_line

TILES = HERE / "matrix/tiles.cu"
HOPPER = ["-arch=compute_90"]


class Matrix(SimTest):
    def test_products(self) -> None:
        for source, architecture in [(HERE / "matrix/products.cu", []), (TILES, HOPPER)]:
            for mode, flags in [("run", OPTIMISED), ("check", OPTIMISED), ("check", DEBUG)]:
                with self.subTest(source.stem, mode=mode, flags=flags):
                    self.assert_clean(cudasim(mode, built(source, flags + architecture)))

    def test_mistakes(self) -> None:
        for mistake, mark, words in [
            ("NO_BARRIER", "A", "(?s)data race.*'left'.*__syncthreads"),
            ("PAST_THE_END", "A", "out of bounds: thread 47 .* 16 bytes past the end .*'left'"),
            ("ODD_ADDRESS", "A", "(?s)misaligned access: thread (0|32) .*multiple of 16"),
            ("UNSET_A", "A", "uninitialised value: .*'left'"),
            ("UNSET_B", "B", "uninitialised value: .*'right'"),
            ("UNSET_SUM", "mma", "uninitialised value: .*local variable"),
            ("HALF_A_WARP", "mma", "(?s)only part of the warp .* this mma operation.*all 32"),
            ("GLOBAL_MEMORY", "B", "(?s)wrong memory space.*only in shared memory"),
        ]:
            with self.subTest(mistake):
                result = cudasim("check", built(TILES, DEBUG + HOPPER), "--", mistake)
                self.assertEqual(result.returncode, 66, result.stderr)
                self.assertIn(marked_line(TILES, f"at:{mark}"), result.stderr)
                self.assertRegex(result.stderr, words)

    def wavefronts_per_matrix(self, mistake: str, mark: str, kind: str) -> float:
        counts = Path(SCRATCH.name, "counts.json")
        cudasim("profile", "--json", counts, built(TILES, OPTIMISED + HOPPER), "--", mistake)
        lines = json.loads(counts.read_text())["kernels"][0]["lines"]
        place = marked_line(TILES, f"at:{mark}")
        (line,) = [line for line in lines if f"{TILES.name}:{line['line']}: " == place]
        return float(line[f"shared_{kind}_wavefronts"] / line[f"shared_{kind}_requests"])

    def test_rows_128_bytes_apart_share_their_banks(self) -> None:
        self.assertEqual(self.wavefronts_per_matrix("UNPADDED", "A", "load"), 8)
        for mark, kind in [("A", "load"), ("B", "load"), ("C", "store")]:
            self.assertEqual(self.wavefronts_per_matrix("NONE", mark, kind), 1)
