"""What the checks and the benchmarks share."""

from __future__ import annotations

import contextlib
import csv
import difflib
import importlib
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
#: Other people's puzzle inputs and their answers, which are not part of the project.
DATA = Path(os.environ.get("GRIDREEL_DATA", ROOT.parent / "shared" / "data")).resolve()
FAULTS = DATA / "faults"
#: Set GRIDREEL to try another build.
GRIDREEL = str(Path(os.environ.get("GRIDREEL", ROOT / "target" / "release" / "gridreel")).resolve())
#: Debian's name first, since other programs call themselves `convert` too.
MAGICK = shutil.which("convert-im6") or shutil.which("magick") or "convert"

#: The words before a build that tries only the packaging, for which the optimiser would be most of the time.
UNOPTIMISED = ["env", "CARGO_PROFILE_RELEASE_OPT_LEVEL=0"]

#: The commit whose programs, scripts and stored files must keep working.
RELEASE = "83463d7"

Word = str | int | Path
#: A string is split as a shell would split it, but nothing is expanded.
Command = str | Sequence[Word]


def argv(command: Command) -> list[str]:
    """The words of a command, in which `gridreel` means the build under test."""
    words = shlex.split(command) if isinstance(command, str) else [str(word) for word in command]
    return [GRIDREEL, *words[1:]] if words[0] == "gridreel" else words


def run(command: Command, stdin: bytes = b"", status: int | None = 0) -> subprocess.CompletedProcess[bytes]:
    """Runs a command, and fails unless it exits with `status`. `None` accepts any."""
    done = subprocess.run(argv(command), input=stdin, capture_output=True, check=False)
    if status is not None and done.returncode != status:
        message = done.stderr.decode(errors="replace") + done.stdout[:2000].decode(errors="replace")
        raise AssertionError(f"{shlex.join(argv(command))} exited with {done.returncode}\n{message}")
    return done


def output(command: Command, stdin: bytes = b"") -> str:
    return run(command, stdin).stdout.decode()


def fault_samples(*folders: str) -> list[dict[str, str]]:
    """The files in these folders that are easy to misread, each with its options and its right reading."""
    rows = csv.DictReader((FAULTS / "expected.tsv").read_text().splitlines(), delimiter="\t")
    return [row for row in rows if row["file"].startswith(folders)]


def build() -> None:
    if "GRIDREEL" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)


def released(path: str) -> str:
    """A file as the release had it."""
    return output(["git", "-C", ROOT, "show", f"{RELEASE}:{path}"])


def released_program() -> Path:
    """The program as the release had it, which is built the first time."""
    folder = ROOT / "target" / f"release-{RELEASE}"
    program = folder / "target" / "release" / "gridreel"
    if not program.exists():
        folder.mkdir(parents=True, exist_ok=True)
        run(["tar", "-x", "-C", folder], run(["git", "-C", ROOT, "archive", RELEASE]).stdout)
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=folder, check=True)
    return program


def assert_listed(listing: Path, lines: list[str]) -> None:
    """Fails unless a stored listing has just these lines. GRIDREEL_RELIST=1 writes it again first."""
    if os.environ.get("GRIDREEL_RELIST"):
        listing.write_text("\n".join(lines) + "\n")
    changes = list(difflib.unified_diff(listing.read_text().splitlines(), lines, "listed", "now", lineterm="", n=0))
    assert not changes, "\n".join(changes)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Works in an empty folder, and removes it afterwards."""
    with tempfile.TemporaryDirectory(prefix="gridreel-") as folder, contextlib.chdir(folder):
        yield Path(folder)


def discover(package: str, prefix: str, wanted: Sequence[str]) -> list[tuple[str, Callable[..., None]]]:
    """The functions named `prefix...` in a folder of scripts, as `module.name`, if that holds a wanted word."""
    found = []
    for path in sorted((ROOT / "scripts" / package).glob("[a-z]*.py")):
        for name, function in vars(importlib.import_module(f"{package}.{path.stem}")).items():
            full_name = f"{path.stem}.{name.removeprefix(prefix)}"
            if name.startswith(prefix) and callable(function) and (not wanted or any(w in full_name for w in wanted)):
                found.append((full_name, function))
    if not found:
        raise SystemExit(f"nothing in scripts/{package} matches {' '.join(wanted)}")
    return found
