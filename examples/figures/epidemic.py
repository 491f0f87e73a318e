"""An epidemic that spreads between neighbours, beside the count of each state."""

import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

import gridreel

SUSCEPTIBLE, INFECTED, RECOVERED = range(3)


def days(side: int = 80) -> Iterator[NDArray[np.uint8]]:
    random = np.random.default_rng(2)
    state = np.zeros((side, side), np.uint8)
    state[side // 2 - 1 : side // 2 + 1, side // 2 - 1 : side // 2 + 1] = INFECTED
    while (state == INFECTED).any():
        yield state
        ill = np.pad(state == INFECTED, 1).astype(int)
        ill_around = ill[:-2, 1:-1] + ill[2:, 1:-1] + ill[1:-1, :-2] + ill[1:-1, 2:]
        catches = random.random(state.shape) < 1 - 0.7**ill_around
        recovers = random.random(state.shape) < 0.1
        state[(state == INFECTED) & recovers] = RECOVERED
        state[(state == SUSCEPTIBLE) & catches] = INFECTED


names = {SUSCEPTIBLE: "susceptible", INFECTED: "infected", RECOVERED: "recovered"}
colors = {SUSCEPTIBLE: "lightblue", INFECTED: "crimson", RECOVERED: "gray"}
gridreel.save(sys.argv[1], days(), names=names, colors=colors, plot="counts", xlabel="day")
