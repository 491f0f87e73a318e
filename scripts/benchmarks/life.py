"""Life in many dimensions, and in two beside Golly."""

import itertools
import random
import statistics
from pathlib import Path

from benchmarks.python import measure
from checks.life import FAR_AHEAD, GOLLY
from stopwatch import Table, peak_mib, race
from toolbox import DATA, ROOT, argv, output


def count(pattern: Path | str, options: str) -> list[str]:
    return ["gridreel", "life", str(pattern), "--count", *options.split()]


def bench_many_dimensions(table: Table) -> None:
    twenty, sixty, hundred = (count(DATA / "life" / "mstksg.txt", f"--dims {dims}") for dims in (20, 60, 100))
    push = ["env", "GRIDREEL_LIFE_METHOD=push", *argv(twenty)]
    assert output(push) == output(twenty)
    pushed, base, *times = race([push], [twenty], [sixty], [hundred], rounds=9)
    table.faster("Life: 6 steps in 20 dimensions", base, "without pruning", pushed, 30)
    for dims, command, time, at_most in zip((60, 100), (sixty, hundred), times, (15, 50), strict=True):
        table.no_slower(f"Life: 6 steps in {dims} dimensions", time, "20 dimensions", base, at_most)
        table.memory(f"Life: 6 steps in {dims} dimensions", peak_mib(command), 100)


def write_soup(path: Path, side: int, rule: str = "B3/S23") -> None:
    chance = random.Random(1)
    cells = "$".join("".join(chance.choices("bo", k=side)) for _ in range(side))
    runs = ((len(list(run)), cell) for cell, run in itertools.groupby(cells))
    words = [f"{length}{cell}" if length > 1 else cell for length, cell in runs]
    lines = ("".join(words[start : start + 30]) for start in range(0, len(words), 30))
    path.write_text(f"x = {side}, y = {side}, rule = {rule}\n" + "\n".join(lines) + "!\n")


def bench_two_dimensions(table: Table) -> None:
    write_soup(Path("soup.rle"), 1024)
    write_soup(Path("tlife.rle"), 512, "B3/S2-i34q")
    write_soup(Path("snowflakes.rle"), 512, "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e")
    write_soup(Path("lively.rle"), 512, "B2e3-q/S234w")
    for work, pattern, steps, at_least in [
        ("a 1024x1024 soup", Path("soup.rle"), 1000, 2),
        ("a 512x512 soup under B3/S2-i34q", Path("tlife.rle"), 1000, 1.5),
        ("a 512x512 soup under Snowflakes", Path("snowflakes.rle"), 1000, 1.5),
        ("a 512x512 soup under B2e3-q/S234w", Path("lively.rle"), 1000, 1.5),
        ("rabbits", ROOT / "examples" / "patterns" / "rabbits.rle", 17331, 0.5),
    ]:
        ours = count(pattern, f"-n {steps}")
        golly = ["bgolly", "-a", "QuickLife", "-m", str(steps)]
        assert output([*golly, "-i", steps, pattern]).split()[-1].replace(",", "") == output(ours).strip()
        times = race([ours], [[*golly, "-q", "-q", pattern]], rounds=9)
        table.faster(f"Life: {work}, {steps:,} steps", times[0], "bgolly's QuickLife", times[1], at_least)


def bench_bounded_grids(table: Table) -> None:
    grids = {
        "a torus": "T512,512",
        "a Klein bottle": "K512*,512",
        "a cross-surface": "C512,512",
        "a sphere": "S512",
        "a shifted torus": "T512+7,512",
        "a bounded plane": "P512,512",
    }
    write_soup(Path("soup.rle"), 512)
    torus, *times = race(*([count("soup.rle", f"-n 1000 --rule B3/S23:{grid}")] for grid in grids.values()), rounds=15)
    for name, time in zip(list(grids)[1:], times, strict=True):
        table.no_slower(f"Life: a 512x512 soup on {name}, 1,000 steps", time, "a torus", torus, 2)


def bench_steps_in_turn(table: Table) -> None:
    for side in (64, 128, 512):
        ours, numpy = measure("world_races.py", "life", side)
        table.faster(f"Python: `Life.cells` for 500 steps of {side}x{side} in turn", ours, "NumPy", numpy, 1)


def bench_trails(table: Table) -> None:
    write_soup(Path("soup.rle"), 256)
    for work, pattern in [("the gun", "gosper-gun"), ("a 256x256 soup", "soup.rle")]:
        plain = f"gridreel life {pattern} -n 300 -o x.gif"
        trails, base = race([f"{plain} --trails"], [plain], rounds=9)
        table.no_slower(f"Life: a GIF of 300 steps of {work}, with trails", trails, "without", base, 3)


def bench_far_ahead(table: Table) -> None:
    ratios = []
    for pattern, steps, population in FAR_AHEAD[2:]:
        path = Path(pattern)
        algorithm = {"Generations": "Generations", "WireWorld": "RuleLoader"}.get(path.parent.name, "HashLife")
        ours = count(path, f"-n {steps} --threads 1")
        golly = ["bgolly", "-M", "2000", "-s", f"{GOLLY.parent}/Rules/", "-a", algorithm, "-m", str(steps), str(path)]
        assert int(output(ours)) == int(output(golly).split()[-1].replace(",", "")) == population
        own, theirs = race([ours], [golly], rounds=3)
        work = f"Life: {path.name.split('.')[0]}, {steps:,} steps"
        table.faster(work, own, f"bgolly's {algorithm}", theirs, 1.2 if algorithm == "HashLife" else 1)
        ratios += [theirs / own] if algorithm == "HashLife" else []
    mean = statistics.geometric_mean(ratios)
    table.row("Life: the geometric mean of the first four", "", "", f"{mean:.2f}× as fast", "≥ 2.5×", mean >= 2.5)


def bench_far_views(table: Table) -> None:
    picture = "--size 1024 --filter area -o a.png"
    jobs = [[f"gridreel life {pattern} -n {steps} {picture}"] for pattern, steps, _ in FAR_AHEAD[:2]]
    base, *times = race([f"gridreel fractal -n 150 {picture}"], *jobs, rounds=9)
    for work, time in zip(["the gun at step 10^18", "the breeder at step 10^6"], times, strict=True):
        table.no_slower(f"Life: {work}, 1024 pixels", time, "the fractal's step 150", base, 5)


def bench_many_frames(table: Table) -> None:
    few, many = (
        f"gridreel life gosper-gun -n {steps} --region 60x40+0+0 --scale 2 -o x.gif" for steps in (10**4, 10**5)
    )
    base, time = race([few], [many], rounds=3)
    table.no_slower("Life: a GIF of 100,000 steps of the gun", time, "10,000 steps", base, 12)
    table.memory("Life: a GIF of 100,000 steps of the gun", peak_mib(many), 64)
