"""The Python package beside Pillow and matplotlib, in one process. It prints each entrant's median seconds as JSON."""

import json
import resource
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import gridreel
from stopwatch import race_calls


def save_by_pillow(frames: list[Image.Image], side: int, optimize: bool) -> None:
    first, *rest = (frame.resize((side, side), Image.Resampling.NEAREST) for frame in frames)
    first.save("pillow.gif", save_all=True, append_images=rest, duration=100, loop=0, optimize=optimize)


def booleans(stack: NDArray[np.bool_]) -> list[float]:
    def pillow() -> None:
        save_by_pillow([Image.fromarray(np.uint8(255) * ~frame) for frame in stack], 800, optimize=True)

    return race_calls(lambda: gridreel.save("ours.gif", stack, scale=4), pillow)


def floats(stack: NDArray[np.float64]) -> list[float]:
    from matplotlib import animation, colormaps, figure

    colors = colormaps["viridis"](np.arange(256), bytes=True)[:, :3].tobytes()

    def pillow() -> None:
        low, high = stack.min(), stack.max()
        frames = [Image.fromarray(((field - low) * (255 / (high - low))).astype(np.uint8)) for field in stack]
        for frame in frames:
            frame.putpalette(colors)
        save_by_pillow(frames, 512, optimize=False)

    def matplotlib() -> None:
        page = figure.Figure(figsize=(5.12, 5.12), dpi=100)
        axes = page.add_axes((0, 0, 1, 1))
        axes.set_axis_off()
        image = axes.imshow(stack[0], cmap="viridis", vmin=stack.min(), vmax=stack.max(), interpolation="nearest")

        def draw(field: NDArray[np.float64]) -> list[Any]:
            image.set_data(field)
            return [image]

        animation.FuncAnimation(page, draw, list(stack)).save("matplotlib.gif", writer="pillow", fps=10)

    return race_calls(lambda: gridreel.save("ours.gif", stack, cmap="viridis", size=512), pillow, matplotlib)


def memory(stack: NDArray[np.bool_]) -> list[float]:
    """The MiB that 100,000 frames add to the peak."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gridreel.save("ours.gif", (stack[step % len(stack)] for step in range(100_000)), scale=4, quiet=True)
    return [(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024]


if __name__ == "__main__":
    works: dict[str, Callable[[Any], list[float]]] = {"booleans": booleans, "floats": floats, "memory": memory}
    print(json.dumps(works[sys.argv[1]](np.load(sys.argv[2]))))
