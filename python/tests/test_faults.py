"""Errors, Ctrl-C, the GIL and progress."""

import io
import os
import pty
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import gridreel

GOOD = np.eye(4)


@pytest.mark.parametrize(
    ("frames", "kind", "words"),
    [
        ([GOOD, [[0, 1], [1, 0], [1]]], ValueError, "frame 1: the rows are ragged: row 2 has 1 cells, and row 0 has 2"),
        (["#.\n..", "#.\n."], ValueError, "frame 1: the rows are ragged: row 1 has 1 cells"),
        (
            [GOOD, GOOD, "#."],
            ValueError,
            "frame 2: it is a grid of text, and each frame before it is a grid of numbers",
        ),
        ([GOOD, np.zeros((4, 5, 3))], ValueError, "frame 1: it is a colour picture"),
        ([GOOD, set()], ValueError, "frame 1: it is places"),
        ([set(), GOOD], ValueError, "frame 1: it is a grid of numbers"),
        ([], ValueError, "there are no frames"),
        (iter([]), ValueError, "there are no frames"),
        (np.zeros((0, 4, 4)), ValueError, "there are no frames"),
        (np.zeros(5), ValueError, r"frame 0: an array of shape \(5,\) is no frame"),
        ([GOOD, np.zeros(5)], ValueError, r"frame 1: an array of shape \(5,\) is no frame"),
        ([GOOD, np.zeros((2, 5, 5))], ValueError, "frame 1: .* take a slice"),
        ([GOOD, np.zeros((0, 5))], ValueError, "frame 1: .* has no cells"),
        ([GOOD, np.full((2, 2), None)], TypeError, r"frame 1: it is an array of objects \(NoneType\)"),
        (GOOD * 1j, TypeError, "frame 0: it is an array of complex128"),
        ([GOOD, None], TypeError, "frame 1: NoneType is no kind of frame"),
        (7, TypeError, "`frames` takes a frame or an iterable"),
        ({(1, 2, 3)}, TypeError, r"frame 0: places must be all \(x, y\) pairs"),
        ({(10**400, 0)}, ValueError, "frame 0: a place is past the limit"),
        (set(), ValueError, "no frame has a cell"),
        ([np.array(list("#.#"))], ValueError, r"frame 0: strings of shape \(3,\) are no frame"),
        (np.ma.array([["a", "b"]], mask=[[0, 1]]), ValueError, "frame 0: only a grid of numbers may be masked"),
        ({3, 4}, TypeError, "frame 0: places must be"),
        ({(10**24, 0)}, ValueError, r"frame 0: a place is past the limit of 2\*\*53"),
        ({(0, 0): None}, TypeError, "frame 0: a dict's values must be numbers or strings"),
        ("\x1b[31m#", ValueError, "frame 0: it has the control character"),
    ],
)
def test_a_bad_frame_is_named_with_its_fault(frames, kind, words):
    with pytest.raises(kind, match=words):
        gridreel.save("a.gif", frames)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("keywords", "kind", "words"),
    [
        ({"scael": 2}, TypeError, "unknown keyword `scael`; the nearest is `scale`"),
        ({"colours": {}}, TypeError, "the nearest is `colors`"),
        ({"scale": 0}, ValueError, "`scale`.*fit the picture with `size`"),
        ({"scale": True}, TypeError, "`scale`: give a number"),
        ({"scale": 2, "size": 9}, ValueError, "`scale` cannot be used with `size`"),
        ({"fps": 5, "delay": 1}, ValueError, "`fps` and `delay` both set the pace"),
        ({"theme": "nope"}, ValueError, "`theme`.*blueprint"),
        ({"invert": "yes"}, TypeError, "`invert`: give true or false"),
        ({"vmin": 2, "vmax": 1}, ValueError, "`vmin`:`vmax` 2:1 is backwards"),
        ({"cmap": "magma", "palette": "magma"}, TypeError, "`cmap` and `palette` set the same thing"),
        ({"cmap": "nope"}, ValueError, "`cmap` has no map 'nope'"),
        ({"colors": ["red"]}, TypeError, "`colors` takes a dict"),
        ({"colors": {1: "nope"}}, ValueError, "`colors`.*`nope`"),
        ({"interval": 50}, TypeError, "use `delay`, which is in seconds"),
        ({"fg": (1, 0, 0)}, ValueError, "`fg`: .* may be bright or nearly black"),
        ({"region": (1, 2, 3)}, TypeError, r"`region`: give \(x, y, width, height\)"),
        ({"font": "none.ttf"}, FileNotFoundError, "`font`: .*none.ttf"),
        ({"norm": 3}, TypeError, "`norm` takes a matplotlib norm"),
        ({"norm": "log", "palette": "magma"}, TypeError, "`norm` .* cannot be used with `palette`"),
        ({"norm": "log", "vmin": -1, "vmax": 1}, ValueError, "vmin"),
    ],
)
def test_a_bad_keyword_is_named_before_any_frame_is_made(keywords, kind, words):
    frames = iter([GOOD])
    with pytest.raises(kind, match=words) as caught:
        gridreel.save("a.gif", frames, **keywords)
    assert next(frames) is GOOD and "--" not in str(caught.value)


def test_files_fail_as_os_errors():
    Path("a.gif").write_text("old")
    for kind, fail in [
        (OSError, lambda: gridreel.save("a.gif/b.gif", GOOD)),
        (FileExistsError, lambda: gridreel.save("a.gif", GOOD, no_clobber=True)),
        (FileNotFoundError, lambda: gridreel.Life("missing.rle")),
    ]:
        with pytest.raises(kind):
            fail()


def start(code, **streams):
    script = f"import gridreel, itertools, numpy\nprint(flush=True)\n{code}"
    child = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, **streams)
    child.stdout.readline()
    return child


@pytest.mark.parametrize(
    "code",
    [
        "gridreel.Life('acorn', dims=3).count(10**4)",
        "gridreel.Life('acorn', dims=3).cells(10**4, slice=0)",
        "gridreel.Maze().cells(0, 0, 20000, 20000)",
        "gridreel.Maze().save('a.png', region=(30000, 30000))",
        "gridreel.Fractal().save('a.gif', to_region=(9, 9), duration=3600, filter='area')",
        "gridreel.save('a.gif', itertools.repeat(numpy.eye(3)))",
    ],
)
def test_ctrl_c_stops_the_work_and_leaves_no_file(code):
    with start(code, stderr=subprocess.PIPE) as child:
        time.sleep(1)
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=10)[1].endswith(b"KeyboardInterrupt\n")
    assert not list(Path().iterdir())


def test_an_interrupted_call_never_writes():
    # The first picture is one piece of work for libwebp, which outlasts the wait for a cancelled call.
    code = """
import signal, threading
from gridreel import _call
_call.GRACE = 0

def interrupt_once_it_is_written(bar, *progress):
    if any(name.endswith(".tmp") for name in os.listdir()):
        signal.raise_signal(signal.SIGINT)

_call.Bar.follow = interrupt_once_it_is_written
try:
    gridreel.save("a.webp", numpy.random.default_rng(1).random((2000, 2000)), scale=1)
except KeyboardInterrupt:
    [abandoned] = [thread for thread in threading.enumerate() if thread.name == "gridreel"]
    _call.Bar.follow = lambda *_: None
    gridreel.save("a.webp", [[0, 1]], scale=1)
    assert abandoned.is_alive()
    abandoned.join()
else:
    raise AssertionError("it was not interrupted")
"""
    with start(f"import os\n{code}") as child:
        assert child.wait() == 0
    gridreel.save(expected := io.BytesIO(), [[0, 1]], scale=1, format="webp")
    assert [path.name for path in Path().iterdir()] == ["a.webp"]
    assert Path("a.webp").stat().st_size == len(expected.getvalue())


def test_a_file_at_its_size_limit_is_an_error():
    code = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
gridreel.save(open("a.png", "wb", buffering=0), numpy.random.default_rng(1).random((99, 99)), format="png")
"""
    with start(code, stderr=subprocess.PIPE) as child:
        assert child.communicate()[1].endswith(b"OSError: [Errno 27] File too large\n")


class Sipper(io.RawIOBase):
    """An unbuffered file that takes a few bytes at a time. When it is full, it answers as it was told to."""

    def __init__(self, room, when_full):
        self.taken, self.room, self.when_full = b"", room, when_full

    def write(self, data):
        sip = data[: min(7, self.room - len(self.taken))]
        self.taken += sip
        return len(sip) or self.when_full


def test_short_writes_are_continued_or_else_an_error():
    gridreel.save(whole := io.BytesIO(), GOOD, format="png")
    gridreel.save(sipper := Sipper(10**6, 0), GOOD, format="png")
    assert sipper.taken == whole.getvalue()
    for when_full in [0, None]:
        with pytest.raises(OSError):
            gridreel.save(Sipper(20, when_full), GOOD, format="png")


def test_saving_works_where_no_thread_may_start():
    # Python refuses threads there by itself from 3.12 on.
    code = """
import atexit, sys, threading

def refuse(thread):
    raise RuntimeError("can't create new thread at interpreter shutdown")

if sys.version_info < (3, 12):
    threading.Thread.start = refuse
atexit.register(gridreel.save, "a.txt", [[0, 1]])
"""
    with start(code, stderr=subprocess.PIPE) as child:
        assert child.communicate()[1] == b""
    assert Path("a.txt").read_text() == ".#\n"


def test_ctrl_c_ends_a_recording_of_the_program_quietly():
    drawing = "printf '#.\\n.#\\n'; touch started; sleep 30"
    command = [sys.executable, "-m", "gridreel", "record", "--quiet", "-o", "a.txt", "--", "sh", "-c", drawing]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        while not Path("started").exists() and child.poll() is None:
            time.sleep(0.05)
        child.send_signal(signal.SIGINT)
        assert (child.communicate(timeout=10)[1], child.returncode) == (b"", 0)
    assert Path("a.txt").read_text() == "#.\n.#\n"


def test_other_threads_run_meanwhile():
    worker, ticks = threading.Thread(target=gridreel.Maze().cells, args=(0, 0, 4000, 4000)), 0
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        ticks += 1
    assert ticks > 20


def test_long_work_shows_a_bar_in_a_terminal():
    screen, terminal = pty.openpty()
    with start("gridreel.Maze().save('a.png', region=(30000, 30000))", stderr=terminal) as child:
        shown = os.read(screen, 1000)
        child.kill()
    os.close(screen)
    os.close(terminal)
    assert b"[" in shown and b"%" in shown


def test_show_draws_in_a_terminal(capfd):
    gridreel.show(["##", "#."], scale=1)
    assert capfd.readouterr().out.strip() == "█▀"


def test_the_program_starts_without_numpy_and_has_its_exit_codes():
    code = "import sys, gridreel.__main__ as it; code = it.main(); assert 'numpy' not in sys.modules; sys.exit(code)"
    for arguments, status in [("life --count", 0), ("life --fps 5 --count", 2), ("life missing.rle", 1)]:
        done = subprocess.run([sys.executable, "-c", code, *arguments.split()], capture_output=True, check=False)
        assert (done.returncode, done.stdout) == (status, b"" if status else b"112\n")
