"""A dense A0 maze as PDF, beside its PNG and beside ten times its cells."""

from pathlib import Path

from stopwatch import Table, peak_mib, race


def poster(paper: str, name: str) -> str:
    return f"gridreel maze --paper {paper} --wall 1mm --passage 2mm -q -o {name}"


def bench_a0_maze(table: Table) -> None:
    # 273x389 cells, and 863x1231.
    small, large = poster("A0", "small.pdf"), poster("2610x3714mm", "large.pdf")
    pdf, png, tenfold = race([small], [poster("A0", "small.png")], [large], rounds=45)
    small_bytes, large_bytes = (Path(name).stat().st_size for name in ["small.pdf", "large.pdf"])
    work = "Paper: an A0 maze as PDF, with 1mm walls and 2mm passages"
    table.no_larger(work, small_bytes, "a megabyte", 1_000_000, 1)
    table.no_slower(work, pdf, "its 300-dpi PNG", png, 1)
    table.no_slower("Paper: ten times the cells", tenfold, "A0", pdf, 12)
    table.no_larger("Paper: ten times the cells", large_bytes, "A0", small_bytes, 12)
    table.memory("Paper: ten times the cells", peak_mib(large), 64)
