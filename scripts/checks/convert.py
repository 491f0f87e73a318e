"""`gridreel convert` against the real ImageMagick, over a table of command lines."""

import re
import shlex
from pathlib import Path

from PIL import Image

from toolbox import DATA, MAGICK, output, run

POINT = "-filter point -resize"
LINES = [
    f"-delay 10 -interpolate Nearest {POINT} 324x324 step-*.png out.gif",
    f"step-*.png -delay 10 {POINT} 324x324 out.gif",
    "-resize 100x100 -filter point -delay 10 step-*.png out.gif",
    "wide-*.png out.gif",
    "wide-0.png out.gif",
    "-delay 5 'wide-*.png' out.gif",
    "-delay 5 wide-2.png wide-0.png gif:out.gif",
    *(f"-delay {delay} wide-*.png out.gif" for delay in ["0", "1", "2.6", "1x30", "2x3", "1/8", "65535"]),
    "-delay 5 wide-0.png wide-1.png -delay 200 wide-2.png +delay wide-0.png out.gif",
    "wide-*.png -set delay 7 out.gif",
    *(f"-delay 4 -loop {plays} wide-*.png out.gif" for plays in [0, 1, 2, 9]),
    "-loop 2 wide-0.png -loop 5 wide-1.png out.gif",
    *(
        f"-delay 4 wide-*.png {resize} '{size}' out.gif"
        for resize in [POINT, "-sample"]
        for size in ["100x100", "15x15", "45", "45x", "x7", "x30", "50%", "150%", "300x50%", "33.3%", "15x40!", "64x!"]
        + ["20x20^", "100x100>", "10x10>", "100x100<", "10x10<", "1x1"]
    ),
    "-delay 4 wide-*.png -scale 400% out.gif",
    "-delay 4 wide-*.png -scale 90x100! out.gif",
    "-delay 4 wide-*.png -filter box -resize 300% out.gif",
    f"-delay 4 wide-*.png -sample 50% {POINT} 77x77 +repage -strip out.gif",
    "-delay 4 -sample 200% wide-0.png wide-1.png -negate wide-2.png -sample 60x40! out.gif",
    "-delay 4 wide-*.png -negate out.gif",
    "-delay 4 wide-0.png -delay 8 wide-1.png wide-2.png -reverse out.gif",
    "-reverse -delay 4 wide-*.png out.gif",
    "-delay 4 wide-*.png -reverse wide-1.png out.gif",
    "-delay 4 wide-0.png wide-0.png wide-1.png -layers Optimize out.gif",
    "-delay 4 -layers optimize -sample 200% wide-*.png out.gif",
    *(f"-delay 4 -dispose {how} holes-*.png out.gif" for how in ["none", "Background", "previous", "2"]),
    "-delay 4 holes-*.png out.gif",
    "-delay 4 holes-*.png -coalesce out.gif",
    "-delay 4 holes-*.png -coalesce -background white -alpha remove out.gif",
    "-delay 4 wide-*.png -sample x200% out.gif",
    "-delay 4 holes-*.png -negate -set dispose background -sample 200% out.gif",
    "-delay 4 -dispose none wide-0.png -dispose previous holes-*.png -coalesce out.gif",
    "-delay 4 -dispose background holes-*.png -layers Optimize out.gif",
    "-delay 4 -dispose background -background yellow holes-*.png out.gif",
    "-delay 4 -background '#ff8800' holes-*.png -alpha remove -alpha off out.gif",
    "-delay 4 wide-0.png step-03.png out.gif",
    "-delay 4 -dispose background wide-0.png step-03.png out.gif",
    "looping.gif out.gif",
    "looping.gif -coalesce -reverse -sample 200% -loop 0 out.gif",
    "-delay 9 looping.gif -coalesce -negate out.gif",
    "looping.gif -coalesce out-%02d.png",
    "step-0*.png -sample 300% out-%d.png",
    f"wide-*.png {POINT} 50x50 -scene 5 out-%03d.png",
    "wide-*.png -reverse out.png",
    "holes-0.png -sample 200% out.png",
    "wide-*.png +adjoin out.gif",
    "-delay 4 kind.* out.gif",
    "-delay 60,1000 wide-*.png out.gif",
    "-verbose -monitor -quality 90 -fuzz 2% -dither FloydSteinberg -colorspace sRGB -delay 4 wide-*.png out.gif",
    "-delay 4 wide-*.png -colors 8 out.gif",
    "-delay 4 wide-*.png -colorspace Gray out.gif",
    "-colorspace gray -dispose background -delay 4 holes-*.png out.gif",
    *(
        f"-delay 4 wide-*.png -gravity {gravity} -background grey {edit} +repage out.gif"
        for gravity in [
            "None",
            "NorthWest",
            "North",
            "NorthEast",
            "West",
            "Center",
            "East",
            "SouthWest",
            "South",
            "SouthEast",
        ]
        for edit in ["-crop 11x8+3+2", "-crop 50%", "-extent 41x33", "-extent 15x40-2+5"]
    ),
    *(f"wide-0.png -crop {area} +repage out.png" for area in ["8x7", "10", "x7", "+3+4", "-3-4", "0x5+1+1", "40x40"]),
    "-delay 4 wide-*.png -crop 9x9+21+11! out.gif",
    "-delay 4 -dispose background holes-*.png -background none -extent 150% out.gif",
    "-delay 4 holes-*.png -extent 40x out.gif",
    "-extent 40x40 -gravity center -background gray20 -delay 4 wide-*.png out.gif",
    "-gravity east -crop 9x9+0+0 +repage -gravity south -extent 12x12 -delay 4 wide-*.png out.gif",
    f"-delay 4 wide-*.png -sample 300% -crop 50x40+7+8 +repage {POINT} 33x33 -negate -sample 200% out.gif",
    "looping.gif -coalesce -crop 10x10+5+5 +repage -sample 300% out.gif",
    "-delay 4 wide-0.png -crop 20x10+0+0 +repage -extent 30x20 holes-1.png -coalesce -sample 50% out.gif",
    "-delay 4 wide-0.png ( wide-1.png -negate ) wide-2.png out.gif",
    "-delay 4 wide-0.png ( -delay 50 -negate wide-1.png ( wide-2.png wide-0.png -reverse ) ) wide-2.png out.gif",
    "-delay 4 -sample 200% ( wide-0.png ) ( wide-1.png -sample 200% ) -negate out.gif",
    "-delay 4 wide-*.png ( +clone -set delay 300 ) +swap +delete out.gif",
    "-delay 4 -negate wide-0.png ( wide-1.png ) wide-2.png out.gif",
    "-delay 4 wide-*.png ( +clone -delay 300 ) out.gif",
    "-delay 4 wide-*.png wide-0.png ( -clone -2-1 ) -sample 200% out.gif",
    "-delay 4 wide-*.png ( -clone 0--1 -reverse -negate ) -delete 0,3-4 out.gif",
    "-delay 4 wide-*.png ( -clone 0 -sample 50% -sample 200% ) -negate out.gif",
]


def make_inputs() -> None:
    run(["gridreel", "fractal", DATA / "rulebooks" / "jpverkamp.txt", "-n", 15, "--scale", 1, "-o", "step-%02d.png"])
    for number in range(3):
        noise = f"{MAGICK} -seed {number + 1} -size 30x20 xc: +noise Random -channel RGB -threshold 50% +channel"
        run(f"{noise} png24:wide-{number}.png")
        run(f"{noise} -transparent red -transparent blue -transparent white png32:holes-{number}.png")
    for extension in ["bmp", "ppm", "gif", "tif"]:
        run(f"{MAGICK} wide-1.png kind.{extension}")
    run(f"{MAGICK} -loop 3 -delay 6 wide-0.png -delay 12 holes-1.png holes-2.png -layers Optimize looping.gif")


def shown(path: Path) -> list[str]:
    """The pixels that a viewer shows, and for an animation the delays and the looping as gifsicle reads them."""
    flatten = "-coalesce -colorspace sRGB -type TrueColorAlpha -background #123456 -alpha remove -alpha off"
    facts = output([MAGICK, path, *flatten.split(), "-format", "%wx%h %T %#\n", "info:"]).splitlines()
    if len(facts) > 1:
        facts += re.findall(r"loop (?:forever|count \d+)", output(["gifsicle", "--info", path]))
    return facts


def result_of(program: list[str], line: str) -> dict[str, list[str]]:
    """What a line writes. Unquoted globs are expanded first, as a shell would."""
    words = [
        word
        for typed in line.split()
        for word in (sorted(map(str, Path().glob(typed))) if "*" in typed and "'" not in typed else shlex.split(typed))
    ]
    run([*program, *words])
    results = {path.name: shown(path) for path in sorted(Path().glob("out*"))}
    for name in results:
        Path(name).unlink()
    return results


def check_same_as_imagemagick() -> None:
    make_inputs()
    different = []
    for line in LINES:
        ours, theirs = result_of(["gridreel", "convert"], line), result_of([MAGICK], line)
        assert theirs, line
        if ours != theirs:
            different.append(f"{line}\n  ours:   {str(ours)[:400]}\n  theirs: {str(theirs)[:400]}")
    assert not different, "\n".join(different)


def check_colours_are_imagemagicks() -> None:
    listed = re.findall(r"^(\w+) +srgba?\(", output([MAGICK, "-list", "color"]), re.MULTILINE)
    # These two are marks for ImageMagick's own use.
    names = sorted(set(listed) - {"freeze", "matte"})
    assert len(names) > 600
    names += ["light blue", "gray(77)", "graya(40%,0.5)", "rgba(1,2,3,0.4)", "rgb(20%,40%,0%)", "hsl(120,50%,50%)"]
    Image.new("RGBA", (1, 1)).save("clear.png")
    words = [word for name in names for word in ["(", "clear.png", "-background", name, "-extent", "1x1", ")"]]
    run(["gridreel", "convert", *words, "ours-%d.png"])
    theirs = run([MAGICK, *words, "-depth", 8, "rgba:-"]).stdout
    for index, name in enumerate(names):
        ours = Image.open(f"ours-{index}.png").convert("RGBA").tobytes()
        levels = 1 if re.search(r"(?<!gr[ae]y)(?<!\d)[2-4]$|\(", name) else 0
        assert all(abs(a - b) <= levels for a, b in zip(ours, theirs[4 * index :][:4], strict=True)), (name, ours)
