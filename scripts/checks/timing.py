"""When a recording's frames end and how long they last, for programs and casts that are easy to misread."""

import random
import sys
from pathlib import Path

from PIL import Image, ImageSequence

from toolbox import DATA, Word, run

PROGRAMS = DATA / "misread" / "programs"
SCREENS = DATA / "misread" / "screens"
Rows = list[str]


def read(name: str, command: str, *words: Word) -> tuple[list[Rows], list[int]]:
    """The frames as text, and the milliseconds of each in a GIF."""
    run(["gridreel", command, "-o", f"{name}/%04d.txt", "-o", f"{name}.gif", *words])
    frames = [path.read_text().splitlines() for path in sorted(Path(name).iterdir())]
    return frames, [frame.info.get("duration", 0) for frame in ImageSequence.Iterator(Image.open(f"{name}.gif"))]


def record(name: str) -> tuple[list[Rows], list[int]]:
    return read(name, "record", "--", sys.executable, PROGRAMS / f"{name}.py")


def assert_paced(delays: list[int], count: int, pause: int) -> None:
    """A busy machine makes a pause longer, and may notice the start of one late."""
    assert len(delays) == count and all(pause - 60 <= delay <= pause + 300 for delay in delays), delays


def check_a_change_to_one_row_is_a_frame() -> None:
    frames, delays = record("one-row-changes")
    assert frames == [["." * 8, ("#" * count).ljust(8, "."), "." * 8] for count in range(1, 7)], frames
    assert_paced(delays, 6, 200)


def check_a_pause_ends_a_frame_in_output_that_scrolls() -> None:
    frames, delays = record("pauses")
    assert frames == [[("." * (step + y) + "#").ljust(10, ".") for y in range(5)] for step in range(4)], frames
    assert_paced(delays, 4, 400)


def check_a_slow_drawing_is_one_frame() -> None:
    chance = random.Random(1)
    cells = [[" "] * 30 for _ in range(20)]
    drawn = []
    for _ in range(4):
        for row in cells:
            for x in range(30):
                if chance.random() < 0.4:
                    row[x] = chance.choice("#.")
        drawn.append(["".join(row) for row in cells])
    frames, delays = record("slow-redraw")
    # Text output fills out a short row with dots.
    assert frames == [[row.rstrip().ljust(30, ".") for row in rows] for rows in drawn], frames
    assert_paced(delays, 4, 420)


def check_a_fast_program_lasts_as_long_as_it_ran() -> None:
    timed = "import runpy, sys, time; t = time.monotonic(); runpy.run_path(sys.argv[1]); "
    timed += "open('seconds', 'w').write(str(time.monotonic() - t))"
    frames, delays = read("fast", "record", "--", sys.executable, "-c", timed, PROGRAMS / "fast-redraw.py")
    ran = 1000 * float(Path("seconds").read_text())
    assert abs(sum(delays) - ran) <= 150, (sum(delays), ran)
    assert 20 <= len(frames) <= ran / 20 + 3 and min(delays) >= 20, (len(frames), ran)
    # A frame that was half drawn would have no dot, or two.
    assert all(list(map(len, rows)) == [10] * 5 and "".join(rows).count("#") == 1 for rows in frames), frames
    assert frames[-1][4] == ".........#"


def check_odd_recordings_are_read() -> None:
    diagonals = ["#../.#./..#", "..#/.#./#.."]
    under = "/....../....../######"
    for name, right, right_delays in [
        ("footer.typescript", [f"#.....{under}", f".#....{under}", f"..#...{under}"], [100, 100, 100]),
        ("no-size.cast", ["#./.#", ".#/#."], [200, 200]),
        ("unknown-event.cast", diagonals, [500, 200]),
        ("version-1.cast", diagonals, [500, 500]),
    ]:
        frames, delays = read(Path(name).stem, "frames", SCREENS / name)
        assert ["/".join(rows) for rows in frames] == right, (name, frames)
        assert delays == right_delays, (name, delays)
    frames, _ = read("box", "frames", "--literal", SCREENS / "line-drawing.cast")
    assert frames == [["┌─┐", "│▒│", "└─┘"]], frames
