"""Python's many kinds of grid as the few that the library takes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from itertools import chain
from numbers import Complex, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

#: An array's type, shape and bytes; places, alone or with values; rows of text; or rows of words.
Packed = tuple[str, tuple[int, ...], bytes] | bytes | tuple[bytes, list[Any]] | list[str] | list[list[str]]

KINDS = "an array, nested lists, a string, a list of strings, a Pillow image, or a set or dict of places"
#: Past this, floats skip whole numbers.
FARTHEST = 2**53


def is_image(value: object) -> bool:
    """Whoever has an image has imported Pillow."""
    return "PIL.Image" in sys.modules and isinstance(value, sys.modules["PIL.Image"].Image)


def split(frames: Any, is_stack: Callable[[tuple[int, ...]], bool]) -> Iterable[Any]:
    """The frames of what may also be a lone frame."""
    if is_image(frames):
        from PIL.ImageSequence import Iterator

        return Iterator(frames) if getattr(frames, "n_frames", 1) > 1 else [frames]
    if isinstance(frames, str | AbstractSet | Mapping):
        return [frames]
    if hasattr(frames, "__array__"):
        # An array on disk stays there.
        frames = frames if len(getattr(frames, "shape", ())) > 2 else np.asanyarray(frames)
        shape = tuple(frames.shape)
        if shape[:1] == (0,) and len(shape) > 2:
            return []
    elif isinstance(frames, list | tuple) and frames:
        shape = outline(frames)
    elif isinstance(frames, Iterable) and not isinstance(frames, bytes):
        return frames
    else:
        raise TypeError(f"`frames` takes a frame or an iterable of them, not {type(frames).__name__}")
    is_lone = len(shape) < 3 or len(shape) == 3 and 0 not in shape and not is_stack(shape)
    return [frames] if is_lone else frames


def outline(rows: Any) -> tuple[int, ...]:
    """The shape that nested lists would have if all were like their first. What is a frame in itself counts thrice."""
    if isinstance(rows, list | tuple):
        return (len(rows), *(outline(rows[0]) if rows else ()))
    if isinstance(rows, str):
        return (0, 0, 0) if "\n" in rows.rstrip("\n") else () if len(rows) == 1 else (0,)
    return () if np.isscalar(rows) or rows is None else (0, 0, 0)


def pack(frame: Any, has_scale: bool) -> Packed:
    """With a scale, a grey image is its numbers."""
    if isinstance(frame, str):
        return frame.replace("\r\n", "\n").strip("\n").split("\n")
    if isinstance(frame, Mapping):
        return places(frame), values(list(frame.values()))
    if isinstance(frame, AbstractSet):
        return places(frame)
    if is_image(frame):
        is_field = frame.mode[0] in "IF" or frame.mode == "L" and has_scale
        frame = frame if is_field else frame.convert("RGBA")
    elif isinstance(frame, list | tuple):
        if frame and all(isinstance(row, str) for row in frame):
            return [row.rstrip("\r\n") for row in frame]
        check_rows(frame)
    elif not hasattr(frame, "__array__"):
        raise TypeError(f"{type(frame).__name__} is no kind of frame; give {KINDS}")
    return pack_array(np.asanyarray(frame))


def check_rows(rows: list[Any] | tuple[Any, ...]) -> None:
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            raise ValueError(f"the rows are ragged: row {index} has {length} cells, and row 0 has {lengths[0]}")


def pack_array(array: NDArray[Any]) -> Packed:
    if array.dtype.kind in "UST" and array.ndim in (1, 2) and array.size:
        rows: list[Any] = (array.astype(str) if array.dtype.kind == "S" else array).tolist()
        return rows
    if array.dtype.kind == "O":
        found = ", ".join(sorted({type(cell).__name__ for cell in array.flat})[:4])
        raise TypeError(f"it is an array of objects ({found}); give numbers or strings, as .astype(float) does")
    if array.dtype.kind not in "biufUST":
        raise TypeError(f"it is an array of {array.dtype}; give booleans, real numbers or strings")
    if np.ma.is_masked(array) if hasattr(array, "mask") else array.dtype.itemsize > 8 and array.dtype.kind == "f":
        array = np.ma.filled(array.astype(float), np.nan)
    return array.dtype.str, array.shape, array.tobytes()


def values(cells: list[Any]) -> list[Any]:
    """A dict's values: all numbers, or all strings."""
    kinds = set(map(type, cells))
    for kind in kinds:
        if not issubclass(kind, str | int | float | np.integer | np.floating | np.bool_):
            raise TypeError(f"a dict's values must be numbers or strings, not {kind.__name__}")
    if any(issubclass(kind, str) for kind in kinds):
        return [cell if isinstance(cell, str) else repr(float(cell)) for cell in cells]
    return list(map(float, cells))


def places(cells: Any) -> bytes:
    """Pairs of floats, from `(x, y)` pairs or complex numbers."""
    listed = cells if isinstance(cells, np.ndarray) else list(cells)
    kinds = set(map(type, listed))
    try:
        if not all(issubclass(kind, tuple | list | np.ndarray) for kind in kinds):
            if not any(issubclass(kind, complex | np.complexfloating) for kind in kinds) and any(listed):
                raise TypeError
            pairs = np.fromiter(listed, complex, len(listed)).view(float)
        elif set(map(len, listed)) <= {2}:
            pairs = np.fromiter(chain.from_iterable(listed), float, 2 * len(listed))
        else:
            raise TypeError
    except (TypeError, ValueError):
        raise TypeError(
            f"places must be all (x, y) pairs or all complex numbers, and one is {listed[0]!r:.40}"
        ) from None
    if (abs(pairs[np.isfinite(pairs)]) >= FARTHEST).any():
        raise ValueError("a place is past the limit of 2**53; subtract an origin from them all")
    return pairs.tobytes()


def marked(cells: Any) -> bytes:
    """The places of a mark, which may also be a mask or a single place."""
    if isinstance(cells, np.ndarray) and cells.dtype == bool and cells.ndim == 2:
        return np.argwhere(cells)[:, ::-1].astype(float).tobytes()
    if isinstance(cells, Complex):
        return places([complex(cells)])
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise TypeError(f"takes places or a boolean mask for each colour, not {cells!r:.40}")
    is_pair = (
        isinstance(cells, tuple | list | np.ndarray) and len(cells) == 2 and all(isinstance(it, Real) for it in cells)
    )
    return places([cells] if is_pair else cells)
