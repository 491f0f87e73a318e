"""Pillow's images, read as the program reads their files."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

#: The formats whose frames have times.
TIMED = ("GIF", "PNG", "WEBP", "AVIF", "FLI")
#: TIFF's tag for the kind of a page, and its bits for a thumbnail and a mask.
PAGE_KIND = 254
AUXILIARY = 0b101


class Playback(NamedTuple):
    """How an animated file plays one of its frames."""

    seconds: float
    #: In all, where 0 is forever.
    plays: int


def is_image(value: object) -> bool:
    """Whoever has an image has imported Pillow."""
    return "PIL.Image" in sys.modules and isinstance(value, sys.modules["PIL.Image"].Image)


def has_frames(value: Any) -> bool:
    """What follows the photograph in a camera's MPO is only previews and other views."""
    return is_image(value) and value.format != "MPO" and getattr(value, "n_frames", 1) > 1


def frames_of(image: Any) -> Iterator[Any]:
    """Yields `image` at each of its frames."""
    # An APNG may start with a still for viewers that cannot animate.
    first = 1 if image.info.get("default_image") else 0
    for index in range(first, image.n_frames):
        image.seek(index)
        if index == 0 or image.format != "TIFF" or not image.tag_v2.get(PAGE_KIND, 0) & AUXILIARY:
            yield image


def playback_of(frame: Any) -> Playback | None:
    if not has_frames(frame) or frame.format not in TIMED:
        return None
    # A WebP's frame has no time until it is loaded.
    frame.load()
    seconds = frame.info.get("duration", 0) / 1000
    loops = frame.info.get("loop")
    if frame.format != "GIF":
        return Playback(seconds, loops or 0)
    if loops is None:
        return Playback(seconds, 1)
    # A GIF counts only the plays after the first.
    return Playback(seconds, loops + 1 if loops else 0)


def pixels_of(image: Any, has_scale: bool) -> NDArray[Any]:
    """Deep greys are numbers, and with a scale so are any others. The rest are colours."""
    may_be_grey = image.mode in ("1", "L", "LA") or image.format == "GIF"
    if image.format in ("JPEG", "MPO"):
        from PIL.ImageOps import exif_transpose

        image = exif_transpose(image)
    if image.mode[0] in "IF" or image.mode == "L" and has_scale and "transparency" not in image.info:
        return np.asarray(image)
    pixels = np.asarray(image.convert("RGBA"))
    if has_scale and may_be_grey:
        is_visible = pixels[..., 3] > 0
        if (pixels[..., :3] == pixels[..., :1])[is_visible].all():
            return np.where(is_visible, pixels[..., 0], np.nan)
    return pixels
