"""The peer for the fractal's benchmark: a careful NumPy and Pillow script that writes the frames and the GIF."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Cells = NDArray[np.uint8]


def parse(text: str) -> Cells:
    return np.array([[cell == "#" for cell in row] for row in text.strip().split("/")], dtype=np.uint8)


def codes(grid: Cells, size: int) -> NDArray[np.uint16]:
    """A number for each block, with a bit for each of its cells."""
    total = np.zeros((len(grid) // size,) * 2, dtype=np.uint16)
    for bit in range(size * size):
        total |= grid[bit // size :: size, bit % size :: size].astype(np.uint16) << bit
    return total


def main(rulebook: str, folder: str) -> None:
    tables = {size: np.zeros((1 << size * size, size + 1, size + 1), dtype=np.uint8) for size in (2, 3)}
    for line in Path(rulebook).read_text().splitlines():
        if "=>" in line:
            before, after = map(parse, line.split("=>"))
            for turned in (np.rot90(side, turns) for side in (before, before.T) for turns in range(4)):
                tables[len(before)][int(turned.ravel() @ (1 << np.arange(before.size)))] = after
    grid, frames = parse(".#./..#/###"), []
    for step in range(19):
        if step > 0:
            size = 2 if len(grid) % 2 == 0 else 3
            side = len(grid) // size * (size + 1)
            grid = tables[size][codes(grid, size)].swapaxes(1, 2).reshape(side, side)
        image = Image.fromarray(grid == 0)
        image.save(f"{folder}/frame-{step:02}.png")
        frames.append(image.resize((324, 324), Image.Resampling.NEAREST))
    frames[0].save(f"{folder}/fractal.gif", save_all=True, append_images=frames[1:], duration=100, loop=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
