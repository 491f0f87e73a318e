"""Whether our own deflate and LZW earn their place."""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

from stopwatch import Table, seconds
from toolbox import ROOT, Word, output, run


def measured(*words: Word) -> dict[str, tuple[float, int]]:
    """The seconds and the bytes of each compressor."""
    manifest = ROOT / "scripts" / "peers" / "compressors" / "Cargo.toml"
    places: list[Word] = ["--manifest-path", manifest, "--target-dir", ROOT / "target" / "compressors"]
    lines = output(["cargo", "run", "--release", "--locked", *places, *words]).splitlines()
    return {name: (float(time), int(size)) for name, time, size in (line.split("\t") for line in lines)}


def compare(table: Table, work: str, ours: tuple[float, int], peer: str, theirs: tuple[float, int]) -> None:
    own, other = (f"{seconds(time)}, {size:,} bytes" for time, size in [ours, theirs])
    result = f"{theirs[0] / ours[0]:.1f}× as fast, {ours[1] / theirs[1]:.2f}× the size"
    table.row(work, own, f"{peer}: {other}", result, "", None)


def image_data(png: bytes) -> Iterator[bytes]:
    at = 8
    while at < len(png):
        length, name = struct.unpack_from(">I4s", png, at)
        if name == b"IDAT":
            yield png[at + 8 : at + 8 + length]
        at += 12 + length


def bench_deflate(table: Table) -> None:
    pictures: dict[str, list[Word]] = {
        "step 18": ["fractal", table.rulebook, "--scale", 1],
        "an A0 maze": ["maze", "--paper", "A0", "--wall", "1mm", "--passage", "2mm"],
    }
    for work, words in pictures.items():
        run(["gridreel", *words, "--effort", "fast", "-o", "a.png"])
        Path("lines").write_bytes(zlib.decompress(b"".join(image_data(Path("a.png").read_bytes()))))
        results = measured("deflate", "lines")
        for peer in ["libdeflate 6", "zlib-rs 6"]:
            compare(table, f"Our deflate: {work}", results["ours"], peer, results[peer])


def bench_lzw(table: Table) -> None:
    animations: dict[str, tuple[str, list[Word]]] = {
        "the fractal's GIF": ("runs", ["fractal", table.rulebook]),
        "a gun at scale 6": ("runs", ["life", "gosper-gun", "-n", 100, "--scale", 6]),
        "a shaded zoom": ("pixels", ["fractal", "--zoom-loop"]),
    }
    for work, (way, words) in animations.items():
        run(["gridreel", *words, "-o", "a.gif"])
        frames = np.array([frame.convert("L") for frame in ImageSequence.Iterator(Image.open("a.gif"))])
        colors, indices = np.unique(frames, return_inverse=True)
        Path("frames").write_bytes(indices.astype(np.uint8).tobytes())
        results = measured("lzw", "frames", frames.shape[2], frames.shape[1], len(colors))
        compare(table, f"Our LZW by {way}: whole frames of {work}", results[way], "weezl", results["weezl"])
