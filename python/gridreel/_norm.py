"""Any of matplotlib's norms, as a palette whose steps start where that norm changes colour."""

from __future__ import annotations

import math
from collections.abc import Mapping
from copy import deepcopy
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._colors import extremes, hex_of
from ._frames import Packed
from ._values import is_any_given, unsuited

#: A number is just off the scale when it lies this share beyond an end.
MARGIN = 1e-6


class Norm:
    """It is shown each frame, since a norm may leave its ends to the numbers of the whole run."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        try:
            from matplotlib import cm, colors
        except ImportError:
            raise ValueError("`norm` needs matplotlib; without it, use `vmin`, `vmax` and `log`") from None
        norm: Any = options["norm"]
        if not isinstance(norm, str | colors.Normalize):
            raise TypeError(f"`norm` {unsuited('a matplotlib norm or the name of a scale', norm)}")
        rivals = ["palette", "range", "log"] + ([] if isinstance(norm, str) else ["vmin", "vmax"])
        for rival in rivals:
            if is_any_given(options, rival):
                raise TypeError(f"`norm` sets the scale of a `cmap`, so it cannot be used with `{rival}`")
        # Scaling changes a norm, and this one is the user's.
        self._map: Any = cm.ScalarMappable(deepcopy(options["norm"]), options.get("cmap"))
        self._map.set_clim(options.get("vmin"), options.get("vmax"))
        is_named_log = isinstance(norm, str) and norm == "log"
        self._is_logarithmic = is_named_log or isinstance(norm, colors.LogNorm)
        self._takes_indices = isinstance(norm, colors.NoNorm)
        self._least, self._greatest = math.inf, -math.inf
        # Faulty ends are refused now, and not after the last frame.
        self._scaled_norm()([1.0])

    def without_bad_numbers(self, frame: Packed, are_points: bool) -> Packed:
        """On a logarithmic scale, matplotlib draws numbers of 0 or less as it does NaN."""
        numbers = numbers_of(frame, are_points)
        if not self._is_logarithmic or not (numbers <= 0).any():
            return frame
        assert isinstance(frame, tuple)
        numbers = np.where(numbers > 0, numbers, np.nan).astype(float)
        if len(frame) == 2:
            return frame[0], numbers.tolist()
        if are_points:
            places = np.frombuffer(frame[2], frame[0]).reshape(frame[1])[:, :2]
            numbers = np.column_stack([places, numbers])
        return numbers.dtype.str, frame[1], numbers.tobytes()

    def see(self, frame: Packed, are_points: bool) -> None:
        numbers = numbers_of(frame, are_points)
        finite = numbers[np.isfinite(numbers)]
        if finite.size:
            self._takes_indices &= finite.dtype.kind != "f"
            self._least = min(self._least, float(finite.min()))
            self._greatest = max(self._greatest, float(finite.max()))

    def options(self) -> dict[str, Any]:
        """The keywords that colour the frames so far as the norm would."""
        norm = self._scaled_norm()
        low, high = float(norm.vmin), float(norm.vmax)
        starts = self._starts(norm, low, high)
        first, *others = self._colors(norm, starts)
        measure = math.log if self._is_logarithmic else float
        steps = [first]
        for start, (before, color) in zip(starts[1:], pairwise([first, *others]), strict=True):
            if color != before:
                position = (measure(start) - measure(low)) / (measure(high) - measure(low))
                steps.append(f"{color}@{position!r}")
        below = low - MARGIN * (low if self._is_logarithmic else high - low)
        above = high + MARGIN * (high - low)
        under, over = self._colors(norm, np.array([below, above]))
        bad = hex_of(self._map.cmap(math.nan, bytes=True))
        palette = "steps:" + ",".join(steps) + extremes([first, *others], under, over, bad)
        return {"palette": palette, "range": (low, high), "log": self._is_logarithmic}

    def _scaled_norm(self) -> Any:
        norm = deepcopy(self._map.norm)
        seen = [self._least, self._greatest] if self._least <= self._greatest else []
        given = [end for end in (norm.vmin, norm.vmax) if end is not None]
        norm.autoscale_None(np.array(seen or given or [1.0]))
        return norm

    def _shares(self, norm: Any, numbers: NDArray[np.float64]) -> Any:
        """Floats are shares of the colour map, and whole numbers are its entries."""
        return norm(np.floor(numbers).astype(int) if self._takes_indices else numbers)

    def _colors(self, norm: Any, numbers: NDArray[np.float64]) -> list[str]:
        return [hex_of(color) for color in self._map.cmap(self._shares(norm, numbers), bytes=True)]

    def _starts(self, norm: Any, low: float, high: float) -> NDArray[np.float64]:
        """The ends, and the least number of each entry between them. Bisection needs no inverse, which some lack."""
        count = self._map.cmap.N
        wanted = np.arange(1, count + 1)
        before, starts = np.full(count, low), np.full(count, high)
        while True:
            middle = before / 2 + starts / 2
            if not ((before < middle) & (middle < starts)).any():
                return np.unique(np.concatenate([[low, high], starts[before > low]]))
            shares = np.ma.getdata(self._shares(norm, middle))
            entries = shares * count if shares.dtype.kind == "f" else shares
            before = np.where(entries >= wanted, before, middle)
            starts = np.where(entries >= wanted, middle, starts)


def numbers_of(frame: Packed, are_points: bool) -> NDArray[Any]:
    """The numbers that get colours, without any places that they have."""
    if isinstance(frame, tuple) and len(frame) == 2 and not any(isinstance(value, str) for value in frame[1]):
        return np.array(frame[1], float)
    if isinstance(frame, tuple) and len(frame) == 3:
        array: NDArray[Any] = np.frombuffer(frame[2], frame[0]).reshape(frame[1])
        if not are_points:
            return array
        if array.shape[1:] == (3,):
            return array[:, 2]
    if frame == b"":
        return np.empty(0)
    raise TypeError("`norm` takes a grid of numbers, or places with numbers")
