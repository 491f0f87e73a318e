"""Users' frames on their way to a target."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sized
from dataclasses import replace
from itertools import islice
from typing import Any

from . import _native
from ._call import Call
from ._extras import Extras
from ._frames import are_plain_arrays, is_in_color, numbers_in, pack, shape_of, split
from ._images import playback_of
from ._norm import Norm
from ._runs import RunLayers, check_labels_are_strings, has_labels
from ._tables import long_table
from ._targets import Target
from ._values import absolute, is_any_given, placed
from ._volumes import pack_volume, split_volumes

#: The keywords that matplotlib has for numbers, and ignores for a colour picture.
MAPPING = ("cmap", "norm", "vmin", "vmax")
#: Those of our own that only numbers obey.
FOR_NUMBERS = ("palette", "log", "vcenter", "color", "colors", "points", "using")


class Reel:
    def __init__(self, target: Target, options: Mapping[str, Any]) -> None:
        self.target = target
        self.options = with_absolute_paths(options)
        self._layers = RunLayers(self.options)
        #: What those gave the latest frame, in a run that is alone.
        self.latest_layers: dict[str, Any] = {}
        #: The frames of each run so far. A run that is alone has no label.
        self._steps: Counter[str | None] = Counter()
        #: The times that frames were given for several panels at once.
        self._rounds = 0
        self._process = os.getpid()
        self._has_scale = is_any_given(options, *MAPPING, "palette", "range", "log", "vcenter", "color", "colors")
        self._are_points = is_any_given(options, "points", "using")
        self._are_volumes = is_any_given(options, "view")
        self._may_ignore_map = is_any_given(options, "cmap", "norm") and not is_any_given(options, *FOR_NUMBERS)
        self._ignores_map = False
        #: Whether the frames stay in memory, unchanged, until they are written.
        self._will_frames_last = False
        self._norm: Norm | None = None
        self.call = Call("frames", self._keywords(), target.options)
        if options.get("norm") is not None:
            self._norm = Norm(options)

    @property
    def count(self) -> int:
        """The frames of the longest run."""
        return max(self._steps.values(), default=0)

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

    def split(self, frames: object) -> Iterable[Any]:
        """The frames of what may also be a lone frame."""
        check_labels_are_strings(frames)
        # Reading a layer, or a frame that is no plain array, may run code that changes an earlier frame.
        self._will_frames_last = are_plain_arrays(frames) and self._layers.is_empty()
        return split_volumes(frames, self._are_points) if self._are_volumes else split(frames, self.is_stack)

    def is_stack(self, frames: object, shape: tuple[int, ...]) -> bool:
        """Whether the first of three axes counts frames."""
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

    def add(self, frame: object, **keywords: Any) -> None:
        """It takes the keywords of `Recorder.add`."""
        self._add_step(frame, Extras(**keywords))

    def add_all(self, frames: Iterable[Any], last_step: int | None) -> None:
        """Frames of an animated image keep its timing."""
        total = len(frames) if isinstance(frames, Sized) else None
        if total == 1:
            self._layers.expect_a_still()
        try:
            for frame in islice(frames, None if last_step is None else int(last_step) + 1):
                self.add(frame, playback=playback_of(frame))
                self.call.bar.follow("recording frames", self.count, total)
        finally:
            self.call.bar.clear()
        self._layers.check_end(self._steps.keys(), is_cut_short=last_step is not None)

    def _add_step(self, frame: Any, extras: Extras) -> None:
        """A dict with labels has a frame for each of those panels."""
        if not has_labels(frame):
            extras.check_labels(())
            self._add_any(frame, extras)
            return
        extras.check_labels(frame.keys())
        for label in frame:
            if self._steps[label] < self._rounds:
                raise ValueError(f"frame {self._rounds}: the panel {label!r:.40} was missing from an earlier frame")
        for index, (label, own) in enumerate(frame.items()):
            self._add_any(own, extras.for_panel(label, is_first=index == 0))
        self._rounds += 1

    def _add_any(self, frame: object, extras: Extras) -> None:
        """A long table gives a frame for each of its steps."""
        table = long_table(frame, self.options.get("using"), self._are_points, has_z=self._are_volumes)
        if table is None:
            self._add(frame, extras)
            return
        if not self._are_points:
            self._are_points = self.options["points"] = True
            self.call.revise(self._keywords(), self.target.options)
        last_step = self.options.get("steps")
        takes_steps = extras.caption is None and self.options.get("caption")
        for places, step in islice(table.frames(), None if last_step is None else int(last_step) + 1):
            self._add(places, replace(extras, caption=step) if takes_steps else extras)

    def _add(self, frame: object, extras: Extras) -> None:
        self.check_process()
        label = extras.panel
        step = self._steps[label]
        try:
            if of_run := self._layers.at(label, step):
                extras = replace(extras, **of_run)
                if label is None:
                    self.latest_layers.update(of_run, plot=None)
            if self._are_volumes:
                extras.check_suits_a_volume()
                packed = pack_volume(frame, self._are_points)
            else:
                packed = pack(frame, self._has_scale, self._are_points, self._will_frames_last)
            are_colors = is_in_color(packed) and not self._are_volumes
            self._expect(are_colors)
            norm = None if are_colors else self._norm
            if norm:
                packed = norm.without_bad_numbers(packed, self._are_points)
            packed_extras = extras.packed(None if self._are_points else shape_of(packed))
        except (TypeError, ValueError) as fault:
            run = "" if label is None else f" of {label!r:.40}"
            raise placed(f"frame {step}{run}: ", fault) from None
        self.call.native.add(packed, packed_extras)
        self._steps[label] += 1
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
