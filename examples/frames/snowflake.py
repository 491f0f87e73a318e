"""Reiter's snowflake grows on hexagons in axial coordinates. Every 40th step goes to standard output as an array."""

import sys

import numpy as np
from numpy.typing import NDArray

RADIUS, VAPOUR, SNOWFALL = 44, 0.4, 0.001
NEIGHBOURS = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)]


def around(cells: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.sum([np.roll(cells, step, (0, 1)) for step in NEIGHBOURS], axis=0))


r, q = np.mgrid[-RADIUS : RADIUS + 1, -RADIUS : RADIUS + 1]
distance = np.maximum.reduce([abs(q), abs(r), abs(q + r)])
water = np.where(distance == 0, 1.0, VAPOUR)
for step in range(521):
    is_ice = water >= 1
    is_held = is_ice | (around(is_ice.astype(np.float64)) > 0)
    free = np.where(is_held, 0, water)
    water = free / 2 + around(free) / 12 + np.where(is_held, water + SNOWFALL, 0)
    water[distance >= RADIUS] = VAPOUR
    if step % 40 == 0:
        np.save(sys.stdout.buffer, np.where(distance <= RADIUS, water, np.nan))
