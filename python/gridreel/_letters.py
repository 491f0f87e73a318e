"""Grids with one character in each cell, which cross to the library as their codes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native


@dataclass(frozen=True)
class Characters:
    width: int
    height: int
    #: The code of each cell in four bytes, row after row.
    codes: bytes


def characters_in_lists(rows: Sequence[Any]) -> Characters | None:
    """`None` unless the rows are lists of equal length, and each cell is a string of one character."""
    codes = _native.pack_characters(rows)
    if not codes or len(set(map(len, rows))) > 1:
        return None
    return Characters(len(rows[0]), len(rows), codes)


def characters_in_array(array: NDArray[Any]) -> Characters | None:
    """`None` unless it has rows and columns, and each cell is a string of one character."""
    if array.ndim != 2 or not array.size or array.dtype not in (np.dtype("U1"), np.dtype("S1")):
        return None
    codes = np.asarray(array, "U1").view(np.uint32)
    # NumPy stores an empty string as 0.
    return Characters(array.shape[1], array.shape[0], codes.tobytes()) if codes.min() > 0 else None
