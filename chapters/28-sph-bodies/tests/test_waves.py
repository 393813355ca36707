"""Wavemakers, damping zones and shaken tanks agree with linear theory, at coarse spacings."""

import itertools
import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from flows import Flow, mean
from solver import CASES, SPH

G = 9.81
INTEGRATORS = ["method.integrator=verlet", "method.integrator=predictor-corrector"]

LENGTH, DEPTH = 0.9, 0.3
MASS = 1000 * LENGTH * DEPTH
TANK = """
[case]
dimensions = 2
spacing = 0.03
[fluid]
sound_speed = 17
[domain]
low = -0.5 -0.5
high = 2 1.5
[tank tank]
low = 0 0
high = 0.9 0.51
[box water]
low = 0 0
high = 0.9 0.3
[time]
end = 3
[output]
probes_every = 0.02
"""
GAUGE = "[probe gauge]\nmeasures = elevation\nat = 0.15\n"
LOAD = "[probe load]\nmeasures = force\non = tank\n"
