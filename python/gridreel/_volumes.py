"""Python's kinds of volume as the few that the library takes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from collections.abc import Set as AbstractSet
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._frames import Packed, is_of_strings, pack_array, values
from ._tables import has_names

KINDS = "an array or nested lists with three axes, or a set or dict of (x, y, z) places"


class Triples(bytes):
    """Places as packed triples of floats. The library tells them from pairs by `xyz`."""

    @property
    def xyz(self) -> bytes:
        return self


def split_volumes(frames: Any, are_points: bool) -> Iterable[Any]:
    """The volumes of what may also be a lone one. That has three axes, or two if its rows are places."""
    if isinstance(frames, str | bytes) or not (isinstance(frames, Iterable) or hasattr(frames, "__array__")):
        raise TypeError(f"with `view`, `frames` takes a volume or an iterable of them, not {type(frames).__name__}")
    if not (has_axes(frames) or is_listing(frames)):
        volumes: Iterable[Any] = frames
        return volumes
    is_lone = is_listing(frames) or axis_count(frames) <= (2 if are_points else 3)
    return [frames] if is_lone else frames


def is_listing(frame: object) -> bool:
    """Whether this is by its very type the places of one volume."""
    return isinstance(frame, AbstractSet | Mapping) or has_names(frame)


def has_axes(frame: object) -> bool:
    return isinstance(frame, list | tuple) or hasattr(frame, "__array__")


def axis_count(nested: Any) -> int:
    """The axes that nested lists would have if all were like their first. An array on disk stays there."""
    if is_listing(nested):
        return 3
    if isinstance(nested, str):
        # As in flat frames, a longer string in a list is a row.
        return int(len(nested) > 1)
    if isinstance(nested, list | tuple):
        return 1 + (axis_count(nested[0]) if nested else 1)
    return len(nested.shape) if hasattr(nested, "shape") else np.ndim(nested)


def pack_volume(frame: Any, are_points: bool) -> Packed:
    if isinstance(frame, Mapping):
        return triples(frame), values(list(frame.values()))
    if isinstance(frame, AbstractSet):
        return triples(frame)
    if not has_axes(frame):
        raise TypeError(f"{type(frame).__name__} is no kind of volume; give {KINDS}")
    if isinstance(frame, list | tuple) and is_of_strings(frame):
        frame = [[list(row) for row in layer] for layer in frame]
    try:
        array = np.asanyarray(frame)
    except ValueError:
        raise ValueError("its layers or its rows differ in length") from None
    if are_points:
        return pack_rows(array)
    if array.ndim != 3:
        tip = "if its rows are places, give `points`" if array.shape[1:] in ((3,), (4,)) else f"give {KINDS}"
        raise ValueError(f"an array of shape {array.shape} is no volume, whose axes are z, y and x; {tip}")
    return pack_block(array)


def pack_block(array: NDArray[Any]) -> Packed:
    """It is packed as one tall grid, which may be masked, and is then given its own shape again."""
    depth, height, width = array.shape
    tall = pack_array(array.reshape(depth * height, width))
    if isinstance(tall, tuple) and len(tall) == 3:
        dtype, _, numbers = tall
        return dtype, array.shape, numbers
    # Text crosses to the library as words with their places.
    places = np.indices(array.shape).reshape(3, -1)[::-1].T
    return Triples(places.astype(float).tobytes()), array.astype(str).ravel().tolist()


def pack_rows(array: NDArray[Any]) -> Packed:
    """Rows of x, y, z and perhaps a value."""
    if array.size == 0:
        return Triples()
    if array.shape[1:] not in ((3,), (4,)) or array.dtype.kind not in "biuf":
        wanted = "which has rows of numbers: x, y, z and perhaps a value"
        raise ValueError(f"an array of shape {array.shape} is no list of places, {wanted}")
    rows = np.ma.filled(array.astype(float), np.nan)
    places = Triples(rows[:, :3].tobytes())
    return places if rows.shape[1] == 3 else (places, rows[:, 3].tolist())


def triples(places: Collection[Any]) -> Triples:
    for place in places:
        if not (isinstance(place, tuple) and len(place) == 3 and all(isinstance(at, Real) for at in place)):
            raise TypeError(f"with `view`, places must be (x, y, z) triples, and one is {place!r:.40}")
    try:
        return Triples(np.array(list(places), float).tobytes())
    except OverflowError:
        raise ValueError("a place is too far out; subtract an origin from them all") from None
