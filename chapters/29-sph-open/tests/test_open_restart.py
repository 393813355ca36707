"""Inlets and outlets give the same files however a run is divided, and lose nothing if it stops."""

import re

from runs import TWO_STAGE, Runs, cuts_in, needs_mpi
from solver import contents

FLUID, WALL, LOST, BUFFER = range(4)

HEAD = """
[case]
dimensions = 2
spacing = 0.01
[fluid]
sound_speed = 12
viscosity = 0.0001
[time]
end = 0.06
[output]
particles_every = 0.02
probes_every = 0.002
pictures_every = 0.03
[picture]
width = 100
"""

RIVER = f"""{HEAD}
[tank flume]
low = 0 0
high = 0.4 0.1
[box water]
low = 0 0
high = 0.4 0.06
velocity = 0.6 0
[inlet in]
low = 0 0
high = 0 0.06
speed = 0.6 + 2 * t
[outlet out]
low = 0.4 0
high = 0.4 0.1
[box hull]
kind = wall
low = 0.1 0.04
high = 0.28 0.08
[floating raft]
of = hull
density = 500
velocity = 0.5 0
"""

# A jet from the left fills a tank that has no outlet. The inlet's heading is line 15.
FILLING = """[case]
dimensions = 2
spacing = 0.01
[fluid]
sound_speed = 30
[time]
end = 0.05
[output]
probes_every = 0.01
[tank basin]
low = 0 0
high = 0.4 0.6
[method]
shifting = 1
[inlet tap]
low = 0 0
high = 0 0.5
speed = 2
"""


def duct(axis, sense):
    """Flow along an axis, forwards or backwards. It is periodic across, and long in x."""
    size = [0.3, 0.08, 0.08] if axis == 1 else [0.3, 0.08]
    along = min(axis, len(size) - 1)

    def vector(values, value):
        return " ".join(str(value if k == along else x) for k, x in enumerate(values))

    zero, ends = [0] * len(size), [0, size[along]][::sense]
    across = " ".join(name for k, name in enumerate("xyz"[:: 4 - len(size)]) if k != along)
    block = f"low = {vector(zero, 0)}\nhigh = {vector(size, size[along])}"
    text = HEAD.replace("dimensions = 2", f"dimensions = {len(size)}")
    text = text.replace("viscosity", "gravity = 0\nviscosity").replace("0.06", "0.02")
    text += f"[method]\nsmoothing = 1.2\n[domain]\n{block}\nperiodic = {across}\n"
    text += f"[box water]\n{block}\nvelocity = {vector(zero, sense)}\n"
    for heading, end in zip(["inlet in", "outlet out"], ends, strict=True):
        text += f"[{heading}]\nlow = {vector(zero, end)}\nhigh = {vector(size, end)}\n"
        text += "speed = 1 + 0.2 * sin(21 * x)\n" * heading.startswith("in")
    return text


class Open(Runs):
    def assert_flowed(self, out):
        came, went = (opening["inflow"] for opening in self.saved(out).openings)
        self.assertGreater(came, 5)
        self.assertLess(went, -5)


class Alone(Open):
    def test_kills(self):
        self.write(RIVER)
        for options in [], [TWO_STAGE]:
            self.sph("whole", "--overwrite", *options)
            out = f"killed{len(options)}"
            for k, seconds in enumerate([0.01, 0.02, 0.03]):
                self.kill_after(seconds, out, *["--resume"][:k], *options)
            self.sph(out, "--resume", *options)
            self.assert_same("whole", out)
            self.assert_flowed(out)

    def test_the_columns_count_what_came_in_and_leave_out_the_buffers(self):
        self.write(RIVER)
        said = self.sph("start", "time.end=0")
        self.assertIn("Opening in, at x = 0, sets the velocity.", said)
        self.assertIn("Opening out, at x = 0.4, sets the pressure.", said)
        self.sph("out")
        table, end = self.table("out"), self.saved("out")
        first, last = (
            [p for p in saved.particles if p["kind"] == FLUID]
            for saved in (self.saved("start"), end)
        )
        self.assertIn(BUFFER, {p["kind"] for p in end.particles})
        gained = (len(last) + end.state["lost"] - len(first)) * 0.01**2
        self.assertAlmostEqual(table["in_inflow"][-1] + table["out_inflow"][-1], gained)
        self.assertAlmostEqual(table["in_inflow"][-1], 0.06 * 0.66 * 0.06, delta=0.06 * 0.005)
        momentum = sum(0.1 * p["velocity"][0] for p in last)
        self.assertAlmostEqual(table["momentum_x"][-1], momentum, places=5)

    def test_a_gauge_sees_the_buffer_as_fluid(self):
        self.write(RIVER + "[probe mouth]\nmeasures = depth\nfrom = 0 0\nto = 0 0.1\n")
        self.sph("out", "time.end=0")
        self.assertAlmostEqual(self.table("out")["mouth"][0], 0.06, delta=0.001)

    def test_a_run_stops_before_its_ids_run_out(self):
        self.write(RIVER)
        self.sph("out", "time.end=0.001")
        saved = self.saved("out")
        spare = 2 * sum(p["kind"] == BUFFER for p in saved.particles)
        saved.state["removed"] += 2**32 - spare - saved.state["next_id"]
        saved.state["next_id"] = 2**32 - spare
        (self.folder / "out/checkpoint").write_bytes(bytes(saved))
        said = self.sph("out", "--resume", "time.end=1", status=1)
        self.assertIn("90% of the 2^32 ids", said)
        self.assertRegex(said, r"case.ini:\d+: by .* has used up the 2\^32 ids")
        self.assertGreater(self.saved("out").state["steps"], saved.state["steps"])


class Memory(Open):
    def least_megabytes(self):
        """With which the case is accepted."""
        low, high = 100, 1000
        while high - low > 0.01:
            process = self.start("out", "--check", megabytes=(middle := (low + high) / 2))
            process.communicate(timeout=60)
            low, high = (middle, high) if process.returncode else (low, middle)
        return high

    def test_a_tank_that_is_certain_to_outgrow_it_is_refused(self):
        self.write(FILLING)
        huge = ["basin.high=15 15", "time.end=1000"]
        said = self.sph("out", *huge, status=2, megabytes=300)
        self.assertRegex(said, r"^case.ini:15: with no outlet, tap .* GB is free; add an outlet")
        self.assertFalse((self.folder / "out").exists())
        # It is not refused if it ends in time, or would overflow, or can leak.
        for change in "time.end=10", "basin.high=15 1", "basin.open=top right":
            self.sph("out", "--check", *huge, change, megabytes=300)

    def test_a_run_is_saved_before_it_outgrows_it(self):
        self.write(FILLING + "[box mast]\nkind = wall\nlow = 0.4 0.6\nhigh = 0.44 0.7\n")
        least = self.least_megabytes()
        said = self.sph("parts", status=2, megabytes=least - 0.1)
        self.assertIn("case.ini:15: with room for the particles that will come in", said)
        said = self.sph("parts", status=1, megabytes=least + 0.08)
        self.assertRegex(said, r"case.ini:15: by .* tap has brought .* use --resume where")
        stopped = self.saved("parts")
        self.assertGreater(stopped.openings[0]["inflow"], 0)
        self.assertEqual(int(re.search(r"to (\d+) particles", said)[1]), len(stopped.particles))
        before = contents(self.folder / "parts")
        self.sph("parts", "--resume", status=1, megabytes=least + 0.08)
        self.assertTrue(contents(self.folder / "parts") == before)
        self.sph("parts", "--resume")
        self.sph("whole")
        self.assert_same("whole", "parts")


@needs_mpi
class OnRanks(Open):
    def test_a_kill_with_a_body_astride_two_slabs_and_particles_entering(self):
        self.write(RIVER)
        self.sph("whole")
        self.kill_after(0.025, "killed", ranks=2)
        self.assertGreater(self.saved("killed").state["time"], 0)
        cuts = cuts_in(self.sph("killed", "--resume", ranks=2))
        self.assertTrue(cuts and all(0.14 < x < 0.28 for (x,) in cuts), cuts)
        self.assert_same("whole", "killed")

    def test_two_stages(self):
        self.write(RIVER)
        self.assert_resumes(TWO_STAGE, stops=[(3, 0.025), (1, 0.03), (2, None)])

    def test_each_axis(self):
        for axis, sense, options in (0, -1, []), (1, 1, []), (2, -1, []), (2, 1, [TWO_STAGE]):
            with self.subTest(axis=axis, sense=sense):
                self.write(duct(axis, sense))
                self.assert_resumes(*options, stops=[(2, 0.009), (3, None)])
                self.assert_flowed("whole")
