"""Figures in SVG and PDF, against poppler and rsvg-convert."""

from pathlib import Path

import numpy as np

from checks.paper import TITLE, Pixels, by_poppler, by_rsvg, pixels, worst_block
from toolbox import output, run

DPI = 300


def write_inputs() -> None:
    random = np.random.default_rng(4)
    np.save("states.npy", random.integers(0, 3, (6, 12, 20)))
    np.save("field.npy", random.normal(size=(6, 12, 20)))
    np.save("walk.npy", (random.uniform(1, 10, (8, 2)) + random.normal(0, 0.3, (6, 8, 2)).cumsum(axis=0)))
    np.save("wind.npy", random.normal(size=(2, 12, 20)))


def drawn_by_all(options: str, *more: str) -> dict[str, Pixels]:
    run([*f"gridreel frames {options} --paper 6x4in -o a.png -o a.svg -o a.pdf".split(), *more])
    run("qpdf --check a.pdf")
    return {"PNG": pixels("a.png"), "poppler": by_poppler("a.pdf", DPI), "rsvg": by_rsvg("a.svg", DPI)}


def check_poppler_and_rsvg_draw_figures_as_the_png_looks() -> None:
    write_inputs()
    layers = "--dots red=walk.npy --trails 4 --lines #00f8=walk.npy --arrows wind.npy"
    for options in [
        f"states.npy {layers} --legend --plot counts --origin lower",
        f"states.npy {layers} --glyphs --theme dark",
        f"field.npy {layers} --vcenter 0 --legend=ω --extent 0,2,0,1.2 --xlabel x --ylabel y",
        "--compare a=field.npy --compare b=states.npy --montage 3 --legend",
    ]:
        pictures = drawn_by_all(options)
        for viewer in ["poppler", "rsvg"]:
            # Each smooths edges in its own way, and poppler makes thin lines heavier by up to a pixel.
            worst = worst_block(pictures[viewer], pictures["PNG"])
            assert worst < {"poppler": 40, "rsvg": 20}[viewer], f"{options}: {viewer} is off by {worst}"


def middle_of(picture: Pixels, color: tuple[int, int, int]) -> list[float]:
    return [float(along.mean()) for along in np.nonzero((abs(picture - color) < 3).all(axis=2))]


def check_a_dot_is_at_the_middle_of_its_cell_in_every_format() -> None:
    Path("in.txt").write_text("#.........\n.......@..\n" + "..........\n" * 4)
    Path("dot.csv").write_text("7,1\n")
    for view in ["", "--origin lower --extent 0,2,5,6", "--region 5x4+4+0 --origin lower", "--to-region 4x3+5+0"]:
        for viewer, picture in drawn_by_all(f"in.txt --color @=blue --dots red=dot.csv {view}").items():
            dot, cell = middle_of(picture, (255, 0, 0)), middle_of(picture, (0, 0, 255))
            assert np.allclose(dot, cell, atol=1), f"{view}, {viewer}: {dot} and {cell}"


def check_labels_stay_text_in_a_pdf() -> None:
    write_inputs()
    drawn_by_all("", "--compare", f"{TITLE}=field.npy", "--xlabel", TITLE, "--ylabel", TITLE, f"--legend={TITLE}")
    assert output("pdftotext a.pdf -").count(TITLE) == 4
