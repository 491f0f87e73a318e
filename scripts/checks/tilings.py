"""Mazes of hexagons, triangles, rings and weaves against vpype, poppler and rsvg-convert."""

import json
import shutil
from pathlib import Path

import numpy as np
from shapely import LinearRing, MultiLineString, Point, unary_union  # type: ignore[import-untyped]

from checks.paper import by_poppler, by_rsvg, pixels, worst_block, write_all
from checks.posters import plotted
from toolbox import ROOT, output, run

ENDLESS = ["--tiling hex", "--tiling triangle", "--weave"]
SEALED = [f"{tiling} --puzzle" for tiling in ENDLESS] + ["--tiling polar", "--tiling hex --shape star"]
SMOOTH = ["--shape heart --rim --room Ada", "--tiling hex --text LU --rim", "--tiling triangle --shape circle --rim"]


def check_a_plotter_draws_no_stroke_of_any_tiling_twice() -> None:
    for maze in ENDLESS + SEALED + SMOOTH:
        place = "" if "polar" in maze else "--center 1e24,0"
        lines = [line for line in plotted(f"--style lines {place} {maze}") if len(set(line)) > 1]
        drawn = MultiLineString(lines)
        # A stroke that lay on another, or a hair beside it, would add length and no ink.
        pen = 0.02
        inked = unary_union([line.buffer(pen / 2, cap_style="flat") for line in drawn.geoms]).area
        assert inked / pen > 0.998 * drawn.length, maze
        left, top, right, bottom = drawn.bounds
        assert min(left, top) > 9.9 and right < 200.1 and bottom < 287.1, maze


def check_a_cutters_outlines_of_any_tiling_are_closed_and_never_cross() -> None:
    for maze in SEALED:
        lines = plotted(f"--style outline --wall 2mm --passage 8mm {maze}")
        assert all(Point(line[0]).distance(Point(line[-1])) < 1e-6 for line in lines), maze
        assert MultiLineString([LinearRing(np.round(line, 4)) for line in lines]).is_simple, maze


def check_each_tiling_looks_the_same_in_each_format() -> None:
    shutil.copy(ROOT / "examples" / "sprites" / "robot.png", "robot.png")
    styles = ["--style blocks --shade distance", "--style round --solve", "--style pipes --shade distance --solve"]
    mazes = [f"{tiling} {style}" for tiling in [*ENDLESS, "--tiling polar"] for style in styles]
    mazes += [f"{maze} --shade distance --icons robot.png,♥" for maze in SMOOTH]
    mazes += ["--tiling hex --shade level --margin 0 --bleed 3mm"]
    for options in mazes:
        write_all(f"maze --paper A5 --dpi 200 {options}")
        run("qpdf --check a.pdf")
        assert worst_block(by_poppler("a.pdf", 200, engine="pdftocairo"), pixels("a.png")) < 24, options
        assert worst_block(by_rsvg("a.svg", 200), pixels("a.png")) < 24, options


def check_a_rooms_text_can_be_read_back_from_a_pdf() -> None:
    run("gridreel maze --shape heart --room 'Anna & Tom' --room 14.06.2027 --paper A4 -o a.pdf -o a.json")
    assert output("pdftotext a.pdf -").split() == ["Anna", "&", "Tom", "14.06.2027"]
    assert json.loads(Path("a.json").read_text())["gates"]["exit"]["side"] is not None
