"""The fractal against published answers, ImageMagick, pngcheck and gifsicle."""

import csv
import hashlib
from pathlib import Path

from toolbox import DATA, MAGICK, output, run

BOOKS = DATA / "rulebooks"


def frames_of(gif: str) -> list[str]:
    """Each frame as ImageMagick shows it: its size, delay, plays and a hash of its pixels."""
    return output([MAGICK, gif, "-coalesce", "-type", "TrueColor", "-format", "%wx%h %T %#\n", "info:"]).splitlines()


def check_published_counts_and_hashes() -> None:
    with (BOOKS / "answers.tsv").open() as table:
        answers = list(csv.DictReader(table, delimiter="\t"))
    assert answers
    for answer in answers:
        command = ["gridreel", "fractal", str(BOOKS / answer["file"]), "-n", answer["step"]]
        assert output([*command, "--count"]) == answer["count"] + "\n", answer
        if answer["sha256_of_text"]:
            assert hashlib.sha256(run([*command, "-o", "-"]).stdout).hexdigest() == answer["sha256_of_text"], answer


def check_gif_equals_imagemagicks() -> None:
    book = BOOKS / "jpverkamp.txt"
    run(["gridreel", "fractal", book, "--scale", 1, "-o", "frame-%02d.png"])
    run(["gridreel", "fractal", book, "-o", "ours.gif"])
    frames = sorted(Path().glob("frame-*.png"))
    resize = ["-interpolate", "Nearest", "-filter", "point", "-resize", "324x324"]
    run([MAGICK, "-delay", 10, *resize, *frames, "theirs.gif"])
    assert len(frames_of("ours.gif")) == 19
    assert frames_of("ours.gif") == frames_of("theirs.gif")
    for gif in ["ours.gif", "theirs.gif"]:
        assert "loop forever" in output(["gifsicle", "--info", gif])


def check_files_pass_pngcheck_and_gifsicle() -> None:
    looks = ["", "--fg teal --bg transparent", "--filter area --size 500", "--title Zoë --caption --paper A6 --dpi 72"]
    for number, look in enumerate(looks):
        run(f"gridreel fractal -n 16 {look} -o {number}.gif -o {number}-%d.png")
        run(["pngcheck", "-q", *Path().glob(f"{number}-*.png")])
        rewritten = run(f"gifsicle {number}.gif -o again.gif")
        assert not rewritten.stderr, rewritten.stderr
        assert frames_of("again.gif") == frames_of(f"{number}.gif")
