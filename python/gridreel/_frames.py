"""Python's many kinds of grid as the few that the library takes."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from itertools import chain, repeat
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._images import frames_of, has_frames, is_image, pixels_of
from ._letters import Characters, characters_in_array, characters_in_lists
from ._places import places
from ._runs import has_labels, side_by_side
from ._tables import has_names

#: An array's type, its shape, and its bytes or else the array itself, which must then not change.
PackedArray = tuple[str, tuple[int, ...], bytes | NDArray[Any]]
#: An array; places, alone or with values; characters; rows of text; or rows of words.
Packed = PackedArray | bytes | tuple[bytes, list[Any]] | Characters | list[str] | list[list[str]]

KINDS = "an array, nested lists, a string, a list of strings, a Pillow image, or a set or dict of places"
#: What only modifies the character before it.
MODIFIERS = re.compile("[\u0300-\u036f\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.")


def split(frames: Any, is_stack: Callable[[Any, tuple[int, ...]], bool]) -> Iterable[Any]:
    """The frames of what may also be a lone frame, or a dict of runs."""
    if has_labels(frames):
        return side_by_side({label: split(run, is_stack) for label, run in frames.items()})
    if has_frames(frames):
        return frames_of(frames)
    if isinstance(frames, str | AbstractSet | Mapping) or is_image(frames) or has_names(frames):
        return [frames]
    if hasattr(frames, "__array__"):
        # An array on disk stays there.
        frames = frames if len(getattr(frames, "shape", ())) > 2 else np.asanyarray(frames)
        shape = tuple(frames.shape)
    elif isinstance(frames, list | tuple) and frames:
        shape = outline(frames)
    elif isinstance(frames, Iterable) and not isinstance(frames, bytes):
        return frames
    else:
        raise TypeError(f"`frames` takes a frame or an iterable of them, not {type(frames).__name__}")
    is_lone = len(shape) < 3 or len(shape) == 3 and 0 not in shape and not is_stack(frames, shape)
    return [frames] if is_lone else frames


def numbers_in(frames: Any) -> NDArray[Any]:
    """All the numbers of an array or of nested lists. What is ragged or holds anything else has none."""
    try:
        array = np.asarray(frames)
    except ValueError:
        return np.empty(0)
    return array if array.dtype.kind in "biuf" and array.dtype.itemsize <= 8 else np.empty(0)


def outline(rows: Any) -> tuple[int, ...]:
    """The shape that nested lists would have if all were like their first. What is a frame in itself counts thrice."""
    if isinstance(rows, list | tuple) and rows:
        if is_of_strings(rows):
            are_cells = all(len(MODIFIERS.sub("", text)) < 2 for text in set(chain.from_iterable(rows)))
            return (len(rows), len(rows[0])) if are_cells else (0, 0, 0)
        return (len(rows), *outline(rows[0]))
    is_frame = "\n" in rows.rstrip("\n") if isinstance(rows, str) else not np.isscalar(rows) and rows is not None
    return (0, 0, 0) if is_frame else ()


def is_of_strings(rows: Any) -> bool:
    """Whether these are lists that hold only strings."""
    is_row = (isinstance(row, list | tuple) and all(map(isinstance, row, repeat(str))) for row in rows)
    return all(is_row) and any(map(len, rows))


def pack(frame: Any, has_scale: bool, are_points: bool, will_last: bool) -> Packed:
    """With a scale, a grey image is its numbers. An array that `will_last` unchanged need not be copied."""
    if will_last and is_plain_array(frame):
        return frame.dtype.str, frame.shape, frame
    if isinstance(frame, str):
        return rows_of(frame)
    if isinstance(frame, Mapping):
        return places(frame), values(list(frame.values()))
    if isinstance(frame, AbstractSet) or are_points and (np.iscomplexobj(frame) or np.size(frame) == 0):
        return places(frame)
    if is_image(frame):
        frame = pixels_of(frame, has_scale)
    elif isinstance(frame, list | tuple):
        if frame and all(isinstance(row, str) for row in frame):
            return [row.rstrip("\r\n") for row in frame]
        if characters := characters_in_lists(frame):
            return characters
        if is_of_strings(frame):
            return list(map(list, frame))
        check_rows(frame)
    elif not hasattr(frame, "__array__"):
        raise TypeError(f"{type(frame).__name__} is no kind of frame; give {KINDS}")
    return pack_array(np.asanyarray(frame))


def is_plain_array(frame: Any) -> bool:
    """Whether the library can read its numbers where they lie."""
    if type(frame) not in (np.ndarray, np.memmap):
        return False
    return frame.dtype.kind in "biuf" and frame.itemsize <= 8 and frame.size > 0 and bool(frame.flags.c_contiguous)


def are_plain_arrays(frames: Any) -> bool:
    """Whether it is a plain array, or a list of them."""
    return all(map(is_plain_array, frames if type(frames) in (list, tuple) else [frames]))


def rows_of(text: str) -> list[str]:
    rows = text.replace("\r\n", "\n").strip("\n").split("\n")
    is_indented_literal = text.startswith("\n") and not rows[-1].strip() and len(rows[-1]) != len(rows[0])
    return textwrap.dedent("\n".join(rows[:-1])).split("\n") if is_indented_literal else rows


def check_rows(rows: list[Any] | tuple[Any, ...]) -> None:
    """NumPy would not say which row it is."""
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            raise ValueError(f"the rows are ragged: row {index} has {length} cells, and row 0 has {lengths[0]}")


def pack_array(array: NDArray[Any]) -> Packed:
    kind, is_masked = array.dtype.kind, hasattr(array, "mask") and np.ma.is_masked(array)
    if is_masked and (kind not in "biuf" or array.ndim > 2):
        raise ValueError("only a grid of numbers may be masked; use .filled()")
    if characters := characters_in_array(array):
        return characters
    if kind in "UST" or kind == "O" and array.size and all(isinstance(cell, str) for cell in array.flat):
        rows: list[Any] = (array.astype(str) if kind == "S" else array).tolist()
        if not array.size or array.ndim != 2 and (array.ndim != 1 or max(map(len, rows)) < 2):
            raise ValueError(f"strings of shape {array.shape} are no frame, which has rows and columns")
        return rows
    if kind == "O":
        found = ", ".join(sorted({type(cell).__name__ for cell in array.flat})[:4])
        raise TypeError(f"it is an array of objects ({found}); give numbers or strings, as .astype(float) does")
    if kind not in "biuf":
        raise TypeError(f"it is an array of {array.dtype}; give booleans, real numbers or strings")
    if is_masked or array.dtype.itemsize > 8:
        array = np.ma.filled(array.astype(float), np.nan)
    return array.dtype.str, array.shape, array.tobytes()


def values(cells: list[Any]) -> list[Any]:
    """A dict's values: all numbers, or all strings."""
    kinds = set(map(type, cells))
    for kind in kinds:
        if not issubclass(kind, str | Real | np.bool_):
            raise TypeError(f"a dict's values must be numbers or strings, not {kind.__name__}")
    if any(issubclass(kind, str) for kind in kinds):
        return [cell if isinstance(cell, str) else repr(float(cell)) for cell in cells]
    return list(map(float, cells))


def is_in_color(frame: Packed) -> bool:
    """Whether this is an array with an axis of RGB or RGBA, before or after its rows and columns."""
    if not isinstance(frame, tuple) or len(frame) != 3 or len(frame[1]) != 3:
        return False
    first, _, last = frame[1]
    return last in (3, 4) or first in (3, 4) and last != 1


def shape_of(frame: Packed) -> tuple[int, ...] | None:
    """The rows and columns of a grid, where those are plain to see."""
    if isinstance(frame, Characters):
        return frame.height, frame.width
    if isinstance(frame, list):
        return (len(frame), len(frame[0])) if isinstance(frame[0], list) or frame[0].isascii() else None
    if isinstance(frame, tuple) and len(frame) == 3 and frame[1][2:] in ((), (1,), (3,), (4,)):
        return frame[1][:2]
    return None
