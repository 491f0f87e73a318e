"""The sizes of a fixed set of pictures and animations, beside what the best optimisers make of them."""

import shlex
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import oxipng
from PIL import Image

from manual import furnish
from stopwatch import Table, race, race_calls
from toolbox import run

#: BOOK is the rulebook that the benchmarks were given, and OUT the output.
PICTURES = [
    "fractal BOOK --scale 1 -o OUT",
    "fractal --scale 1 -o OUT",
    "fractal BOOK -n 12 --scale 8 -o OUT",
    "fractal -n 150 --size 729 --filter area -o OUT",
    "fractal chair -n 7 --scale 6 -o OUT",
    "life acorn -n 2000 --caption -o OUT",
    "life cubes --dims 3 -o OUT",
    "maze -o OUT",
    "maze --paper A2 -o OUT",
    "maze --paper A2 --shade distance -o OUT",
    "maze --shape heart --style pipes --shade distance -o OUT",
    "frames examples/frames/sandpile.txt --legend -o OUT",
    "record -n 20 -o OUT -- sh examples/frames/rain.sh",
    "convert still.png -filter point -resize 300% OUT",
]
ANIMATIONS = [
    "fractal BOOK -o OUT",
    "fractal -o OUT",
    "fractal vicsek -o OUT",
    "fractal squiral -o OUT",
    "life gosper-gun -n 300 --scale 6 -o OUT",
    "life acorn -n 600 --region 200x150 --scale 4 -o OUT",
    "maze --region 48x24 --solve -o OUT",
    "frames examples/frames/sand.txt -o OUT",
    "frames examples/frames/sandpile.txt -o OUT",
    "record -n 20 --delay 100ms -o OUT -- sh examples/frames/rain.sh",
    "convert -delay 10 step-*.png OUT",
]


def prepare() -> None:
    furnish()
    run("gridreel life gosper-gun -n 40 --scale 5 --theme dark --trails -o step-%02d.png")
    run("gridreel maze --region 40x30 --shade distance -o still.png")


def command(table: Table, line: str, name: str, effort: str = "normal") -> list[str]:
    first, *rest = ({"BOOK": str(table.rulebook), "OUT": name}.get(word, word) for word in shlex.split(line))
    return ["gridreel", first, *([] if effort == "normal" else ["--effort", effort]), *rest]


def size(name: str) -> int:
    return Path(name).stat().st_size


def worst_size(table: Table, work: str, peer: str, sizes: dict[str, tuple[int, int]], at_most: float) -> None:
    """One row for the largest ratio, and one for each other that misses."""
    ranked = sorted(sizes, key=lambda line: -sizes[line][0] / sizes[line][1])
    for place, line in enumerate(ranked):
        ours, theirs = sizes[line]
        if place == 0 or ours > at_most * theirs:
            which = f"the worst of {len(sizes)}" if place == 0 else "another"
            table.no_larger(f"{work}, {which}: {shown(line)}", ours, peer, theirs, at_most)


def worst_time(table: Table, work: str, peer: str, times: dict[str, list[float]], at_least: float) -> None:
    line = min(times, key=lambda line: times[line][1] / times[line][0])
    table.faster(f"{work}, the worst of {len(times)}: {shown(line)}", times[line][0], peer, times[line][1], at_least)
    ours, theirs = map(sum, zip(*times.values(), strict=True))
    table.faster(f"{work}, all {len(times)}", ours, peer, theirs, at_least)


def mean_size(table: Table, work: str, peer: str, sizes: dict[str, tuple[int, int]], at_most: float) -> None:
    ours, theirs = (round(geometric_mean(column)) for column in zip(*sizes.values(), strict=True))
    table.no_larger(f"{work}, the geometric mean", ours, peer, theirs, at_most)


def shown(line: str) -> str:
    return f"`{line.replace(' -o OUT', '').replace(' OUT', '').replace('examples/frames/', '')}`"


def is_timed(line: str) -> bool:
    """A recording takes as long as its program, whatever is written."""
    return not line.startswith("record")


def bench_png(table: Table) -> None:
    prepare()
    usual, best, times = {}, {}, {}
    for line in PICTURES:
        run(command(table, line, "usual.png"))
        Image.open("usual.png").save("pillow.png", optimize=True)
        usual[line] = size("usual.png"), size("pillow.png")
        if not line.startswith("convert"):
            ours = partial(run, command(table, line, "best.png", "best"))
            time = race_calls(ours, partial(oxipng.optimize, "usual.png", "oxipng.png", level=2), rounds=3)
            best[line] = size("best.png"), size("oxipng.png")
            times.update({line: time} if is_timed(line) else {})
    worst_size(table, "PNG", "Pillow", usual, 1.05)
    mean_size(table, "PNG", "Pillow", usual, 0.85)
    worst_size(table, "PNG at best", "oxipng -o2", best, 1.01)
    worst_time(table, "PNG at best", "oxipng -o2", times, 1)


def bench_gif(table: Table) -> None:
    prepare()
    usual, best = {}, {}
    for line in ANIMATIONS:
        run(command(table, line, "usual.gif"))
        run("gifsicle -O3 usual.gif -o small.gif")
        usual[line] = size("usual.gif"), size("small.gif")
        if not line.startswith("convert"):
            run(command(table, line, "best.gif", "best"))
            best[line] = size("best.gif"), size("small.gif")
    worst_size(table, "GIF", "gifsicle -O3", usual, 1.03)
    worst_size(table, "GIF at best", "gifsicle -O3", best, 1)


def bench_webp(table: Table) -> None:
    prepare()
    sizes, times = {}, {}
    for line in ANIMATIONS:
        run(command(table, line, "ours.gif"))
        time = race([command(table, line, "ours.webp")], ["gif2webp ours.gif -o theirs.webp"], rounds=3)
        sizes[line] = size("ours.webp"), size("theirs.webp")
        times.update({line: time} if is_timed(line) else {})
    worst_size(table, "WebP", "gif2webp", sizes, 1.05)
    worst_time(table, "WebP", "gif2webp", times, 3)


def bench_small_changes(table: Table) -> None:
    long, short = race(*([f"gridreel life glider -n {steps} -o a.gif"] for steps in (10_000, 1000)))
    table.no_slower("A glider's GIF of 10,000 steps", long, "1,000 steps", short, 12)
