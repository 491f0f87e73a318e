"""SVG and PDF against qpdf, poppler and rsvg-convert."""

import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from toolbox import output, run

Pixels = NDArray[np.int16]

TITLE = "Zoë's <b>maze</b> & (more) \\"
SVG = "{http://www.w3.org/2000/svg}"


def pixels(path: str) -> Pixels:
    """A picture as it looks on white."""
    picture = Image.open(path).convert("RGBA")
    return np.asarray(Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture))[..., :3].astype(
        np.int16
    )


def by_poppler(pdf: str, dpi: float, page: int = 1, engine: str = "pdftoppm") -> Pixels:
    done = run([engine, "-png", "-singlefile", "-r", str(dpi), "-f", page, pdf, "poppler"])
    assert not done.stderr, done.stderr
    return pixels("poppler.png")


def by_rsvg(svg: str, dpi: float) -> Pixels:
    run(["rsvg-convert", "-d", str(dpi), "-p", str(dpi), svg, "-o", "rsvg.png"])
    return pixels("rsvg.png")


def assert_alike(drawn: Pixels, expected: Pixels, what: str, slack: int = 2) -> None:
    """Each pixel's colour lies among those within a pixel of it in the other picture, so only edges may differ."""
    assert all(abs(a - b) <= 1 for a, b in zip(drawn.shape, expected.shape, strict=True)), what
    height, width = min(len(drawn), len(expected)) - 1, min(drawn.shape[1], expected.shape[1]) - 1
    padded = np.pad(expected, ((1, 1), (1, 1), (0, 0)), mode="edge")
    near = [padded[y : y + height, x : x + width] for y in range(3) for x in range(3)]
    own = drawn[:height, :width]
    strays = ((own < np.minimum.reduce(near) - slack) | (own > np.maximum.reduce(near) + slack)).any(axis=2)
    assert not strays.any(), f"{what}: {strays.sum()} pixels differ, first at {np.argwhere(strays)[0]}"


def worst_block(drawn: Pixels, expected: Pixels) -> float:
    """The greatest difference between the mean colours of any 8x8 pixels."""
    height, width = (min(sides) // 8 for sides in zip(drawn.shape[:2], expected.shape[:2], strict=True))
    difference = (drawn[: 8 * height, : 8 * width] - expected[: 8 * height, : 8 * width]).astype(float)
    return float(abs(difference.reshape(height, 8, width, 8, 3).mean(axis=(1, 3))).max())


def write_all(options: str) -> None:
    run(f"gridreel {options} -o a.png -o a.svg -o a.pdf")
    run("qpdf --check a.pdf")


def check_poppler_and_rsvg_draw_the_pngs_walls() -> None:
    for options in [
        "maze --paper A4 --passage 12mm --solve",
        "maze --paper A3 --shade distance --bleed 3mm --bg ivory",
        "maze --region 300x260+1e24+0 --kind loops --wall 3 --passage 4",
        "fractal -n 9 --paper A6 --fg teal",
    ]:
        write_all(f"{options} --dpi 150")
        slack = 2 if "--solve" not in options else 64
        assert_alike(by_poppler("a.pdf", 150), pixels("a.png"), f"{options} as PDF", slack)
        assert_alike(by_rsvg("a.svg", 150), pixels("a.png"), f"{options} as SVG", slack)


def check_lettering_and_images_look_the_same_in_each_format() -> None:
    ramp = np.linspace(0, 255, 300, dtype=np.uint8)
    photo = np.stack([*np.meshgrid(ramp, ramp), np.full((300, 300), 90, np.uint8), np.tile(ramp, (300, 1))], axis=2)
    Image.fromarray(photo).save("veiled.png")
    Image.fromarray(photo[..., :3]).save("photo.png")
    for options in [
        "maze --paper A5 --puzzle --caption --title 'Zoë متاهة q̣́ 😀'",
        "life --dims 4 -n 2 --paper A4 --landscape --caption",
        "maze --region 30x20 --wall 4 --fg #00008080 --bg #ffff0080 --margin 20",
        "frames photo.png --size 1500 --title Photograph",
        "frames veiled.png --scale 2",
        "fractal --size 700 --filter area --bg transparent",
        "fractal --size 700 --filter area",
        "fractal --size 700",
        "fractal --size 700 --fg teal",
        "maze --region 1e6x1e6 --size 500",
    ]:
        write_all(f"{options} --dpi 144")
        expected = pixels("a.png")
        for drawn in [by_poppler("a.pdf", 144, engine="pdftocairo"), by_rsvg("a.svg", 144)]:
            assert (worst := worst_block(drawn, expected)) < 48, (options, worst)


def check_no_hairlines_at_any_zoom() -> None:
    """The page is white, and everything on it is dark."""
    Path("solid.txt").write_text("# => ###/###/###\n. => .../.../...\n")
    for options in [
        "maze --region 40x40 --shade distance --palette #400,#004,#040 --size 401",
        "maze --region 2100x4 --shade distance --palette #400,#004 --wall 2 --passage 3",
        "fractal solid.txt --start # -n 7 --scale 1",
    ]:
        write_all(f"{options} --dpi 100")
        for dpi in [173, 290] if "maze" in options else [13, 31]:
            for drawn in [
                by_poppler("a.pdf", dpi),
                by_poppler("a.pdf", dpi, engine="pdftocairo"),
                by_rsvg("a.svg", dpi),
            ]:
                assert drawn[2:-2, 2:-2].max() <= 0x44 + 16, (options, dpi, drawn[2:-2, 2:-2].max())


def check_a_dense_svg_stays_within_xml_limits() -> None:
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (2000, 2000, 3), np.uint8)).save("noise.bmp")
    for options in ["maze --region 1300x1300", "frames noise.bmp"]:
        run(f"gridreel {options} --scale 1 -o a.svg -o a.png")
        assert Path("a.svg").stat().st_size > 10_000_000
        assert_alike(by_rsvg("a.svg", 96), pixels("a.png"), options)


def check_sheets_put_together_give_the_poster() -> None:
    # At two pixels a millimetre, every cut of this poster falls between pixels.
    poster = "gridreel maze --paper 400x510mm --shade distance --title 'In six parts' --caption"
    run(f"{poster} -o whole.pdf")
    run(f"{poster} --sheets A4 -o sheets.pdf")
    run("qpdf --check sheets.pdf")
    boxes = re.findall(r"TrimBox:(.*)", output("pdfinfo -box -l 99 sheets.pdf"))
    parts = []
    for page, box in enumerate(boxes, 1):
        left, bottom, right, top = (round(float(points) / 72 * 50.8) for points in box.split())
        sheet = by_poppler("sheets.pdf", 50.8, page)
        parts.append(sheet[594 - top : 594 - bottom, left:right])
        unprintable = sheet.copy()
        unprintable[8:-8, 8:-8] = 255
        assert unprintable.min() == 255
        label = f"sheet {page} of 6 · row {(page + 2) // 3}, column {(page - 1) % 3 + 1}"
        assert label in output(["pdftotext", "-f", page, "-l", page, "sheets.pdf", "-"])
    whole = np.vstack([np.hstack(parts[:3]), np.hstack(parts[3:])])
    assert_alike(whole, by_poppler("whole.pdf", 50.8), "the sheets", slack=32)


def check_titles_stay_text_and_recipes_make_the_file_again() -> None:
    write_all(f"maze --seed random --paper A5 --dpi 72 --caption --title {shlex.quote(TITLE)}")
    assert output("pdftotext a.pdf -").splitlines()[0] == TITLE
    assert re.search(r"DejaVuSans +CID TrueType +Identity-H +yes yes yes", output("pdffonts a.pdf"))
    pdf = dict(re.findall(r"(\w+): +(.*)", output("pdfinfo a.pdf")))
    svg, png = ElementTree.parse("a.svg"), Image.open("a.png").info
    assert [pdf["Title"], svg.findtext(f"{SVG}title"), svg.findtext(f"{SVG}text"), png["Title"]] == [TITLE] * 4
    for kind, recipe in [("pdf", pdf["Subject"]), ("svg", svg.findtext(f"{SVG}desc")), ("png", png["Comment"])]:
        run(f"{recipe} -o again.{kind}")
        assert Path(f"again.{kind}").read_bytes() == Path(f"a.{kind}").read_bytes(), kind
