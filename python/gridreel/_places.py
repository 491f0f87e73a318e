"""Places, for frames and for marks, as packed pairs of floats."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import chain
from numbers import Number, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

#: Past this, floats skip whole numbers.
FARTHEST = 2**53
PAIRS = (tuple, list, np.ndarray)


def is_pair(value: object) -> bool:
    return isinstance(value, PAIRS) and len(value) == 2 and all(isinstance(at, Real) for at in value)


def places(cells: Any) -> bytes:
    """From `(x, y)` pairs or complex numbers. A real number is a place only among those, or if it is 0."""
    # A set's items lie all over memory, and this is the quickest way to bring them into the cache.
    cells = cells if isinstance(cells, np.ndarray) else list(cells)
    packed = _native.pack_pairs(cells)
    pairs = coordinates(cells) if packed is None else np.frombuffer(packed)
    if (abs(pairs) >= FARTHEST).any(where=np.isfinite(pairs)):
        raise ValueError("a place is past the limit of 2**53; subtract an origin from them all")
    return pairs.tobytes()


def coordinates(cells: Collection[Any]) -> NDArray[np.float64]:
    """The x and then the y of each place."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "iuf" and cells.shape[1:] == (2,):
        return np.ma.filled(cells.astype(float), np.nan).ravel()
    listed = list(cells)
    kinds = set(map(type, listed))
    has_complex = any(issubclass(kind, complex | np.complexfloating) for kind in kinds)
    try:
        with suppress(TypeError, ValueError):
            if all(issubclass(kind, PAIRS) for kind in kinds) and set(map(len, listed)) <= {2}:
                return np.fromiter(chain.from_iterable(listed), float, 2 * len(listed))
            if all(issubclass(kind, Number) for kind in kinds) and (has_complex or listed == [0]):
                return np.fromiter(listed, complex, len(listed)).view(float)
    except OverflowError:
        return np.array([FARTHEST], float)
    odd = next(it for it in listed if not (isinstance(it, Number) if has_complex else is_pair(it)))
    tip = '; a z needs view="voxels" or view="slices"' if isinstance(odd, PAIRS) and len(odd) == 3 else ""
    raise TypeError(f"places must be all (x, y) pairs or all complex numbers, and one is {odd!r:.40}{tip}")


def marked(cells: Any, shape: tuple[int, ...] | None) -> tuple[int, bytes]:
    """A mask's width and its cells, or 0 and places. A mask must have the frame's `shape`, if this is known."""
    if isinstance(cells, str | bool) or not isinstance(cells, Iterable | Number):
        raise TypeError(f"takes places or a boolean mask for each colour, not {cells!r:.40}")
    if isinstance(cells, Number) or is_pair(cells):
        return 0, places([cells])
    first = cells[0] if isinstance(cells, PAIRS) and len(cells) else None
    if isinstance(cells, tuple) and len(cells) == 2 and isinstance(first, np.ndarray):
        raise TypeError("takes the mask itself, and not the rows and columns from np.where")
    if isinstance(first, PAIRS) and len(first) and isinstance(first[0], bool | np.bool_):
        mask = np.asarray(cells)
        if shape and mask.shape != shape:
            raise ValueError(f"has a mask of shape {mask.shape}, and the frame's is {shape}")
        return mask.shape[1], mask.astype(bool, copy=False).tobytes()
    return 0, places(cells)
