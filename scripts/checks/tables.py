"""Tables that are easy to misread, cell by cell against what NumPy and pandas make of them."""

import csv
import io
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd  # type: ignore[import-untyped]
from numpy.typing import NDArray

from checks.numbers import assert_near, saved
from checks.numbers import ours as pixels
from toolbox import DATA, run

Array = NDArray[np.float64]
MISREAD = DATA / "misread"
#: The samples about which a real doubt remains.
NOTED = {"blank-after-first.csv", "two-columns.csv"}


def cells(options: str) -> Array:
    run(f"gridreel frames {options} -o cells/%03d.txt")
    frames = [[cells_of(row) for row in file.read_text().splitlines()] for file in sorted(Path("cells").iterdir())]
    shutil.rmtree("cells")
    return np.array(frames)


def notes(options: str) -> list[str]:
    return re.findall(r"^note: .*", run(f"gridreel frames {options} -o a.gif").stderr.decode(), re.MULTILINE)


def cells_of(row: str) -> list[float]:
    """Cells of one character are printed with no spaces between them."""
    return [float({".": "0", "#": "1"}.get(cell, cell)) for cell in (row.split() if " " in row else row)]


def fixed_columns(text: str, width: int) -> Array:
    return np.genfromtxt(io.StringIO(text), delimiter=width)


def octave(path: Path) -> list[Any]:
    matrices = [re.split(r" Columns .*:\n", matrix)[1:] for matrix in path.read_text().split("u =\n")[1:]]
    return [np.hstack([np.loadtxt(io.StringIO(part)) for part in parts]) for parts in matrices]


def esri(folder: Path) -> list[Any]:
    grids = [np.loadtxt(file, skiprows=6) for file in sorted(folder.iterdir())]
    return [np.where(grid == -9999, np.nan, grid) for grid in grids]


def pivoted(table: pd.DataFrame) -> pd.DataFrame:
    return table.pivot(index="y", columns="x", values="value")


def doubled_gap(path: Path) -> Array:
    blocks = re.split(r"\n\n+", path.read_text().strip())
    frames = np.zeros((len(blocks), 2, 2))
    for frame, block in zip(frames, blocks, strict=True):
        x, y = np.loadtxt(io.StringIO(block), int, delimiter=",", ndmin=2).T
        frame[y, x] = 1
    return frames


def headless(path: Path) -> list[Any]:
    return [pd.read_csv(path, header=None)]


READERS: dict[str, Callable[[Path], Any]] = {
    "na-island.csv": headless,
    "na-one.txt": lambda path: [pd.read_csv(path, sep=" ", header=None)],
    "unicode-minus.csv": lambda path: [np.loadtxt(path.read_text().replace("−", "-").splitlines(), delimiter=",")],
    "fortran-touching.dat": lambda path: [fixed_columns(text, 13) for text in path.read_text().split("\n\n")],
    "fortran-stars.dat": lambda path: [fixed_columns(path.read_text(), 7)],
    "octave-columns.txt": octave,
    "excel-title.csv": lambda path: [pd.read_csv(path, skiprows=2)],
    "blank-after-first.csv": headless,
    "years.csv": lambda path: [pd.read_csv(path)],
    "numbered-columns.csv": lambda path: [pd.read_csv(path)],
    "named-columns.csv": lambda path: [pd.read_csv(path, index_col=0)],
    "two-columns.csv": headless,
    "few-fractions.csv": headless,
    "esri": esri,
    "mesh.dat": lambda path: [pivoted(pd.read_csv(path, sep=" ", names=["x", "y", "value"]))],
    "long.csv": lambda path: [pivoted(rows) for _, rows in pd.read_csv(path).groupby("step")],
    "points-remarks.csv": lambda path: [pivoted(pd.read_csv(path)).reindex(index=range(3), columns=range(6))],
    "points-doubled-gap.txt": doubled_gap,
}


def check_tables_that_are_easy_to_misread() -> None:
    rows = csv.DictReader((MISREAD / "expected.tsv").read_text().splitlines(), delimiter="\t")
    samples = [row for row in rows if row["file"].startswith("tables/")]
    assert len(samples) == len(READERS)
    for sample in samples:
        path = MISREAD / sample["file"]
        options = f"{path} {sample['options']}"
        expected = np.array(READERS[path.name](path), dtype=float)
        frames, height, width = expected.shape
        assert f"{frames} of {width}x{height}" == sample["right"].split(" or ")[0], sample
        # Only so many different cells can be written as text. More are compared by their colours.
        if len(np.unique(expected)) < 256:
            np.testing.assert_allclose(cells(options), expected, rtol=1e-12, err_msg=path.name)
        assert_near(pixels(options), pixels("--read-as stack", saved(expected)), 0, path.name)
        assert bool(notes(options)) == (path.name in NOTED), (path.name, notes(options))


def check_a_long_table_gives_the_frames_of_its_stack() -> None:
    stack = np.random.default_rng(1).integers(10, 99, (4, 5, 6))
    step, y, x = np.indices(stack.shape).reshape(3, -1)
    table = pd.DataFrame({"tick": step, "who": "ant", "pxcor": x - 3, "pycor": y - 2, "pcolor": stack.ravel()})
    table = table.sample(frac=1, random_state=1)
    table.to_csv("named.csv")
    table.rename(columns={"tick": "t", "pxcor": "x", "pycor": "y", "pcolor": "value"}).to_csv("usual.tsv", sep="\t")
    np.save("rows.npy", table.drop(columns="who").to_numpy())
    for options in ["named.csv --using pxcor,pycor,pcolor,tick", "named.csv --using 4,5,6,2", "usual.tsv"]:
        assert (cells(options) == stack).all() and not notes(options), options
    assert (cells("rows.npy --using 2,3,4,1") == stack).all()
