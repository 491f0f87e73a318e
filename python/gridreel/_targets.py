"""Where pictures go: to files, file objects, a terminal or a notebook."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import IO, TYPE_CHECKING, Any

from ._progress import notebook
from ._values import absolute, is_any_given

if TYPE_CHECKING:
    from ._kinds import Path
    from ._values import Option

#: What a notebook can show.
MEDIA = {"gif": "image/gif", "png": "image/png", "apng": "image/png", "webp": "image/webp", "html": "text/html"}
#: These name files that are open already.
OPEN_FILES = ("/dev/fd/", "/dev/std", "/proc/")


def asks_for_motion(given: Mapping[str, object]) -> bool:
    return is_any_given(given, "to_region", "solve", "route", "delay", "fps", "duration", "hold", "loop", "bounce")


@dataclass(frozen=True)
class Target:
    """The options that ask for a picture, and what takes any bytes that come back."""

    options: list[Option]
    take: Callable[[bytes], object] = len
    path: str | None = None

    @staticmethod
    def of_path(path: str) -> Target:
        return Target([("output", path)], path=path)

    @staticmethod
    def of_file(file: Path | IO[bytes], given: Mapping[str, Any]) -> Target:
        if not hasattr(file, "write"):
            try:
                return Target.of_path(absolute(file))
            except TypeError:
                raise TypeError(f"the first argument is a path or a binary file, not {type(file).__name__}") from None
        if given.get("format") is None:
            raise TypeError('a file object has no extension; give `format`, such as "gif"')
        return Target([("output", "-")], partial(write_whole, file))

    @staticmethod
    def of_screen(moves: bool, given: Mapping[str, Any], player: bool) -> Target:
        if player and given.get("format") is not None:
            raise TypeError("`player` and `format` set the same thing; give one")
        if notebook() is None:
            sys.stdout.flush()
            return Target([("show", True)])
        extension = "html" if player else given.get("format") or ("gif" if moves else "png")
        if extension not in MEDIA:
            raise ValueError(f"a notebook shows the `format` {', '.join(MEDIA)}; save any other")
        show = show_player if extension == "html" else partial(show_in_notebook, extension)
        return Target([("output", "-"), ("format", extension)], show)

    def for_partial_run(self, may_replace: bool) -> Target:
        """For `run.gif`, this is `run.partial.gif`. A stream has no old picture to spare, so it stays the target."""
        if self.path is None or is_stream(self.path):
            return self
        stem, extension = os.path.splitext(self.path)
        path = f"{stem}.partial{extension}"
        number = 1
        while not may_replace and os.path.lexists(path):
            number += 1
            path = f"{stem}.partial-{number}{extension}"
        return Target.of_path(path)


def is_stream(path: str) -> bool:
    return path.startswith(OPEN_FILES) or os.path.exists(path) and not os.path.isfile(path)


def write_whole(file: Any, picture: bytes) -> None:
    """An unbuffered file may take only part of what it is given, and tells why when it is given the rest."""
    rest = picture
    while rest:
        written = file.write(rest)
        if written is None and isinstance(file, io.RawIOBase):
            raise BlockingIOError(errno.EAGAIN, "the file would block before it had the whole picture")
        if type(written) is not int:
            # An object that does not count bytes takes them all.
            return
        if written <= 0:
            raise OSError(errno.EIO, f"the file took only {len(picture) - len(rest):,} of {len(picture):,} bytes")
        rest = rest[written:]


def show_in_notebook(extension: str, picture: bytes) -> None:
    from base64 import b64encode

    media, encoded = MEDIA[extension], b64encode(picture).decode()
    forms = {media: encoded, "text/plain": f"<{extension}>"}
    if media != "image/png":
        # An export to HTML drops GIF and WebP, but keeps HTML.
        forms["text/html"] = f'<img src="data:{media};base64,{encoded}" alt="cells drawn by gridreel">'
    notebook().display(forms, raw=True)


def show_player(page: bytes) -> None:
    """Only the body is shown, since the styles in the head are for a page of its own."""
    body = page.decode().partition("<body>")[2].rpartition("</body>")[0]
    notebook().display({"text/html": body, "text/plain": "<player>"}, raw=True)
