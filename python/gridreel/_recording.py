"""Users' own frames."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from typing import IO, TYPE_CHECKING, Any

from ._call import Call, GridreelWarning, Target, asks_for_motion
from ._options import FramesOptions, RecorderOptions
from ._words import check_keywords, color, is_any_given, placed, seconds

if TYPE_CHECKING:
    from datetime import timedelta

    from typing_extensions import Self, Unpack

    from ._options import Path


class Reel:
    """Frames on their way to a target."""

    def __init__(self, target: Target, options: Mapping[str, Any]) -> None:
        self.target, self.count = target, 0
        self.has_scale = is_any_given(options, "palette", "cmap", "range", "vmin", "vmax", "log", "color", "colors")
        self.are_points, self.has_pace = is_any_given(options, "points"), is_any_given(options, "delay", "fps")
        self.call = Call("frames", None, options, FramesOptions, target.words)

    def add(self, frame: object, marks: object = None, caption: object = None, hold: object = None) -> None:
        from ._frames import pack, shape_of
        from ._places import marked

        part = ""
        try:
            packed = pack(frame, self.has_scale, self.are_points)
            part = "`marks` "
            if not isinstance(marks, Mapping | None):
                raise TypeError('takes a dict from colours to places, as in {"red": path}')
            painted = [
                (color(paint), marked(cells, None if self.are_points else shape_of(packed)))
                for paint, cells in (marks or {}).items()
            ]
            part = "`hold` "
            time = None if hold is None else seconds(hold)
        except (TypeError, ValueError) as fault:
            raise placed(f"frame {self.count}: {part}", fault) from None
        self.call.native.add(packed, painted, "" if caption is None else str(caption), time)
        self.count += 1

    def add_all(self, frames: Iterable[Any], last_step: int | None) -> None:
        from ._frames import is_animated

        total = len(frames) if isinstance(frames, Sized) else None
        try:
            for frame in islice(frames, None if last_step is None else int(last_step) + 1):
                milliseconds = frame.info.get("duration") if is_animated(frame) and not self.has_pace else None
                self.add(frame, hold=milliseconds / 1000 if milliseconds else None)
                self.call.bar.follow("recording frames", self.count, total)
        finally:
            self.call.bar.clear()

    def write(self) -> None:
        self.target.take(self.call.run())


def save(path: Path | IO[bytes], frames: object, **options: Unpack[FramesOptions]) -> None:
    """Writes frames as a .gif, .apng, .webp, .mp4 or .webm, or the last as a .png, .svg, .pdf, .txt or .dzi.

    `frames` is a stack, any iterable of frames, or one frame. A frame is an array, nested lists, a string or a list of
    strings, a Pillow image, or a set or dict of `(x, y)` pairs or complex numbers. `True`, `1` and `#` are black.

    With `%03d` in the path, each frame gets a file. A binary file object needs `format`. Common options are `scale`,
    `fps`, `duration`, `colors`, `cmap`, `vmin`, `vmax`, `legend`, `theme`, `grid`, `glyphs` and `title`; `steps` stops
    an endless generator after that frame.
    """
    from ._frames import split

    check_keywords(options, FramesOptions)
    reel = Reel(Target.of_file(path, options), options)
    reel.add_all(split(frames, reel.call.native.is_stack), options.get("steps"))
    reel.write()


def show(frames: object, **options: Unpack[FramesOptions]) -> None:
    """Shows frames inline in a notebook, or else plays them in the terminal. It takes what `save` does."""
    from ._frames import split

    check_keywords(options, FramesOptions)
    reel = Reel(Target.of_screen(True, options), options)
    each = split(frames, reel.call.native.is_stack)
    if isinstance(each, list) and len(each) == 1 and not asks_for_motion(options):
        # A still keeps all its colours as a PNG. The new call must hear of any doubt about the shape too.
        reel = Reel(Target.of_screen(False, options), options)
        each = split(frames, reel.call.native.is_stack)
    reel.add_all(each, options.get("steps"))
    reel.write()


class Recorder:
    """Takes frames from your own loop, and writes them when it is closed. It takes the options of `save`.

        with gridreel.Recorder("search.gif", duration=15) as reel:
            for seen in search():
                reel.add(maze, marks={"teal": seen})

    Options are checked at once. If the `with` block raises, nothing is written, and any old file stays whole.
    """

    __module__ = "gridreel"
    _reel: Reel | None = None

    def __init__(self, path: Path | IO[bytes], **options: Unpack[RecorderOptions]) -> None:
        check_keywords(options, RecorderOptions)
        self._reel = Reel(Target.of_file(path, options), options)

    def add(
        self,
        frame: object,
        *,
        marks: Mapping[Any, Any] | None = None,
        caption: str | None = None,
        hold: float | timedelta | None = None,
    ) -> None:
        """Copies a frame, so you may go on changing it.

        `marks` paints cells over it. Each colour has `(x, y)` pairs, complex numbers, one place or a boolean mask, and
        later colours lie on top. `caption` is a line under this frame, and `hold` its time in seconds.
        """
        if self._reel is None:
            raise ValueError("this recorder is closed")
        self._reel.add(frame, marks, caption, hold)

    def close(self) -> None:
        """Writes the file, unless this is closed already."""
        reel, self._reel = self._reel, None
        if reel is not None:
            reel.write()

    def __del__(self) -> None:
        if self._reel is not None and self._reel.count:
            warnings.warn("a Recorder was never closed, so nothing was written", GridreelWarning, stacklevel=2)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is not None:
            self._reel = None
        self.close()
