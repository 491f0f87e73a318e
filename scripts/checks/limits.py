"""The stated limits, from just under and just over, with capped memory and time."""

import resource
import subprocess
from pathlib import Path

from toolbox import argv

MEMORY = 3 << 30
#: Processor seconds, which a busy machine does not stretch.
SECONDS_UNDER, SECONDS_OVER = 60, 1

#: A command with a gap, the last value that fits, the first that does not, and a word of the refusal.
LIMITS: list[tuple[str, int | str, int | str, str]] = [
    ("fractal -n 6 --scale 100 -o a.gif --max-memory {}", 2700**2, 2700**2 - 1, "memory limit"),
    ("life glider -n 1 --region 9x9+{}+0 -o a.png", 10**36, 10**36 + 1, "10^36"),
    ("fractal -n 30 --region {}x1 -o a.png", 16_384, 16_385, "16,384"),
    ("maze --region {} --count", "2000x2000", "50000x50000", "10,000,000,000"),
    ("fractal -n 150 --region {}x1 --size 1 --filter area -o a.png", 10**9, 10**9 + 1, "1,000,000,000"),
    ("fractal -n 1 --delay {}s -o a.gif", 86_400, 86_401, "24 hours"),
    ("fractal -n 1 --loop {} -o a.gif", 65_536, 65_537, "65,536"),
    ("fractal -n 1 --to-region 1x1 --size 1 --fps 50 --threads 1 --duration {}s -o a.gif", 20_000, 20_001, "1,000,000"),
    ("fractal -n 1 --dpi {} -o a.png", 100_000, 100_001, "100,000"),
    ("fractal -n 1 --threads {} -o a.gif", 1024, 1025, "1024"),
    *(
        (f"fractal -n 60 --region {{}}x2 --scale 1 -o a.{kind}", 10**6, 10**6 + 1, "1,000,000")
        for kind in ["png", "txt"]
    ),
    ("fractal -n 1 --size 2x{}! -o a.apng", 10**6, 10**6 + 1, "1,000,000"),
    ("fractal -n 1 --size {}x2! -o a.gif", 65_535, 65_536, "65,535"),
    ("fractal -n 1 --size {}x2! -o a.mp4", 16_384, 16_385, "16,384"),
    ("fractal -n 1 --paper {}x100mm -o a.pdf", 5080, 5081, "5080"),
    ("fractal -n 0 --start {} --count", "128.txt", "129.txt", "128"),
    ("fractal {} -n 0 --count", "full.txt", "overfull.txt", "16 MiB"),
    ("fractal -n {} --size 100 -o a.png", 198, 199, "10^32"),
    ("fractal noise -n {} --count", 100_000, 100_001, "100,000"),
    ("fractal noise -n {} --stats", 10_000, 10_001, "10,001"),
    ("maze --center {},0 -o a.png", -(10**30), -(10**30) - 1, "10^30"),
    ("maze --route 0,0:0,{} -o a.png", 10**30, 10**30 + 1, "10^30"),
    ("maze --square {}/0,0 --size 64 -o a.png", 100, 101, "10^30"),
    ("maze --kind labyrinth --layout squares --square {}/0,0 --size 64 -o a.png", 43, 44, "10^30"),
    ("maze --region {}x1000 --puzzle --max-memory 10000000 --scale 1 -o a.png", 990, 1010, "memory limit"),
    ("life --dims {} --count", 100, 101, "100"),
    ("life glider-3d -n 1 --dims {} --count", 6, 7, "6"),
    ("life diehard -n {} --count", 10**9, 10**9 + 1, "1,000,000,000"),
    ("life diehard -n {} --duration 1s -o a.gif", 999_999, 1_000_000, "1,000,000"),
    ("life {} -n 0 --count", "run.rle", "longer.rle", "10,000,000"),
    ("life {} -n 1 --count", "far.lif", "farther.lif", "10^18"),
    ("life glider --rule B3/S23:T{},9 --count", 10**9, 10**9 + 1, "limit"),
    ("frames {} --count", "wide.pbm", "wider.pbm", "1,000,000"),
    ("frames 128.txt --rows {} --count", 128, 1_000_001, "1,000,000"),
    ("convert -delay {} small.pbm small.pbm a.gif", 65_535, 65_536, "65,535"),
]


def write_inputs() -> None:
    for side in (128, 129):
        Path(f"{side}.txt").write_text(("#" * side + "\n") * side)
    for name, size in [("full.txt", 16 << 20), ("overfull.txt", (16 << 20) + 1)]:
        Path(name).write_text("# => ##/#.\n".ljust(size, "\n"))
    for name, width in [("small.pbm", 8), ("wide.pbm", 10**6), ("wider.pbm", 10**6 + 1)]:
        Path(name).write_bytes(f"P4 {width} 1\n".encode() + b"\x0f" * ((width + 7) // 8))
    for name, text in [("run.rle", f"{10**7}o!"), ("longer.rle", f"{10**7 + 1}o!")]:
        Path(name).write_text(text)
    for name, x in [("far.lif", 10**18 - 1), ("farther.lif", 10**18 + 1)]:
        Path(name).write_text(f"#Life 1.06\n{x} 0\n")


def capped(command: str, seconds: int) -> tuple[int, str]:
    def set_caps() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    done = subprocess.run(
        argv(f"gridreel {command}"), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=set_caps, check=False
    )
    return done.returncode, done.stderr.decode()


def check_just_under_and_just_over() -> None:
    write_inputs()
    faults = []
    for command, under, over, mention in LIMITS:
        status, said = capped(command.format(under), SECONDS_UNDER)
        if status != 0:
            faults.append(f"{command.format(under)} gave {status}: {said}")
        status, said = capped(command.format(over), SECONDS_OVER)
        if status not in (1, 2) or mention not in said:
            faults.append(f"{command.format(over)} gave {status}: {said}")
    assert not faults, "\n".join(faults)
