"""The commands of the release's manual still give the same results, which are stored as hashes.

After a deliberate change, set GRIDREEL_RELIST=1 to write the hashes again, and commit them with the change's line in
CHANGELOG.md.
"""

import contextlib
import hashlib
import io
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageSequence

from manual import blocks, run_shell, runnable
from toolbox import RELEASE, ROOT, assert_listed, run

HASHES = ROOT / "tests" / "interface" / "pixels.txt"
#: Completions and the man page grow with the options, and a pyramid's label names the version.
UNCOMPARED = ("*.bash", "*.1", "gridreel.txt")
#: These keep the pace of a running program, which differs from run to run.
RECORDINGS = ("rain.gif",)


def decoded_frames(file: bytes, is_timed: bool = True) -> Iterator[bytes]:
    """Each frame's size, time and pixels."""
    Image.MAX_IMAGE_PIXELS = None
    with Image.open(io.BytesIO(file)) as picture:
        yield f"plays {picture.info.get('loop')}".encode()
        for frame in ImageSequence.Iterator(picture):
            yield frame.convert("RGBA").tobytes()
            # A WebP's frame has its time only once it is decoded.
            yield f"{frame.size} for {frame.info.get('duration') if is_timed else None}".encode()


def content(path: Path) -> Iterator[bytes]:
    """What a file shows, whichever way it was compressed or written."""
    if path.suffix in (".png", ".gif", ".apng", ".webp"):
        yield from decoded_frames(path.read_bytes(), is_timed=path.name not in RECORDINGS)
    elif path.suffix == ".svg":
        yield from decoded_frames(run(["rsvg-convert", "--width", 1000, "--keep-aspect-ratio", path]).stdout)
    elif path.suffix == ".pdf":
        yield run(["pdftoppm", "-r", 40, path]).stdout
        yield run(["pdftotext", path, "-"]).stdout
    else:
        yield path.read_bytes()


def results_of(page: Path, examples: Path) -> dict[str, str]:
    """Runs a page's commands here. Gives a hash of what they print, and one for each file or numbered series."""
    hashes: dict[str, hashlib._Hash] = defaultdict(hashlib.sha256)
    shutil.copytree(examples, "examples")
    for block in blocks(page):
        hashes["(printed)"].update(run_shell(runnable(block)))
    shutil.rmtree("examples")
    for path in sorted(Path().rglob("*")):
        if path.is_file() and not any(map(path.match, UNCOMPARED)):
            series = re.sub(r"\d+(?=[._/])", "#", str(path))
            hashes[series].update(bytes(path))
            for part in content(path):
                hashes[series].update(part)
    return {name: digest.hexdigest()[:16] for name, digest in hashes.items()}


def check_the_commands_of_its_manual_give_the_same_pixels() -> None:
    tree = Path("release").resolve()
    tree.mkdir()
    archive = run(["git", "-C", ROOT, "archive", RELEASE, "README.md", "docs", "examples"]).stdout
    run(["tar", "-x", "-C", tree], stdin=archive)
    lines = []
    for page in filter(blocks, [tree / "README.md", *sorted(tree.glob("docs/*.md"))]):
        Path(page.stem).mkdir()
        with contextlib.chdir(page.stem):
            results = results_of(page, tree / "examples")
        lines += [f"{digest} {page.name}: {name}" for name, digest in results.items()]
    assert len(lines) > 100
    assert_listed(HASHES, lines)
