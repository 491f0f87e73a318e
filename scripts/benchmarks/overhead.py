"""How much of each main job is neither generating cells nor compressing pixels. It needs `perf`."""

import re
import shlex

from stopwatch import Table
from toolbox import argv, output, run

RUNS = 200
#: Each sample slows the run a little, so there are few in each of many runs.
SAMPLES_A_SECOND = 1000
#: The functions that are the generator or the compressor. Copying, the kernel and starting up count against us.
ESSENTIAL = re.compile(
    r"gridreel::source::|encode::deflate::|zlib_rs::|^\[\.\] (lib)?deflate_|crc32fast::|gif::(lzw|runs)::"
)


def profile(command: list[str]) -> tuple[float, float, float]:
    """The processor seconds of one run in an empty folder: in all, in the essential functions, and in the kernel."""
    loop = f"for run in $(seq {RUNS}); do mkdir $run; cd $run; {shlex.join(argv(command))}; cd ..; done; rm -r [0-9]*"
    run([*f"perf record --quiet --output perf.data --event cpu-clock --freq {SAMPLES_A_SECOND} sh -c".split(), loop])
    report = output("perf report --input perf.data --stdio --quiet --comms gridreel --fields sample,symbol")
    rows = [(int(count), symbol) for count, symbol in re.findall(r"^ *(\d+) +(.*)$", report, re.MULTILINE)]
    per_sample = 1 / SAMPLES_A_SECOND / RUNS
    return (
        per_sample * sum(count for count, _ in rows),
        per_sample * sum(count for count, name in rows if ESSENTIAL.search(name)),
        per_sample * sum(count for count, name in rows if name.startswith("[k]")),
    )


def bench_main_jobs(table: Table) -> None:
    book = shlex.quote(str(table.rulebook))
    for work, command in [
        ("the GIF", f"fractal {book} -o a.gif"),
        ("the 19 PNGs", f"fractal {book} --scale 1 -o %02d.png"),
        ("an A0 maze poster as PNG", "maze --paper A0 --wall 1mm --passage 2mm -o a.png"),
        ("that poster as PDF", "maze --paper A0 --wall 1mm --passage 2mm -o a.pdf"),
    ]:
        total, essential, kernel = profile(["gridreel", *shlex.split(command), "-q", "--threads", "1"])
        work = f"Processor time: {work} ({kernel / total:.0%} of it in the kernel)"
        table.no_slower(work, total, "generating and compressing", essential, 1.5)
