"""One frame's dots, lines, arrows and plotted numbers, in the forms that the library takes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Number, Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._places import is_pair, places
from ._tables import Table, has_names, places_in
from ._values import color, plain, unsuited

if TYPE_CHECKING:
    from ._values import Typed

#: A row of NaN breaks a line.
BREAK = np.full(2, np.nan).tobytes()


def floats(numbers: object) -> NDArray[np.float64]:
    """What is masked becomes NaN, and so is left out."""
    return np.ma.filled(np.ma.asarray(numbers, dtype=float), np.nan)


def are_places(value: Any) -> bool:
    """Whether this is one place or a list of them, and not a list of such lists."""
    if hasattr(value, "__array__"):
        return np.ndim(value) <= (1 if np.iscomplexobj(value) else 2)
    if not isinstance(value, Iterable):
        return True
    first = next(iter(value), 0)
    return isinstance(first, Number) or is_pair(first)


def packed_places(value: Any) -> bytes:
    if has_names(value):
        value = places_in(value)
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], np.ndarray):
        raise TypeError("takes (x, y) pairs, and not all x and then all y; use np.column_stack")
    if isinstance(value, Number) or is_pair(value):
        return places([value])
    if isinstance(value, str | Mapping) or not (isinstance(value, Iterable) or hasattr(value, "__array__")):
        raise unsuited("places for each colour", value)
    if not hasattr(value, "__array__") or np.iscomplexobj(value) or np.size(value) == 0:
        return places(value)
    if np.ndim(value) != 2 or np.shape(value)[1] != 2 or np.asarray(value).dtype == bool:
        raise ValueError(f"takes a row of x and y for each place, and not an array of shape {np.shape(value)}")
    return floats(value).tobytes()


def by_color(layers: object) -> Mapping[Any, Any]:
    if not isinstance(layers, Mapping | None):
        raise TypeError('takes a dict from colours to places, as in {"red": places}')
    return layers or {}


def pack_dots(dots: object) -> list[tuple[Typed, bytes]]:
    return [(color(paint), packed_places(value)) for paint, value in by_color(dots).items()]


def pack_lines(lines: object) -> list[tuple[Typed, bytes]]:
    """A colour may have several lines."""

    def joined(value: Any) -> bytes:
        value = list(value) if hasattr(value, "__next__") else value
        return packed_places(value) if are_places(value) else BREAK.join(map(packed_places, value))

    return [(color(paint), joined(value)) for paint, value in by_color(lines).items()]


def pack_arrows(arrows: Any, shape: tuple[int, ...] | None) -> tuple[int, bytes]:
    """A field's width and its vectors, or 0 and rows of x, y, u and v. `shape` is the frame's, if that is known."""
    parts = [floats(part) for part in parts_of(arrows, shape)]
    u, v = parts[-2:]
    if u.shape != v.shape:
        raise ValueError(f"has u of shape {u.shape}, and v of shape {v.shape}")
    if len(parts) == 2:
        if u.ndim != 2 or u.size == 0:
            raise ValueError(f"has u and v of shape {u.shape}; give them the frame's rows and columns")
        return u.shape[1], np.stack(parts, axis=-1).tobytes()
    x, y = parts[:2]
    if u.ndim == 2 and x.ndim == y.ndim == 1:
        x, y = np.meshgrid(x, y)
    if not x.shape == y.shape == u.shape:
        raise ValueError(f"has x and y of shapes {x.shape} and {y.shape}, and u and v of shape {u.shape}")
    return 0, np.stack([x, y, u, v], axis=-1).tobytes()


def parts_of(arrows: Any, shape: tuple[int, ...] | None) -> list[Any]:
    """u and v, or x, y, u and v."""
    if isinstance(arrows, tuple | list) and len(arrows) in (2, 4):
        return list(arrows)
    if has_names(arrows):
        table = Table.of(arrows)
        table.check_is_one_step()
        return [table.numbers_named(name) for name in "xyuv"]
    if hasattr(arrows, "__array__"):
        array = np.asanyarray(arrows)
        if np.iscomplexobj(array):
            return [array.real, array.imag]
        if array.ndim == 3 and array.shape[2] == 2 and (len(array) != 2 or array.shape[:2] == shape):
            return [array[..., 0], array[..., 1]]
        if array.ndim == 3 and len(array) == 2:
            return list(array)
        raise ValueError(f"takes (u, v), and an array of shape {array.shape} has no axis of 2 for them")
    raise unsuited("(u, v) or (x, y, u, v)", arrows)


def pack_plot(plot: object) -> list[tuple[str, float]]:
    """`None` is a gap in its line."""
    if not isinstance(plot, Mapping | None):
        raise TypeError('takes a dict from names to numbers, as in {"sheep": 40}')
    plotted = []
    for name, given in (plot or {}).items():
        number = np.nan if given is None else plain(given)
        if not isinstance(number, Real):
            raise unsuited("one number for each name", given)
        plotted.append((str(name), float(number)))
    return plotted
