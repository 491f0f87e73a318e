"""The fractal's GIF, its PNGs, and its far steps."""

import shutil
import sys
from pathlib import Path

from benchmarks.growth import pixels_in, time_a_pixel
from stopwatch import Table, peak_mib, race, remove_pngs
from toolbox import MAGICK, ROOT, Command, released_program, run


def fractal(table: Table, options: str) -> list[str]:
    return ["gridreel", "fractal", str(table.rulebook), "-q", *options.split()]


def bytes_in(folder: str) -> int:
    return sum(path.stat().st_size for path in Path(folder).glob("*.png"))


def bench_frames_and_gif(table: Table) -> None:
    def empty_folders() -> None:
        for folder in map(Path, ["ours", "theirs"]):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        Path("ours.gif").unlink(missing_ok=True)

    pngs, gif = fractal(table, "--scale 1 -o ours/frame-%02d.png"), fractal(table, "-o ours.gif")
    script: Command = [sys.executable, ROOT / "scripts" / "peers" / "fractal_numpy.py", table.rulebook, "theirs"]
    ours, theirs = race([pngs, gif], [script], rounds=25, tidy=empty_folders)
    table.faster("Fractal: 19 PNGs and the GIF, two commands, as new files", ours, "NumPy and Pillow", theirs, 20)
    ours, theirs = race([pngs, gif], [script], rounds=25)
    table.faster("Fractal: the same, replacing the last run's files", ours, "NumPy and Pillow", theirs, 20)
    released: list[Command] = [[released_program(), *command[1:]] for command in (pngs, gif)]
    ours, before = race([pngs, gif], released, rounds=75)
    table.faster("Fractal: the same", ours, "the last release", before, 1.3)
    table.no_larger("Fractal: the 19 PNGs", bytes_in("ours"), "Pillow", bytes_in("theirs"), 0.85)

    resize = ["-interpolate", "Nearest", "-filter", "point", "-resize", "324x324"]
    ours, theirs = race([gif], [[MAGICK, "-delay", 10, *resize, *sorted(Path("ours").iterdir()), "magick.gif"]])
    table.faster("Fractal: the GIF", ours, "ImageMagick, which also decodes 19 PNGs", theirs, 150)
    run("gifsicle -O3 magick.gif -o small.gif")
    sizes = [Path(name).stat().st_size for name in ["ours.gif", "small.gif"]]
    table.no_larger("Fractal: the GIF", sizes[0], "gifsicle -O3", sizes[1], 1.02)


def bench_gigapixels(table: Table) -> None:
    shared, alone = (fractal(table, f"-n 27 --scale 1 -o {count}.png --threads {count}") for count in (2, 1))
    two, one = race([shared], [alone], rounds=9, tidy=remove_pngs)
    table.memory("Fractal: step 27, 59,049 pixels a side", peak_mib(shared), 64)
    table.faster("Fractal: step 27 on two threads", two, "one thread", one, 1.7)


def bench_time_a_pixel(table: Table) -> None:
    # Three steps apart, so that both are cut into the same kind of block.
    steps = (30, 27)
    commands = ([fractal(table, f"-n {step} --scale 1 -o {step}.png --threads 2")] for step in steps)
    times = race(*commands, rounds=3, tidy=remove_pngs)
    large, small = (time / pixels_in(f"{step}.png") for time, step in zip(times, steps, strict=True))
    time_a_pixel(table, "Fractal: step 30, 31 gigapixels", large, "step 27, 3.5 gigapixels", small)


def bench_far_steps(table: Table) -> None:
    window = fractal(table, "-n 150 --region 800x600+1e24+123456789012345678901234 -o window.png")
    whole = fractal(table, "-n 150 --size 1000 -o whole.png")
    for work, time in zip(["800x600 cells", "all at 1000 pixels"], race([window], [whole]), strict=True):
        table.no_slower(f"Fractal: step 150, {work}", time, "a second", 1, 0.5)
    far, near = race(*([fractal(table, f"-n {step} --size 1024 --filter area -o area.png")] for step in (150, 30)))
    table.no_slower("Fractal: step 150 at 1024 pixels, area filter", far, "step 30", near, 3)


def bench_dive(table: Table) -> None:
    dive = "-n 150 --to-region 64x64+1e24+123456789012345678901234 --size 512 --fps 30 --duration"
    for name in ["nearest", "area"]:
        short, long = (fractal(table, f"{dive} {length} --filter {name} -o dive.gif") for length in ["2s", "10s"])
        table.faster(f"Fractal: a 300-frame dive at 512x512, {name}", race([long], rounds=3)[0], "playing it", 10, 1)
    table.memory("Fractal: that dive, beside 1.5 × one of 60 frames", peak_mib(long), round(1.5 * peak_mib(short)))
