"""How much of each main job is neither generating cells nor compressing pixels. It needs `perf`."""

import re
import shlex

from stopwatch import Table
from toolbox import argv, output, run

RUNS = 40
SAMPLES_A_SECOND = 10_000
#: The functions that are the generator or the compressor. Copying, the kernel and starting up count against us.
ESSENTIAL = re.compile(r"gridreel::source::|zlib_rs::|crc32fast::|gif::(lzw|runs)::")


def profile(command: list[str]) -> tuple[float, float]:
    """The processor seconds of one run: in all, and in the essential functions."""
    loop = f"for run in $(seq {RUNS}); do {shlex.join(argv(command))}; done"
    run(["perf", "record", "--quiet", "--event", "cpu-clock", "--freq", SAMPLES_A_SECOND, "sh", "-c", loop])
    report = output("perf report --stdio --quiet --comms gridreel --fields sample,symbol")
    rows = [(int(count), symbol) for count, symbol in re.findall(r"^ *(\d+) +(.*)$", report, re.MULTILINE)]
    total, essential = sum(count for count, _ in rows), sum(count for count, name in rows if ESSENTIAL.search(name))
    return total / SAMPLES_A_SECOND / RUNS, essential / SAMPLES_A_SECOND / RUNS


def bench_main_jobs(table: Table) -> None:
    book = shlex.quote(str(table.rulebook))
    for work, command in [
        ("the GIF", f"fractal {book} -o a.gif"),
        ("the 19 PNGs", f"fractal {book} --scale 1 -o %02d.png"),
        ("an A0 maze poster as PNG", "maze --paper A0 --wall 1mm --passage 2mm -o a.png"),
        ("that poster as PDF", "maze --paper A0 --wall 1mm --passage 2mm -o a.pdf"),
    ]:
        total, essential = profile(["gridreel", *shlex.split(command), "-q", "--threads", "1"])
        table.no_slower(f"Processor time: {work}", total, "generating and compressing", essential, 1.5)
