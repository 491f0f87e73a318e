"""Marks, captions and holds."""

from pathlib import Path

import numpy as np
import pytest
from matplotlib.colors import to_rgb

import gridreel

RANDOM = np.random.default_rng(3)
MASK = np.zeros((20, 30), bool)
MASK[[2, 19], [1, 29]] = True


def record(path, frames, **options):
    with gridreel.Recorder(path, **options) as reel:
        for frame, extras in frames:
            reel.add(frame, **extras)


@pytest.mark.parametrize(
    "frame",
    [
        RANDOM.random((20, 30)) < 0.5,
        RANDOM.random((20, 30)),
        (np.arange(600) % 254).reshape(20, 30),
        np.arange(600).reshape(20, 30).astype(np.uint8),
        RANDOM.random((20, 30, 3)),
        np.dstack([np.arange(600).reshape(20, 30).astype(np.uint8)] * 3),
        RANDOM.choice(list(".# O"), (20, 30)),
        np.array([chr(0x4E00 + at) for at in range(600)]).reshape(20, 30),
        {(0, 0), (29, 19), (4, 4)},
        {(0, 0): "a", (29, 19): "b", (4, 4): "c"},
    ],
)
@pytest.mark.parametrize("extension", ["png", "gif"])
def test_marks_paint_just_their_cells_on_any_kind_of_frame(frame, extension, decoded):
    marks = {
        "teal": MASK.tolist(),
        "#008080": MASK,
        (1.0, 0.0, 1.0): [(4, 4), (1, 2)],
        "gold": {5 + 6j},
        "navy": (7, 8),
        "red": set(),
    }
    record(f"plain.{extension}", [(frame, {})], scale=1, quiet=True)
    record(f"marked.{extension}", [(frame, {"marks": marks})], scale=1, quiet=True)
    expected, actual = decoded(f"plain.{extension}")[0][0], decoded(f"marked.{extension}")[0][0]
    for (x, y), name in {
        (29, 19): "teal",
        (4, 4): "magenta",
        (1, 2): "magenta",
        (5, 6): "gold",
        (7, 8): "navy",
    }.items():
        expected[y, x] = np.round(np.multiply(to_rgb(name), 255))
    # A GIF holds 256 colours at most.
    is_exact = extension == "png" or len(np.unique(expected.reshape(-1, 3), axis=0)) < 250
    assert abs(actual.astype(int) - expected).mean() <= (0 if is_exact else 12)


def test_marks_widen_a_set_and_are_noted_outside_a_grid():
    record("a.txt", [({(0, 0)}, {"marks": {"red": [(-2, 0)]}})])
    assert Path("a.txt").read_text() == "o.#\n"
    with pytest.warns(gridreel.GridreelWarning, match=r"2 in all, from \(0, 2\) in frame 0"):
        record("a.txt", [("#..", {"marks": {"red": [(0, 2), (-1, 0), (2, 0)]}})])
    assert Path("a.txt").read_text() == "#.o\n"


@pytest.mark.parametrize("cells", [MASK.T, np.where(MASK), True, 3, "ab", [(1, 2), (3,)], [(0.5, 1)]])
def test_a_mark_that_could_be_misread_is_refused(cells):
    with pytest.raises((TypeError, ValueError), match="frame 0: .*mark"):
        record("a.png", [(MASK, {"marks": {"red": cells}})])


def test_captions_are_drawn_under_their_own_frames():
    record("%d.svg", [(MASK, {"caption": "a < b"}), (MASK, {})])
    first, second = (Path(f"{step}.svg").read_text() for step in range(2))
    assert ">a &lt; b</text>" in first and "step" not in second


@pytest.mark.parametrize(
    ("holds", "options", "times"),
    [
        ({1: 2, 3: 0.5}, {}, [100, 2000, 100, 500]),
        ({1: 2, 3: 0.5}, {"fps": 25, "hold": 1}, [40, 2000, 40, 1000]),
        ({3: 2}, {"duration": 5}, [1000, 1000, 1000, 2000]),
        ({0: 1, 1: 1, 2: 1, 3: 2}, {"duration": 10}, [2000, 2000, 2000, 4000]),
        ({2: 1}, {"bounce": True, "duration": 4}, [500, 500, 1000, 500, 1000, 500]),
        ({2: 1}, {"every": 2}, [100, 1000, 100]),
    ],
)
def test_a_frame_holds_for_its_own_time(holds, options, times, decoded):
    record("a.gif", [(np.eye(4)[[step]], {"hold": holds.get(step)}) for step in range(4)], **options)
    assert decoded("a.gif")[1] == times


def test_a_duration_thins_frames_but_never_a_held_one(decoded):
    frames = [(np.eye(500)[[step]], {"hold": 0.5 if step == 123 else None}) for step in range(500)]
    record("a.gif", frames, duration=2, scale=1)
    pixels, times = decoded("a.gif")
    assert sum(times) == 2000 and len(times) < 20 and pixels[times.index(500)][0, 123, 0] == 0
    with pytest.warns(gridreel.GridreelWarning, match="holds are cut short"):
        record("a.gif", frames, duration=0.5)


def test_a_refused_frame_leaves_no_trace():
    reel = gridreel.Recorder("%d.txt")
    for frame, extras in [(MASK, {"marks": {"nope": []}}), (MASK, {"hold": 0}), (["ab", "c"], {}), ("a\tb", {})]:
        with pytest.raises(ValueError):
            reel.add(frame, **extras)
    reel.add("#.")
    reel.close()
    reel.close()
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("0.txt", "#.\n")]
