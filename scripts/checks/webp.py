"""Our WebP in Pillow and in a browser."""

import io
from pathlib import Path

from PIL import Image, ImageSequence

from checks.pictures import Played, assert_alike, by_chromium, by_pillow, pixels
from toolbox import ROOT, run

COMMANDS = [
    "fractal -n 12",
    "fractal -n 9 --size 61 --fps 30 --hold 1s --bounce --fg teal --loop 3",
    "fractal chair -n 5 --caption --title Zoë --loop 1",
    "fractal carpet --zoom-loop --size 75 --duration 0.4s",
    "life gosper-gun -n 40 --scale 3",
    "life gosper-gun -n 20 --scale 1 --effort best",
    "life glider -n 80 --scale 3 --effort fast",
    "life glider -n 60 --scale 5 --bg transparent",
    "maze --region 9x7 --solve --wall 1 --passage 2",
    f"frames {ROOT / 'examples' / 'frames' / 'sand.txt'} -n 30 --scale 3",
]


def played_by_pillow(file: bytes) -> Played:
    image = Image.open(io.BytesIO(file))
    frames = [(pixels(frame), int(frame.info["duration"])) for frame in ImageSequence.Iterator(image)]
    return Played([frame for frame, _ in frames], [time for _, time in frames], image.info["loop"])


def check_it_plays_as_the_gif() -> None:
    gifs, webps = [], []
    for command in COMMANDS:
        run(f"gridreel {command} -o a.webp -o a.gif")
        run("webpinfo -quiet a.webp")
        gifs.append(Path("a.gif").read_bytes())
        webps.append(Path("a.webp").read_bytes())
    expected = by_chromium(gifs, "gif")
    assert {gif.plays for gif in expected} == {0, 1, 3}
    for decoded in [by_chromium(webps, "webp"), list(map(played_by_pillow, webps))]:
        for command, webp, gif in zip(COMMANDS, decoded, expected, strict=True):
            assert_alike(webp.frames, gif.frames, 0, command)
            assert (webp.milliseconds, webp.plays) == (gif.milliseconds, gif.plays), command


def check_it_keeps_the_colours_that_a_gif_cannot() -> None:
    for number, look in enumerate(["", "--bg #ff000080", "--effort best"]):
        run(f"gridreel fractal chair --zoom-loop --size 91 --duration 0.2s {look} -o a.webp -o {number}/%d.png")
        stills = [pixels(Image.open(path)) for path in sorted(Path(str(number)).iterdir())]
        assert_alike(by_pillow(Path("a.webp").read_bytes()), stills, 0, look)
