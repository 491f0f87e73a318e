"""The Python package, from arrays that are already made."""

import json
from pathlib import Path

import numpy as np

from benchmarks.numbers import ripples
from stopwatch import Table
from toolbox import ROOT, output
from wheels import with_package


def measure(work: str) -> list[float]:
    # A process that is forked from this one would start with its peak of memory.
    command = [
        "time",
        "-o",
        "time.txt",
        *with_package(is_timed=True),
        ROOT / "scripts" / "in_process.py",
        work,
        "in.npy",
    ]
    figures: list[float] = json.loads(output(command))
    return figures


def save_soup(frames: int, side: int) -> None:
    worlds = [np.random.default_rng(1).random((side, side)) < 0.35]
    while len(worlds) < frames:
        around = sum(np.roll(worlds[-1], (y, x), (0, 1)).astype(np.uint8) for y in (-1, 0, 1) for x in (-1, 0, 1))
        worlds.append((around == 3) | (worlds[-1] & (around == 4)))
    np.save("in.npy", worlds)


def bench_booleans(table: Table) -> None:
    save_soup(500, 200)
    ours, pillow = measure("booleans")
    table.faster("Python: 500 frames of a 200x200 Life soup to an 800x800 GIF", ours, "Pillow", pillow, 20)
    sizes = [Path(name).stat().st_size for name in ["ours.gif", "pillow.gif"]]
    table.no_larger("Python: that GIF", sizes[0], "Pillow", sizes[1], 1)


def bench_floats(table: Table) -> None:
    np.save("in.npy", np.array(list(ripples(200, 256))))
    ours, pillow, matplotlib = measure("floats")
    table.faster("Python: 200 float frames of 256x256 to a 512x512 GIF", ours, "FuncAnimation", matplotlib, 35)
    table.faster("Python: the same", ours, "Pillow with a fixed palette", pillow, 3.5)


def bench_generator(table: Table) -> None:
    save_soup(200, 64)
    table.memory("Python: a generator of 100,000 frames of 64x64, above Python's own", measure("memory")[0], 64)
