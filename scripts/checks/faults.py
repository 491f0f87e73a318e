"""Printed frames and terminal output that are easy to misread, against their known right readings."""

import re
from pathlib import Path

from PIL import Image, ImageSequence

from toolbox import FAULTS, argv, fault_samples, output, run

#: The cells of each file, with a slash between rows. Those that are not listed here are just as the file prints them.
CELLS = {
    "block": ".##../.##.. ..##./..##. ...##/...##",
    "ball": "....../..#.../....../....../...... ....../....../...#../....../...... "
    "....../....../....../....#./...... ....../.....#/....../....../......",
    "distances": "0123/123./23../3... 0123/1234/234./34..",
    "spaced-squares": ".#..../..#.../###.../...... .#..../..#.../###.../......",
    "arrow-emoji": "#####/#>..#/#...#/##### #####/#.>.#/#...#/#####",
    "boxed-with-ruler": "##########/#>.......#/########## ##########/#.>......#/##########",
    "lone-first-cell": "...../..@../..... ...../..#>./..... ...../..##./...v.",
    "braille": "#......./..#...../....#.../......#./##....##/##....##/##....##/##....## "
    "......#./....#.../..#...../#......./##....##/##....##/##....##/##....##",
    "half-blocks": "R......./.B....../..R...../...B....",
    "backgrounds": "RRBB/GGYY",
    "default-dots": "...../#WWWW/WWWWW/WWWWW",
    "colon-colours": "RR/GG",
    "curses": ".###########/#.##########/##.#########/###.######## #.##########/##.#########/###.########/####.####### "
    "##.#########/###.########/####.#######/#####.######",
    "cursor-moves": "#../.#./..# .#./..#/#..",
    "reverse-index": "#../.#./..# .#./..#/#..",
    "device-strings": "#../.#./..# .#./..#/#..",
    "dot": "#..../...../##### .#.../...../##### ..#../...../##### ...#./...../#####",
}
#: Which of red, green and blue are bright in the cells that have these letters.
HUES = {"R": (True, False, False), "G": (False, True, False), "B": (False, False, True), "Y": (True, True, False)}


def check_text_and_terminal_samples_are_read_rightly() -> None:
    samples = fault_samples("text/", "terminal/")
    assert len(samples) >= 24
    for sample in samples:
        path = FAULTS / sample["file"]
        options = argv(f"gridreel frames {sample['options']} --scale 1 -o {path.stem}/%d.png")
        notes = run([*options, path]).stderr.decode()
        pictures = [Image.open(file).convert("RGB") for file in sorted(Path(path.stem).iterdir())]
        assert f"{len(pictures)} of {pictures[0].width}x{pictures[0].height}" == sample["right"], (sample, notes)

        cells = "".join(CELLS.get(path.stem, path.read_text()).replace("/", "").split())
        if path.stem.startswith("box-"):
            # Lines share one colour, so only the text can tell them apart.
            assert output([*argv(f"gridreel frames {sample['options']} -o -"), path]) == path.read_text(), sample
            cells = re.sub("[^.]", "#", cells)
        pixels = [
            tuple(data[at : at + 3]) for data in map(Image.Image.tobytes, pictures) for at in range(0, len(data), 3)
        ]
        pairs = set(zip(cells, pixels, strict=True))
        assert len(pairs) == len(set(cells)) == len(set(pixels)), (sample, pairs)
        assert all(tuple(part > 128 for part in pixel) == HUES[cell] for cell, pixel in pairs if cell in HUES), pairs
        assert "note:" not in notes, (sample, notes)


def check_a_cast_keeps_its_pace() -> None:
    run(["gridreel", "frames", FAULTS / "terminal" / "dot.cast", "-o", "dot.gif"])
    assert [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open("dot.gif"))] == [100] * 4
