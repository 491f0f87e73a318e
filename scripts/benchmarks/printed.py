"""The same frames, printed in the ways that cost most to read."""

import random
from pathlib import Path

from stopwatch import Table, race
from toolbox import output

#: What an unlit cell and a lit one are printed as, and any options. With flat cells, every GIF has the same shapes.
STYLES = {
    "emoji": ("⬜", "🌲", ""),
    "box drawing, in flat cells": ("·", "┼", "--cells square"),
    "box drawing, drawn as lines": ("·", "┼", ""),
    "colour codes": (".", "\x1b[32m#\x1b[0m", ""),
    "a colour code for every cell": ("\x1b[38;5;240m#", "\x1b[38;5;46m#", ""),
    "spaced digits": ("0 ", "1 ", ""),
}


def bench_styles_of_printing(table: Table) -> None:
    chance = random.Random(1)
    frames = ["".join("".join(chance.choices(".#", k=100)) + "\n" for _ in range(100)) for _ in range(200)]
    plain = "\n".join(frames)
    Path("ascii.txt").write_text(plain)
    counts = output("gridreel frames ascii.txt --stats").splitlines()
    for name, (unlit, lit, options) in STYLES.items():
        Path("styled.txt").write_text(plain.translate({ord("."): unlit, ord("#"): lit}))
        sizes = [line.rsplit(",", 1)[0] for line in output("gridreel frames styled.txt --stats").splitlines()]
        assert sizes == [line.rsplit(",", 1)[0] for line in counts], name
        # At one pixel a cell, little but the reading is left.
        for size, scale in [("1000x1000", 10), ("100x100", 1)]:
            commands = [
                f"gridreel frames {source} --scale {scale} -o a.gif"
                for source in [f"styled.txt {options}", "ascii.txt"]
            ]
            styled, ascii_only = race(commands[:1], commands[1:], rounds=7)
            table.no_slower(f"Text: 200 frames of 100x100 as {name}, to {size}", styled, "in ASCII", ascii_only, 2)
