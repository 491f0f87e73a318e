"""Maze pictures as ImageMagick, pngcheck and gifsicle see them."""

from pathlib import Path

from toolbox import MAGICK, Word, output, run

MAZES = [
    f"--kind {kind} --layout {layout}"
    for kind in ["perfect", "loops", "labyrinth"]
    for layout in ["organic", "squares"]
]


def pixels(*words: Word) -> bytes:
    return run([MAGICK, *words, "-depth", 8, "rgb:-"]).stdout


def check_png_and_gif_hold_the_text() -> None:
    for maze in MAZES:
        run(f"gridreel maze {maze} --region 300x200 --center 1e30,-1e30 --scale 1 -o a.png -o a.gif -o a.txt")
        expected = Path("a.txt").read_bytes().replace(b"\n", b"").replace(b"#", b"\0" * 3).replace(b".", b"\xff" * 3)
        assert pixels("a.png") == pixels("a.gif") == expected, maze
        assert "1-bit" in output("pngcheck a.png")


def check_neighbouring_pictures_join() -> None:
    far = 10**24
    for maze in MAZES:
        common = f"gridreel maze {maze} --shade level"
        for name, width, x in [("left", 70, far - 70), ("right", 50, far), ("both", 120, far - 70)]:
            run(f"{common} --region {width}x40+{x}-20 -o {name}.png")
        # Both pictures show the wall that they share.
        assert pixels("left.png", "(", "right.png", "-chop", "2x0", ")", "+append") == pixels("both.png"), maze


def check_a_solution_draws_itself_from_the_puzzle_to_the_answer() -> None:
    puzzle = "gridreel maze --region 40x30 --shade distance"
    run(f"{puzzle} -o puzzle.png --solution answer.gif")
    run(f"{puzzle} --solve -o answer.png")
    assert not run("gifsicle answer.gif -o again.gif").stderr
    assert pixels("again.gif", "-coalesce", "-delete", "1--1") == pixels("puzzle.png")
    assert pixels("again.gif", "-coalesce", "-delete", "0--2") == pixels("answer.png") != pixels("puzzle.png")
