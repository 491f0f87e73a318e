"""Figures with panels, a plot, dots and marks, and what they cost a plain frame."""

import numpy as np

from benchmarks.numbers import ripples
from benchmarks.python import measure, save_soup
from stopwatch import Table, race
from toolbox import released_program


def bench_panels(table: Table) -> None:
    ours, matplotlib = measure("figure_races.py", "panels")
    table.faster(
        "Python: 200 frames of three 128x128 panels and a plot, to a GIF", ours, "FuncAnimation", matplotlib, 40
    )


def bench_dots(table: Table) -> None:
    ours, matplotlib = measure("figure_races.py", "dots")
    work = "Python: 200 frames of a 100x100 field under 2,000 dots with trails, to an 800x800 GIF"
    table.faster(work, ours, "FuncAnimation", matplotlib, 20)


def bench_marks(table: Table) -> None:
    marked, bare, same = measure("figure_races.py", "marks")
    table.no_slower("Python: 10 frames of 2000x2000 with a mask of marks", marked, "without the marks", bare, 1.5)
    table.no_slower("Python: the same", marked, "the marks as cells of the frames", same, 1.5)


def bench_plain_frames(table: Table) -> None:
    save_soup(500, 200)
    np.save("floats.npy", np.array(list(ripples(200, 256))))
    for work, arguments in [
        ("500 plain frames of a 200x200 Life soup to a GIF", ["in.npy", "--scale", "4"]),
        ("200 plain float frames of 256x256 to a GIF", ["floats.npy", "--scale", "2"]),
    ]:
        programs = ["gridreel", str(released_program())]
        ours, before = race(*([[program, "frames", *arguments, "-o", "a.gif"]] for program in programs), rounds=9)
        table.no_slower(work, ours, "the last release", before, 1)
