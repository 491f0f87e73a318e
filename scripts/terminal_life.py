"""Life on a torus, drawn in each of the ways that programs for a terminal draw. The checks record it.

Usage: terminal_life.py curses|rich|addressed STEPS
"""

import curses
import itertools
import random
import sys
import time
from collections.abc import Iterable, Iterator

WIDTH, HEIGHT, PAUSE = 30, 12, 0.1
Rows = list[str]


def generations() -> Iterator[Rows]:
    chance = random.Random(2)
    lit = {(x, y) for y in range(HEIGHT) for x in range(WIDTH) if chance.random() < 0.4}
    while True:
        yield ["".join(".#"[(x, y) in lit] for x in range(WIDTH)) for y in range(HEIGHT)]
        near = [((x + dx) % WIDTH, (y + dy) % HEIGHT) for x, y in lit for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        lit = {cell for cell in set(near) if near.count(cell) == 3 or near.count(cell) == 4 and cell in lit}


def pause() -> None:
    """Also adds the time to the file `times`, since a slow machine takes much longer over a frame than the pause."""
    with open("times", "a") as times:
        print(time.monotonic(), file=times)
    time.sleep(PAUSE)


def with_curses(frames: Iterable[Rows]) -> None:
    """In a box away from the corner, with spaces for unlit cells and a status line."""

    def draw(screen: curses.window) -> None:
        board = curses.newwin(HEIGHT + 2, WIDTH + 2, 2, 5)
        for step, rows in enumerate(frames):
            screen.addstr(0, 0, f"Generation {step}")
            board.box()
            for y, row in enumerate(rows):
                board.addstr(y + 1, 1, row.replace(".", " "))
            screen.noutrefresh()
            board.noutrefresh()
            curses.doupdate()
            pause()

    curses.wrapper(draw)


def with_rich(frames: Iterable[Rows]) -> None:
    from rich.live import Live
    from rich.panel import Panel

    with Live(auto_refresh=False) as live:
        for step, rows in enumerate(frames):
            live.update(Panel.fit("\n".join(rows), title=f"Step {step}", padding=0), refresh=True)
            pause()


def addressed(frames: Iterable[Rows]) -> None:
    """Only the cells that change, in no order, on the other screen."""
    print("\x1b[?1049h\x1b[?25l\x1b[2J", end="")
    before = [" " * WIDTH] * HEIGHT
    for rows in frames:
        changed = [(x, y) for x in range(WIDTH) for y in range(HEIGHT) if rows[y][x] != before[y][x]]
        random.Random(1).shuffle(changed)
        print("".join(f"\x1b[{y + 3};{x + 9}H{rows[y][x]}" for x, y in changed), end="", flush=True)
        before = rows
        pause()
    print("\x1b[?1049l\x1b[?25h", end="")


if __name__ == "__main__":
    ways = {"curses": with_curses, "rich": with_rich, "addressed": addressed}
    ways[sys.argv[1]](itertools.islice(generations(), int(sys.argv[2])))
