"""Screens as they were printed, beside the same cells as a grid."""

from benchmarks.frames import write_life_cast
from stopwatch import Table, race
from toolbox import run


def bench_as_printed(table: Table) -> None:
    write_life_cast()
    printed, grid = (f"gridreel frames life.cast --ansi keep --read-as {way} -o a.gif" for way in ["screen", "grid"])
    # Each has its default size, in which a cell is 8 pixels wide.
    assert b"976x656, 2,000 frames" in run(printed).stderr
    assert b"960x320, 2,000 frames" in run(grid).stderr
    ours, theirs = race([printed], [grid])
    work = "Screens: a cast of 2,000 of 120x40 as printed, to a GIF of 976x656"
    table.no_slower(work, ours, "as a grid of 960x320", theirs, 4)
