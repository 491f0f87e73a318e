"""A large table and a long list of places to a PNG.

pandas and Pillow work in this process, so the time that Python takes to start and import them is not held against them.
"""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd  # type: ignore[import-untyped]
from matplotlib import colormaps
from PIL import Image

from benchmarks.numbers import ripples
from stopwatch import Table, peak_mib, race_calls, remove_pngs
from toolbox import run

VIRIDIS = colormaps["viridis"](np.arange(256), bytes=True)[:, :3].tobytes()


def heat_map_by_pandas() -> None:
    field = pd.read_csv("field.csv", header=None).to_numpy()
    low, high = field.min(), field.max()
    picture = Image.fromarray(((field - low) * (255 / (high - low))).astype(np.uint8))
    picture.putpalette(VIRIDIS)
    picture.save("pandas.png")


def points_by_pandas() -> None:
    x, y = pd.read_csv("points.csv", header=None).to_numpy().T
    is_white = np.ones((y.max() - y.min() + 1, x.max() - x.min() + 1), bool)
    is_white[y - y.min(), x - x.min()] = False
    Image.fromarray(is_white).save("pandas.png")


def bench_csv_of_floats(table: Table) -> None:
    np.savetxt("field.csv", next(ripples(1, 2000)), fmt="%.6f", delimiter=",")
    command = "gridreel frames field.csv --palette viridis --scale 1 -o ours.png"
    ours, theirs = race_calls(partial(run, command), heat_map_by_pandas, tidy=remove_pngs)
    table.faster("Tables: a 2000x2000 CSV of floats to a PNG", ours, "pandas and Pillow", theirs, 1.5)


def bench_csv_of_points(table: Table) -> None:
    np.savetxt("points.csv", np.random.default_rng(1).integers(0, 1000, (1_000_000, 2)), fmt="%d", delimiter=",")
    command = "gridreel frames points.csv --points --scale 1 -o ours.png"
    ours, theirs = race_calls(partial(run, command), points_by_pandas, rounds=9, tidy=remove_pngs)
    assert Image.open("ours.png").convert("1").tobytes() == Image.open("pandas.png").tobytes()
    table.no_slower("Tables: a million points to a PNG", ours, "pandas and Pillow", theirs, 1)


def bench_csv_with_long_rows(table: Table) -> None:
    rows = np.random.default_rng(1).integers(0, 10, (4, 750_000))
    Path("wide.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    table.memory("Tables: four rows of 1.5 MB", peak_mib("gridreel frames wide.csv --max-memory 100M --stats"), 95)
