"""Life against published answers, and against Golly on Golly's own patterns."""

import csv
import gzip
import re
from pathlib import Path

from toolbox import DATA, MAGICK, output, run

STARTS = DATA / "life"
GOLLY = Path("/usr/share/golly/Patterns")
GLIDER = ".#.\n..#\n###\n"
#: What a refusal must call each kind of file that is not RLE or Life 1.0x.
FORMATS = {".mc": "macrocell", ".mcl": "MCell", ".zip": "zip", ".lua": "Lua"}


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
    header = re.search(rb"(?:^|[\r\n])x ?=[^\r\n]*rule ?= ?([^\r\n]+)", content)
    assert header, f"{path} is refused, though it states no rule"
    return header[1].decode().strip()


def check_gollys_patterns_run_alike_or_are_refused_by_name() -> None:
    steps, matched = 64, 0
    for path in sorted(path for path in GOLLY.rglob("*") if path.is_file()):
        ours = run(["gridreel", "life", path, "-n", steps, "--count"], status=None)
        if ours.returncode == 0:
            theirs = output(["bgolly", "-m", steps, "-i", steps, path]).splitlines()[-1]
            assert theirs.replace(",", "") == f"{steps}: {ours.stdout.decode().strip()}", (path, theirs, ours.stdout)
            matched += 1
        else:
            message = ours.stderr.decode().replace(str(path), "")
            name = FORMATS.get(path.suffixes[0]) or stated_rule(path)
            assert ours.returncode == 1 and name in message and "not supported" in message, (path, message)
    assert matched >= 150, matched


def check_bounded_grids_hold_the_same_cells_as_gollys() -> None:
    for grid in ["T33,20", "P33,20", "T7,64", "P0,9", "T40,0"]:
        Path("start.rle").write_text(f"x = 7, y = 3, rule = B3/S23:{grid}\nbo$3bo$2o2b3o!\n")
        run("bgolly -m 150 -o theirs.rle start.rle")
        theirs = output("gridreel life theirs.rle -n 0 --rule Life -o -")
        assert output("gridreel life start.rle -n 150 -o -") == theirs, grid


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
