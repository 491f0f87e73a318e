"""Building the Python package, and installing it afresh."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from toolbox import ROOT, UNOPTIMISED, Word, argv, run

FOLDER = ROOT / "target" / "python"
#: Where the installs share their compiled dependencies.
BUILDS = ROOT / "target" / "install"


def pip(*arguments: Word, python: Word = sys.executable, is_timed: bool = False) -> None:
    # Cargo goes by the times of files, so it would take an unpacked copy of the sources for those that it last built.
    ours = ["--package", "gridreel", "--package", "gridreel-python"]
    run(["cargo", "clean", "--release", *ours, "--manifest-path", ROOT / "Cargo.toml", "--target-dir", BUILDS])
    command = [
        *([] if is_timed else UNOPTIMISED),
        python,
        "-m",
        "pip",
        "--quiet",
        "--disable-pip-version-check",
        *arguments,
    ]
    subprocess.run(argv(command), check=True, env={**os.environ, "CARGO_TARGET_DIR": str(BUILDS)})


@functools.cache
def wheel(*, is_timed: bool) -> Path:
    """It is built from the source package, which tests that too. Set GRIDREEL_WHEEL to try another."""
    if "GRIDREEL_WHEEL" in os.environ:
        return Path(os.environ["GRIDREEL_WHEEL"])
    shutil.rmtree(FOLDER / "dist", ignore_errors=True)
    subprocess.run(["maturin", "sdist", "--out", FOLDER / "dist"], cwd=ROOT, check=True, capture_output=True)
    pip(
        "wheel",
        "--no-deps",
        "--no-cache-dir",
        "--wheel-dir",
        FOLDER / "dist",
        *FOLDER.glob("dist/*.tar.gz"),
        is_timed=is_timed,
    )
    return next(FOLDER.glob("dist/*.whl"))


@functools.cache
def with_package(is_timed: bool = False) -> list[Word]:
    """The words that start this Python with the wheel on its path."""
    shutil.rmtree(FOLDER / "site", ignore_errors=True)
    pip("install", "--no-deps", "--target", FOLDER / "site", wheel(is_timed=is_timed))
    return ["env", f"PYTHONPATH={FOLDER / 'site'}", sys.executable]
