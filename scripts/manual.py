"""The shell commands in the docs."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from toolbox import GRIDREEL, ROOT
from wheels import with_package

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page: Path) -> list[str]:
    """The `sh` blocks of a page. A block that cannot end by itself, or needs a cluster, is marked `console`."""
    return re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def furnish() -> None:
    """Gives the current folder what the docs' commands expect of a checkout."""
    shutil.copytree(ROOT / "examples", "examples")


def runnable(block: str) -> str:
    """A block without its lines for cargo and the scripts, which `.ci/run` itself runs as the docs give them."""
    lines = block.replace("cargo run --release --", "gridreel").splitlines()
    return "\n".join(line for line in lines if not line.startswith(("cargo ", "scripts/", ".ci/")))


def run_shell(script: str) -> bytes:
    """Gives what the script printed."""
    path = f"{Path(GRIDREEL).parent}{os.pathsep}{os.environ['PATH']}"
    # Only scripts that import the package wait for it to be built.
    with_python = with_package()[:-1] if "examples/figures/" in script else []
    command = [*map(str, with_python), "bash", "-euo", "pipefail", "-c", script]
    done = subprocess.run(
        command, env={**os.environ, "PATH": path}, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode != 0:
        raise AssertionError(f"{script}\nexited with {done.returncode}\n{done.stderr.decode(errors='replace')}")
    return done.stdout
