"""Timing calls and whole processes, and the table of results."""

from __future__ import annotations

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from toolbox import Command, argv, run


def race_calls(
    *entrants: Callable[[], object], rounds: int = 5, tidy: Callable[[], None] = lambda: None
) -> list[float]:
    """The median seconds of each entrant.

    Entrants take turns, so that a busy moment falls on all of them. `tidy` runs before each round, untimed.
    """
    times: list[list[float]] = [[] for _ in entrants]
    for _ in range(rounds):
        tidy()
        for entrant, own_times in zip(entrants, times, strict=True):
            start = time.perf_counter()
            entrant()
            own_times.append(time.perf_counter() - start)
    return [statistics.median(own_times) for own_times in times]


def race(*entrants: Sequence[Command], rounds: int = 5, tidy: Callable[[], None] = lambda: None) -> list[float]:
    """The same for entrants that are lists of commands, run one after another."""

    def run_all(lines: list[list[str]]) -> None:
        for line in lines:
            subprocess.run(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)

    calls = (partial(run_all, list(map(argv, commands))) for commands in entrants)
    return race_calls(*calls, rounds=rounds, tidy=tidy)


def remove_pngs() -> None:
    """For `race`'s `tidy`: ext4 writes a file out before it replaces another, which no second thread can speed up."""
    for path in Path().glob("*.png"):
        path.unlink()


def peak_mib(command: Command, stdin: bytes = b"") -> float:
    """The most resident memory of one run. GNU time measures it, since a child of Python starts at Python's size."""
    return int(run(["time", "-f", "%M", *argv(command)], stdin).stderr.split()[-1]) / 1024


def seconds(value: float) -> str:
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


class Table:
    """Prints each row as it is measured."""

    def __init__(self, rulebook: Path) -> None:
        self.rulebook = rulebook
        print("| Work | gridreel | Beside | Result | Target | |\n|---|---|---|---|---|---|", flush=True)

    def row(self, work: str, ours: str, beside: str, result: str, target: str, met: bool | None) -> None:
        verdict = {True: "met", False: "MISSED", None: ""}[met]
        print(f"| {work} | {ours} | {beside} | {result} | {target} | {verdict} |", flush=True)

    def faster(self, work: str, ours: float, peer: str, theirs: float, at_least: float) -> None:
        ratio = theirs / ours
        result = f"{ratio:.{0 if ratio >= 20 else 2}f}× as fast"
        self.row(work, seconds(ours), f"{peer}: {seconds(theirs)}", result, f"≥ {at_least:g}×", ratio >= at_least)

    def no_slower(self, work: str, ours: float, base: str, theirs: float, at_most: float) -> None:
        ratio = ours / theirs
        result = f"{ratio:.2f}× the time"
        self.row(work, seconds(ours), f"{base}: {seconds(theirs)}", result, f"≤ {at_most:g}×", ratio <= at_most)

    def no_larger(self, work: str, ours: int, peer: str, theirs: int, at_most: float) -> None:
        ratio = ours / theirs
        result = f"{ratio:.3f}× the size"
        self.row(work, f"{ours:,} bytes", f"{peer}: {theirs:,} bytes", result, f"≤ {at_most:g}×", ratio <= at_most)

    def memory(self, work: str, mib: float, under: float) -> None:
        self.row(work, f"{mib:.0f} MiB", "", "", f"< {under:g} MiB", mib < under)
