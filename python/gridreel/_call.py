"""A call into the library, with Python's manners: warnings, Ctrl-C and progress."""

from __future__ import annotations

import sys
import threading
import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native
from ._progress import INTERVAL, Bar
from ._values import names_of, options_of

if TYPE_CHECKING:
    from ._preview import Preview
    from ._values import Option

T = TypeVar("T")

#: The seconds that a cancelled call gets to clear up. Work that is slower to notice ends by itself, and writes nothing.
GRACE = 0.7


class GridreelWarning(UserWarning):
    """What the program would print as a note: something was guessed, left out or could be better."""

    __module__ = "gridreel"


class Call:
    """`own` is what the package adds to the keywords that the user has `given`."""

    def __init__(self, command: str, given: Mapping[str, Any], own: list[Option]) -> None:
        self._command = command
        self.bar = Bar(bool(given.get("quiet")))
        #: Where the frames are shown as the call runs, if it is watched.
        self.preview: Preview | None = None
        self.native = _native.Call(command, options_of(command, given) + own, names_of(given))

    def revise(self, given: Mapping[str, Any], own: list[Option]) -> None:
        """Gives a call that takes frames other keywords. It keeps the frames that it has."""
        self.native.revise(options_of(self._command, given) + own)

    def run(self) -> _native.Outcome:
        """Finishes the call, and turns its notes into warnings."""
        watch = None if self.preview is None else self.preview.native
        outcome = self.finish(lambda native: native.run(watch))
        for note in outcome.notes:
            warnings.warn(note, GridreelWarning, stacklevel=depth_of_package())
        return outcome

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
            if not start_thread(labour):
                labour()
            while not ended.wait(INTERVAL):
                if progress := self.native.progress():
                    self.bar.follow(*progress)
                if self.preview is not None:
                    self.preview.refresh()
        except BaseException:
            self.native.cancel()
            ended.wait(GRACE)
            raise
        finally:
            self.bar.clear()
            if self.preview is not None:
                self.preview.close()
        if faults:
            raise faults.pop()
        return results[0]


def start_thread(work: Callable[[], None]) -> bool:
    """Whether a thread could be started, as none can while Python shuts down."""
    if sys.is_finalizing():
        return False
    try:
        threading.Thread(target=work, name="gridreel").start()
    except RuntimeError:
        # From Python 3.12 on, that includes the functions of `atexit`.
        return False
    return True


def depth_of_package() -> int:
    """The stack level, from the caller, of the first line that is the user's."""
    frame, level = sys._getframe(1), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level
