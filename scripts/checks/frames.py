"""`gridreel frames` on the sample files, on pictures that other programs made, and on very large inputs."""

import os
from pathlib import Path

from stopwatch import peak_mib
from toolbox import DATA, MAGICK, output, run

SAMPLES = DATA / "frames"


def pixels_of(path: str) -> bytes:
    """Every frame as ImageMagick shows it, at 8 bits a channel, over a colour that no test picture has."""
    flatten = "-coalesce -colorspace sRGB -type TrueColorAlpha -background '#123456' -alpha remove"
    return run(f"{MAGICK} {path} {flatten} -depth 8 rgb:-").stdout


def check_every_sample_gives_the_clean_frames() -> None:
    clean, samples = (SAMPLES / "clean.txt").read_text(), sorted(SAMPLES.iterdir())
    assert len(samples) > 1
    run(["gridreel", "frames", SAMPLES / "clean.txt", "-o", "clean.gif"])
    for number, sample in enumerate(samples):
        run(["gridreel", "frames", sample, "-o", f"{number}/%d.txt", "-o", "file.gif"])
        run("gridreel frames -o pipe.gif", stdin=sample.read_bytes())
        assert "\n".join(path.read_text() for path in sorted(Path(str(number)).iterdir())) == clean, sample
        assert Path("file.gif").read_bytes() == Path("pipe.gif").read_bytes() == Path("clean.gif").read_bytes(), sample


def check_pictures_of_every_kind_stay_exact() -> None:
    noise = f"{MAGICK} -seed 1 -size 37x23 xc: +noise Random -depth 8"
    grey, holes = "-colorspace Gray", "-channel RGB -threshold 50% +channel -transparent red"
    png = [(0, depth, f"{grey} -depth {min(depth, 8)}") for depth in (1, 2, 4, 8, 16)]
    png += [(3, depth, f"-colors {min(2**depth, 200)} -depth 8") for depth in (2, 4, 8)] + [(3, 8, holes)]
    png += [(kind, depth, how) for depth in (8, 16) for kind, how in [(2, ""), (4, f"{holes} {grey}"), (6, holes)]]
    kinds = [
        (f"{how} -depth 8 -interlace {lace} -define png:color-type={kind} -define png:bit-depth={depth}", "in.png")
        for kind, depth, how in png
        for lace in ["none", "PNG"]
    ]
    kinds = [(how.replace("-define png:color-type=3", "-type Palette"), name) for how, name in kinds]
    kinds += [(packing, f"in.{kind}") for kind in ["pbm", "pgm", "ppm"] for packing in ["", "-compress none"]]
    kinds += [("", "in.bmp"), ("-colors 16", "in.bmp"), ("-monochrome", "in.bmp"), (holes, "in.gif"), (holes, "in.pam")]
    for how, name in kinds:
        run(f"{noise} {how} {name}")
        run(f"gridreel frames {name} --scale 1 -o out.png")
        assert pixels_of("out.png") == pixels_of(name), (how, name)


def check_jpegs_are_close() -> None:
    for how in ["", "-interlace Plane", "-colorspace Gray"]:
        run(f"{MAGICK} -size 64x48 gradient:orange-navy {how} -quality 95 in.jpg")
        run("gridreel frames in.jpg --scale 1 -o out.png")
        assert max(abs(a - b) for a, b in zip(pixels_of("out.png"), pixels_of("in.jpg"), strict=True)) <= 4, how


def check_animations_keep_their_frames_and_timing() -> None:
    sprites = " ".join(f"-page +{3 * n}+{n} -delay {4 + n} xc:{c}" for n, c in enumerate(["red", "blue", "lime"]))
    for dispose in ["none", "background", "previous"]:
        run(f"{MAGICK} -loop 3 -delay 50 -size 12x8 xc:gold -size 4x4 -dispose {dispose} {sprites} in.gif")
        run("gridreel frames in.gif --scale 1 -o out.gif -o out.apng")
        run("gridreel frames out.apng --scale 1 -o again.gif")
        for name in ["out.gif", "again.gif"]:
            assert pixels_of(name) == pixels_of("in.gif"), (dispose, name)
            assert output([MAGICK, name, "-format", "%T ", "info:"]).split() == ["50", "4", "5", "6"]
            assert "loop count 2" in output(["gifsicle", "--info", name])


def frames_in(gif: str) -> int:
    return int(output(["gifsicle", "--info", gif]).split()[2])


def check_long_inputs_take_little_memory() -> None:
    run("gridreel life gosper-gun -n 99 --region 40x20+0+0 --scale 1 -o few/%02d.txt -o few/%02d.png")
    text = b"".join(path.read_bytes() + b"\n" for path in sorted(Path("few").glob("*.txt")))
    assert peak_mib("gridreel frames --scale 2 -o pipe.gif", stdin=text * 1000) < 128
    assert frames_in("pipe.gif") == 100_000
    Path("many").mkdir()
    for number in range(20_000):
        os.link(f"few/{number % 100:02}.png", f"many/frame-{number}.png")
    assert peak_mib("gridreel frames many --scale 2 -o folder.gif") < 128
    assert frames_in("folder.gif") == 20_000


def check_frames_too_large_for_imagemagick() -> None:
    run("gridreel fractal carpet -n 8 --scale 1 -o step.png")
    run("gridreel fractal carpet -n 8 --size 324 --filter nearest -o small.png")
    run("ffmpeg -i step.png -pix_fmt rgb24 large-0.png")
    run("ffmpeg -i step.png -vf negate -pix_fmt rgb24 large-1.png")
    run("gridreel frames large-0.png large-1.png -o whole.gif")
    assert "logical screen 6561x6561" in output("gifsicle --info whole.gif") and frames_in("whole.gif") == 2
    run("gridreel convert -delay 10 -filter point -resize 324x324 large-0.png large-1.png small.gif")
    assert pixels_of("small.gif") == pixels_of("small.png") + bytes(255 - value for value in pixels_of("small.png"))
