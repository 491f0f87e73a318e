"""The cells of Python's worlds, asked for little by little. It prints each entrant's median seconds as JSON.

Each entrant makes its own world, so none gains from what an earlier round has kept.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import gridreel
from stopwatch import race_calls


def maze_tiles(side: int) -> list[float]:
    """20x20 tiles of `side` cells each way, and then one call for them all."""

    def in_tiles() -> None:
        maze = gridreel.Maze(1)
        for y in range(20):
            for x in range(20):
                maze.cells(side * x, side * y, side, side)

    return race_calls(in_tiles, lambda: gridreel.Maze(1).cells(0, 0, 20 * side, 20 * side), rounds=15)


def life_in_numpy(start: NDArray[np.bool_], steps: int) -> NDArray[np.bool_]:
    """On a bounded plane. Sums of slices are several times as quick as `np.roll`."""
    padded = np.pad(start, 1).astype(np.uint8)
    cells = start
    for _ in range(steps):
        columns = padded[:-2] + padded[1:-1] + padded[2:]
        totals = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
        cells = (totals == 3) | (cells & (totals == 4))
        padded[1:-1, 1:-1] = cells
    return cells


def life_steps(side: int) -> list[float]:
    """500 steps of a soup, each as an array, and then the same in NumPy."""
    start = np.random.default_rng(1).random((side, side)) < 0.35
    Path("soup.txt").write_text("\n".join("".join(row) for row in np.where(start, "#", ".")))

    def in_turn() -> NDArray[np.bool_]:
        life = gridreel.Life("soup.txt", rule=f"B3/S23:P{side},{side}")
        for step in range(1, 501):
            cells = life.cells(step, 0, 0, side, side)
        return cells

    assert np.array_equal(in_turn(), life_in_numpy(start, 500))
    return race_calls(in_turn, lambda: life_in_numpy(start, 500), rounds=15)


if __name__ == "__main__":
    works: dict[str, Callable[[int], list[float]]] = {"maze": maze_tiles, "life": life_steps}
    print(json.dumps(works[sys.argv[1]](int(sys.argv[2]))))
