"""A maze's styles, panels and books against vpype, qpdf, poppler and rsvg-convert."""

import json
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import vpype  # type: ignore[import-untyped]
from shapely import LinearRing, LineString, MultiLineString, Point, Polygon  # type: ignore[import-untyped]

from checks.paper import Pixels, by_poppler, by_rsvg, pixels, worst_block, write_all
from toolbox import ROOT, output, run

Place = tuple[int, int]

MAZES = [
    "",
    "--puzzle --region 37x55",
    "--kind loops",
    "--kind labyrinth",
    "--text 'B o'",
    "--shape star --gates sides",
]
PIXELS_PER_MM = 96 / 25.4


def plotted(options: str) -> list[list[tuple[float, float]]]:
    """The lines that vpype would draw in the walls' colour, in millimetres."""
    run(f"gridreel maze --paper A4 --text-color red {options} -o a.svg")
    assert "Path count" in output("vpype read a.svg stat")
    layers = vpype.read_svg_by_attributes("a.svg", ["stroke"], 0.1).layers.values()
    (walls,) = (layer for layer in layers if str(layer.property("svg_stroke")) == "#000000")
    return [[(point.real / PIXELS_PER_MM, point.imag / PIXELS_PER_MM) for point in line] for line in walls]


def fewest_strokes(edges: list[tuple[Place, Place]]) -> int:
    """Half the odd junctions of each piece, and one for a piece that has none."""
    pieces = {place: {place} for edge in edges for place in edge}
    for one, other in edges:
        small, large = sorted((pieces[one], pieces[other]), key=len)
        large |= small
        pieces.update(dict.fromkeys(small, large))
    degrees = Counter(place for edge in edges for place in edge)
    distinct = {id(piece): piece for piece in pieces.values()}.values()
    return sum(max(1, sum(degrees[place] % 2 for place in piece) // 2) for piece in distinct)


def check_a_plotter_draws_each_wall_once_in_the_fewest_strokes() -> None:
    for maze in MAZES:
        lines = [line for line in plotted(f"--style lines {maze} -o a.txt") if len(set(line)) > 1]
        rows = Path("a.txt").read_text().splitlines()
        corners = np.concatenate(lines)
        origin, pitch = corners.min(axis=0), np.diff(np.unique(corners[:, 0].round(2))).min()
        edges = []
        for line in lines:
            for start, end in pairwise(((np.array(line) - origin) / pitch).round().astype(int)):
                posts = np.linspace(start, end, abs(end - start).sum() + 1).round().astype(int).tolist()
                edges += [(min(one, other), max(one, other)) for one, other in pairwise((x, y) for x, y in posts)]
        walls = [(x, y) for y, row in enumerate(rows) for x, spot in enumerate(row) if spot == "#" and (x + y) % 2]
        left, top = (min(wall[axis] for wall in walls) // 2 * 2 for axis in (0, 1))
        assert sorted((a[0] + b[0] + left, a[1] + b[1] + top) for a, b in edges) == sorted(walls), maze
        assert len(lines) <= 1.05 * fewest_strokes(edges), maze
        lifted = sum(Point(one[-1]).distance(Point(other[0])) for one, other in pairwise(lines))
        assert lifted < 0.75 * MultiLineString(lines).length, maze


def check_a_cutters_outlines_are_closed_and_never_cross_and_the_gates_are_open() -> None:
    for maze in MAZES:
        lines = plotted(f"--style outline --wall 2mm --passage 5mm {maze}")
        assert all(Point(line[0]).distance(Point(line[-1])) < 1e-6 for line in lines), maze
        assert MultiLineString([LinearRing(np.round(line, 4)) for line in lines]).is_simple, maze
    for maze in ["--puzzle", "--gates sides", "--shape heart"]:
        lines = plotted(f"--style outline --wall 2mm --passage 5mm --region 20x20 {maze} -o a.json")
        puzzle = json.loads(Path("a.json").read_text())
        # A way right through leaves the walls in two parts, and neither has a hole.
        parts = [Polygon(line) for line in lines]
        assert len(parts) == 2 and parts[0].disjoint(parts[1]), maze
        left, top, right, _ = MultiLineString(lines).bounds
        assert abs(right - left - (20 * 7 + 2)) < 0.1, maze
        first_row = next(y for y, row in enumerate(puzzle["walls"]) if any(cell is not None for cell in row))
        way = LineString([(left + 4.5 + 7 * x, top + 4.5 + 7 * (y - first_row)) for x, y in puzzle["solution"]])
        assert all(2.4 < way.distance(part) < 2.6 for part in parts), maze


def check_each_style_looks_the_same_in_each_format() -> None:
    Path("planet.ppm").write_bytes(run(["python3", ROOT / "examples" / "frames" / "planet.py"]).stdout)
    looks = ["--shade distance", "--shape heart --solve --gates center --bg ivory", "--margin 0 --bleed 3mm"]
    styles = [f"--style {style} {look}" for style in ["round", "pipes", "lines", "outline"] for look in looks]
    photos = ["", "--style pipes --theme dark", "--photo-mode color --style round"]
    for options in styles + [f"--photo planet.ppm --region 42x30 --landscape {photo}" for photo in photos]:
        write_all(f"maze --paper A5 --dpi 200 {options}")
        assert worst_block(by_poppler("a.pdf", 200, engine="pdftocairo"), pixels("a.png")) < 24, options
        assert worst_block(by_rsvg("a.svg", 200), pixels("a.png")) < 24, options


def check_panels_look_the_same_in_each_format() -> None:
    poster = "maze --paper 100x150mm --panels 3x1 --bleed 3mm --style round --shade distance --title Triptych --dpi 127"
    run(f"gridreel {poster} -o a.pdf -o %d.png -o %d.svg -o %d.pdf")
    run("qpdf --check a.pdf")
    for page in (1, 2, 3):
        expected = pixels(f"{page}.png")
        drawn = [by_poppler("a.pdf", 127, page, "pdftocairo"), by_poppler(f"{page}.pdf", 127, 1, "pdftocairo")]
        assert all(worst_block(it, expected) < 24 for it in [*drawn, by_rsvg(f"{page}.svg", 127)]), page


def spots(picture: Pixels, columns: int, rows: int) -> list[str]:
    """The one maze in `picture`, read back as text. Its walls are black and a fifth of a cell, and its way is blue."""
    ink = picture.max(axis=2) < 90
    across, down = np.flatnonzero(ink.mean(axis=0) > 0.3), np.flatnonzero(ink.mean(axis=1) > 0.7)
    xs, ys = (
        (lines[0] + (np.arange(2 * cells + 1) / 2 + 0.1) * (lines[-1] + 1 - lines[0]) / (cells + 0.2)).astype(int)
        for lines, cells in ((across, columns), (down, rows))
    )
    middles = picture[np.ix_(ys, xs)]
    symbols = np.where(middles.max(axis=2) < 90, "#", np.where(middles[..., 0] < 128, "o", "."))
    return ["".join(row) for row in symbols]


def assert_solves(answer: list[str], puzzle: list[str]) -> None:
    assert [row.replace("o", ".") for row in answer] == puzzle
    marked = {(x, y) for y, row in enumerate(answer) for x, spot in enumerate(row) if spot == "o"}
    x, y = 1, 0
    while y < len(answer) - 1:
        marked.remove((x, y))
        ((x, y),) = marked & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
    assert marked == {(len(answer[0]) - 2, y)}


def check_each_answer_in_a_book_solves_the_puzzle_of_its_number() -> None:
    book = "--puzzles 100 --difficulty 1..5 --answers 4 --paper letter --region 18x22 --gate-color none"
    run(f"gridreel maze {book} --text-color silver --solution-color blue -o book.pdf")
    run("qpdf --check book.pdf")
    texts = [" ".join(page.split()) for page in output("pdftotext -layout book.pdf -").split("\f")[:-1]]
    assert len(texts) == 125
    run("pdftocairo -png -r 75 -l 100 book.pdf page")
    run("pdftocairo -png -r 150 -f 101 book.pdf page")
    puzzles = set()
    for index in range(100):
        first, answers = index // 4 * 4 + 1, pixels(f"page-{101 + index // 4}.png")
        assert texts[index].startswith(f"Puzzle {index + 1} {'★' * (index // 20 + 1)}")
        assert texts[100 + index // 4] == " ".join(["Answers", *(f"Puzzle {first + it}" for it in range(4))])
        ink = answers.max(axis=2) < 90
        down, across = (np.flatnonzero(ink.any(axis=axis))[[0, -1]].sum() // 2 for axis in (1, 0))
        half = np.split(answers, [down])[index // 2 % 2]
        puzzle = spots(pixels(f"page-{index + 1:03}.png"), 18, 22)
        assert_solves(spots(np.split(half, [across], axis=1)[index % 2], 18, 22), puzzle)
        puzzles.add(tuple(puzzle))
    assert len(puzzles) == 100
