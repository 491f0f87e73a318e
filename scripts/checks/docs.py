"""Every command in the docs and in `--help` runs, and so does every example."""

import re
from pathlib import Path

from manual import PAGES, blocks, furnish, run_shell, runnable
from toolbox import ROOT, output, run, scratch_folder


def check_commands_in_the_manual() -> None:
    for page in PAGES:
        with scratch_folder():
            furnish()
            for block in blocks(page):
                run_shell(runnable(block))
            for picture in Path("output/gallery").glob("*"):
                assert (ROOT / picture).exists(), f"{page.name} makes {picture}; run scripts/gallery"


def check_examples_in_the_help() -> None:
    furnish()
    for command in ["", "fractal", "life", "maze", "frames", "record", "convert", "completions"]:
        examples = re.split(r"Examples?:\n", output(f"gridreel {command} --help"))[1].split("\n\n")[0]
        assert "gridreel" in examples
        run_shell(examples)


def check_library_examples() -> None:
    for example in sorted((ROOT / "examples").glob("*.rs")):
        features = ["--features", "ndarray"] if "ndarray" in example.read_text() else []
        manifest = ["--manifest-path", str(ROOT / "Cargo.toml")]
        run(["cargo", "run", "--quiet", "--locked", *manifest, *features, "--example", example.stem])


def check_gallery_is_small() -> None:
    for picture in (ROOT / "output" / "gallery").iterdir():
        assert picture.stat().st_size < 3_000_000, picture
