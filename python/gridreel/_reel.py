"""Users' frames on their way to a target."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sized
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import _native
from ._call import Call
from ._targets import Target
from ._values import absolute, color, is_any_given, placed, seconds

if TYPE_CHECKING:
    from ._norm import Norm

#: The keywords that matplotlib has for numbers, and ignores for a colour picture.
MAPPING = ("cmap", "norm", "vmin", "vmax")
#: Those of our own that only numbers obey.
FOR_NUMBERS = ("palette", "log", "color", "colors", "points", "using")


class Reel:
    def __init__(self, target: Target, options: Mapping[str, Any]) -> None:
        self.target = target
        self.count = 0
        self.options = with_absolute_paths(options)
        self._process = os.getpid()
        self._has_scale = is_any_given(options, *MAPPING, "palette", "range", "log", "color", "colors")
        self._are_points = is_any_given(options, "points", "using")
        self._may_ignore_map = is_any_given(options, "cmap", "norm") and not is_any_given(options, *FOR_NUMBERS)
        self._ignores_map = False
        self._norm: Norm | None = None
        self.call = Call("frames", self._keywords(), target.options)
        if options.get("norm") is not None:
            from . import _norm

            self._norm = _norm.Norm(options)

    def _keywords(self) -> dict[str, Any]:
        """The options as the library has them while frames are added. A norm is only settled after the last."""
        keywords = {**self.options, "norm": None}
        if self._ignores_map:
            return keywords | dict.fromkeys(MAPPING)
        if self.options.get("norm") is not None and not is_any_given(keywords, "cmap", "palette"):
            # This stands in, so that the frames are taken for numbers.
            keywords["cmap"] = "viridis"
        return keywords

    def _expect(self, are_colors: bool) -> None:
        """As in matplotlib, a colour map leaves colour pictures as they are."""
        if self._may_ignore_map and self.count == 0 and are_colors != self._ignores_map:
            self._ignores_map = are_colors
            self.call.revise(self._keywords(), self.target.options)

    def is_stack(self, frames: object, shape: tuple[int, ...]) -> bool:
        """Whether the first of three axes counts frames."""
        from ._frames import numbers_in

        read_as = self.options.get("read_as")
        _, width, last = shape
        # As without a colour map, boards of 3x3 or 4x4 are likelier than a picture so narrow.
        looks_like_colors = last in (3, 4) and width != last
        self._expect(are_colors=looks_like_colors if read_as is None else str(read_as).lower() == "color")
        # Other arrays are not read here, since they may be large and on disk.
        numbers = numbers_in(frames if looks_like_colors else [])
        return self.call.native.is_stack(numbers.dtype.str, shape, numbers.tobytes())

    def is_inherited(self) -> bool:
        """Whether this process was forked from the one that records. They share a temporary file, which is that one's."""
        return os.getpid() != self._process

    def check_process(self) -> None:
        if self.is_inherited():
            raise RuntimeError("a forked process cannot use its parent's Recorder; send the frames to the parent")

    def add(self, frame: object, marks: object = None, caption: object = None, hold: object = None) -> None:
        self._add_any(frame, marks, caption, hold, playback=None)

    def add_all(self, frames: Iterable[Any], last_step: int | None) -> None:
        """Frames of an animated image keep its timing."""
        from ._images import playback_of

        total = len(frames) if isinstance(frames, Sized) else None
        try:
            for frame in islice(frames, None if last_step is None else int(last_step) + 1):
                self._add_any(frame, marks=None, caption=None, hold=None, playback=playback_of(frame))
                self.call.bar.follow("recording frames", self.count, total)
        finally:
            self.call.bar.clear()

    def _add_any(
        self, frame: object, marks: object, caption: object, hold: object, playback: tuple[float, int] | None
    ) -> None:
        """A long table gives a frame for each of its steps."""
        from ._tables import long_table

        table = long_table(frame, self.options.get("using"), self._are_points)
        if table is None:
            self._add(frame, marks, caption, hold, playback)
            return
        if not self._are_points:
            self._are_points = self.options["points"] = True
            self.call.revise(self._keywords(), self.target.options)
        last_step = self.options.get("steps")
        for places, step in islice(table.frames(), None if last_step is None else int(last_step) + 1):
            own_caption = step if caption is None and self.options.get("caption") else caption
            self._add(places, marks, own_caption, hold, playback)

    def _add(
        self, frame: object, marks: object, caption: object, hold: object, playback: tuple[float, int] | None
    ) -> None:
        from ._frames import is_in_color, pack, shape_of
        from ._places import marked

        self.check_process()
        part = ""
        try:
            packed = pack(frame, self._has_scale, self._are_points)
            self._expect(are_colors=is_in_color(packed))
            norm = None if is_in_color(packed) else self._norm
            if norm:
                packed = norm.without_bad_numbers(packed, self._are_points)
            part = "`marks` "
            if not isinstance(marks, Mapping | None):
                raise TypeError('takes a dict from colours to places, as in {"red": path}')
            painted = [
                (color(paint), marked(cells, None if self._are_points else shape_of(packed)))
                for paint, cells in (marks or {}).items()
            ]
            part = "`hold` "
            time = None if hold is None else seconds(hold)
        except (TypeError, ValueError) as fault:
            raise placed(f"frame {self.count}: {part}", fault) from None
        self.call.native.add(packed, painted, "" if caption is None else str(caption), time, playback)
        self.count += 1
        if norm:
            norm.see(packed, self._are_points)

    def write(self) -> None:
        self.check_process()
        self._aim_at(self.target)
        self.target.take(self.call.run().stream)

    def glimpse(self, watch: _native.Watch) -> None:
        """Shows the last frame, in place of writing anything."""
        self._aim_at(self.target)
        self.call.native.glimpse(watch)

    def write_partial(self) -> str:
        """Saves the frames of a run that did not finish, and gives a sentence on what became of them."""
        frames = f"gridreel's frames so far ({self.count:,})"
        try:
            target = self.target.for_partial_run(may_replace=not self.options.get("no_clobber"))
            self._aim_at(target)
            # Notes are left out, since a warning may be raised as an error.
            target.take(self.call.finish(_native.Call.run).stream)
        except Exception as fault:  # noqa: BLE001 - it must not hide what ended the run
            return f"{frames} could not be written: {fault}"
        return f"{frames} were written to {target.path or 'the file object'}"

    def _aim_at(self, target: Target) -> None:
        """Tells the library what is only known after the last frame."""
        if self._norm and not self._ignores_map:
            self.call.revise(self._keywords() | dict.fromkeys(MAPPING) | self._norm.options(), target.options)
        elif target is not self.target:
            self.call.revise(self._keywords(), target.options)


def with_absolute_paths(options: Mapping[str, Any]) -> dict[str, Any]:
    """Fonts and sprites are read again after the last frame, when the working folder may be another."""

    def fixed(value: object) -> object:
        return absolute(value) if isinstance(value, str | bytes | os.PathLike) else value

    options = {**options, "font": fixed(options.get("font"))}
    for keyword in ("sprite", "sprites"):
        if isinstance(options.get(keyword), Mapping):
            options[keyword] = {cell: fixed(file) for cell, file in options[keyword].items()}
    return options
