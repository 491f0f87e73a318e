"""Everyday calls of the Python package beside Pillow, in one process. It prints its figures as JSON."""

import json
import resource
import sys
from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import cbook, colormaps
from numpy.typing import NDArray
from PIL import Image, ImageSequence

import gridreel
from stopwatch import race_calls

random = np.random.default_rng(1)
VIRIDIS = colormaps["viridis"](np.arange(256), bytes=True)[:, :3].tobytes()
WHITE_AND_BLACK = bytes([255, 255, 255, 0, 0, 0])


def sizes(*names: str) -> list[float]:
    return [Path(name).stat().st_size for name in names]


def waves(side: int, phase: float = 0) -> NDArray[np.float64]:
    """It is made a row at a time, so that making it leaves no higher peak of memory."""
    x = np.linspace(0, 1, side)
    field = np.empty((side, side))
    for row, y in zip(field, x, strict=True):
        row[:] = np.sin(30 * np.hypot(x - 0.3, y - 0.4) - phase) + np.sin(22 * np.hypot(x - 0.7, y - 0.6))
    return field


def portrait(width: int, height: int) -> NDArray[np.uint8]:
    path = str(cbook.get_sample_data("grace_hopper.jpg", asfileobj=False))
    return np.asarray(Image.open(path).resize((width, height)))


def still(side: str, grain: str) -> list[float]:
    """Our time and Pillow's, the two sizes, and the MiB that our first call adds to the peak."""
    field = waves(int(side))
    for row in field:
        row += random.normal(0, float(grain), len(row))

    def pillow() -> None:
        low, high = field.min(), field.max()
        image = Image.fromarray(((field - low) * (255 / (high - low))).astype(np.uint8))
        image.putpalette(VIRIDIS)
        image.save("pillow.png")

    ours = partial(gridreel.save, "ours.png", field, scale=1, quiet=True)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    ours()
    added = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    return [*race_calls(ours, pillow, rounds=15), *sizes("ours.png", "pillow.png"), added]


def palettes(name: str) -> list[float]:
    """The times with the default palette, with a list of colours, and with viridis."""
    stack = np.array([waves(256, step / 5) for step in range(60)])
    choices = [None, "gold,crimson,navy", "viridis"]
    return race_calls(*(partial(gridreel.save, name, stack, palette=it, scale=2, quiet=True) for it in choices))


def photographs() -> list[float]:
    """The two times and the two sizes, and then how close each GIF comes, in decibels."""
    whole = portrait(1100, 1290)
    # The camera pans, and each picture has its own grain.
    views = (whole[5 * step :, 3 * step :][:1000, :1000] for step in range(30))
    stack = np.array([np.clip(view + random.normal(0, 2, view.shape), 0, 255).astype(np.uint8) for view in views])

    def pillow() -> None:
        first, *rest = (Image.fromarray(frame).quantize(method=Image.Quantize.FASTOCTREE) for frame in stack)
        first.save("pillow.gif", save_all=True, append_images=rest, duration=100, loop=0, optimize=False)

    def closeness(name: str) -> float:
        frames = (np.asarray(frame.convert("RGB"), float) for frame in ImageSequence.Iterator(Image.open(name)))
        errors = [np.mean((frame - given) ** 2) for frame, given in zip(frames, stack, strict=True)]
        return float(10 * np.log10(255**2 / np.mean(errors)))

    times = race_calls(partial(gridreel.save, "ours.gif", stack, scale=1, quiet=True), pillow)
    return [*times, *sizes("ours.gif", "pillow.gif"), closeness("ours.gif"), closeness("pillow.gif")]


def cells(kind: str) -> list[float]:
    """The two times for 50 frames of 300x300 cells. Pillow's side gets the quickest conversion that we know."""
    side = 300
    lit = random.random((50, side, side)) < 0.2
    letters = np.where(lit, "#", ".")

    def from_lists(rows: list[list[str]]) -> NDArray[np.bool_]:
        text = "".join(map("".join, rows))
        return np.equal(np.frombuffer(text.encode(), np.uint8).reshape(side, side), ord("#"))

    def from_set(places: set[tuple[int, int]]) -> NDArray[np.bool_]:
        x, y = np.fromiter(chain.from_iterable(places), int, 2 * len(places)).reshape(-1, 2).T
        mask = np.zeros((side, side), bool)
        mask[y, x] = True
        return mask

    kinds: dict[str, Callable[[], tuple[Any, Callable[[Any], Any]]]] = {
        "arrays": lambda: (letters, lambda frame: frame == "#"),
        "lists": lambda: (letters.tolist(), from_lists),
        "sets": lambda: ([set(map(tuple, np.argwhere(frame.T).tolist())) for frame in lit], from_set),
    }
    frames, to_mask = kinds[kind]()

    def pillow() -> None:
        first, *rest = images = [Image.fromarray(to_mask(frame).view(np.uint8)) for frame in frames]
        for image in images:
            image.putpalette(WHITE_AND_BLACK)
        first.save("pillow.gif", save_all=True, append_images=rest, duration=100, loop=0, optimize=False)

    return race_calls(partial(gridreel.save, "ours.gif", frames, scale=1, quiet=True), pillow, rounds=9)


if __name__ == "__main__":
    works: dict[str, Callable[..., list[float]]] = {
        "still": still,
        "palettes": palettes,
        "photographs": photographs,
        "cells": cells,
    }
    print(json.dumps(works[sys.argv[1]](*sys.argv[2:])))
