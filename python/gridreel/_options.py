"""The keywords that each call takes: the library's options, and the other names that Python has for some."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict

from . import _declared

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from ._kinds import Colors, Names, Sprites


class Plurals(TypedDict, total=False):
    sprites: Sprites | None
    names: Names | None


class Colored(Plurals, total=False):
    colors: Colors | None


class Shaded(Plurals, total=False):
    cmap: str | Callable[..., Any] | None


class RecorderOptions(_declared.Recorder, Colored, Shaded, total=False):
    vmin: float | None
    vmax: float | None
    norm: str | Callable[..., Any] | None


class FramesOptions(_declared.Frames, RecorderOptions, total=False):
    dots: Mapping[Any, Any] | None
    lines: Mapping[Any, Any] | None
    arrows: object


class FractalOptions(_declared.Fractal, Colored, total=False):
    pass


class LifeOptions(_declared.Life, Shaded, total=False):
    pass


class MazeOptions(_declared.Maze, Shaded, total=False):
    pass
