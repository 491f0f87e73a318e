import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gridreel

# Three frames could also be the colours of one picture.
pytestmark = pytest.mark.filterwarnings("ignore:.*is taken for 3 frames")

BLANK = np.zeros((3, 6, 8), bool)
WALK = np.array([[[1, 1], [5, 4]], [[1.5, 1], [5, 3]], [[2, 2], [5, 2.5]]])
U, V = np.random.default_rng(1).normal(size=(2, 3, 6, 8))


def saved(frames=BLANK, **options):
    gridreel.save("a.apng", frames, scale=30, **options)
    return Path("a.apng").read_bytes()


def recorded(each, frames=BLANK, **options):
    with gridreel.Recorder("b.apng", scale=30, **options) as reel:
        for frame, keywords in zip(frames, each, strict=True):
            reel.add(frame, **keywords)
    return Path("b.apng").read_bytes()


def texts(frames=BLANK, **options):
    gridreel.save("a.svg", frames, **options)
    return re.findall("<text[^>]*>(.*?)</text>", Path("a.svg").read_text())


def test_a_dot_is_at_the_middle_of_its_cell(decoded):
    saved(dots={"red": [(5, 2)]})
    rows, columns = np.nonzero((decoded("a.apng")[0][0] == (255, 0, 0)).all(axis=2))
    assert (columns.mean() + 0.5, rows.mean() + 0.5) == (165, 75)


@pytest.mark.parametrize("keyword", ["dots", "lines"])
@pytest.mark.parametrize(
    "form",
    [np.array, np.ndarray.tolist, iter, lambda it: it @ [1, 1j], lambda it: [list(map(tuple, each)) for each in it]],
)
def test_save_takes_places_for_each_frame(keyword, form):
    assert saved(**{keyword: {"red": form(WALK)}}) == recorded([{keyword: {"red": places}} for places in WALK])


@pytest.mark.parametrize("places", [WALK[0], WALK[0].tolist(), zip([1, 5], [1, 4], strict=True), [1 + 1j, 5 + 4j]])
def test_one_list_of_places_is_for_every_frame(places):
    assert saved(dots={"red": places}) == recorded([{"dots": {"red": WALK[0]}}] * 3)


def test_a_frame_may_have_no_dots_and_a_colour_several_lines():
    assert saved(dots={"red": [[], WALK[1], []]}) == recorded([{}, {"dots": {"red": WALK[1]}}, {}])
    broken = [*WALK[0], (np.nan, np.nan), *WALK[2]]
    assert recorded([{"lines": {"red": [WALK[0], WALK[2]]}}] * 3) == saved(lines={"red": broken})


def test_arrows_come_in_many_forms():
    expected = recorded([{"arrows": pair} for pair in zip(U, V, strict=True)])
    x, y = np.arange(8), np.arange(6)
    for arrows in [
        (U, V),
        list(zip(U, V, strict=True)),
        U + 1j * V,
        np.stack([U, V], axis=1),
        np.stack([U, V], axis=-1),
        (x, y, U, V),
        (*np.meshgrid(x, y), U, V),
    ]:
        assert saved(arrows=arrows) == expected
    assert saved(arrows=[U[0], V[0]]) == recorded([{"arrows": (U[0], V[0])}] * 3) != expected


def test_a_dict_of_runs_is_the_program_s_comparison(program):
    runs = {"T = 1": U, "short": 5 * V[:2]}
    np.save("u.npy", runs["T = 1"])
    np.save("v.npy", runs["short"])
    program("frames --scale 30 --legend=speed -o c.apng --compare", "T = 1=u.npy", "--compare", "short=v.npy")
    assert saved(runs, legend="speed") == Path("c.apng").read_bytes()
    steps = [{"T = 1": U[0], "short": 5 * V[0]}, {"T = 1": U[1], "short": 5 * V[1]}, {"T = 1": U[2]}]
    assert recorded([{}] * 3, steps, legend="speed") == saved(runs, legend="speed")


def test_each_panel_may_have_its_own_layer(decoded):
    saved({"a": BLANK, "b": BLANK[:2]}, dots={"red": {"b": WALK[:2]}})
    _, columns = np.nonzero((decoded("a.apng")[0][2] == (255, 0, 0)).all(axis=2))
    assert columns.min() > 240


def test_a_plot_takes_series_or_a_number_a_frame():
    series = {"sheep": [4, 2, None], "wolves": np.arange(3)}
    each = [{"plot": {name: numbers[step] for name, numbers in series.items()}} for step in range(3)]
    assert saved(plot=series) == recorded(each)
    assert {"sheep", "wolves", "day"} <= set(texts(plot=series, xlabel="day"))


def test_names_labels_and_a_montage():
    states = np.arange(3 * 6 * 8).reshape(3, 6, 8) % 3
    assert {"well", "ill", "2", "cells"} <= set(texts(states, names={0: "well", 1.0: "ill"}, plot="counts"))
    assert texts(montage=range(0, 3, 2)) == ["step 0", "step 2"]
    figure = texts(U, montage=3, vcenter=0, origin="lower", extent=(0, 2, 0, 0.6), legend="ω", paper="85x60mm")
    assert {"ω", "0.5", "step 1"} <= set(figure)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"dots": {"red": WALK[:2]}}, "frame 2: `dots` in 'red' ends before this frame"),
        ({"lines": {"red": [*WALK, WALK[0]]}}, "has 4 entries, and frame 2 is the last"),
        ({"dots": {"red": np.zeros((3, 2, 3))}}, r"frame 0: `dots` .* shape \(2, 3\)"),
        ({"dots": {"red": {"b": WALK}}}, "the panel 'b', and there is none"),
        ({"dots": WALK}, "`dots` takes a dict"),
        ({"dots": {"reddish": WALK}}, "`dots`: `reddish` is not a colour"),
        ({"arrows": (U[:, :5], V[:, :5])}, "frame 0: the arrows have 5 rows of 8, and the frame has 6 rows of 8"),
        ({"arrows": (U[:2], V[:2])}, "frame 2: `arrows` ends"),
        ({"plot": {"n": [1, 2]}}, "frame 2: `plot` of 'n' ends"),
        ({"plot": {"n": [1, "two", 3]}}, "frame 1: `plot` takes one number"),
    ],
)
def test_a_wrong_layer_is_refused_by_its_frame(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        saved(**options)
    assert not Path("a.apng").exists()


def test_a_panel_cannot_skip_a_frame():
    reel = gridreel.Recorder("a.gif")
    reel.add({"a": U[0], "b": V[0]})
    reel.add({"a": U[1]})
    with pytest.raises(ValueError, match="frame 2: the panel 'b' was missing"):
        reel.add({"a": U[2], "b": V[2]})
    reel.close()


def test_a_translucent_mark_keeps_the_number_under_it():
    with gridreel.Recorder("a.svg", glyphs=True) as reel:
        reel.add([[12.5, 30.5], [47.5, 51.5]], marks={"#f008": (0, 0), "red": (1, 0)})
    svg = Path("a.svg").read_text()
    assert "12.5" in svg
    assert "30.5" not in svg


def test_a_dataframe_is_read_by_the_names_of_its_columns():
    rows = [(step, y, x) for step, places in enumerate(WALK) for x, y in places]
    table = pd.DataFrame(rows, columns=["step", "y", "x"])
    assert saved(dots={"red": table}) == saved(dots={"red": WALK})
    assert saved(dots={"red": table[["y", "x"]][:2]}) == saved(dots={"red": WALK[0]})
    with pytest.raises(ValueError, match="several values of `step`"):
        recorded([{"dots": {"red": table}}] * 3)
    log = pd.DataFrame({"step": [0, 1, 2], "n": [5, 3, 4]})
    assert saved(plot=log) == saved(plot={"n": {2: 4, 0: 5, 1: 3}}) == saved(plot={"n": [5, 3, 4]})


def test_a_still_takes_several_lines_of_one_colour():
    assert saved(BLANK[0], lines={"red": list(WALK)}) == recorded([{"lines": {"red": list(WALK)}}], BLANK[:1])


def test_a_layer_for_no_panel_is_refused_as_it_is_added():
    with pytest.raises(ValueError, match="the panel 'c'"):
        gridreel.Recorder("a.gif").add({"a": U[0], "b": V[0]}, dots={"red": {"c": WALK[0]}})


def test_runs_under_numbers_are_told_to_use_strings():
    with pytest.raises(TypeError, match='give "1.8"'):
        saved({1.8: U, 2.2: V})
