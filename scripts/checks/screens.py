"""Screens as they were printed, in the formats that other programs decode."""

from pathlib import Path

from checks.paper import by_poppler, by_rsvg, pixels, worst_block, write_all
from toolbox import output, run

SCREEN = (
    "╭─ \x1b[1mScores\x1b[0m ─╥──────╮\n"
    "│ \x1b[31mred\x1b[0m \x1b[7m on \x1b[0m ║ 🌲🟩 │\n"
    "│ \x1b[4;44munder\x1b[0m ▄▀ ║ \x1b[42m🍎\x1b[0m⣠⠞ │\n"
    "╰──────────╨──────╯\n"
)


def check_poppler_and_rsvg_draw_a_screen_as_the_png_looks() -> None:
    Path("screen.txt").write_text(SCREEN)
    for options in ["", "--theme paper --title Title", "--region 10x3+8+1"]:
        write_all(f"frames screen.txt --read-as screen --scale 24 {options} --dpi 144")
        for drawn in [by_poppler("a.pdf", 144, engine="pdftocairo"), by_rsvg("a.svg", 144)]:
            assert (worst := worst_block(drawn, pixels("a.png"))) < 40, (options, worst)
    write_all("frames screen.txt --read-as screen")
    assert {"Scores", "red", "under"} <= set(output("pdftotext -layout a.pdf -").split())


def check_every_kind_of_animation_takes_screens() -> None:
    Path("screens.txt").write_text("".join(f"\x1b[H\x1b[2J{SCREEN}step {step}" for step in range(3)))
    for name in ["a.gif", "a.apng", "a.mp4", "a.webm"]:
        run(f"gridreel frames screens.txt --read-as screen --scale 10 -o {name}")
        assert output(f"ffprobe -v error -show_entries stream=width,height -of csv=p=0 {name}").strip() == "210,120"
