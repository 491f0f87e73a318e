"""Ten times the work, for the jobs that have no such row of their own."""

import shutil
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


def bench_ten_times_the_work(table: Table) -> None:
    frames = Path(shutil.copy(ROOT / "examples" / "frames" / "sand.txt", ".")).read_text() + "\n"
    Path("some.txt").write_text(frames * 10)
    Path("many.txt").write_text(frames * 100)
    for work, (command, *sizes) in JOBS.items():
        usual, tenfold = race(*([f"gridreel {command.format(size)}"] for size in sizes), rounds=3)
        table.no_slower(f"Ten times the work: {work}", tenfold, "the smaller job", usual, 12)
