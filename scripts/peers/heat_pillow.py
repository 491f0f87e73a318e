"""The peer for arrays: a stack of floats to a GIF, through one fixed palette that is read from a file."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image


def main(source: str, palette: str, target: str) -> None:
    stack, colors = np.load(source), Path(palette).read_bytes()
    low, high = stack.min(), stack.max()
    frames = []
    for field in stack:
        frame = Image.fromarray(((field - low) * (255 / (high - low))).astype(np.uint8))
        frame.putpalette(colors)
        frames.append(frame.resize((512, 512), Image.Resampling.NEAREST))
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=100, loop=0, optimize=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
