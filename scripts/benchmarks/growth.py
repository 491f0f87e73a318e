"""How time grows with the work: by the pixel, and tenfold for the jobs that have no such row of their own."""

import shutil
import struct
from pathlib import Path

from stopwatch import Table, race
from toolbox import ROOT

#: A command with a gap, and the values that give it some work and ten times as much.
JOBS = {
    "a fractal's GIF, by pixels": ("fractal noise -n 24 --size {} -o a.gif", "1000", "3162"),
    "a solved puzzle, by cells": (
        "maze --solve --shade distance --scale 1 --region {} -o a.png",
        "500x600",
        "1500x2000",
    ),
    "a maze as SVG, by cells": ("maze --region {} -o a.svg", "300x400", "1000x1200"),
    "Life as APNG, by steps": ("life gosper-gun --region 100x100 --scale 4 -n {} -o a.apng", "300", "3000"),
    "text frames, by frames": ("frames {} --scale 2 -o a.gif", "some.txt", "many.txt"),
}


def pixels_in(png: str) -> int:
    """From the header alone, since Pillow refuses pictures this large."""
    with Path(png).open("rb") as file:
        width, height = struct.unpack(">16xII", file.read(24))
    return int(width * height)


def time_a_pixel(table: Table, work: str, large: float, base: str, small: float) -> None:
    """Compares the seconds a pixel of two jobs. Both should be so large that fixed costs do not show."""
    ours, theirs = (f"{time * 1e9:.3g} ns a pixel" for time in (large, small))
    ratio = large / small
    table.row(work, ours, f"{base}: {theirs}", f"{ratio:.2f}× the time a pixel", "≤ 1.2×", ratio <= 1.2)


def bench_ten_times_the_work(table: Table) -> None:
    frames = Path(shutil.copy(ROOT / "examples" / "frames" / "sand.txt", ".")).read_text() + "\n"
    Path("some.txt").write_text(frames * 10)
    Path("many.txt").write_text(frames * 100)
    for work, (command, *sizes) in JOBS.items():
        usual, tenfold = race(*([f"gridreel {command.format(size)}"] for size in sizes), rounds=3)
        table.no_slower(f"Ten times the work: {work}", tenfold, "the smaller job", usual, 12)
