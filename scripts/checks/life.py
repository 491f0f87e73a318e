"""Life against published answers, and against Golly on Golly's own patterns."""

import base64
import csv
import gzip
import os
import pty
import random
import re
import select
import signal
import subprocess
import termios
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from toolbox import DATA, FAULTS, MAGICK, argv, fault_samples, output, run

STARTS = DATA / "life"
GOLLY = Path("/usr/share/golly/Patterns")
GLIDER = ".#.\n..#\n###\n"
#: What a refusal must call each kind of file that is not read.
FORMATS = {".mcl": "MCell", ".zip": "zip", ".lua": "Lua"}
#: Patterns, steps, and the populations that Golly and lifelib give.
FAR_AHEAD: list[tuple[Path | str, int, int]] = [
    ("gosper-gun", 10**18, 166666666666666713),
    (GOLLY / "Life/Breeders/breeder.lif", 10**6, 1302934279),
    (GOLLY / "HashLife/metapixel-galaxy.mc.gz", 2**20, 6835194),
    (GOLLY / "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 2**20, 36550),
    (GOLLY / "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 2**18, 106762),
    (GOLLY / "Life/Methuselahs/lidka-predecessor.rle", 2**15, 1623),
    (GOLLY / "Generations/Delta.rle", 2048, 9059),
    (GOLLY / "WireWorld/primes.mc", 2**17, 62037),
]


def check_published_counts() -> None:
    with (STARTS / "answers.tsv").open() as table:
        answers = list(csv.DictReader(table, delimiter="\t"))
    assert answers
    for answer in answers:
        count = output(["gridreel", "life", STARTS / answer["file"], "--dims", answer["dims"], "--count"])
        assert count == answer["count_at_step_6"] + "\n", answer


def check_every_spelling_of_the_glider() -> None:
    paths = sorted((STARTS / "patterns").iterdir())
    assert paths
    for path in paths:
        for step in (0, 100):
            assert output(["gridreel", "life", path, "-n", step, "-o", "-"]) == GLIDER, path


def stated_rule(path: Path) -> str:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    header = re.search(rb"(?:^|[\r\n])(?:x ?=[^\r\n]*rule ?= ?|#R )([^\r\n]+)", content)
    assert header, f"{path} is refused, though it states no rule"
    return header[1].decode().strip()


def golly(path: Path | str, steps: int, *options: str) -> int:
    """The population so many steps after the file's own."""
    for algorithm in ["HashLife", "Generations", "RuleLoader"]:
        start = ["bgolly", "-a", algorithm, "-s", f"{GOLLY.parent}/Rules/"]
        first = run([*start, "-m", 0, path], status=None)
        if first.returncode == 0:
            own_step = int(first.stdout.decode().splitlines()[-1].split(":")[0].replace(",", ""))
            lines = output([*start, "-m", own_step + steps, "-i", steps, *options, path]).splitlines()
            step, count = (int(part) for part in [it for it in lines if ": " in it][-1].replace(",", "").split(":"))
            assert step == own_step + steps, lines
            return count
    raise AssertionError(f"Golly does not read {path}")


def count(path: Path | str, options: str) -> int:
    return int(output(["gridreel", "life", path, "--count", *options.split()]))


def check_gollys_patterns_run_alike_or_are_refused_by_name() -> None:
    def runs_alike(path: Path) -> bool:
        ours = run(["gridreel", "life", path, "-n", 8, "--count"], status=None)
        if ours.returncode == 0:
            assert (int(ours.stdout), count(path, "-n 1000")) == (golly(path, 8), golly(path, 1000)), path
        else:
            message = ours.stderr.decode().replace(str(path), "")
            name = FORMATS.get(path.suffixes[0]) or stated_rule(path)[:30]
            assert ours.returncode == 1 and name in message and "not supported" in message, (path, message)
        return ours.returncode == 0

    with ThreadPoolExecutor(2) as pool:
        matched = sum(pool.map(runs_alike, sorted(path for path in GOLLY.rglob("*") if path.is_file())))
    assert matched >= 205, matched


def check_known_populations_far_ahead() -> None:
    for pattern, steps, population in FAR_AHEAD:
        assert count(pattern, f"-n {steps}") == population, pattern


def check_samples_that_are_easy_to_misread() -> None:
    samples = fault_samples("life/")
    assert len(samples) >= 9
    for sample in samples:
        assert count(FAULTS / sample["file"], sample["options"]) == int(sample["right"]), sample


def check_golly_reads_what_is_saved_and_has_the_same_cells() -> None:
    chance = random.Random(1)
    grids = [
        "T33,20",
        "P33,20",
        "T17,64",
        "P0,19",
        "T40,0",
        "T30+7,20",
        "T30,20-3",
        "K21*,20",
        "K20,21*",
        "C20,19",
        "S20",
    ]
    rules = [f"B3/S23:{grid}" for grid in grids] + ["B2-a/S12:T20,20", "345/2/4:K30*,20", "LifeHistory:P20,20"]
    rules += [
        "B3/S23",
        "B2ek3-q/S1c23",
        "B2/S34H",
        "B13/S012V",
        "/2/3",
        "12/2a3/30",
        "34/2/5H",
        "WireWorld",
        "LifeHistory",
    ]
    # With three states, since Golly's engines for two turn some MAP rules upside down.
    maps = (base64.b64encode(bytes(1) + chance.randbytes(size - 1)).decode().rstrip("=") for size in (4, 16, 64))
    rules += ["W110", *(f"MAP{code}/3" for code in maps)]
    for rule in rules:
        states = ".A.A" + {"WireWorld": "BCCCC", "LifeHistory": "BCDE" * 3 + ".A" * 9 + "F"}.get(rule.split(":")[0], "")
        cells = "$".join("".join(chance.choices(states, k=15)) for _ in range(14)).replace(".", "b").replace("A", "o")
        Path("start.rle").write_text(f"x = 15, y = 14, rule = {rule}\n{cells}!\n")
        run("gridreel life start.rle -n 25 -o ours.rle -o ours.mc")
        expected = output("gridreel life start.rle -n 60 -o -")
        for start, steps in [("start.rle", 60), ("ours.rle", 35), ("ours.mc", 35)]:
            golly(start, steps, "-o", "theirs.rle")
            assert output("gridreel life theirs.rle -n 0 -o -") == expected, (rule, start)
            assert output(f"gridreel life {start} -n {steps} -o -") == expected, (rule, start)


def check_chaos_without_end_shows_progress_and_stops_within_its_memory() -> None:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = argv("gridreel life 2obo$bo2bo$b4o$2o2bo$ob2o! --rule B34/S34 -n 1e18 --count --max-memory 64MiB")
    with subprocess.Popen(command, stderr=theirs, env={**os.environ, "TERM": "xterm"}) as child:
        shown, deadline = b"", time.monotonic() + 60
        while len(set(re.findall(rb"step: ([\d,]+) ", shown))) < 3 and time.monotonic() < deadline:
            shown += os.read(ours, 1 << 16) if select.select([ours], [], [], 1)[0] else b""
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())
        child.send_signal(signal.SIGINT)
        assert child.wait(timeout=2) != 0
    assert peak and int(peak[1]) < (64 + 12) * 1024, peak
    assert time.monotonic() < deadline, shown[-200:]


def check_every_view_in_every_format() -> None:
    names = [f"out.{extension}" for extension in ["png", "svg", "pdf", "gif", "apng", "mp4", "webm", "dzi", "txt"]]
    outputs = " ".join(f"-o {name}" for name in names)
    for look in ["--dims 4", "--dims 12", "--view voxels", "gosper-gun --trails --follow"]:
        run(f"gridreel life {look} -n 3 --scale 4 {outputs}")
        assert all(Path(name).stat().st_size for name in names), look
        for moving in ["out.gif", "out.apng"]:
            probe = "ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0"
            assert output(f"{probe} {moving}") == "4\n", (look, moving)
        width, height = output([MAGICK, "out.png", "-format", "%w %h", "info:"]).split()
        run(f"rsvg-convert -w {width} -h {height} out.svg -o svg.png")
        run(f"pdftoppm -png -singlefile -scale-to-x {width} -scale-to-y {height} out.pdf pdf")
        for drawn in ["svg.png", "pdf.png"]:
            difference = ["-compose", "difference", "-composite", "-format", "%[fx:mean]", "info:"]
            assert float(output([MAGICK, "out.png", drawn, *difference])) < 0.03, (look, drawn)
