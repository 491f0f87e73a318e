"""Fields of numbers as NumPy and pandas save them, against matplotlib's colours."""

import csv
import gzip
import io
import itertools
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd  # type: ignore[import-untyped]
from matplotlib import colormaps
from matplotlib.colors import LogNorm
from numpy.typing import NDArray
from PIL import Image, ImageSequence

from toolbox import DATA, FAULTS, fault_samples, run

Array = NDArray[Any]


def ours(options: str, stdin: bytes = b"") -> Array:
    run(f"gridreel frames {options} --scale 1 -o ours/%03d.png", stdin)
    frames = [np.array(Image.open(file).convert("RGB")) for file in sorted(Path("ours").iterdir())]
    shutil.rmtree("ours")
    return np.array(frames, dtype=int)


def by_matplotlib(numbers: Array, low: float, high: float, name: str = "viridis") -> Array:
    colors = colormaps[name].with_extremes(bad="white")((numbers.astype(float) - low) / (high - low), bytes=True)
    return np.asarray(colors[..., :3], dtype=int)


def assert_near(found: Array, expected: Array, levels: int, what: object) -> None:
    assert found.shape == expected.shape, (what, found.shape, expected.shape)
    assert abs(found - expected).max() <= levels, (what, abs(found - expected).max())


def saved(array: Array) -> bytes:
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


def placed(frames: list[list[tuple[int, int]]]) -> Array:
    cells = np.zeros((len(frames), *(np.max(frames, axis=(0, 1))[::-1] + 1)))
    for cell, places in zip(cells, frames, strict=True):
        cell[tuple(np.array(places).T[::-1])] = 1
    return cells


def check_the_samples_are_read_rightly() -> None:
    readers: dict[str, Callable[[Path], Any]] = {
        "decimal-comma.csv": lambda path: [pd.read_csv(path, sep=";", decimal=",", header=None)],
        "gaps.csv": lambda path: [np.genfromtxt(path, delimiter=",")],
        "pandas-header.csv": lambda path: [pd.read_csv(path)],
        "outlier.txt": lambda path: [np.loadtxt(path)],
        "stack.npy": np.load,
        "gnuplot.dat": lambda path: np.loadtxt(path)[:, 2].reshape(3, 8, 8).transpose(0, 2, 1),
        "points.txt": lambda path: placed(np.loadtxt(path, int, delimiter=",").reshape(2, 4, 2).tolist()),
        "point-sets.txt": lambda _: placed([[(0, 0), (3, 1), (2, 2)], [(1, 0), (4, 1), (3, 2)]]),
        "labels-16-bit.png": lambda path: [np.array(Image.open(path))],
    }
    samples = fault_samples("numbers/")
    assert len(samples) == len(readers)
    for sample in samples:
        path = FAULTS / sample["file"]
        numbers = np.array(readers[path.name](path), dtype=float)
        found = ours(f"{path} {sample['options']}")
        assert f"{len(found)} of {found.shape[2]}x{found.shape[1]}" == sample["right"], sample
        pairs = set(zip(map(str, numbers.flat), map(tuple, found.reshape(-1, 3)), strict=True))
        assert len(pairs) == len(set(map(str, numbers.flat))), sample
        low, high = np.nanmin(numbers), min(np.nanmax(numbers), 24)
        options = f"{path} {'--points' * ('--points' in sample['options'])} --palette viridis --range={low}:{high}"
        assert_near(ours(options), by_matplotlib(numbers, low, high), 3, sample)


def check_one_field_gives_the_same_pixels_however_it_is_saved() -> None:
    chance = np.random.default_rng(1)
    holed = np.where(chance.random((3, 30, 40)) < 0.1, np.nan, chance.normal(size=(3, 30, 40)))
    holed[:, 7] = np.nan
    stacks: list[Array] = [holed, chance.random((3, 150, 200)), chance.integers(0, 4, (3, 9, 12)), holed[:, :5, :6]]
    writers: list[Callable[[Array], str]] = [
        lambda field: "".join(" ".join(f"{it:.18e}" for it in row) + "\n" for row in field),
        lambda field: pd.DataFrame(field).to_csv(),
        lambda field: pd.DataFrame(field).to_csv(index=False),
        lambda field: pd.DataFrame(field).to_csv(index=False, header=False),
        lambda field: pd.DataFrame(field).to_csv(sep=";", decimal=",", lineterminator="\r\n"),
        lambda field: pd.DataFrame(field).to_csv(sep=";", decimal=",", index=False, header=False),
        lambda field: pd.DataFrame(field).to_csv(sep="\t"),
        lambda field: pd.DataFrame(field).to_csv(quoting=csv.QUOTE_ALL),
        lambda field: pd.DataFrame(field).to_csv(decimal=","),
        lambda field: pd.DataFrame(field).add_prefix("x").to_csv(),
        lambda field: pd.DataFrame(field, range(1990, 1990 + len(field))).to_csv(),
        lambda field: pd.DataFrame(field, *(np.linspace(-1, 1, side) for side in field.shape)).to_csv(),
        lambda field: pd.DataFrame(field).rename_axis("y").to_csv(),
        lambda field: pd.DataFrame(field, pd.date_range("2020-01-01", periods=len(field))).to_csv(),
    ]
    for stack in stacks:
        expected = ours("", saved(stack))
        for number, writer in enumerate(writers):
            texts = [writer(field) for field in stack]
            assert_near(ours("", "\n".join(texts).encode()), expected, 0, (stack.shape, number))
            for step, text in enumerate(texts):
                Path(f"{step}.csv").write_text(text)
            assert_near(ours("0.csv 1.csv 2.csv"), expected, 0, (stack.shape, number, "files"))
        assert_near(ours("", "".join(map(writers[1], stack)).encode()), expected, 0, (stack.shape, "appended"))


def check_colour_maps_are_matplotlibs() -> None:
    stack = np.random.default_rng(2).uniform(-1.2, 2.2, (2, 60, 70))
    np.save("stack.npy", stack)
    for name in ["viridis", "magma", "inferno", "plasma", "magma_r", "cividis", "turbo", "coolwarm", "twilight"]:
        options, expected = f"stack.npy --range -1:2 --palette {name}", by_matplotlib(stack, -1, 2, name)
        assert_near(ours(options), expected, 0, name)
        # A GIF has no room for every entry, so a few take their neighbour's colour.
        table = by_matplotlib(np.arange(256), 0, 255, name)
        levels = abs(np.diff(table, axis=0)).max()
        run(f"gridreel frames {options} --scale 1 -o stack.gif")
        frames = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open("stack.gif"))]
        assert_near(np.array(frames, dtype=int), expected, levels, f"{name} as a GIF")
    logs = np.asarray(LogNorm(0.1, 100)(10 ** stack.ravel())).reshape(stack.shape)
    assert_near(ours("--log --range 0.1:100 --palette viridis", saved(10**stack)), by_matplotlib(logs, 0, 1), 0, "log")


def check_a_maze_has_the_same_viridis() -> None:
    # A map has no walls, beside which shading would be made lighter.
    run("gridreel maze --region 1e6x1e6 --size 900 --palette viridis -o maze.png")
    drawn = set(map(tuple, np.array(Image.open("maze.png").convert("RGB")).reshape(-1, 3)))
    table = set(map(tuple, by_matplotlib(np.arange(256), 0, 255)))
    assert len(drawn) > 10 and drawn <= table, drawn - table


def check_arrays_of_every_type_and_order() -> None:
    stack = np.random.default_rng(3).integers(0, 100, (5, 6, 7))
    expected, options = by_matplotlib(stack, 0, 99), "--range 0:99 --palette viridis"
    kinds = ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"]
    for kind, ends, layout in itertools.product(kinds, "<>", [np.ascontiguousarray, np.asfortranarray]):
        np.save("stack.npy", layout(stack.astype(ends + kind)))
        assert_near(ours(f"stack.npy {options}"), expected, 3, (kind, ends, layout))
    large = np.random.default_rng(3).random((30, 300, 400))
    assert_near(ours("--every 13", saved(np.asfortranarray(large))), ours("--every 13", saved(large)), 0, "bands")
    np.savez("numbered.npz", *stack)
    np.savez_compressed("named.npz", heat=stack, times=np.arange(5))
    np.savez("timed.npz", allow_pickle=False, **{f"t{step / 4}": field for step, field in enumerate(stack)})
    np.savez("two.npz", cold=stack[::-1], heat=stack)
    Path("stack.npy.gz").write_bytes(gzip.compress(saved(stack)))
    Path("steps").mkdir()
    for step, field in enumerate(stack):
        np.save(f"steps/t{step * 5}.npy", field.T.copy().T)
    for source in ["numbered.npz", "named.npz", "timed.npz", "two.npz --array heat", "stack.npy.gz", "steps"]:
        assert_near(ours(f"{source} {options}"), expected, 3, source)
    for data in [b"".join(map(saved, stack)), saved(stack[..., None]), Path("named.npz").read_bytes()]:
        assert_near(ours(options, data), expected, 3, data[:80])
    assert_near(ours("", saved(stack > 50)), np.repeat(255 * (stack <= 50)[..., None], 3, 3), 0, "booleans")


def check_arrays_of_colours() -> None:
    colors = np.random.default_rng(4).integers(0, 256, (5, 6, 7, 3), dtype=np.uint8)
    opaque = np.concatenate([colors, np.full((5, 6, 7, 1), 255, np.uint8)], axis=3)
    for array in [colors, opaque, colors / 255, colors.astype(int), colors.transpose(0, 3, 1, 2).copy()]:
        for layout in [np.ascontiguousarray, np.asfortranarray]:
            assert_near(ours("", saved(layout(array))), colors, 0, (array.shape, array.dtype, layout))
    assert_near(ours("--range 0:255", saved(colors.astype(float))), colors, 0, "floats to 255")
    assert_near(ours("", saved(colors[0])), colors[:1], 0, "one picture")
    assert_near(ours("--read-as color", saved(colors[0].transpose(2, 0, 1))), colors[:1], 0, "planes")
    assert ours("--read-as stack", saved(colors[0])).shape == (6, 7, 3, 3)


def check_grey_pictures_keep_their_depth() -> None:
    field = np.random.default_rng(5).integers(1000, 1500, (40, 50)).astype(np.uint16)
    for name, kind in [("deep.png", "u2"), ("deep.pgm", "u2"), ("floats.tif", "f4")]:
        Image.fromarray(field.astype(kind)).save(name)
        assert_near(
            ours(f"{name} --palette magma --range 900:1400"), by_matplotlib(field[None], 900, 1400, "magma"), 3, name
        )
        run(f"gridreel frames {name} -o plain.png")
        assert Image.open("plain.png").convert("L").getextrema() == (0, 255), name


def check_arrays_that_are_easy_to_misread() -> None:
    folder = DATA / "misread"
    rows = csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t")
    samples = {Path(row["file"]).stem: row for row in rows if row["file"].startswith("arrays/")}
    assert len(samples) >= 11
    too_large = folder / samples.pop("large-integers")["file"]
    assert b"2^53" in run(["gridreel", "frames", too_large, "--stats"], status=1).stderr

    found = {}
    for name, sample in samples.items():
        found[name] = frames = ours(f"{folder / sample['file']} {sample['options']}")
        assert f"{len(frames)} of {frames.shape[2]}x{frames.shape[1]}" == sample["right"].split(" or ")[0], name

    def by_name(name: str) -> Array:
        return np.asarray(np.load(folder / samples[name]["file"]))

    y, x = np.mgrid[:20, :20]
    assert_near(found["tiled-planar"][0], np.dstack([6 * x, 10 * y, np.full_like(x, 90)]), 0, "tiled planes")
    assert_near(found["fill-order"][0, ..., 0], 255 * (x <= 2 * y)[:6, :16], 0, "fill order")
    assert len(np.unique(found["doubles"].reshape(-1, 3), axis=0)) == 64
    assert_near(found["rgb255"], by_name("rgb255").round(), 0, "floats to 255")
    assert_near(found["bright-rgba"][0], (by_name("bright-rgba")[..., :3] / 4 * 255).round(), 0, "a range")
    assert_near(found["four-wide"], ours("--read-as stack", saved(by_name("four-wide"))), 0, "four wide")
    assert_near(found["long-shape"], ours("", saved(np.arange(30.0).reshape(5, 6))), 0, "Python 2")
    archive = np.load(folder / samples["exponents"]["file"])
    in_order = np.stack([archive[name] for name in sorted(archive.files, key=lambda name: float(name[1:]))])
    assert_near(found["exponents"], ours("", saved(in_order)), 0, "exponents")
