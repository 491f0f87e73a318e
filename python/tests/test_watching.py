"""The player and `watch`, in a notebook that stands in for IPython's, and in a terminal."""

import base64
import io
import os
import subprocess
import sys
import time
import types
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import gridreel
from gridreel import _watcher


@pytest.fixture
def displays(monkeypatch):
    """For each display in the notebook that has more than text, all that it has shown."""
    shown = []

    def display(forms, raw, display_id=False):
        history = [forms]
        if len(forms) > 1:
            shown.append(history)
        return types.SimpleNamespace(update=lambda forms, raw: history.append(forms))

    shell = types.SimpleNamespace(kernel=None)
    monkeypatch.setitem(sys.modules, "IPython", types.SimpleNamespace(get_ipython=lambda: shell))
    monkeypatch.setitem(sys.modules, "IPython.display", types.SimpleNamespace(display=display))
    return shown


@pytest.fixture
def unthrottled(monkeypatch):
    monkeypatch.setattr(_watcher, "LEAST_WAIT", 0)
    monkeypatch.setattr(_watcher, "WAIT_PER_WORK", 0)


def colors_of(forms):
    picture = Image.open(io.BytesIO(base64.b64decode(forms["image/png"]))).convert("RGB")
    return {color for _, color in picture.getcolors(1 << 20)}


def test_a_player_is_shown_as_part_of_a_page(displays):
    gridreel.show(np.eye(5)[:, None], player=True, title="</body><b>")
    gridreel.Life().show(player=True)
    gridreel.Maze().show(player=True, solve=True)
    assert len(displays) == 3
    for [forms] in displays:
        html = forms["text/html"].strip()
        assert html.startswith("<gridreel-player>") and html.endswith("</script>") and "<b>" not in html


def test_a_recorder_updates_one_display_with_each_frames_keywords(displays, unthrottled):
    def record(path, watch):
        with gridreel.Recorder(path, watch=watch, fps=5, from_=1, effort="fast") as reel:
            for color in ["#ff0000", "#00ff00", "#0000ff"]:
                reel.add(np.eye(4, dtype=bool), marks={color: (1, 0)})
                if watch:
                    assert tuple(bytes.fromhex(color[1:])) in colors_of(displays[0][-1])
                    assert not list(Path().iterdir())

    record("watched.gif", watch=True)
    record("plain.gif", watch=False)
    assert len(displays) == 1
    assert Path("watched.gif").read_bytes() == Path("plain.gif").read_bytes()


def test_save_shows_a_frame_before_the_next_is_made_and_leaves_a_norm_alone(displays, unthrottled):
    from matplotlib.colors import Normalize

    def frames(is_watched):
        for step in range(4):
            assert not is_watched or sum(map(len, displays)) == step
            yield np.arange(12.0).reshape(3, 4) * (step + 1)

    norm = Normalize()
    gridreel.save("watched.gif", frames(True), norm=norm, watch=True)
    gridreel.save("plain.gif", frames(False), norm=norm)
    assert Path("watched.gif").read_bytes() == Path("plain.gif").read_bytes()


def test_a_fast_run_is_drawn_seldom(displays):
    start = time.monotonic()
    gridreel.save("a.gif", (np.eye(8) for _ in range(2000)), watch=True, duration=1)
    assert 2 <= len(displays[0]) <= 2 + (time.monotonic() - start) / _watcher.LEAST_WAIT


def test_a_frame_that_cannot_be_shown_alone_does_not_end_the_run(displays, unthrottled):
    frames = [np.eye(2, dtype=bool), np.eye(9, dtype=bool)]
    gridreel.save("a.gif", iter(frames), watch=True, region=(0, 0, 9, 9), quiet=True)
    assert len(displays[0]) == 2 and Path("a.gif").exists()


def test_a_world_ends_on_its_last_step(displays):
    gridreel.Life("glider").save("a.gif", watch=True, fg="red")
    assert (255, 0, 0) in colors_of(displays[0][-1])


def test_nothing_is_printed_where_there_is_no_terminal(capfd):
    gridreel.save("a.gif", iter([np.eye(3)] * 3), watch=True)
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize(
    "run",
    [
        "gridreel.save('a.gif', frames(), watch=True)",
        "with gridreel.Recorder('a.gif', watch=True) as reel: [reel.add(frame) for frame in frames()]",
    ],
)
def test_a_terminal_is_given_back_when_the_simulation_fails(run):
    code = f"import gridreel\ndef frames():\n yield '#.'\n raise KeyError\n{run}"
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "20", "LINES": "10"}
    subprocess.run([sys.executable, "-c", code], stderr=theirs, env=environment, check=False)
    os.close(theirs)
    printed = b""
    while b"KeyError" not in printed:
        printed += os.read(ours, 1 << 16)
    os.close(ours)
    assert printed.index(b"step 0") < printed.index(b"\x1b[r") < printed.index(b"Traceback")
