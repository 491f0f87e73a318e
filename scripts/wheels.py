"""Building the Python package, and installing it afresh."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from toolbox import ROOT, Word

FOLDER = ROOT / "target" / "python"


def pip(*arguments: Word, python: Word = sys.executable) -> None:
    """Builds share the program's compiled dependencies."""
    command = [str(word) for word in [python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]]
    subprocess.run(command, check=True, env={**os.environ, "CARGO_TARGET_DIR": str(ROOT / "target")})


@functools.cache
def wheel() -> Path:
    """It is built from the source package, which tests that too. Set GRIDREEL_WHEEL to try another."""
    if "GRIDREEL_WHEEL" in os.environ:
        return Path(os.environ["GRIDREEL_WHEEL"])
    shutil.rmtree(FOLDER / "dist", ignore_errors=True)
    subprocess.run(["maturin", "sdist", "--out", FOLDER / "dist"], cwd=ROOT, check=True, capture_output=True)
    pip("wheel", "--no-deps", "--no-cache-dir", "--wheel-dir", FOLDER / "dist", *FOLDER.glob("dist/*.tar.gz"))
    return next(FOLDER.glob("dist/*.whl"))


@functools.cache
def with_package() -> list[Word]:
    """The words that start this Python with the wheel on its path."""
    shutil.rmtree(FOLDER / "site", ignore_errors=True)
    pip("install", "--no-deps", "--target", FOLDER / "site", wheel())
    return ["env", f"PYTHONPATH={FOLDER / 'site'}", sys.executable]
