"""Where a run that is watched shows its latest frame: at the foot of the terminal, or in one display of a notebook."""

from __future__ import annotations

from base64 import b64encode
from contextlib import suppress
from typing import Any

from . import _native
from ._progress import notebook


class Preview:
    def __init__(self, native: _native.Watch) -> None:
        self.native = native
        self._display: Any = None

    @staticmethod
    def open() -> Preview | None:
        """There is none where nobody could see it, as in a batch job."""
        native = _native.Watch.in_terminal() if notebook() is None else _native.Watch.as_pictures()
        return None if native is None else Preview(native)

    def refresh(self) -> None:
        """Sends any new picture to the notebook. The library draws on a terminal by itself."""
        picture = self.native.take_picture()
        if picture is None:
            return
        forms = {"image/png": b64encode(picture).decode(), "text/plain": "<png>"}
        # A notebook that has gone away must not end the run.
        with suppress(Exception):
            if self._display is None:
                self._display = notebook().display(forms, raw=True, display_id=True)
            else:
                self._display.update(forms, raw=True)

    def close(self) -> None:
        """Leaves the latest frame in view."""
        self.refresh()
        self.native.close()
