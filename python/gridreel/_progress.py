"""A progress bar for work that takes a while: on standard error in a terminal, or in a notebook's cell."""

from __future__ import annotations

import sys
import time
from typing import Any

#: In seconds: work that ends sooner shows no bar, and a bar is drawn no more often.
PATIENCE = 0.4
INTERVAL = 0.1
WIDTH = 30


def notebook() -> Any:
    """IPython's display module, if it has a page to draw on."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return sys.modules.get("IPython.display") if hasattr(shell, "kernel") else None


class Bar:
    def __init__(self, quiet: bool) -> None:
        is_seen = notebook() is not None or sys.stderr is not None and sys.stderr.isatty()
        self._due = time.monotonic() + PATIENCE if is_seen and not quiet else float("inf")
        self._shown = ""
        self._handle: Any = None

    def follow(self, stage: str, done: int, total: int | None) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + INTERVAL
            share = min(done / total, 1) if total else 0
            self._draw(f"{stage} [{'=' * int(WIDTH * share):{WIDTH}}] {share:4.0%}" if total else f"{stage}: {done:,}")

    def clear(self) -> None:
        if self._shown:
            self._draw("")

    def _draw(self, line: str) -> None:
        if self._handle is not None:
            self._handle.update({"text/plain": line}, raw=True)
        elif page := notebook():
            self._handle = page.display({"text/plain": line}, raw=True, display_id=True)
        else:
            print(f"\r{line:{len(self._shown)}}\r", end="", file=sys.stderr, flush=True)
        self._shown = line
