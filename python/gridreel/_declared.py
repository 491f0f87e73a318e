"""The keywords that the library declares. `GRIDREEL_RELIST=1 cargo test --test project` writes this file."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from . import _kinds


class Shared(TypedDict, total=False):
    from_: _kinds.Whole | None
    every: _kinds.Whole | None
    region: _kinds.Region | None
    to_region: _kinds.Region | None
    scale: _kinds.Whole | None
    size: _kinds.Size | None
    canvas: _kinds.Size | None
    filter: _kinds.Choice | None
    live: _kinds.Switch | None
    theme: _kinds.Choice | None
    fg: _kinds.Color | None
    bg: _kinds.Color | None
    invert: _kinds.Switch | None
    title: _kinds.Lines | None
    subtitle: _kinds.Lines | None
    caption: _kinds.Switch | None
    caption_text: _kinds.Text | None
    legend: _kinds.Legend | None
    font: _kinds.Path | None
    text_color: _kinds.Color | None
    paper: _kinds.Text | None
    margin: _kinds.Length | None
    bleed: _kinds.Length | None
    dpi: _kinds.Whole | None
    sheets: _kinds.Text | None
    panels: _kinds.Size | None
    cells: _kinds.Choice | None
    grid: _kinds.Grid | None
    glyphs: _kinds.Glyphs | None
    montage: _kinds.Montage | None
    plot: _kinds.Plot | None
    columns: _kinds.Whole | None
    origin: _kinds.Choice | None
    extent: _kinds.Extent | None
    xlabel: _kinds.Text | None
    ylabel: _kinds.Text | None
    name: _kinds.Names | None
    font_size: _kinds.Length | None
    delay: _kinds.Time | None
    duration: _kinds.Time | None
    hold: _kinds.Time | None
    loop: _kinds.Whole | None
    bounce: _kinds.Switch | None
    effort: _kinds.Choice | None
    shard: _kinds.Text | None
    no_clobber: _kinds.Switch | None
    quiet: _kinds.Switch | None
    threads: _kinds.Whole | None
    max_memory: _kinds.Bytes | None
    sprite: _kinds.Sprites | None
    landscape: _kinds.Switch | None
    fps: _kinds.Number | None
    format: _kinds.Text | None


class Fractal(Shared, total=False):
    color: _kinds.Colors | None
    zoom_loop: _kinds.Switch | None
    steps: _kinds.Whole | None


class Life(Shared, total=False):
    period: _kinds.Switch | None
    steps: _kinds.Whole | None
    view: _kinds.Choice | None
    slice: _kinds.Coordinates | None
    follow: _kinds.Switch | None
    trails: _kinds.Switch | None
    tiling: _kinds.Choice | None
    palette: _kinds.Palette | None


class Maze(Shared, total=False):
    weave: _kinds.Switch | None
    rings: _kinds.Whole | None
    shade: _kinds.Choice | None
    palette: _kinds.Palette | None
    route: _kinds.Route | None
    style: _kinds.Choice | None
    room: _kinds.Lines | None
    rim: _kinds.Switch | None
    map_scale: _kinds.Whole | None
    gates: _kinds.Choice | None
    gate_color: _kinds.Color | None
    solution_color: _kinds.Color | None
    difficulty: _kinds.Difficulty | None
    tiling: _kinds.Choices | None
    center: _kinds.Cell | None
    square: _kinds.Text | None
    puzzle: _kinds.Switch | None
    solve: _kinds.Switch | None
    solution: _kinds.Path | None
    crop: _kinds.Switch | None
    icons: _kinds.Icons | None
    puzzles: _kinds.Whole | None
    first: _kinds.Whole | None
    answers: _kinds.Whole | None
    shape: _kinds.Paths | None
    text: _kinds.Lines | None
    photo: _kinds.Path | None
    photo_mode: _kinds.Choice | None
    wall: _kinds.Length | None
    passage: _kinds.Length | None
    gutter: _kinds.Length | None
    title_page: _kinds.Switch | None
    page_numbers: _kinds.Switch | None


class Recorder(Shared, total=False):
    follow: _kinds.Characters | None
    align: _kinds.Text | None
    color: _kinds.Colors | None
    palette: _kinds.Palette | None
    range: _kinds.Range | None
    vcenter: _kinds.Number | None
    log: _kinds.Switch | None
    points: _kinds.Switch | None
    using: _kinds.Columns | None
    view: _kinds.Choice | None
    tiling: _kinds.Choice | None
    trails: _kinds.Whole | None


class Frames(Recorder, total=False):
    steps: _kinds.Whole | None
    read_as: _kinds.Choice | None
