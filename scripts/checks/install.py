"""The program installs from its crate and from git, and the library stands alone."""

import tarfile
from pathlib import Path

from toolbox import ROOT, UNOPTIMISED, output, run

MANIFEST = ["--locked", "--manifest-path", str(ROOT / "Cargo.toml")]
#: One folder for both installs, so that the dependencies are compiled once.
INSTALL = [*UNOPTIMISED, "cargo", "install", "--locked", "--target-dir", str(ROOT / "target" / "install")]


def run_the_main_jobs(program: Path) -> None:
    assert output([program, "--version"]).startswith("gridreel ")
    run([program, "fractal"])
    run([program, "maze", "--paper", "A2", "--shade", "distance", "--title", "Maze", "-o", "poster.pdf"])
    run(["gifsicle", "--info", "output/fractal.gif"])
    frames = list(Path("output/fractal").iterdir())
    assert len(frames) == 19
    run(["pngcheck", *frames])
    run("qpdf --check poster.pdf")


def check_from_the_crate() -> None:
    run(["cargo", "package", "--no-verify", "--allow-dirty", *MANIFEST, "--target-dir", "packed"])
    with tarfile.open(next(Path("packed/package").glob("*.crate"))) as crate:
        crate.extractall("unpacked", filter="data")
    run([*INSTALL, "--path", next(Path("unpacked").iterdir()), "--root", "installed"])
    run_the_main_jobs(Path("installed/bin/gridreel").resolve())


def check_from_git() -> None:
    run([*INSTALL, "--git", ROOT.as_uri(), "gridreel", "--root", "installed"])
    run_the_main_jobs(Path("installed/bin/gridreel").resolve())


def check_the_library_alone_needs_no_program_crates() -> None:
    tree = output(["cargo", "tree", "--no-default-features", "--edges", "normal", "--prefix", "none", *MANIFEST])
    crates = {line.split()[0] for line in tree.splitlines()}
    assert "gif" in crates and not crates & {"axum", "clap", "ctrlc", "hyper", "indicatif", "tokio"}
    assert not crates & {"libdeflate-sys", "libwebp-sys"}
