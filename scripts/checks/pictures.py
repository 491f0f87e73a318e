"""Picture files of every kind, against Pillow, ImageMagick and a browser."""

import base64
import io
import itertools
import json
import re
import shutil
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageSequence

from toolbox import FAULTS, MAGICK, argv, fault_samples, run

Frames = list[NDArray[np.uint8]]


def pixels(picture: Image.Image) -> NDArray[np.uint8]:
    """RGBA, with no colour left in what is invisible."""
    array = np.array(picture.convert("RGBA"))
    array[array[..., 3] == 0] = 0
    return array


def numbered(folder: str) -> Frames:
    frames = [pixels(Image.open(file)) for file in sorted(Path(folder).iterdir())]
    shutil.rmtree(folder)
    return frames


def ours(path: Path | str, options: str = "", stdin: bytes = b"") -> Frames:
    run([*argv(f"gridreel frames {options} --scale 1 -o ours/%03d.png"), path], stdin)
    return numbered("ours")


def by_pillow(data: bytes) -> Frames:
    return [pixels(frame) for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]


def by_imagemagick(path: Path | str, options: str = "") -> Frames:
    Path("theirs").mkdir()
    run([MAGICK, path, *options.split(), "-colorspace", "sRGB", "png32:theirs/%03d.png"])
    return numbered("theirs")


#: It prints each file's repeats, and each frame as a PNG in base 64 with its microseconds.
PAGE = """<body><script type="module">
const files = [];
for (const file of FILES) {
  const decoder = new ImageDecoder({ type: "image/KIND", data: Uint8Array.from(atob(file), (it) => it.charCodeAt()) });
  await decoder.tracks.ready;
  const frames = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    const canvas = Object.assign(document.createElement("canvas"), { width: image.codedWidth, height: image.codedHeight });
    canvas.getContext("2d").drawImage(image, 0, 0);
    frames.push([canvas.toDataURL().split(",")[1], image.duration]);
  }
  files.push([String(decoder.tracks.selectedTrack.repetitionCount), frames]);
}
console.log("FRAMES" + JSON.stringify(files));
window.close();
</script>"""


class Played(NamedTuple):
    frames: Frames
    milliseconds: list[int]
    #: 0 is forever.
    plays: int


def by_chromium(files: list[bytes], kind: str = "png") -> list[Played]:
    listed = json.dumps([base64.b64encode(it).decode() for it in files])
    Path("page.html").write_text(PAGE.replace("KIND", kind).replace("FILES", listed))
    options = (
        "--headless --no-sandbox --disable-background-networking --disable-component-update --enable-logging=stderr"
    )
    log = run(
        ["timeout", 120, "chromium", *options.split(), "--user-data-dir=profile", Path("page.html").resolve().as_uri()]
    ).stderr
    found = json.loads(re.findall(rb"FRAMES(\[.*\])", log)[0])
    return [
        Played(
            [by_pillow(base64.b64decode(frame))[0] for frame, _ in frames],
            [(time or 0) // 1000 for _, time in frames],
            0 if repeats == "Infinity" else int(repeats) + 1,
        )
        for repeats, frames in found
    ]


def premultiplied(frames: Frames) -> Frames:
    """As a browser holds them, which loses the finer colour of faint pixels."""
    return [np.frombuffer(Image.fromarray(it).convert("RGBa").tobytes(), np.uint8).reshape(it.shape) for it in frames]


def assert_alike(found: Frames, expected: Frames, levels: int, what: object) -> None:
    assert [frame.shape for frame in found] == [frame.shape for frame in expected], what
    worst = max(np.abs(one.astype(int) - other).max() for one, other in zip(found, expected, strict=True))
    assert worst <= levels, f"{what}: off by {worst}"


def each_of(data: bytes, start: bytes) -> Frames:
    """The pictures of a stream in which each begins with `start`."""
    return [frame for piece in data.split(start)[1:] for frame in by_pillow(start + piece)]


def right_frames(path: Path) -> tuple[Frames, int]:
    """What another program makes of a sample, and by how many levels decoders may differ."""
    data = path.read_bytes()
    match path.name:
        case "two.bmp":
            return each_of(data, data[:14]), 0
        case "three.jpg":
            return each_of(data, b"\xff\xd8\xff"), 2
        case "no-trailer.gif":
            return by_pillow(data + b";"), 0
        case "linear-gamma.png":
            run([MAGICK, path, "gamma.gif"])
            return by_pillow(Path("gamma.gif").read_bytes()), 0
        case "over-opaque.apng":
            # Pillow has the right colours, but blends their opacity as if it were one.
            return [frame | np.array([0, 0, 0, 255], np.uint8) for frame in by_pillow(data)], 1
        case "16bit.apng":
            # Pillow drops the low byte, where gridreel rounds.
            return by_pillow(data), 1
        case _:
            return by_pillow(data), 0


def check_samples_are_read_rightly() -> None:
    samples = fault_samples("pictures/")
    assert len(samples) >= 9
    for sample in samples:
        path = FAULTS / sample["file"]
        for frames in ours(path, sample["options"]), ours("-", sample["options"], path.read_bytes()):
            assert f"{len(frames)} of {frames[0].shape[1]}x{frames[0].shape[0]}" == sample["right"], sample
            assert_alike(frames, *right_frames(path), sample)


#: Names with the options that ImageMagick writes them by.
KINDS = [
    *(f"{kind}.tif -compress {kind}" for kind in ["None", "LZW", "Zip", "RLE"]),
    "fax.tif -monochrome -compress Group4",
    "bilevel.tif -monochrome -compress None",
    "white-is-zero.tif -colorspace Gray -alpha off -define quantum:polarity=min-is-white",
    "grey.tif -colorspace Gray -alpha off",
    "grey4.tif -colorspace Gray -alpha off -depth 4",
    "grey-alpha.tif -colorspace Gray",
    "deep.tif -depth 16",
    "deep-big-endian.tif -depth 16 -define tiff:endian=msb",
    "float.tif -alpha off -depth 32 -define quantum:format=floating-point -compress Zip",
    "palette.tif -alpha off -colors 200 -type Palette",
    "palette4.tif -alpha off -colors 9 -type Palette -define tiff:endian=msb",
    "planes.tif -interlace Plane",
    "tiles.tif -define tiff:tile-geometry=16x16",
    "tiled-planes.tif -interlace Plane -define tiff:tile-geometry=16x16",
    "spare-band.tif -alpha opaque -compress None -define tiff:alpha=unspecified -define tiff:tile-geometry=16x16",
    *(f"lowest-bit-{how}.tif -monochrome -compress {how} -define tiff:fill-order=lsb" for how in ["LZW", "Group4"]),
    "cmyk.tif -alpha off -colorspace CMYK",
    "jpeg.tif -alpha off -compress JPEG",
    *(f"{side}.tif -orient {side}" for side in ["RightTop", "BottomRight", "LeftTop", "LeftBottom"]),
    "tiff64:big.tif",
    "plain.tga -orient TopLeft",
    "packed.tga -orient TopLeft -alpha off -compress RLE",
    "palette.tga -orient TopLeft -alpha off -colors 50 -type Palette",
    "grey.tga -orient TopLeft -alpha off -colorspace Gray",
    "lossless.webp -define webp:lossless=true",
    "lossy.webp",
    "interlaced.png -interlace PNG -depth 16",
    "grey2.png -alpha off -colorspace Gray -depth 2",
    "linear.png -alpha off -colorspace RGB -depth 16",
    "alpha.bmp",
    "packed.bmp -alpha off -colors 50 -compress RLE",
    "progressive.jpg -interlace JPEG",
    "interlaced.gif -interlace GIF",
    "plain.ppm -compress None",
    "plain.pbm -compress None",
    "deep.pgm -depth 16",
    "alpha.pam",
]


def noise(seed: int) -> Image.Image:
    """Blocks of colour, of which some are transparent in part or wholly."""
    random = np.random.default_rng(seed)
    blocks = random.integers(0, 256, (6, 7, 4), dtype=np.uint8)
    blocks[..., 3] = random.choice([0, 90, 255, 255], (6, 7))
    return Image.fromarray(blocks.repeat(5, axis=0).repeat(5, axis=1))


def check_every_kind_of_file_alone_and_in_one_stream() -> None:
    noise(0).save("source.png")
    stream = b""
    all_frames: Frames = []
    for kind in KINDS:
        name, *options = kind.split()
        run([MAGICK, "source.png", *options, name])
        path = Path(name.split(":")[-1])
        frames = ours(path)
        levels = 4 if path.stem in ("jpeg", "lossy", "progressive") else 1 if re.search("16|CMYK|Palette", kind) else 0
        assert_alike(frames, by_imagemagick(path, "-auto-orient"), levels, kind)
        if frames[0].shape == (30, 35, 4):
            stream, all_frames = stream + path.read_bytes(), all_frames + frames
    assert_alike(ours("-", stdin=stream), all_frames, 0, "all in one pipe")


def check_a_tiff_that_would_be_scrambled_is_refused() -> None:
    noise(0).save("source.png")
    run(f"{MAGICK} source.png -compress Zip -define tiff:alpha=unspecified -define tiff:predictor=2 spare.tif")
    assert b"spare bands with a predictor" in run("gridreel frames spare.tif -o out.png", status=1).stderr


def check_what_pillow_writes() -> None:
    first, *rest = map(noise, range(4))
    for frame in rest[1:]:
        frame.paste(rest[0].crop((0, 0, 35, 20)))
    several = {"save_all": True, "append_images": rest, "duration": 70}
    kinds: list[tuple[str, dict[str, object]]] = [
        ("QOI", {}),
        ("TGA", {"rle": True}),
        ("TIFF", several),
        ("WEBP", {**several, "lossless": True}),
        ("WEBP", {**several, "lossless": True, "minimize_size": True}),
        *(("PNG", {**several, "disposal": disposal}) for disposal in range(3)),
        ("PNG", {**several, "default_image": True}),
    ]
    for kind, options in kinds:
        file = io.BytesIO()
        first.save(file, kind, **options)
        expected = by_pillow(file.getvalue())["default_image" in options :]
        assert_alike(ours("-", stdin=file.getvalue() * 2), expected * 2, 0, (kind, options))
    first.save("timed.webp", save_all=True, append_images=rest, duration=[30, 50, 70, 900], loop=3)
    run("gridreel frames timed.webp -o timed.gif")
    timed = Image.open("timed.gif")
    assert timed.info["loop"] == 2
    assert [frame.info["duration"] for frame in ImageSequence.Iterator(timed)] == [30, 50, 70, 900]


def random_apng(seed: int) -> bytes:
    """Patches with every way of blending and disposal, at 8 or 16 bits."""
    random, depth, numbers = np.random.default_rng(seed), 8 << seed % 2, itertools.count()
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", 35, 30, depth, 6, 0, 0, 0)), (b"acTL", struct.pack(">II", 6, 0))]
    for index in range(6):
        left, top, right, bottom = random.integers(0, 12, 4) * (index > 0)
        patch = np.array(noise(10 * seed + index))[top : 30 - bottom, left : 35 - right]
        place = (patch.shape[1], patch.shape[0], left, top)
        ways = (random.integers(3), random.integers(2))
        chunks.append((b"fcTL", struct.pack(">5I2H2B", next(numbers), *place, 1, 10, *ways)))
        data = zlib.compress(b"".join(b"\0" + row.repeat(depth // 8).tobytes() for row in patch))
        chunks.append((b"fdAT", struct.pack(">I", next(numbers)) + data) if index else (b"IDAT", data))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in [*chunks, (b"IEND", b"")]
    )


def check_apng_plays_as_in_a_browser() -> None:
    files = [*map(random_apng, range(16)), *(path.read_bytes() for path in sorted(FAULTS.glob("pictures/*.apng")))]
    for index, (file, expected) in enumerate(zip(files, by_chromium(files), strict=True)):
        assert_alike(premultiplied(ours("-", stdin=file)), premultiplied(expected.frames), 3, index)
