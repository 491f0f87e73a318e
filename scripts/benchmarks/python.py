"""The Python package, from arrays that are already made."""

import json
from pathlib import Path

import numpy as np

from benchmarks.numbers import ripples
from stopwatch import Table
from toolbox import ROOT, Word, output
from wheels import with_package


def measure(script: str, *arguments: Word) -> list[float]:
    # A process that is forked from this one would start with its peak of memory.
    python = ["time", "-o", "time.txt", *with_package(is_timed=True)]
    figures: list[float] = json.loads(output([*python, ROOT / "scripts" / script, *arguments]))
    return figures


def save_soup(frames: int, side: int) -> None:
    worlds = [np.random.default_rng(1).random((side, side)) < 0.35]
    while len(worlds) < frames:
        around = sum(np.roll(worlds[-1], (y, x), (0, 1)).astype(np.uint8) for y in (-1, 0, 1) for x in (-1, 0, 1))
        worlds.append((around == 3) | (worlds[-1] & (around == 4)))
    np.save("in.npy", worlds)


def bench_booleans(table: Table) -> None:
    save_soup(500, 200)
    ours, pillow = measure("in_process.py", "booleans", "in.npy")
    table.faster("Python: 500 frames of a 200x200 Life soup to an 800x800 GIF", ours, "Pillow", pillow, 30)
    sizes = [Path(name).stat().st_size for name in ["ours.gif", "pillow.gif"]]
    table.no_larger("Python: that GIF", sizes[0], "Pillow", sizes[1], 1)


def bench_floats(table: Table) -> None:
    np.save("in.npy", np.array(list(ripples(200, 256))))
    ours, pillow, matplotlib = measure("in_process.py", "floats", "in.npy")
    table.faster("Python: 200 float frames of 256x256 to a 512x512 GIF", ours, "FuncAnimation", matplotlib, 35)
    table.faster("Python: the same", ours, "Pillow with a fixed palette", pillow, 5)
    sizes = [Path(name).stat().st_size for name in ["ours.gif", "pillow.gif"]]
    table.no_larger("Python: that GIF", sizes[0], "Pillow", sizes[1], 1)


def bench_generator(table: Table) -> None:
    save_soup(200, 64)
    table.memory(
        "Python: a generator of 100,000 frames of 64x64, above Python's own",
        measure("in_process.py", "memory", "in.npy")[0],
        64,
    )


def bench_stills(table: Table) -> None:
    for side in [512, 4000]:
        for kind, grain in [("smooth", "0"), ("grainy", "0.02")]:
            ours, pillow, our_bytes, pillow_bytes, mib = measure("array_races.py", "still", side, grain)
            table.faster(f"Python: {side}x{side} {kind} floats to a PNG", ours, "NumPy and Pillow", pillow, 1.5)
            table.no_larger("Python: that PNG", int(our_bytes), "Pillow", int(pillow_bytes), 1.1)
            table.memory("Python: the same, beyond the array", mib, 64)


def bench_palettes(table: Table) -> None:
    for name in ["%02d.png", "a.apng", "a.webp", "a.mp4"]:
        usual, listed, viridis = measure("array_races.py", "palettes", name)
        work = f"Python: 60 float frames to `{name}`"
        table.no_slower(f"{work}, in the default palette", usual, "viridis", viridis, 1.3)
        table.no_slower(f"{work}, in three colours", listed, "viridis", viridis, 1.3)


def bench_photographs(table: Table) -> None:
    ours, pillow, our_bytes, pillow_bytes, our_quality, pillow_quality = measure("array_races.py", "photographs")
    table.faster("Python: 30 photographs of 1000x1000 to a GIF", ours, "Pillow's fast octree", pillow, 1)
    quality = f"{our_quality:.2f} dB in {our_bytes:,.0f} bytes"
    table.row(
        "Python: that GIF", quality, f"Pillow: {pillow_quality:.2f} dB in {pillow_bytes:,.0f} bytes", "", "", None
    )


def bench_characters_and_places(table: Table) -> None:
    for kind, what in [("arrays", "arrays of characters"), ("lists", "nested lists"), ("sets", "sets of places")]:
        ours, pillow = measure("array_races.py", "cells", kind)
        table.faster(f"Python: 50 frames of 300x300 as {what}, to a GIF", ours, "Pillow", pillow, 1.5)


def bench_survey(table: Table) -> None:
    times = json.loads(output([*with_package(is_timed=True), ROOT / "scripts" / "survey_races.py"]))
    for work, (ours, pillow) in times.items():
        table.faster(f"Python: {work}", ours, "NumPy and Pillow", pillow, 1)
