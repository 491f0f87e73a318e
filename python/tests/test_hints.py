"""What an unknown keyword is answered with."""

import inspect
import re

import pytest
from matplotlib.animation import Animation, FuncAnimation
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.pyplot import subplots
from matplotlib.quiver import Quiver

import gridreel
from gridreel import _hints, _options

CALLS = [getattr(_options, f"{name}Options") for name in ["Frames", "Recorder", "Fractal", "Life", "Maze"]]
MATPLOTLIB = [Axes.imshow, Axes.scatter, Quiver, Figure.savefig, FigureCanvasBase.print_figure]
MATPLOTLIB += [subplots, FuncAnimation, Animation.save]


def complaint(call, **keywords):
    with pytest.raises(TypeError, match="unknown keyword") as caught:
        call(**keywords)
    return str(caught.value).split("; ", 1)[1]


def save(**keywords):
    gridreel.save("a.gif", [[0, 1]], **keywords)


@pytest.mark.parametrize(
    ("keyword", "words"),
    [
        ("interpolation", "`filter`"),
        ("interpolaton", "`filter`"),
        ("repeat_delay", "`hold`"),
        ("figsize", "`size` is in pixels"),
        ("codec", "extension"),
        ("macro_block_size", "`canvas`"),
        ("marks", "Recorder.add"),
        ("player", ".html"),
        ("fsp", "the nearest is `fps`"),
        ("wacth", "the nearest is `watch`"),
        ("FPS", "the nearest is `fps`"),
        ("banana", "--help"),
    ],
)
def test_a_keyword_is_answered_with_ours(keyword, words):
    assert words in complaint(save, **{keyword: 1})


def test_the_answer_suits_the_call():
    assert "`palette`" in complaint(gridreel.Life().show, norm="log")
    assert complaint(gridreel.Fractal().show, norm="log") == "use `fg` and `bg`"
    assert "to_region" not in complaint(gridreel.Maze().show, aspect="auto")
    assert "`steps`" in complaint(save, save_count=9)
    assert "`steps`" not in complaint(gridreel.Recorder, path="a.gif", save_count=9)


@pytest.mark.parametrize("function", MATPLOTLIB)
def test_all_of_matplotlibs_keywords_are_ours_or_have_an_answer(function):
    parameters = inspect.signature(function).parameters.values()
    names = {it.name for it in parameters if it.kind in (it.POSITIONAL_OR_KEYWORD, it.KEYWORD_ONLY)}
    assert not names - {"self", *_options.FramesOptions.__annotations__, *_hints.ANSWERS_BY_KEYWORD}


@pytest.mark.parametrize("call", CALLS)
def test_no_hint_names_a_keyword_that_the_call_lacks(call):
    known = set(call.__annotations__)
    ours = {keyword for other in CALLS for keyword in other.__annotations__}
    for keyword in {*_hints.ANSWERS_BY_KEYWORD, *_hints.OF_ONE_FRAME, *ours} - known:
        hint = _hints.hint_for(keyword, known)
        assert set(re.findall(r"`(\w+)`", hint)) <= known, keyword
        assert "nearest" not in hint, keyword
