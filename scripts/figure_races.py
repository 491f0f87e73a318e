"""Figures from the Python package, beside matplotlib's. It prints each entrant's median seconds as JSON."""

import json
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import animation, collections, figure
from numpy.typing import NDArray
from PIL import Image

import gridreel
from stopwatch import race_calls

FRAMES = 200
random = np.random.default_rng(1)


def page_like_ours() -> figure.Figure:
    width, height = Image.open("ours.gif").size
    return figure.Figure(figsize=(width / 100, height / 100), dpi=100)


def animate(page: figure.Figure, draw: Callable[[int], list[Any]]) -> None:
    animation.FuncAnimation(page, draw, FRAMES).save("matplotlib.gif", writer="pillow", fps=10)


def ising(temperature: float) -> NDArray[np.int8]:
    spins = np.ones((FRAMES, 128, 128), np.int8)
    is_black = np.indices((128, 128)).sum(axis=0) % 2 == 0
    for step in range(1, FRAMES):
        spins[step] = spins[step - 1]
        for squares in (is_black, ~is_black):
            around = sum(np.roll(spins[step], shift, axis) for shift in (-1, 1) for axis in (0, 1))
            flips = random.random((128, 128)) < np.exp(-2 * spins[step] * around / temperature)
            spins[step][squares & flips] *= -1
    return spins


def panels() -> list[float]:
    runs = {f"T = {temperature}": ising(temperature) for temperature in (1.8, 2.27, 3.2)}
    means = {label: spins.mean(axis=(1, 2)) for label, spins in runs.items()}

    def ours() -> None:
        gridreel.save("ours.gif", runs, cmap="cividis", plot=means, ylabel="magnetisation", scale=2)

    def matplotlib() -> None:
        page = page_like_ours()
        grid = page.add_gridspec(2, 3, left=0.07, right=0.98, top=0.95, wspace=0.03, height_ratios=(2.2, 1))
        plot = page.add_subplot(grid[1, :], xlabel="step", ylabel="magnetisation")
        images = []
        for column, (label, spins) in enumerate(runs.items()):
            axes = page.add_subplot(grid[0, column], title=label, xticks=[], yticks=[])
            images.append(axes.imshow(spins[0], cmap="cividis", vmin=-1, vmax=1, interpolation="nearest"))
            plot.plot(means[label], label=label)
        plot.legend(loc="lower left", ncols=3)
        cursor = plot.axvline(0, color="black")

        def draw(step: int) -> list[Any]:
            for image, spins in zip(images, runs.values(), strict=True):
                image.set_data(spins[step])
            cursor.set_xdata([step])
            return [*images, cursor]

        animate(page, draw)

    return race_calls(ours, matplotlib, rounds=3)


def dots() -> list[float]:
    length = 12
    y, x = np.indices((100, 100))
    field = np.array([np.sin(x / 9 + step / 20) * np.cos(y / 13 - step / 30) for step in range(FRAMES)])
    headings = random.uniform(0, 7, 2000) + random.normal(0, 0.3, (FRAMES, 2000)).cumsum(axis=0)
    moves = 0.4 * np.stack([np.cos(headings), np.sin(headings)], axis=-1)
    # They bounce off the edges, so that matplotlib's trails need no care for wrapping.
    places = abs((random.uniform(0, 198, (2000, 2)) + moves.cumsum(axis=0)) % 198 - 99)

    def ours() -> None:
        gridreel.save("ours.gif", field, cmap="viridis", dots={"red": places}, trails=length, scale=8)

    def matplotlib() -> None:
        page = page_like_ours()
        axes = page.add_axes((0, 0, 1, 1))
        axes.set_axis_off()
        image = axes.imshow(field[0], cmap="viridis", vmin=-1, vmax=1, interpolation="nearest")
        # One line with gaps for each age is many times faster than a segment for each move.
        trails = collections.LineCollection([], linewidths=1.1, capstyle="butt", zorder=1)
        trails.set_color([(1, 0, 0, 0.85 * (1 - age / length)) for age in range(length)])
        axes.add_collection(trails, autolim=False)
        scatter = axes.scatter([], [], s=14, color="red", edgecolors="black", linewidths=0.6, zorder=2)
        gaps = np.full((2000, 2), np.nan)

        def draw(step: int) -> list[Any]:
            image.set_data(field[step])
            scatter.set_offsets(places[step])
            ends = range(step, max(step - length, 0), -1)
            trails.set_segments([np.stack([places[end - 1], places[end], gaps], axis=1).reshape(-1, 2) for end in ends])
            return [image, trails, scatter]

        animate(page, draw)

    return race_calls(ours, matplotlib, rounds=3)


def marks() -> list[float]:
    """A search's front spreads over a random map, and all that it has seen is marked."""
    walls = random.random((2000, 2000)) < 0.3
    distances = np.hypot(*np.indices(walls.shape))
    masks = [(distances < 280 * step) & ~walls for step in range(1, 11)]
    # Without marks, the same cells change from frame to frame, as a third kind of cell.
    frames = [np.where(mask, np.uint8(2), walls) for mask in masks]

    def with_marks() -> None:
        with gridreel.Recorder("marks.gif") as reel:
            for mask in masks:
                reel.add(walls, marks={"red": mask})

    def without(each: list[Any]) -> None:
        with gridreel.Recorder("plain.gif") as reel:
            for frame in each:
                reel.add(frame)

    return race_calls(with_marks, lambda: without([walls] * 10), lambda: without(frames))


if __name__ == "__main__":
    races: dict[str, Callable[[], list[float]]] = {"panels": panels, "dots": dots, "marks": marks}
    print(json.dumps(races[sys.argv[1]]()))
