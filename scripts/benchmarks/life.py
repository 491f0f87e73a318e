"""Life in many dimensions, and in two beside Golly."""

import itertools
import random
from pathlib import Path

from stopwatch import Table, peak_mib, race
from toolbox import DATA, ROOT, argv, output


def count(pattern: Path, options: str) -> list[str]:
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


def write_soup(path: Path, side: int) -> None:
    chance = random.Random(1)
    cells = "$".join("".join(chance.choices("bo", k=side)) for _ in range(side))
    runs = ((len(list(run)), cell) for cell, run in itertools.groupby(cells))
    words = [f"{length}{cell}" if length > 1 else cell for length, cell in runs]
    lines = ("".join(words[start : start + 30]) for start in range(0, len(words), 30))
    path.write_text(f"x = {side}, y = {side}, rule = B3/S23\n" + "\n".join(lines) + "!\n")


def bench_two_dimensions(table: Table) -> None:
    write_soup(Path("soup.rle"), 1024)
    for work, pattern, steps, at_least in [
        ("a 1024x1024 soup", Path("soup.rle"), 1000, 2),
        ("rabbits", ROOT / "examples" / "patterns" / "rabbits.rle", 17331, 0.5),
    ]:
        ours = count(pattern, f"-n {steps}")
        golly = ["bgolly", "-a", "QuickLife", "-m", str(steps)]
        assert output([*golly, "-i", steps, pattern]).split()[-1].replace(",", "") == output(ours).strip()
        times = race([ours], [[*golly, "-q", "-q", pattern]], rounds=9)
        table.faster(f"Life: {work}, {steps:,} steps", times[0], "bgolly's QuickLife", times[1], at_least)
