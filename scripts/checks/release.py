"""What the release drew is still drawn, and what it stored still opens."""

import contextlib
import shutil
from pathlib import Path

from PIL import Image, ImageSequence

from manual import blocks, run_shell, runnable
from toolbox import GRIDREEL, released_program, run

#: The release shaded this labyrinth with jumps in mid-corridor.
CORRECTED = "maze-labyrinth-organic.png"


def content(path: Path) -> object:
    """A picture's decoded frames and their times, a PDF's pages as poppler draws them, and any other file's bytes."""
    if path.suffix == ".pdf":
        return run(["pdftoppm", "-r", 40, path]).stdout, run(["pdftotext", path, "-"]).stdout
    if path.suffix not in (".png", ".gif", ".apng"):
        return path.read_bytes()
    Image.MAX_IMAGE_PIXELS = None
    with Image.open(path) as picture:
        frames = ImageSequence.Iterator(picture)
        return [(frame.size, hash(frame.convert("RGBA").tobytes()), frame.info.get("duration")) for frame in frames]


def check_the_commands_of_its_manual_give_the_same_pixels() -> None:
    tree, compared = released_program().parents[2], 0
    for page in [tree / "README.md", *sorted((tree / "docs").glob("*.md"))]:
        folders, printed = [Path(page.stem, name) for name in ("then", "now")], []
        for folder, program in zip(folders, (released_program(), Path(GRIDREEL)), strict=True):
            shutil.copytree(tree / "examples", folder / "examples")
            with contextlib.chdir(folder):
                printed.append([run_shell(runnable(block), program) for block in blocks(page)])
            shutil.rmtree(folder / "examples")
        assert printed[0] == printed[1], page.name
        then, now = ({path.relative_to(top) for path in top.rglob("*") if path.is_file()} for top in folders)
        assert then == now, then ^ now
        # Completions and the man page grow with the options.
        for name in (name for name in then if name.suffix not in (".bash", ".1")):
            old, new = (folder / name for folder in folders)
            is_same = old.read_bytes() == new.read_bytes() or content(old) == content(new)
            assert is_same != (name.name == CORRECTED), f"{page.name}: {name}"
            compared += 1
    assert compared > 100


def check_its_pyramids_are_resumed() -> None:
    Path("in.txt").write_text("#..\n.#.\n")
    for subject in [
        "fractal lace -n 12",
        "life acorn --scale 9",
        "maze --seed 7 --palette sunset --filter nearest --paper A6 --landscape --solve",
        "frames in.txt --rows 2",
    ]:
        line = [*subject.split(), "-o", f"{subject.split()[0]}.dzi"]
        run([released_program(), *line, "--shard", "1/2"])
        run(["gridreel", *line, "--shard", "2/2"])
        assert b"tiles from an earlier run" in run(["gridreel", *line]).stderr, subject
    run([released_program(), "fractal", "-n", 3, "-o", "up.DZI"])
    assert b"tiles from an earlier run" in run("gridreel fractal -n 3 -o up.DZI").stderr
