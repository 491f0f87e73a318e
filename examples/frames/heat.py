"""A plate at 20 °C, with two heaters and a cooled corner, as one array once its heat has settled."""

import sys

import numpy as np

plate = np.full((14, 22), 20.0)
for _ in range(2000):
    around = np.pad(plate, 1, mode="edge")
    plate = (around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:] + 0.06 * 20) / 4.06
    plate[3:5, 4:6], plate[10, 14:18], plate[0, 18:] = 95, 72, 10
np.save(sys.stdout.buffer, plate)
