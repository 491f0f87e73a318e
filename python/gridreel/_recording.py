"""Users' own frames."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Mapping
from contextlib import closing
from typing import IO, TYPE_CHECKING, Any

from ._call import GridreelWarning
from ._options import FramesOptions, RecorderOptions
from ._targets import Target, asks_for_motion
from ._values import check_keywords
from ._watcher import Watcher

if TYPE_CHECKING:
    from datetime import timedelta

    from typing_extensions import Self, Unpack

    from ._kinds import Path
    from ._reel import Reel


def new_reel(target: Target, options: Mapping[str, Any]) -> Reel:
    """This is what first imports NumPy, which programs that only draw the built-in worlds do not wait for."""
    from ._reel import Reel

    return Reel(target, options)


def save(path: Path | IO[bytes], frames: object, *, watch: bool = False, **options: Unpack[FramesOptions]) -> None:
    """Writes frames as a .gif, .apng, .webp, .mp4 or .webm, or the last as a .png, .svg, .pdf, .txt or .dzi.

    `frames` is a stack, any iterable of frames, or one frame. A frame is an array, nested lists, a string or a list of
    strings, a Pillow image, or a set or dict of `(x, y)` pairs or complex numbers. `True`, `1` and `#` are black.

    A DataFrame with the columns `x`, `y`, and perhaps `value` and `step` or `t`, is places. `using` names others.

    A dict from labels to runs plays them side by side. `dots`, `lines` and `arrows` are as in `Recorder.add`, with one
    for all the frames or one for each. `plot` is "counts", or a dict from names to series.

    With `view="voxels"` or `view="slices"`, a frame is a volume: an array `[z, y, x]`, or places `(x, y, z)`.

    With `%03d` in the path, each frame gets a file. A binary file object needs `format`. Common options are `scale`,
    `fps`, `duration`, `colors`, `cmap`, `vmin`, `vmax`, `legend`, `theme`, `grid`, `glyphs` and `title`; `steps` stops
    an endless generator after that frame.

    An .html file is a player. `watch` shows the latest frame in the terminal or the notebook while the frames are made.
    """
    check_keywords(options, FramesOptions, "watch")
    reel = new_reel(Target.of_file(path, options), options)
    with closing(Watcher.of(reel, watch)) as watcher:
        reel.add_all(watcher.seeing(reel.split(frames), reel.latest_layers), options.get("steps"))
        reel.write()


def show(frames: object, *, player: bool = False, **options: Unpack[FramesOptions]) -> None:
    """Shows frames inline in a notebook, or else plays them in the terminal. It takes the options of `save`.

    In a notebook, `player` adds controls to pause, step and change the speed.
    """
    check_keywords(options, FramesOptions, "player")
    reel = new_reel(Target.of_screen(True, options, player), options)
    each = reel.split(frames)
    is_still = isinstance(each, list) and len(each) == 1 or options.get("montage") is not None
    if is_still and not asks_for_motion(options):
        # A still keeps all its colours as a PNG. The new call must hear of any doubt about the shape too.
        reel = new_reel(Target.of_screen(False, options, player), options)
        each = reel.split(frames)
    reel.add_all(each, options.get("steps"))
    reel.write()


class Recorder:
    """Takes frames from your own loop, and writes them when it is closed. It takes the options of `save`.

        with gridreel.Recorder("search.gif", duration=15) as reel:
            for seen in search():
                reel.add(maze, marks={"teal": seen})

    Options are checked at once. If the `with` block raises, or the recorder is never closed, the frames so far go to
    `search.partial.gif`, and any old `search.gif` stays whole.
    """

    __module__ = "gridreel"
    _reel: Reel | None = None

    def __init__(self, path: Path | IO[bytes], *, watch: bool = False, **options: Unpack[RecorderOptions]) -> None:
        check_keywords(options, RecorderOptions, "watch")
        self._reel = new_reel(Target.of_file(path, options), options)
        self._watcher = Watcher.of(self._reel, watch)

    def add(
        self,
        frame: object,
        *,
        marks: Mapping[Any, Any] | None = None,
        dots: Mapping[Any, Any] | None = None,
        lines: Mapping[Any, Any] | None = None,
        arrows: object = None,
        plot: Mapping[Any, Any] | None = None,
        caption: str | None = None,
        hold: float | timedelta | None = None,
    ) -> None:
        """Copies a frame, so you may go on changing it.

        `marks` paints cells over it. Each colour has `(x, y)` pairs, complex numbers, one place or a boolean mask, and
        later colours lie on top. `caption` is a line under this frame, and `hold` its time in seconds.

        `dots` and `lines` have places for each colour, which may lie between cells. `arrows` is `(u, v)` or
        `(x, y, u, v)`. `plot` has this frame's number for each name. A dict from labels to frames fills several panels.
        """
        if self._reel is None:
            raise ValueError("this recorder is closed")
        keywords = {"marks": marks, "dots": dots, "lines": lines, "arrows": arrows, "caption": caption, "hold": hold}
        self._reel.add(frame, plot=plot, **keywords)
        self._watcher.see(frame, **keywords)

    def close(self) -> None:
        """Writes the file, unless this is closed already."""
        reel, self._reel = self._reel, None
        if reel is not None:
            reel.write()

    def _abandon(self) -> str | None:
        """Closes this before its run has finished. If it has frames, a sentence says what became of them."""
        reel, self._reel = self._reel, None
        if reel is None or reel.count == 0 or reel.is_inherited():
            return None
        return reel.write_partial()

    def __del__(self) -> None:
        if outcome := self._abandon():
            warnings.warn(f"a Recorder was never closed; {outcome}", GridreelWarning, stacklevel=2)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, fault: BaseException | None, traceback: object) -> None:
        if fault is None:
            self.close()
        elif outcome := self._abandon():
            # Nobody sees the notes of these two, or of any exception before Python 3.11.
            if sys.version_info >= (3, 11) and not isinstance(fault, SystemExit | GeneratorExit):
                fault.add_note(outcome)
            else:
                warnings.warn(outcome, GridreelWarning, stacklevel=2)
