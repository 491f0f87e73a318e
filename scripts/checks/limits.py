"""The stated limits, from just under and just over, with capped memory and time."""

import os
import resource
import subprocess
from pathlib import Path

import matplotlib
from PIL import Image

from toolbox import ROOT, argv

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
    ("life glider -n {} --count", 10**30, 10**30 + 1, "10^30"),
    ("life diehard --rule B3/S23:T40,40 -n {} --count", 10**9, 10**9 + 1, "10^9"),
    ("life blinker.txt --dims 3 --rule B/S -n {} --count", 10**9, 10**9 + 1, "10^9"),
    ("life diehard -n {} --region 1 --scale 1 -o a.gif", 999_999, 1_000_000, "1,000,000"),
    ("life diehard -n {} --region 9 --to-region 5 --live --duration 1s -o a.gif", 2**63 - 2, 2**63, "--every"),
    ("life glider --rule B2/S/C{} --count", 256, 257, "256"),
    ("life deep{}.mc -n 0 --count", 110, 111, "2^110"),
    ("life {} -n 0 --count", "run.rle", "longer.rle", "10,000,000"),
    ("life {}.lif -n 1 --count", 2 * 10**30, 2 * 10**30 + 1, "10^30"),
    ("life {}.lif --dims 3 -n 1 --count", 2 * 10**18 - 99, 2 * 10**18 + 1, "10^18"),
    ("life glider --rule B3/S23:T{},9 --count", 10**9, 10**9 + 1, "limit"),
    ("frames {} --count", "wide.pbm", "wider.pbm", "1,000,000"),
    ("frames 128.txt --rows {} --count", 128, 1_000_001, "1,000,000"),
    ("frames {}.npy --count", "padded", "overpadded", "header"),
    ("frames {}.cast --count", 4096, 4097, "4,096"),
    ("frames small.pbm --sprite #=sprite{}.png -o a.png", 1024, 1025, "1,024"),
    ("frames small.pbm --title T --font font{}.ttf -o a.png", 64 << 20, (64 << 20) + 1, "64 MiB"),
    ("frames small.pbm --sprite #=padded{}.png -o a.png", 32 << 20, (32 << 20) + 1, "32 MiB"),
    ("maze --shape padded{}.png -o a.png", 256 << 20, (256 << 20) + 1, "256 MiB"),
    ("maze --shape tall{}.png -o a.png", 12_000, 12_001, "120,000,000"),
    ("maze --text {} --region 2500x20 --scale 1 -o a.png", "I" * 500, "I" * 501, "500"),
    ("maze --map-scale {} -o a.png", 10**30, 10**30 + 1, "1e30"),
    ("maze --puzzles {} --region 6x6 -o a.pdf", 10_000, 10_001, "10,000"),
    ("maze --puzzles 100 --answers {} --region 6x6 -o a.pdf", 100, 101, "100"),
    ("maze --paper A6 --panels {}x1 -o a.pdf", 100, 101, "100"),
    ("fractal -n 1 --size {}x2! -o a.webp", 16_383, 16_384, "16,383"),
    ("fractal -n 1 --loop {} -o a.webp", 65_535, 65_536, "65,535"),
    ("fractal symbols{}.txt -n 1 --count", 64, 65, "64"),
    ("fractal carpet --zoom-loop --size 1 --fps 50 --duration {}s -o a.gif", 20_000, 20_001, "1,000,000"),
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
    for x in (2 * 10**18 - 99, 2 * 10**18 + 1, 2 * 10**30, 2 * 10**30 + 1):
        Path(f"{x}.lif").write_text(f"#Life 1.06\n{x} 0\n")
    Path("blinker.txt").write_text("###\n")
    for depth in (110, 111):
        # The cell is beside the middle at every depth.
        nodes = [f"{level} {level - 3} 0 0 0\n" for level in range(4, depth)] + [f"{depth} 0 0 0 {depth - 3}\n"]
        Path(f"deep{depth}.mc").write_text("".join(["[M2]\n*$\n", *nodes]))
    for count in (64, 65):
        rules = (f"{cell} => {cell * 2}/{cell * 2}\n" for cell in map(chr, range(0x410, 0x410 + count)))
        Path(f"symbols{count}.txt").write_text("".join(rules))
    for name, length in [("padded", 10_000), ("overpadded", 10_001)]:
        header = "{'descr': '|u1', 'fortran_order': False, 'shape': (1, 2)}".ljust(length - 1) + "\n"
        Path(f"{name}.npy").write_bytes(b"\x93NUMPY\1\0" + length.to_bytes(2, "little") + header.encode() + b"\0\1")
    for side in (4096, 4097):
        Path(f"{side}.cast").write_text(
            f'{{"version": 2, "width": {side}, "height": 3}}\n[0, "o", "\\u001b[2J\\u001b[H#.#\\r\\n.#."]\n'
        )


def write_assets() -> None:
    def write_padded(name: str, content: bytes, size: int) -> None:
        Path(name).write_bytes(content)
        os.truncate(name, size)

    for side in (1024, 1025):
        Image.new("1", (side, 9)).save(f"sprite{side}.png")
    for height in (12_000, 12_001):
        Image.new("1", (10_000, height)).save(f"tall{height}.png")
    font = Path(matplotlib.get_data_path(), "fonts", "ttf", "STIXGeneral.ttf").read_bytes()
    for over in (0, 1):
        write_padded(f"font{(64 << 20) + over}.ttf", font, (64 << 20) + over)
        for size in (32 << 20, 256 << 20):
            write_padded(f"padded{size + over}.png", (ROOT / "examples/sprites/robot.png").read_bytes(), size + over)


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
    write_assets()
    faults = []
    for command, under, over, mention in LIMITS:
        status, said = capped(command.format(under), SECONDS_UNDER)
        if status != 0:
            faults.append(f"{command.format(under)} gave {status}: {said}")
        status, said = capped(command.format(over), SECONDS_OVER)
        if status not in (1, 2) or mention not in said:
            faults.append(f"{command.format(over)} gave {status}: {said}")
    assert not faults, "\n".join(faults)
