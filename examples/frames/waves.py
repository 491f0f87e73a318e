"""Two drops fall into a round pool. Each step of the wave equation goes to standard output as an array."""

import sys

import numpy as np

y, x = np.mgrid[-1:1:160j, -1:1:160j]
is_water = np.hypot(x, y) < 0.98
height = np.exp(-150 * ((x + 0.4) ** 2 + (y + 0.2) ** 2)) - np.exp(-150 * ((x - 0.3) ** 2 + (y - 0.4) ** 2))
speed = np.zeros_like(height)
for step in range(300):
    speed += 0.2 * (sum(np.roll(height, shift, axis) for shift in (1, -1) for axis in (0, 1)) - 4 * height)
    height = (height + speed) * is_water
    if step % 6 == 0:
        np.save(sys.stdout.buffer, np.where(is_water, height, np.nan))
