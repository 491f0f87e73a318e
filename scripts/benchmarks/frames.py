"""Pictures, printed frames and casts to a GIF."""

import json
import random
import re
from pathlib import Path

from PIL import Image

from stopwatch import Table, peak_mib, race
from toolbox import MAGICK, Command, run

FFMPEG = "ffmpeg -y -loglevel error -framerate 10"


def saved_as_rgb(folder: str) -> list[Path]:
    """Saves each PNG again as most scripts would have: by Pillow, in RGB."""
    paths = sorted(Path(folder).glob("*.png"))
    for path in paths:
        Image.open(path).convert("RGB").save(path)
    return paths


def bench_convert(table: Table) -> None:
    run(["gridreel", "fractal", table.rulebook, "--scale", 1, "-o", "steps/frame-%02d.png"])
    line = ["-delay", "10", "-interpolate", "Nearest", "-filter", "point", "-resize", "324x324"]
    line += map(str, saved_as_rgb("steps"))
    ffmpeg = f"{FFMPEG} -i steps/frame-%02d.png -vf scale=324:324:flags=neighbor -pix_fmt gray ffmpeg.gif"
    ours, magick, theirs = race([["gridreel", "convert", *line, "ours.gif"]], [[MAGICK, *line, "magick.gif"]], [ffmpeg])
    table.faster("Convert: 19 RGB PNGs to a 324x324 GIF", ours, "ImageMagick", magick, 40)
    table.faster("Convert: the same", ours, "ffmpeg", theirs, 4)


def bench_life_pngs(table: Table) -> None:
    chance = random.Random(1)
    Path("soup.txt").write_text("".join("".join(chance.choices(".#", k=200)) + "\n" for _ in range(200)))
    run("gridreel life soup.txt --dims 2 -n 999 --region 200x200+0+0 --scale 1 -o life/frame-%04d.png")
    saved_as_rgb("life")
    frames: Command = "gridreel frames life --size 800 -o ours.gif"
    ffmpeg = f"{FFMPEG} -i life/frame-%04d.png -vf scale=800:800:flags=neighbor -pix_fmt gray ffmpeg.gif"
    ours, theirs = race([frames], [ffmpeg], rounds=3)
    table.faster("Frames: 1000 PNGs of Life to an 800x800 GIF", ours, "ffmpeg", theirs, 5)
    run("gifsicle -O3 ours.gif -o small.gif")
    sizes = [Path(name).stat().st_size for name in ["ours.gif", "small.gif"]]
    table.no_larger("Frames: that GIF", sizes[0], "gifsicle -O3", sizes[1], 1.05)


def bench_long_pipe(table: Table) -> None:
    run("gridreel life gosper-gun -n 99 --region 40x20+0+0 -o few/%02d.txt")
    text = b"".join(path.read_bytes() + b"\n" for path in sorted(Path("few").iterdir())) * 1000
    table.memory("Frames: 100,000 of 40x20 from a pipe", peak_mib("gridreel frames --scale 2 -o long.gif", text), 128)


def write_life_cast() -> None:
    """2,000 screens of 120x40, in life.cast."""
    chance = random.Random(1)
    Path("soup.txt").write_text("".join("".join(chance.choices(".#", k=120)) + "\n" for _ in range(40)))
    run("gridreel life soup.txt --dims 2 --rule B3/S23:T120,40 -n 1999 -o screens/%04d.txt")
    with Path("life.cast").open("w") as cast:
        print(json.dumps({"version": 2, "width": 120, "height": 40}), file=cast)
        for step, path in enumerate(sorted(Path("screens").iterdir())):
            screen = re.sub("#+", "\x1b[32m\\g<0>\x1b[0m", "\r\n".join(path.read_text().splitlines()))
            print(json.dumps([step / 25, "o", "\x1b[H" + screen]), file=cast)


def bench_cast(table: Table) -> None:
    write_life_cast()
    command = "gridreel frames life.cast --ansi keep -o life.gif"
    assert b"2,000 frames" in run(command).stderr
    table.faster("Frames: a cast of 2,000 coloured screens of 120x40", race([command])[0], "playing it", 2000 / 25, 20)
