"""Many kinds of input to the Python package, each beside the plain way with Pillow. It prints the times as JSON."""

import json
import sys
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

import gridreel
from array_races import VIRIDIS, portrait, waves
from stopwatch import race_calls

random = np.random.default_rng(2)


@dataclass
class Race:
    output: str
    make_frames: Callable[[], list[Any]]
    #: Pillow's picture of one frame.
    picture: Callable[[Any], Image.Image]
    options: dict[str, Any] = field(default_factory=dict)


def indexed(cells: ArrayLike) -> Image.Image:
    image = Image.fromarray(np.asarray(cells).astype(np.uint8))
    image.putpalette(VIRIDIS)
    return image


def shaded(numbers: NDArray[Any]) -> Image.Image:
    low, high = np.nanmin(numbers), np.nanmax(numbers)
    return indexed((numbers - low) * (255 / (high - low)))


def from_places(places: Iterable[tuple[Any, Any]], values: ArrayLike = 1) -> Image.Image:
    cells = np.zeros((300, 300), np.uint8)
    x, y = np.array(list(places), int).T
    cells[y, x] = values
    return indexed(cells)


def from_rows(rows: list[str]) -> Image.Image:
    codes = np.frombuffer("".join(rows).encode("utf-32-le"), np.uint32)
    return indexed(codes.reshape(len(rows), -1))


def blobs(side: int, frames: int, kinds: int) -> list[Any]:
    return [((waves(side, step / 5) + 2) * (kinds / 4.01)).astype(np.int64) for step in range(frames)]


def lit_places() -> list[list[tuple[int, int]]]:
    return [[(x, y) for x, y in np.argwhere(random.random((300, 300)) < 0.1).tolist()] for _ in range(30)]


def printed(alphabet: str) -> list[list[str]]:
    return [["".join(row) for row in np.array(list(alphabet))[frame]] for frame in blobs(200, 50, len(alphabet))]


def with_holes(numbers: NDArray[Any]) -> NDArray[Any]:
    return np.where(numbers > 1.5, np.nan, numbers)


def shrunk(numbers: NDArray[Any]) -> Image.Image:
    return shaded(numbers).convert("RGB").resize((750, 750), Image.Resampling.BOX)


RACES = {
    "a 10x10 board to a PNG": Race("a.png", lambda: blobs(10, 1, 3), indexed),
    "4000x4000 truth values to a PNG": Race("a.png", lambda: [waves(4000) > 0], Image.fromarray),
    "2000x2000 int64 of five kinds to a PNG": Race("a.png", lambda: blobs(2000, 1, 5), indexed),
    "2000x2000 bytes to a PNG": Race("a.png", lambda: [blobs(2000, 1, 256)[0].astype(np.uint8)], indexed),
    "2000x2000 float32 to a PNG": Race("a.png", lambda: [waves(2000).astype(np.float32)], shaded),
    "2000x2000 floats in Fortran's order to a PNG": Race("a.png", lambda: [waves(2000).T], shaded),
    "2000x2000 floats with gaps to a PNG": Race("a.png", lambda: [with_holes(waves(2000))], shaded),
    "2000x2000 floats on a log scale to a PNG": Race(
        "a.png", lambda: [np.exp(waves(2000))], lambda numbers: shaded(np.log(numbers)), {"log": True}
    ),
    "3000x3000 floats to a 750x750 PNG": Race("a.png", lambda: [waves(3000)], shrunk, {"scale": None, "size": 750}),
    "a 2000x2000 photograph to a PNG": Race("a.png", lambda: [portrait(2000, 2000)], Image.fromarray),
    "a 1000x1000 photograph in floats to a PNG": Race(
        "a.png", lambda: [portrait(1000, 1000) / 255], lambda it: Image.fromarray((it * 255 + 0.5).astype(np.uint8))
    ),
    "5,000 frames of 16x16 to a GIF": Race("a.gif", lambda: list(random.random((5000, 16, 16)) < 0.3), indexed),
    "30 frames of 600x600 int64 to a GIF": Race("a.gif", lambda: blobs(600, 30, 5), indexed),
    "30 frames of 600x600 int64 to an APNG": Race("a.apng", lambda: blobs(600, 30, 5), indexed),
    "50 frames of nested lists of numbers to a GIF": Race(
        "a.gif", lambda: [frame.tolist() for frame in blobs(200, 50, 5)], indexed
    ),
    "50 frames of ASCII rows to a GIF": Race("a.gif", lambda: printed(".#o"), from_rows),
    "50 frames of rows of blocks to a GIF": Race("a.gif", lambda: printed("·█▒"), from_rows),
    "50 frames of rows of emoji to a GIF": Race("a.gif", lambda: printed("⬜🌲🔥"), from_rows),
    "30 dicts of places to a GIF": Race(
        "a.gif",
        lambda: [{place: place[0] % 4 for place in places} for places in lit_places()],
        lambda cells: from_places(cells, list(cells.values())),
    ),
    "30 sets of complex numbers to a GIF": Race(
        "a.gif",
        lambda: [{complex(*place) for place in places} for places in lit_places()],
        lambda places: from_places(np.fromiter(places, complex).view(float).reshape(-1, 2)),
    ),
    "30 Pillow images of few colours to a GIF": Race(
        "a.gif", lambda: [indexed(50 * frame).convert("RGB") for frame in blobs(600, 30, 5)], lambda image: image
    ),
}


def run(race: Race) -> list[float]:
    frames = race.make_frames()

    def pillow() -> None:
        first, *rest = map(race.picture, frames)
        first.save(f"pillow-{race.output}", save_all=bool(rest), append_images=rest, optimize=False)

    options: Any = {"scale": 1, "quiet": True, **race.options}
    return race_calls(partial(gridreel.save, race.output, frames, **options), pillow)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    chosen = (work for work in RACES if all(word in work for word in sys.argv[1:]))
    print(json.dumps({work: run(RACES[work]) for work in chosen}))
