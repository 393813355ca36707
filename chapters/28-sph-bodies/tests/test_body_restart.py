"""Moving and floating bodies give the same files however a run is divided, in time or space."""

import checkpoint
from runs import TWO_STAGE, Runs, cuts_in, needs_mpi

HEAD = """
[case]
dimensions = 2
spacing = 0.01
[fluid]
sound_speed = 12
viscosity = 0.0001
[time]
end = 0.09
[output]
particles_every = 0.02
probes_every = 0.003
pictures_every = 0.04
[picture]
width = 100
"""

# The long raft lies across the middle, where two ranks meet. The brick falls on it.
FLUME = f"""{HEAD}
[tank basin]
low = -0.06 0
high = 0.4 0.1
[box water]
low = 0 0
high = 0.4 0.05
[box paddle]
kind = wall
low = -0.03 0
high = 0 0.1
[motion push]
of = paddle
x = 0.01 * (1 - cos(30 * t))
angle = -20 * t
[box hull]
kind = wall
low = 0.09 0.04
high = 0.29 0.07
[floating raft]
of = hull
density = 400
[box block]
kind = wall
low = 0.11 0.08
high = 0.15 0.11
[floating brick]
of = block
density = 600
velocity = 0.1 -0.2
spin = 100
[acceleration shake]
x = sin(40 * t)
[damping beach]
low = 0.3 0
high = 0.4 0.1
[probe gauge]
measures = elevation
at = 0.34
[probe keel]
measures = pressure
at = 0.2 0.04
on = hull
"""

# Both bodies go out at the right and come in at the left.
RING = f"""{HEAD}
[domain]
low = 0 -0.05
high = 0.4 0.15
periodic = x
[box floor]
kind = wall
low = 0 -0.04
high = 0.4 0
slip = free
[box water]
low = 0 0
high = 0.4 0.08
velocity = 1 0
[box hull]
kind = wall
low = 0.33 0.06
high = 0.39 0.1
[floating raft]
of = hull
density = 500
velocity = 1 0
[box fin]
kind = wall
low = 0.32 0.01
high = 0.36 0.03
[motion tow]
of = fin
x = 0.9 * t
"""

TUMBLER = """
[case]
dimensions = 3
spacing = 0.02
[fluid]
sound_speed = 12
[method]
smoothing = 1.2
[time]
end = 0.02
[output]
particles_every = 0.01
pictures_every = 0.01
[picture]
width = 100
[tank basin]
low = 0 0 0
high = 0.3 0.12 0.1
[motion rock]
of = basin
angle_x = 100 * t
angle_z = 1000 * t^2
[box water]
low = 0 0 0
high = 0.3 0.12 0.06
[box hull]
kind = wall
low = 0.1 0.04 0.04
high = 0.2 0.08 0.1
[floating raft]
of = hull
density = 400
spin = 100 -50 70
"""


class Alone(Runs):
    def test_kills(self):
        self.write(FLUME)
        for options in [], [TWO_STAGE]:
            self.sph("whole", "--overwrite", *options)
            out = f"killed{len(options)}"
            for k, seconds in enumerate([0.01, 0.025, 0.04]):
                self.kill_after(seconds, out, *["--resume"][:k], *options)
            self.assertGreater(self.saved(out).state["time"], 0)
            self.sph(out, "--resume", *options)
            self.assert_same("whole", out)

    def test_a_changed_body_is_another_case(self):
        self.write(FLUME)
        self.sph("out", "time.end=0.002")
        for change in "raft.density=401", "raft.free=z", "push.angle=t", "shake.x=0", TWO_STAGE:
            self.assertIn("another case", self.sph("out", "--resume", change, status=2))
        self.write(FLUME.replace("floating raft", "floating barge"))
        self.assertIn("probes are not those", self.sph("out", "--resume", status=2))

    def test_the_poses_are_saved_and_checked(self):
        self.write(FLUME)
        self.sph("out", "time.end=0.01")
        saved, last = self.saved("out"), {k: v[-1] for k, v in self.table("out").items()}
        self.assertAlmostEqual(saved.bodies[2]["velocity"][2], last["brick_w"])
        self.assertAlmostEqual(saved.bodies[2]["centre"][0], 0.13 + last["brick_x"])
        good = bytes(saved)
        del saved.bodies[2]
        path = self.folder / "out/checkpoint"
        for cause, bad in (
            ("damaged", good[:-40] + bytes([good[-40] ^ 1]) + good[-39:]),
            ("cut short", good[:-40]),
            ("another case", bytes(saved)),
        ):
            path.write_bytes(bad)
            self.assertIn(cause, self.sph("out", "--resume", status=2))
        self.assertEqual(checkpoint.read(path).version, 3)


@needs_mpi
class OnRanks(Runs):
    def test_a_body_astride_the_cuts(self):
        self.write(FLUME)
        for options in [], [TWO_STAGE]:
            said = self.assert_resumes(*options, stops=[(2, 0.03), (1, 0.04), (3, None)])
            cuts = cuts_in(said)
            self.assertEqual({len(row) for row in cuts}, {1, 2})
            self.assertTrue(all(any(0.1 < x < 0.28 for x in row) for row in cuts), cuts)
            self.assertGreater(self.table("whole")["brick_w"][-1], -0.5)  # so it has landed

    def test_bodies_that_cross_a_periodic_side(self):
        self.write(RING)
        for options in [], [TWO_STAGE]:
            self.assert_resumes(*options, stops=[(3, 0.035), (1, 0.045), (2, None)])
            table = self.table("whole")
            self.assertGreater(table["raft_x"][-1], 0.08)
            # Astride the side, a moment taken about the wrong image would be 0.4 m x 8 N.
            self.assertLess(max(map(abs, table["tow_moment"] + table["raft_moment"])), 0.3)

    def test_three_dimensions(self):
        self.write(TUMBLER)
        self.assert_resumes(stops=[(2, 0.008), (1, 0.012), (3, None)])
