"""Arrays and tables of numbers to a GIF."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from numpy.typing import NDArray

from stopwatch import Table, peak_mib, race
from toolbox import ROOT, Command


def ripples(frames: int, side: int) -> Iterator[NDArray[np.float64]]:
    """A smooth field in which every cell changes at every step."""
    y, x = np.mgrid[0 : 1 : side * 1j, 0 : 1 : side * 1j]
    one, other = 30 * np.hypot(x - 0.3, y - 0.4), 22 * np.hypot(x - 0.7, y - 0.6)
    return (np.sin(one - step / 5) + np.sin(other - step / 7) for step in range(frames))


def bench_stack(table: Table) -> None:
    np.save("heat.npy", np.array(list(ripples(200, 256))))
    Path("viridis").write_bytes(colormaps["viridis"](np.arange(256), bytes=True)[:, :3].tobytes())
    peer: Command = [sys.executable, ROOT / "scripts" / "peers" / "heat_pillow.py", "heat.npy", "viridis", "pillow.gif"]
    ours, theirs = race(["gridreel frames heat.npy --palette viridis --size 512 -o ours.gif"], [peer])
    table.faster("Numbers: 200 float frames of 256x256 to a 512x512 GIF", ours, "NumPy and Pillow", theirs, 3.5)
    sizes = [Path(name).stat().st_size for name in ["ours.gif", "pillow.gif"]]
    table.no_larger("Numbers: that GIF", sizes[0], "Pillow", sizes[1], 1)


def bench_large_stack(table: Table) -> None:
    for name, frames in [("small", 400), ("large", 4000)]:
        stack = np.lib.format.open_memmap(f"{name}.npy", "w+", np.float64, (frames, 256, 256))
        for step, field in enumerate(ripples(frames, 256)):
            stack[step] = field
        stack.flush()
    small, large = (f"gridreel frames {name}.npy --scale 1 -o {name}.gif" for name in ["small", "large"])
    table.memory("Numbers: a stack of 2.1 GB", peak_mib(large), 128)
    times = race([large], [small], rounds=3)
    table.no_slower("Numbers: the same", times[0], "a tenth of its frames", times[1], 12)


def bench_table(table: Table) -> None:
    with Path("heat.txt").open("w") as text:
        for field in ripples(100, 200):
            np.savetxt(text, field, footer="\n", comments="")
    peer = [sys.executable, "-c", "import numpy; numpy.loadtxt('heat.txt')"]
    ours, theirs = race(["gridreel frames heat.txt --palette viridis -o heat.gif"], [peer])
    table.no_slower("Numbers: 100 frames of 200x200 floats as text to a GIF", ours, "np.loadtxt alone", theirs, 1)
