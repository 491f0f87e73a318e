"""Sheep graze and wolves chase them. Each is a dot with a fading trail, over the grass."""

import sys

import numpy as np
from numpy.typing import NDArray

import gridreel

SIDE = 40
random = np.random.default_rng(3)
grass = random.uniform(0.9, 1, (SIDE, SIDE))
sheep = random.uniform(0, SIDE - 1, (45, 2))
wolves = random.uniform(0, SIDE - 1, (6, 2))
headings = random.uniform(0, 2 * np.pi, len(sheep))


def gaps() -> NDArray[np.float64]:
    """From each wolf to each sheep."""
    return sheep[None] - wolves[:, None]


with gridreel.Recorder(sys.argv[1], cmap="Greens", vmin=0, vmax=1.5, trails=12, size=560) as reel:
    for _ in range(90):
        headings += random.normal(0, 0.4, len(sheep))
        sheep = (sheep + 0.4 * np.column_stack([np.cos(headings), np.sin(headings)])) % (SIDE - 1)
        chase = gaps()[range(len(wolves)), np.linalg.norm(gaps(), axis=2).argmin(axis=1)]
        wolves += 0.38 * chase / np.linalg.norm(chase, axis=1, keepdims=True)
        is_alive = np.linalg.norm(gaps(), axis=2).min(axis=0) > 0.3
        sheep, headings = sheep[is_alive], headings[is_alive]
        x, y = sheep.round().astype(int).T
        grass[y, x] *= 0.4
        grass += 0.03 * (1 - grass)
        reel.add(grass, dots={"white": sheep, "red": wolves})
