"""A call into the library, with Python's manners: warnings, Ctrl-C, progress, file objects and notebooks."""

from __future__ import annotations

import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any, TypeVar

from . import _native
from ._progress import INTERVAL, Bar, notebook
from ._words import OPTIONS, Word, is_any_given, path, words

if TYPE_CHECKING:
    from ._options import Path

T = TypeVar("T")

#: The seconds that a cancelled call gets to clear up. Work that is slower to notice ends by itself, and writes nothing.
GRACE = 0.7
#: What a notebook can show.
MEDIA = {"gif": "image/gif", "png": "image/png", "apng": "image/png", "webp": "image/webp"}


class GridreelWarning(UserWarning):
    """What the program would print as a note: something was guessed, left out or could be better."""

    __module__ = "gridreel"


class Call:
    """`own` is what the package adds to the keywords that the user has `given`."""

    def __init__(
        self, command: str, operand: str | None, given: Mapping[str, Any], known: type, own: list[Word]
    ) -> None:
        self._given = [keyword for keyword, value in given.items() if value is not None]
        self.bar = Bar(bool(given.get("quiet")))
        spelt = words(given, known) + own
        with self.in_users_words():
            self.native = _native.Call(command, operand, spelt)

    def _reworded(self, message: str) -> str:
        for option in {OPTIONS[keyword] for keyword in self._given if keyword in OPTIONS}:
            own = [f"`{keyword}`" for keyword in OPTIONS if OPTIONS[keyword] == option]
            message = message.replace(f"`{option}`", ":".join(own))
        return message

    @contextmanager
    def in_users_words(self) -> Iterator[None]:
        try:
            yield
        except ValueError as fault:
            fault.args = (self._reworded(str(fault)),)
            raise

    def run(self) -> bytes:
        return self.finish(_native.Call.run)

    def finish(self, work: Callable[[_native.Call], T]) -> T:
        """Another thread works, since only one that runs Python hears Ctrl-C."""
        results: list[T] = []
        faults: list[BaseException] = []
        ended = threading.Event()

        def labour() -> None:
            try:
                results.append(work(self.native))
            except BaseException as fault:  # noqa: BLE001 - it is raised again below
                faults.append(fault)
            ended.set()

        try:
            threading.Thread(target=labour, name="gridreel").start()
            while not ended.wait(INTERVAL):
                if progress := self.native.progress():
                    self.bar.follow(*progress)
        except BaseException:
            self.native.cancel()
            ended.wait(GRACE)
            raise
        finally:
            self.bar.clear()
        with self.in_users_words():
            if faults:
                raise faults.pop()
        for note in self.native.take_notes():
            warnings.warn(self._reworded(note), GridreelWarning, stacklevel=depth_of_package())
        return results[0]


def depth_of_package() -> int:
    """The stack level, from the caller, of the first line that is the user's."""
    frame, level = sys._getframe(1), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level


def asks_for_motion(given: Mapping[str, object]) -> bool:
    return is_any_given(given, "to_region", "solve", "route", "delay", "fps", "duration", "hold", "loop", "bounce")


class Target:
    """Where a picture goes: the words that ask for it, and what takes any bytes that come back."""

    def __init__(self, words: list[Word], take: Callable[[bytes], object] = len) -> None:
        self.words, self.take = words, take

    @staticmethod
    def of_file(file: Path | IO[bytes], given: Mapping[str, Any]) -> Target:
        if not hasattr(file, "write"):
            try:
                return Target([("output", path(file))])
            except TypeError:
                raise TypeError(f"the first argument is a path or a binary file, not {type(file).__name__}") from None
        if given.get("format") is None:
            raise TypeError('a file object has no extension; give `format`, such as "gif"')
        return Target([("output", "-")], file.write)

    @staticmethod
    def of_screen(moves: bool, given: Mapping[str, Any]) -> Target:
        page, extension = notebook(), given.get("format") or ("gif" if moves else "png")
        if page is None:
            sys.stdout.flush()
            return Target([("show", None)])
        if extension not in MEDIA:
            raise ValueError(f"a notebook shows the `format` {', '.join(MEDIA)}; save any other")

        def show(picture: bytes) -> None:
            from base64 import b64encode

            page.display({MEDIA[extension]: b64encode(picture).decode(), "text/plain": f"<{extension}>"}, raw=True)

        return Target([("output", "-"), ("format", extension)], show)
