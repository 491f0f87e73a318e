"""Dijkstra's search beside A*, on one scale of distance, with the way that each has found."""

import heapq
import sys
from collections.abc import Iterator

import numpy as np

import gridreel

Cell = tuple[int, int]
START, GOAL = (3, 25), (36, 4)
WALL = -1
walls = np.random.default_rng(5).random((30, 40)) < 0.2
walls[START[::-1]] = walls[GOAL[::-1]] = False


def search(greed: int) -> Iterator[dict[Cell, list[Cell]]]:
    """The best way to each cell so far, after every few steps. With a `greed` of 1 this is A*."""
    ways: dict[Cell, list[Cell]] = {}
    queue = [(0, 0, [START])]
    while GOAL not in ways:
        *_, way = heapq.heappop(queue)
        x, y = way[-1]
        if (x, y) in ways or not (0 <= x < 40 and 0 <= y < 30) or walls[y, x]:
            continue
        ways[x, y] = way
        for step in [(x + 1, y), (x, y - 1), (x - 1, y), (x, y + 1)]:
            left = abs(step[0] - GOAL[0]) + abs(step[1] - GOAL[1])
            heapq.heappush(queue, (len(way) + greed * left, left, [*way, step]))
        if len(ways) % 12 == 0 or GOAL in ways:
            yield dict(ways)


runs, paths = {}, {}
for label, greed in [("Dijkstra", 0), ("A*", 1)]:
    steps = list(search(greed))
    runs[label] = np.array([np.where(walls, WALL, np.nan)] * len(steps))
    for frame, ways in zip(runs[label], steps, strict=True):
        for (x, y), way in ways.items():
            frame[y, x] = len(way) - 1
    paths[label] = [list(ways.values())[-1] for ways in steps]

names = {WALL: "wall", "red": "way"}
gridreel.save(
    sys.argv[1],
    runs,
    lines={"red": paths},
    cmap="viridis",
    vmin=0,
    colors={WALL: "black"},
    legend="distance",
    names=names,
)
