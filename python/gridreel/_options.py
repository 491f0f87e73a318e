"""The keywords that each call takes, and their types. `gridreel COMMAND --help` explains them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from datetime import timedelta
    from os import PathLike
    from typing import TypeAlias

    Path: TypeAlias = str | PathLike[str]
    #: A CSS name or hex, or red, green, blue and perhaps alpha: whole numbers to 255, or floats to 1.
    Color: TypeAlias = str | Sequence[float]
    Palette: TypeAlias = str | Sequence[Color]
    Time: TypeAlias = float | timedelta | str
    Size: TypeAlias = int | tuple[int, int] | str
    #: `(x, y, width, height)`, or `(width, height)` in the middle.
    Region: TypeAlias = tuple[int, int, int, int] | tuple[int, int] | str
    #: Pixels, or a length with its unit, such as `"2mm"`.
    Length: TypeAlias = int | str


class Options(TypedDict, total=False):
    format: str | None
    effort: str | None
    from_: int | None
    every: int | None
    shard: str | None
    no_clobber: bool
    region: Region | None
    to_region: Region | None
    live: bool
    scale: int | None
    size: Size | None
    canvas: Size | None
    filter: str | None
    title: str | None
    subtitle: str | None
    caption: bool
    caption_text: str | None
    legend: bool
    font: Path | None
    text_color: Color | None
    fg: Color | None
    bg: Color | None
    invert: bool
    theme: str | None
    grid: bool | Color | None
    cells: str | None
    glyphs: bool | str | None
    sprite: Mapping[Any, Path] | None
    sprites: Mapping[Any, Path] | None
    delay: Time | None
    fps: float | None
    duration: Time | None
    hold: Time | None
    loop: int | None
    bounce: bool
    paper: str | None
    landscape: bool
    margin: Length | None
    bleed: Length | None
    dpi: int | None
    sheets: str | None
    panels: Size | None
    quiet: bool
    threads: int | None
    max_memory: int | str | None


class ShadedOptions(Options, total=False):
    palette: Palette | None
    cmap: str | Callable[..., Any] | None


class RecorderOptions(ShadedOptions, total=False):
    align: str | None
    follow: str | float | None
    color: Mapping[Any, Color] | None
    colors: Mapping[Any, Color] | None
    range: tuple[float | None, float | None] | str | None
    vmin: float | None
    vmax: float | None
    norm: str | Callable[..., Any] | None
    log: bool
    points: bool
    using: str | Sequence[str | int | None] | None


class FramesOptions(RecorderOptions, total=False):
    steps: int | None
    read_as: str | None


class FractalOptions(Options, total=False):
    steps: int | None
    zoom_loop: bool
    color: Mapping[Any, Color] | None
    colors: Mapping[Any, Color] | None


class LifeOptions(ShadedOptions, total=False):
    steps: int | None
    view: str | None
    slice: int | Sequence[int] | None
    follow: bool
    period: bool
    trails: bool


class MazeOptions(ShadedOptions, total=False):
    shade: str | None
    route: tuple[tuple[int, int], tuple[int, int]] | str | None
    center: tuple[int, int] | str | None
    square: str | None
    wall: Length | None
    passage: Length | None
    puzzle: bool
    solve: bool
    solution: Path | None
    shape: Path | None
    text: str | None
    photo: Path | None
    photo_mode: str | None
    style: str | None
    map_scale: int | None
    gates: str | None
    gate_color: Color | None
    solution_color: Color | None
    difficulty: int | tuple[int, int] | str | None
    puzzles: int | None
    answers: int | None
    gutter: Length | None
