"""Grids in margins, and screens with words in them, cell by cell against what their files print."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from toolbox import DATA, argv, run

MISREAD = DATA / "misread"
CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


@dataclass
class Rectangle:
    """Where the cells lie in a file: in which of each frame's lines, and in which columns."""

    lines_a_frame: int
    rows: slice
    columns: slice


EVERY = slice(None)
GRIDS = {
    "printed/score-beside-a-row.txt": Rectangle(6, slice(5), slice(10)),
    "printed/word-touching-a-row.txt": Rectangle(5, EVERY, slice(9)),
    "printed/ruler-below.txt": Rectangle(14, slice(12), slice(5, 17)),
    "printed/wrapped-digits.txt": Rectangle(14, slice(2, 14), slice(1, 13)),
    "printed/digits-and-remarks.txt": Rectangle(11, slice(1, 11), slice(1, 17)),
    "printed/three-wide.txt": Rectangle(7, slice(6), slice(1, 18, 3)),
    "printed/doubled-walls.txt": Rectangle(7, EVERY, slice(0, 18, 2)),
    "printed/agent-is-a-colour.txt": Rectangle(5, slice(4), EVERY),
    "printed/coloured-blocks.txt": Rectangle(4, EVERY, EVERY),
    "printed/two-greens.txt": Rectangle(2, EVERY, EVERY),
    "printed/ascii-walls.txt": Rectangle(5, EVERY, EVERY),
    "printed/box-walls.txt": Rectangle(5, EVERY, EVERY),
    "printed/board.txt": Rectangle(7, slice(1, 7, 2), slice(2, 12, 4)),
    "screens/spaced-on-a-colour.txt": Rectangle(6, EVERY, slice(0, 15, 2)),
}
SCREENS = ["screens/side-panel.txt", "screens/score-inside.txt", "screens/brackets.txt"]
#: The characters of walls, which share one colour.
WALLS = "+-|┌┐└┘┬┴┤├─│╷╵╶"


def expected(file: str) -> dict[str, str]:
    rows = csv.DictReader((MISREAD / "expected.tsv").read_text().splitlines(), delimiter="\t")
    return next(row for row in rows if row["file"] == file)


def coloured_characters(line: str) -> list[tuple[str, str]]:
    """Each character with the colour code that it was printed in."""
    cells = []
    code = ""
    for token in re.findall(f"{CODE.pattern}|.", line):
        if not CODE.match(token):
            cells.append((token, code if token != " " else ""))
        elif token.endswith("m"):
            code = "" if token == "\x1b[0m" else token
    return cells


def written(file: str, options: str, extension: str) -> list[Path]:
    """The frames of a sample, which must be read without a note."""
    folder = Path(Path(file).stem + extension)
    done = run([*argv(f"gridreel frames {options} -o {folder}/%d{extension}"), MISREAD / file])
    assert b"note:" not in done.stderr, (file, done.stderr)
    return sorted(folder.iterdir())


def check_each_kind_of_cell_has_one_colour_in_its_places() -> None:
    for file, rectangle in GRIDS.items():
        sample = expected(file)
        pictures = [Image.open(path).convert("RGB") for path in written(file, f"{sample['options']} --scale 1", ".png")]
        assert f"{len(pictures)} of {pictures[0].width}x{pictures[0].height}" == sample["right"], file

        lines = (MISREAD / file).read_text().splitlines()
        pairs = set()
        for index, picture in enumerate(pictures):
            frame = lines[index * rectangle.lines_a_frame :][: rectangle.lines_a_frame]
            for y, line in enumerate(frame[rectangle.rows]):
                for x, (character, code) in enumerate(coloured_characters(line)[rectangle.columns]):
                    pairs.add(("wall" if character in WALLS else character + code, picture.getpixel((x, y))))
        assert len(pairs) == len({kind for kind, _ in pairs}) == len({colour for _, colour in pairs}), (file, pairs)


def check_each_screen_is_one_frame_with_its_characters_in_place() -> None:
    for file in SCREENS:
        screens = (MISREAD / file).read_text().split("\x1b[H\x1b[2J")[1:]
        frames = [path.read_text() for path in written(file, "", ".txt")]
        assert f"{len(frames)} frames" == expected(file)["right"], file
        for frame, screen in zip(frames, screens, strict=True):
            assert list(map(str.rstrip, frame.splitlines())) == list(map(str.rstrip, screen.splitlines())), file


def check_staggered_rows_keep_their_cells() -> None:
    file = "printed/hexagons.txt"
    cells = run(["gridreel", "frames", MISREAD / file, "-o", "-"]).stdout.decode()
    assert cells == (MISREAD / file).read_text().replace(" ", "").replace("x", "#").replace("o", ".")
