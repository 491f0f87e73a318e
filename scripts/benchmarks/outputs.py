"""A pyramid, beside vips."""

import shutil
from pathlib import Path
from statistics import median

from stopwatch import Table, peak_mib, race
from toolbox import run


def bench_pyramid(table: Table) -> None:
    maze = "gridreel maze --region 2000x2000 -q"
    run(f"{maze} -o whole.png")
    times = []
    for _ in range(3):
        Path("round").mkdir()
        vips = "vips dzsave whole.png round/theirs --suffix .png[bitdepth=1]"
        times.append(race([f"{maze} -o round/ours.dzi"], [vips], rounds=1))
        # Or the next round would keep these tiles.
        shutil.rmtree("round")
    ours, theirs = map(median, zip(*times, strict=True))
    table.faster("Pyramid of a 2000x2000 maze", ours, "vips dzsave, given the picture", theirs, 4)
    table.memory("Pyramid of a 2000x2000 maze", peak_mib(f"{maze} -o ours.dzi"), 128)
