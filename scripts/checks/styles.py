"""Cell art and users' fonts in SVG and PDF, against poppler and rsvg-convert."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from fontTools.fontBuilder import FontBuilder  # type: ignore[import-untyped]
from fontTools.pens.t2CharStringPen import T2CharStringPen  # type: ignore[import-untyped]

from checks.paper import SVG, by_poppler, by_rsvg, pixels, worst_block, write_all
from toolbox import ROOT, output, run

BOARD = "┌──┬═╗.<&>.\n│@.│O║.OO..\n╰──┴═╝.OO~~\n###..#...~~\n#.#.###.SE.\n"


def write_cubic_font(path: str) -> None:
    """An OpenType font with PostScript outlines, whose only letter is an O like a leaf."""
    pens = {name: T2CharStringPen(800, None) for name in [".notdef", "O"]}
    pens["O"].moveTo((50, 0))
    pens["O"].curveTo((50, 500), (250, 700), (750, 700))
    pens["O"].curveTo((750, 300), (600, 100), (400, 0))
    pens["O"].closePath()
    font = FontBuilder(1000, isTTF=False)
    font.setupGlyphOrder(list(pens))
    font.setupCharacterMap({ord("O"): "O"})
    font.setupCFF("Leaf", {}, {name: pen.getCharString() for name, pen in pens.items()}, {})
    font.setupHorizontalMetrics(dict.fromkeys(pens, (800, 50)))
    font.setupHorizontalHeader(ascent=900, descent=-200)
    font.save(path)


def check_poppler_and_rsvg_draw_each_style_as_the_png_looks() -> None:
    Path("board.txt").write_text(BOARD)
    np.save("field.npy", np.random.default_rng(1).normal(size=(16, 20)))
    shutil.copytree(ROOT / "examples" / "sprites", "sprites")
    write_cubic_font("leaf.otf")
    board = "frames board.txt --literal --scale 48"
    for options in [
        f"{board} --grid",
        f"{board} --grid=#ff000060 --glyphs --legend",
        f"{board} --cells round --theme dark --title One --title Two --subtitle Three",
        f"{board} --cells dots --glyphs --theme blueprint --canvas 800x450 --caption-text {{count}}",
        f"{board} --cells round --bg transparent --color O=#00800080",
        f"{board} --cells dots --bg gold --color O=#00800080",
        f"{board} --sprite @=sprites/robot.png --sprite O=sprites/crate.png --sprite .=sprites/floor.png --grid",
        f"{board} --glyphs --font leaf.otf --title 'OO la' --text-color teal --region 6x3+3+1",
        "frames field.npy --glyphs --cells round --scale 40 --legend",
        "life --dims 3 -n 2 --cells round --theme print --scale 20",
        "fractal -n 6 --cells dots --theme paper --paper A5",
        "maze --region 12x9 --solve --shade distance --cells round --wall 8 --passage 21 --theme terminal",
    ]:
        write_all(f"{options} --dpi 144")
        for drawn in [by_poppler("a.pdf", 144, engine="pdftocairo"), by_rsvg("a.svg", 144)]:
            assert (worst := worst_block(drawn, pixels("a.png"))) < 40, (options, worst)


def check_no_hairlines_between_drawn_cells() -> None:
    Path("dark.txt").write_text("abbaab\naabbba\nbbaaab\nabbbaa")
    for style, inset in [("--glyphs=Z --color b=#004", 0.02), ("--cells round --color b=#400", 0.12)]:
        write_all(f"frames dark.txt --literal --color a=#400 {style} --scale 30 --dpi 100")
        for dpi in [73, 173]:
            for drawn in [by_poppler("a.pdf", dpi), by_poppler("a.pdf", dpi, 1, "pdftocairo"), by_rsvg("a.svg", dpi)]:
                edge = int(inset * len(drawn)) + 2
                assert drawn[edge:-edge, edge:-edge].max() <= 0x44 + 16, (style, dpi)


def check_characters_stay_text() -> None:
    Path("board.txt").write_text(BOARD)
    write_cubic_font("leaf.otf")
    write_all("frames board.txt --literal --glyphs --scale 40 --font leaf.otf --title 'O <Oz> (&)'")
    assert output("pdftotext -layout a.pdf -").replace(" ", "").split() == ["O<Oz>(&)", *BOARD.split()]
    assert [text.text for text in ElementTree.parse("a.svg").iter(f"{SVG}text")] == [*BOARD.split(), "O <Oz> (&)"]


def check_sheets_and_video_take_styles() -> None:
    run("gridreel fractal -n 6 --cells dots --glyphs=# --paper A3 --sheets A5 -o a.pdf")
    run("qpdf --check a.pdf")
    assert all("#" in page for page in output("pdftotext a.pdf -").split("\f")[:-1])
    run("gridreel life glider -n 8 --cells round --canvas 1280x720 -o a.mp4")
    assert output("ffprobe -v error -show_entries stream=width,height -of csv=p=0 a.mp4").strip() == "1280,720"
