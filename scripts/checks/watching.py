"""`--watch` in a real terminal, which is tmux."""

import contextlib
import io
import shlex
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from toolbox import GRIDREEL, output, run

TMUX = "tmux -S socket"
SIDE = 24
#: Enough that the watcher has only the two ends of the stream.
FRAMES = 200
#: Of a frame in which the first and the last row are lit, as the terminal shows it when it has no colours.
TWO_BARS = ["▀" * SIDE, *[""] * (SIDE // 2 - 2), "▄" * SIDE]

Grid = NDArray[np.uint8]


def rows_of(grid: Grid) -> str:
    return "".join("".join(".#"[cell] for cell in row) + "\n" for row in grid)


def saved(save: Callable[[io.BytesIO], object]) -> bytes:
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def long_table(step: int, grid: Grid) -> bytes:
    heading = "step,x,y,value\n" if step == 0 else ""
    return (heading + "".join(f"{step},{x},{y},{cell}\n" for (y, x), cell in np.ndenumerate(grid))).encode()


#: The ways in which a simulation may print a step.
PRINTERS: dict[str, Callable[[int, Grid], bytes]] = {
    "empty lines": lambda _, grid: f"{rows_of(grid)}\n".encode(),
    "captions": lambda step, grid: f"Generation {step}\n{rows_of(grid)}".encode(),
    "clearing": lambda _, grid: f"\x1b[H\x1b[2J{rows_of(grid)}".encode(),
    "tables": lambda _, grid: saved(lambda file: np.savetxt(file, grid, fmt="%d")) + b"\n",
    "a long table": long_table,
    "arrays": lambda _, grid: saved(lambda file: np.save(file, grid)),
    "pictures": lambda _, grid: saved(lambda file: Image.fromarray(255 - 255 * grid).save(file, "ppm")),
}


@contextlib.contextmanager
def terminal(script: str) -> Iterator[None]:
    """Runs a script in a terminal of its own, which then prints `ended` and stays open."""
    lines = f"export NO_COLOR=1; trap : INT; {script}; echo ended; sleep 600"
    run([*TMUX.split(), "new-session", "-d", "-x", 60, "-y", 24, "bash", "-c", lines])
    try:
        yield
    finally:
        run(f"{TMUX} kill-server")
        Path("socket").unlink(missing_ok=True)


def wait_for(wanted: list[str]) -> list[str]:
    """Gives the screen and its scrollback, once they have these lines in a row."""
    for _ in range(400):
        lines = [line.rstrip() for line in output(f"{TMUX} capture-pane -p -S -").splitlines()]
        if any(lines[start : start + len(wanted)] == wanted for start in range(len(lines))):
            return lines
        time.sleep(0.05)
    raise AssertionError("\n".join(["waited in vain for", *wanted, "in", *lines]))


def write_stream(printer: Callable[[int, Grid], bytes]) -> None:
    """The file `early` stops in the middle of a frame, just after one with two bars. `late` has the rest."""
    grids = np.zeros((FRAMES, SIDE, SIDE), np.uint8)
    grids[:, 0] = 1
    grids[-2, -1] = 1
    *whole, last = (printer(step, grid) for step, grid in enumerate(grids))
    Path("early").write_bytes(b"".join(whole) + last[: len(last) // 2])
    Path("late").write_bytes(last[len(last) // 2 :])


def check_a_pipe_shows_its_latest_whole_frame_and_gives_the_same_file() -> None:
    for name, printer in PRINTERS.items():
        write_stream(printer)
        simulation = "cat early; read -r </dev/tty; seq -f 'log %g' 40 >&2; cat late"
        with terminal(f"({simulation}) | {shlex.quote(GRIDREEL)} frames --watch --scale 1 -o watched.gif"):
            wait_for(TWO_BARS)
            run(f"{TMUX} send-keys Enter")
            lines = wait_for(["ended"])
        assert [line for line in lines if line.startswith("log")] == [f"log {n}" for n in range(1, 41)], name
        assert TWO_BARS[0] in lines and TWO_BARS[-1] not in lines, name
        stream = Path("early").read_bytes() + Path("late").read_bytes()
        plain = run("gridreel frames --scale 1 -o - --format gif", stream).stdout
        assert Path("watched.gif").read_bytes() == plain, name


def check_ctrl_c_gives_the_terminal_back() -> None:
    write_stream(PRINTERS["empty lines"])
    with terminal(f"(cat early; sleep 600) | {shlex.quote(GRIDREEL)} frames --watch --scale 1 -o a.gif; seq 50"):
        wait_for(TWO_BARS)
        run(f"{TMUX} send-keys C-c")
        lines = wait_for(["50", "ended"])
    assert lines[-2:] == ["ended", ""] and TWO_BARS[0] not in lines, lines


def check_a_world_ends_on_its_last_step_and_gives_the_same_file() -> None:
    command = "life acorn -n 3000 --region 200x200"
    with terminal(f"{shlex.quote(GRIDREEL)} {command} --watch -o - --format gif >watched.gif"):
        lines = wait_for(["ended"])
    assert sum(line.startswith("step 3000") for line in lines) == 1, lines
    assert Path("watched.gif").read_bytes() == run(f"gridreel {command} -o - --format gif").stdout
