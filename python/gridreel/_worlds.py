"""The fractal, Life and mazes."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import IO, TYPE_CHECKING, Any, TypeVar

from . import _native
from ._call import Call
from ._options import FractalOptions, LifeOptions, MazeOptions
from ._preview import Preview
from ._targets import Target, asks_for_motion
from ._values import absolute, check_keywords, path

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._kinds import Path
    from ._values import Option

T = TypeVar("T")


def settled(seed: int | str | None) -> int | str | None:
    """Picks a seed for "random" once, since each call would otherwise pick another."""
    from secrets import randbelow

    return randbelow(10**9) if str(seed).strip().lower() == "random" else seed


def located(choice: Any) -> Any:
    """A world reads its files at each call, when the working folder may be another. Names and grids stay as they are."""
    is_file = isinstance(choice, str | bytes | os.PathLike) and os.path.isfile(choice)
    return absolute(choice) if is_file else choice


def version_of(file: str) -> tuple[int, ...] | None:
    """Numbers that change when `file` does."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def as_array(shape: tuple[int, int], cells: bytearray) -> NDArray[np.bool_]:
    import numpy as np

    return np.ndarray(shape, np.bool_, cells)


class World:
    """`operand` is the name and the value of the choice that needs no keyword, such as a rulebook."""

    def __init__(self, command: str, operand: tuple[str, Path | None] | None, known: type, **choices: object) -> None:
        self._command = command
        self._known = known
        self._choices = choices
        self._operand: list[Option] = []
        if operand is not None and operand[1] is not None:
            try:
                self._operand = [(operand[0], path(located(operand[1])))]
            except TypeError as fault:
                raise TypeError(f"{type(self).__name__} {fault}") from None
        self._check()

    def _check(self) -> None:
        self._call({}, [("count", True)])

    def __repr__(self) -> str:
        arguments = [repr(value) for _, value in self._operand]
        arguments += [f"{keyword}={value!r}" for keyword, value in self._choices.items() if value is not None]
        return f"{type(self).__name__}({', '.join(arguments)})"

    def _call(self, options: Mapping[str, object], own: list[Option]) -> Call:
        return Call(self._command, {**self._choices, **options}, self._operand + own)

    def _check_keywords(self, options: Mapping[str, object], own: str) -> None:
        for keyword in options.keys() & self._choices.keys():
            raise TypeError(f"`{keyword}` chooses the world, so give it to {type(self).__name__}()")
        check_keywords(options, self._known, own)

    def _save(self, file: Path | IO[bytes], options: Mapping[str, object], watch: bool) -> None:
        self._check_keywords(options, "watch")
        target = Target.of_file(file, options)
        call = self._call(options, target.options)
        call.preview = Preview.open() if watch else None
        target.take(call.run().stream)

    def _show(self, moves: bool, options: Mapping[str, object], player: bool) -> None:
        self._check_keywords(options, "player")
        target = Target.of_screen(moves, options, player)
        target.take(self._call(options, target.options).run().stream)

    def _cells(
        self, x: int | None, y: int | None, width: int | None, height: int | None, **options: Any
    ) -> NDArray[np.bool_]:
        region = tuple(number for number in (x, y, width, height) if number is not None)
        if (x is None, width is None) != (y is None, height is None) or width is None and region:
            raise TypeError("give `width` and `height` together, and with them both `x` and `y` or neither")
        call = self._call({"region": region or None, "quiet": True, **options}, [("output", "-")])
        return as_array(*call.finish(_native.Call.cells))

    def _keep(self, make: Callable[[_native.Call], T]) -> T:
        """The native world, which remembers its work from one call of `cells` to the next."""
        return self._call({"quiet": True}, [("output", "-")]).finish(make)

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle leaves the native world behind, and makes its own."""
        return {name: value for name, value in vars(self).items() if name != "_kept"}

    def _count(self, **options: object) -> int:
        *_, count = self._call(options, [("count", True)]).run().tallies[0]
        return count


class SteppedWorld(World):
    def _check(self) -> None:
        self._count(steps=0, quiet=True)

    def count(self, step: int) -> int:
        """The lit cells of the whole step, exactly."""
        return self._count(steps=step)

    def stats(self, steps: int, *, from_: int = 0, every: int = 1) -> list[tuple[int, ...]]:
        """`(step, width, height, count)` for each step up to `steps`."""
        return self._call({"steps": steps, "from_": from_, "every": every}, [("stats", True)]).run().tallies


class Fractal(SteppedWorld):
    """The substitution fractal of a rulebook: a built-in name such as "lace", a file, or "random" with a `seed`.

    `start` is a grid such as ".#./..#/###", or a file. `encoding` is that of the files, if it is not UTF-8.
    """

    __module__ = "gridreel"

    def __init__(
        self,
        rules: Path | None = None,
        *,
        start: Path | None = None,
        seed: int | str | None = None,
        encoding: str | None = None,
    ) -> None:
        choices = {"start": located(start), "seed": settled(seed), "encoding": encoding}
        super().__init__("fractal", ("rules", rules), FractalOptions, **choices)

    def rules(self) -> str:
        """The rulebook as text, a rule a line."""
        return self._call({}, [("save_rules", "-")]).run().stream.decode()

    def cells(
        self, step: int, x: int | None = None, y: int | None = None, width: int | None = None, height: int | None = None
    ) -> NDArray[np.bool_]:
        """A step, or any window of it, as `[row, column]`. Without `x` and `y`, a window lies in the middle.

        In a book of many colours, every cell but the background is `True`.
        """
        return self._cells(x, y, width, height, steps=step, from_=step)

    def save(self, path: Path | IO[bytes], *, watch: bool = False, **options: Unpack[FractalOptions]) -> None:
        """Writes the steps up to `steps`, or the last alone as a still. With `%02d` in the path, each gets a file."""
        self._save(path, options, watch)

    def show(self, *, player: bool = False, **options: Unpack[FractalOptions]) -> None:
        """Plays the steps in a notebook, or else in the terminal."""
        self._show(True, options, player)


class Life(SteppedWorld):
    """Life from a pattern: a built-in name such as "gosper-gun", a file, RLE, an apgcode, or a grid as ".#./..#/###".

    A grid runs in 3 dimensions and a pattern file in 2, unless `dims` says otherwise. `rule` is as "B36/S23".
    `encoding` is that of a file, if it is not UTF-8.
    """

    __module__ = "gridreel"
    _kept: _native.KeptLife | None = None
    #: That of the pattern's file when it was read.
    _version: tuple[int, ...] | None = None

    def __init__(
        self,
        pattern: Path | None = None,
        *,
        dims: int | None = None,
        rule: str | None = None,
        encoding: str | None = None,
    ) -> None:
        super().__init__("life", ("pattern", pattern), LifeOptions, dims=dims, rule=rule, encoding=encoding)
        self._file = next((name for _, name in self._operand if isinstance(name, str) and os.path.isabs(name)), None)

    def cells(
        self,
        step: int,
        x: int | None = None,
        y: int | None = None,
        width: int | None = None,
        height: int | None = None,
        *,
        slice: int | Sequence[int] | None = None,
    ) -> NDArray[np.bool_]:
        """A window of a step, or the box around its live cells, as `[row, column]`.

        In more than two dimensions, `slice` gives the plane's other coordinates. It goes on from the last step
        that was asked for, so steps in turn are quick.
        """
        version = None if self._file is None else version_of(self._file)
        if self._kept is None or version != self._version:
            self._kept = self._keep(_native.Call.life)
            self._version = version
        if found := self._kept.cells(step, (x, y, width, height), slice):
            return as_array(*found)
        options = {"steps": step, "from_": step, "view": "slices", "slice": slice}
        return self._cells(x, y, width, height, **options)

    def save(self, path: Path | IO[bytes], *, watch: bool = False, **options: Unpack[LifeOptions]) -> None:
        """Writes the steps up to `steps`, or the last alone as a still. With `%03d` in the path, each gets a file."""
        self._save(path, options, watch)

    def show(self, *, player: bool = False, **options: Unpack[LifeOptions]) -> None:
        """Plays the steps in a notebook, or else in the terminal."""
        self._show(True, options, player)


class Maze(World):
    """A maze without end. The same seed, a number or any word, gives the same maze for good; "random" picks one.

    `kind` is "perfect", "loops" or "labyrinth"; `layout` "organic" or "squares"; `corridors` "winding" or "bushy".
    """

    __module__ = "gridreel"
    _kept: _native.KeptMaze | None = None

    def __init__(
        self, seed: int | str = 0, *, kind: str | None = None, layout: str | None = None, corridors: str | None = None
    ) -> None:
        choices = {"seed": settled(seed), "kind": kind, "layout": layout, "corridors": corridors}
        super().__init__("maze", None, MazeOptions, **choices)

    def cells(self, x: int, y: int, width: int, height: int) -> NDArray[np.bool_]:
        """A region with its walls, which are `True`: `2 * height + 1` rows of `2 * width + 1`.

        Maze cell `(x + i, y + j)` is at `[2 * j + 1, 2 * i + 1]`.
        """
        if self._kept is None:
            self._kept = self._keep(_native.Call.maze)
        if found := self._kept.cells((x, y, width, height)):
            return as_array(*found)
        return self._cells(x, y, width, height)

    def count(self, x: int, y: int, width: int, height: int) -> int:
        """How many of `cells` are walls."""
        return self._count(region=(x, y, width, height))

    def save(self, path: Path | IO[bytes], *, watch: bool = False, **options: Unpack[MazeOptions]) -> None:
        """Writes a `region`, or what fills the `paper`, as a picture, a puzzle or a poster."""
        self._save(path, options, watch)

    def show(self, *, player: bool = False, **options: Unpack[MazeOptions]) -> None:
        """Shows a region in a notebook, or else in the terminal. A solution, a route or a flight moves."""
        self._show(asks_for_motion(options), options, player)
