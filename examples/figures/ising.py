"""The Ising model at three temperatures, side by side over a plot of each one's magnetisation."""

import sys

import numpy as np
from numpy.typing import NDArray

import gridreel


def simulate(temperature: float, side: int = 96, steps: int = 60) -> NDArray[np.int8]:
    """Metropolis sweeps from all spins up. The black squares of a chessboard flip together, and then the white."""
    random = np.random.default_rng(1)
    spins = np.ones((side, side), np.int8)
    is_black = np.indices(spins.shape).sum(axis=0) % 2 == 0
    frames = []
    for _ in range(steps):
        frames.append(spins.copy())
        for squares in (is_black, ~is_black):
            around = sum(np.roll(spins, shift, axis) for shift in (-1, 1) for axis in (0, 1))
            flips = random.random(spins.shape) < np.exp(-2 * spins * around / temperature)
            spins[squares & flips] *= -1
    return np.array(frames)


runs = {f"T = {temperature}": simulate(temperature) for temperature in (1.8, 2.27, 3.2)}
means = {label: spins.mean(axis=(1, 2)) for label, spins in runs.items()}
gridreel.save(sys.argv[1], runs, cmap="cividis", plot=means, ylabel="magnetisation")
