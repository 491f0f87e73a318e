"""A1 posters in each style beside rsvg-convert, and a graded book beside an ungraded one."""

from pathlib import Path

from stopwatch import Table, peak_mib, race
from toolbox import released_program, run


def bench_styles(table: Table) -> None:
    for style in ["blocks", "round", "pipes", "lines", "outline"]:
        poster, work = (
            f"gridreel maze --paper A1 --shade distance --style {style} -q",
            f"Poster: a shaded A1 in `{style}`",
        )
        run(f"{poster} -o a.svg -o a.pdf")
        ours, theirs = race([f"{poster} -o ours.png"], ["rsvg-convert -d 300 -p 300 a.svg -o theirs.png"], rounds=3)
        table.faster(f"{work}, as a 300-dpi PNG", ours, "rsvg-convert of our SVG", theirs, 10)
        table.memory(f"{work}, as a 300-dpi PNG", peak_mib(f"{poster} -o ours.png"), 128)
        table.no_larger(f"{work}, as PDF", Path("a.pdf").stat().st_size, "5 MB", 5_000_000, 1)


def bench_tilings(table: Table) -> None:
    for tiling in ["--tiling hex", "--tiling triangle", "--weave", "--tiling polar"]:
        poster = f"gridreel maze --paper A1 --shade distance {tiling} -q"
        work = f"Poster: a shaded A1 with `{tiling}`"
        run(f"{poster} -o a.svg -o a.pdf")
        ours, theirs = race([f"{poster} -o ours.png"], ["rsvg-convert -d 300 -p 300 a.svg -o theirs.png"], rounds=3)
        table.faster(f"{work}, as a 300-dpi PNG", ours, "rsvg-convert of our SVG", theirs, 10)
        table.memory(f"{work}, as a 300-dpi PNG", peak_mib(f"{poster} -o ours.png"), 128)
        table.no_larger(f"{work}, as PDF", Path("a.pdf").stat().st_size, "5 MB", 5_000_000, 1)
        if "polar" not in tiling:
            far, near = race([f"{poster} --center 1e24,1e24 -o far.png"], [f"{poster} -o near.png"])
            table.no_slower(f"{work}, at 10^24", far, "at the origin", near, 1.2)


def bench_squares(table: Table) -> None:
    jobs = {
        "a shaded A1 in `blocks`": "--paper A1 --shade distance -o a.png",
        "a shaded A1 in `round`": "--paper A1 --shade distance --style round -o a.png",
        "a shaded A1 in `pipes`": "--paper A1 --shade distance --style pipes -o a.png",
        "500x500 cells in `round`, as PDF": "--region 500x500 --style round -o a.pdf",
        "a solved puzzle of 2000x2000 cells": "--region 2000x2000 --solve --scale 1 -o a.png",
    }
    for work, options in jobs.items():
        ours, before = race([f"gridreel maze -q {options}"], [f"{released_program()} maze -q {options}"])
        table.no_slower(f"Squares: {work}", ours, "the last release", before, 1)


def bench_book(table: Table) -> None:
    book = "gridreel maze --puzzles 100 --answers 4 --paper letter -q"
    graded, plain = race([f"{book} --difficulty 1..5 -o graded.pdf"], [f"{book} -o plain.pdf"])
    work = "Book: 100 graded letter-size puzzles, with answers"
    table.no_slower(work, graded, "ungraded", plain, 20)
    table.no_larger(work, Path("graded.pdf").stat().st_size, "2 MB", 2_000_000, 1)
