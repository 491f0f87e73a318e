"""`gridreel record` on real programs for a terminal, and each way in which a recording ends."""

import itertools
import os
import pty
import select
import signal
import subprocess
import sys
import termios
import time
from pathlib import Path
from statistics import median

from PIL import Image, ImageSequence

from terminal_life import generations
from toolbox import ROOT, Word, argv, run

LIFE: list[Word] = [sys.executable, ROOT / "scripts" / "terminal_life.py"]
#: Draws for ever, ignores a hang-up, and has a child in another process group. Both write down their process numbers.
STUBBORN: list[Word] = ["sh", "-c", 'trap "" HUP; timeout 60 sleep 60 & echo $$ $! > pids; exec "$@"', "sh", *LIFE]


def recorded(folder: str) -> list[list[str]]:
    return [path.read_text().splitlines() for path in sorted(Path(folder).iterdir())]


def assert_is_life(folder: str, fewest: int) -> None:
    frames = recorded(folder)
    assert len(frames) >= fewest and frames == list(itertools.islice(generations(), len(frames))), folder


def assert_all_have_ended() -> None:
    time.sleep(0.2)
    for number in Path("pids").read_text().split():
        status = Path(f"/proc/{number}/status")
        assert not status.exists() or "zombie" in status.read_text(), number


def check_programs_give_the_grids_that_they_drew() -> None:
    for way in ["curses", "rich", "addressed"]:
        run(["gridreel", "record", "-o", f"{way}/%02d.txt", "-o", "life.gif", "--", *LIFE, way, 12])
        # On leaving, a live display draws its last picture again.
        drawn = [frame for frame, _ in itertools.groupby(recorded(way))]
        assert drawn == list(itertools.islice(generations(), 12)), way
        colors = Image.open("life.gif").convert("RGB").getcolors() or []
        assert {color for _, color in colors} == {(0, 0, 0), (255, 255, 255)}, way
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open("life.gif"))]
        times = [1000 * float(line) for line in Path("times").read_text().split()[-12:]]
        gaps = [later - earlier for earlier, later in itertools.pairwise(times)]
        assert abs(median(delays) - median(gaps)) <= 30, (way, delays, gaps)


def check_files_of_script_give_the_same_grids() -> None:
    for way in ["curses", "rich"]:
        run(["env", "TERM=xterm-256color", "script", "-q", "-c", " ".join(map(str, [*LIFE, way, 5])), "typescript"])
        run(f"gridreel frames typescript -o {way}/%02d.txt")
        assert [frame for frame, _ in itertools.groupby(recorded(way))] == list(itertools.islice(generations(), 5)), way


def check_limits_end_the_program_and_keep_the_frames() -> None:
    for folder, limit in [("steps", ["-n", "4"]), ("time", ["--time", "2s"])]:
        run(["gridreel", "record", *limit, "-o", f"{folder}/%02d.txt", "--", *STUBBORN, "curses", 9999])
        assert_is_life(folder, 5)
        assert_all_have_ended()
    assert len(recorded("steps")) == 5 and len(recorded("time")) <= 21


def check_ctrl_c_writes_the_frames_and_restores_the_terminal() -> None:
    for how in ["key", "signal"]:
        user, device = pty.openpty()
        termios.tcsetwinsize(device, (24, 80))
        modes, shown = termios.tcgetattr(device), b""
        command = argv(["gridreel", "record", "-o", f"{how}/%02d.txt", "--", *STUBBORN, "curses", 9999])
        recorder = subprocess.Popen(command, stdin=device, stdout=device, stderr=device)
        while b"Generation" not in shown:
            shown += os.read(user, 1 << 16)
        assert termios.tcgetattr(device) != modes
        time.sleep(0.8)
        if how == "key":
            os.write(user, b"\x03")
        else:
            recorder.send_signal(signal.SIGINT)
        while select.select([user], [], [], 0.1)[0] or recorder.poll() is None:
            shown += os.read(user, 1 << 16) if select.select([user], [], [], 0)[0] else b""
        assert recorder.returncode == 0 and termios.tcgetattr(device) == modes, shown[-500:]
        assert shown.rindex(b"\x1b[?1049h") < shown.rindex(b"\x1b[?1049l") < shown.rindex(b" files")
        assert_is_life(how, 4)
        assert_all_have_ended()


def check_keys_reach_the_program() -> None:
    user, device = pty.openpty()
    program = 'stty -echo; echo ready; read -r row; echo "$row"; echo "$row"'
    command = argv(["gridreel", "record", "-o", "out.txt", "--", "sh", "-c", program])
    recorder = subprocess.Popen(command, stdin=device, stdout=device, stderr=device)
    assert b"ready" in os.read(user, 100)
    os.write(user, b".##.\r")
    assert recorder.wait(10) == 0 and Path("out.txt").read_text() == ".##.\n.##.\n"


def check_an_endless_line_stays_within_the_memory_limit() -> None:
    for cells in ["#.", "\x1b[31m#\x1b[32m."]:
        program = [sys.executable, "-c", f"while True: print({cells * 100!r}, end='')"]
        recorder = argv(["gridreel", "record", "--max-memory", "100M", "--time", "60s", "-o", "a.gif", "--", *program])
        said = run(["time", "-f", "%M", *recorder], status=1).stderr.decode()
        assert "a line is past the limit" in said and int(said.split()[-1]) < 100 * 1024, said


def check_a_short_prompt_shows_at_once() -> None:
    user, device = pty.openpty()
    command = argv(["gridreel", "record", "-o", "out.txt", "--", "sh", "-c", "printf '#'; read -r row"])
    recorder = subprocess.Popen(command, stdin=device, stdout=device, stderr=device)
    prompt = os.read(user, 100) if select.select([user], [], [], 10)[0] else b""
    os.write(user, b".\r")
    assert recorder.wait(10) == 0 and prompt == b"#", prompt
