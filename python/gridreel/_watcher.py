"""Shows the latest of a user's frames while they are being recorded."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ._preview import Preview
from ._targets import Target

if TYPE_CHECKING:
    from ._reel import Reel

#: The least seconds between two drawings.
LEAST_WAIT = 0.08
#: The wait after a drawing is so many times as long as the drawing took, so a run loses a twentieth of its time at most.
WAIT_PER_WORK = 19


class Watcher:
    """Now and then it adds a frame to a fresh reel like the run's own, and shows that. With no `preview` it is idle."""

    def __init__(self, target: Target, options: Mapping[str, Any], preview: Preview | None) -> None:
        self._target = target
        self._options = options
        self._preview = preview
        self._due = 0.0
        self._step = -1

    @staticmethod
    def of(reel: Reel, is_on: bool) -> Watcher:
        """The reel's call shares the preview, and ends it with the last frame as the file has it."""
        reel.call.preview = Preview.open() if is_on else None
        return Watcher(reel.target, reel.options, reel.call.preview)

    def see(self, frame: object, **keywords: Any) -> None:
        """Takes what the run's reel has just been given."""
        self._step += 1
        start = time.monotonic()
        if self._preview is None or start < self._due:
            return
        # One frame may be refused where the whole run is not, and the run has to go on.
        with suppress(Exception):
            self._draw(self._preview, frame, keywords)
        end = time.monotonic()
        self._due = end + max(LEAST_WAIT, WAIT_PER_WORK * (end - start))

    def seeing(self, frames: Iterable[Any], layers: Mapping[str, Any]) -> Iterable[Any]:
        """The same frames, each of which is seen once it has been used. A lone one is only shown at the end.

        `layers` holds by then the dots, lines and arrows that went with it.
        """
        if self._preview is None or isinstance(frames, Sized) and len(frames) == 1:
            return frames
        return self._each_seen(frames, layers)

    def close(self) -> None:
        if self._preview is not None:
            self._preview.close()

    def _each_seen(self, frames: Iterable[Any], layers: Mapping[str, Any]) -> Iterator[Any]:
        for frame in frames:
            yield frame
            self.see(frame, **layers)

    def _draw(self, preview: Preview, frame: object, keywords: dict[str, Any]) -> None:
        from ._reel import Reel

        # One frame makes neither a plot nor a montage.
        options: dict[str, Any] = {**self._options, "plot": None, "montage": None}
        # The fresh reel would take any frame for step 0.
        if options.get("caption_text"):
            for field in ("{step}", "{last}"):
                options["caption_text"] = options["caption_text"].replace(field, str(self._step))
        if keywords.get("caption") is None:
            keywords["caption"] = f"step {self._step}"

        reel = Reel(self._target, options)
        reel.add(frame, **keywords)
        reel.glimpse(preview.native)
        preview.refresh()
