"""Cell art, beside flat squares."""

from pathlib import Path

import numpy as np

from stopwatch import Table, race
from toolbox import run


def soup(frames: int) -> str:
    """Life on a torus of 100x60, stirred now and then so that it never settles. Cells are O for their first step."""
    random = np.random.default_rng(1)
    alive, text = random.random((60, 100)) < 0.3, []
    for step in range(frames):
        around = sum(np.roll(alive, (y, x), (0, 1)).astype(int) for y in (-1, 0, 1) for x in (-1, 0, 1))
        before, alive = alive, (around == 3) | alive & (around == 4)
        alive |= random.random(alive.shape) < (0.02 if step % 50 == 0 else 0)
        text.append("\n".join(map("".join, np.where(alive, np.where(before, "#", "O"), "."))))
    return "\n\n".join(text) + "\n"


def bench_animation(table: Table) -> None:
    Path("soup.txt").write_text(soup(1000))
    styles = ["--glyphs", "--grid", "--cells round"]
    plain, *styled = race(*([f"gridreel frames soup.txt --scale 12 {style} -o a.gif"] for style in ["", *styles]))
    for style, time in zip(styles, styled, strict=True):
        table.no_slower(f"Styles: 1000 frames of 100x60 at scale 12 to a GIF, `{style}`", time, "plain", plain, 5)


def bench_svg(table: Table) -> None:
    cells = np.random.default_rng(1).choice(list("#O@~<>^v&SE123"), (200, 200))
    Path("letters.txt").write_text("\n".join(map("".join, cells)))
    run("gridreel frames letters.txt --literal --scale 12 --glyphs -o a.svg")
    size = Path("a.svg").stat().st_size
    table.row("Styles: an SVG of 200x200 cells, each with a glyph", f"{size:,} bytes", "", "", "< 2 MB", size < 2e6)
