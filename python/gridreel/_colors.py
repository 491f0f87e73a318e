"""matplotlib's colours and colour maps, in the forms that the library reads."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Iterable
from typing import Any

#: The palettes that are matplotlib's. Some others share a name with a map that looks different.
SHARED_MAPS = {"viridis", "magma", "inferno", "plasma", "cividis", "turbo", "coolwarm", "twilight"}


def with_named_colors(value: Any) -> Any:
    """A colour or a list of colours, with hex in place of any name that only matplotlib knows."""
    if isinstance(value, list):
        return [with_named_colors(item) for item in value]
    return named_color(value) if isinstance(value, str) else value


def named_color(name: str) -> str:
    """The library knows matplotlib's names, but not xkcd's, nor the cycle of a style that is in use."""
    if not name.startswith("xkcd:") and not ("matplotlib" in sys.modules and re.fullmatch(r"C\d", name)):
        return name
    try:
        from matplotlib.colors import to_hex
    except ImportError:
        raise ValueError(f"needs matplotlib for the colour {name!r}") from None
    return to_hex(name, keep_alpha=True)


def hex_of(channels: Iterable[int]) -> str:
    return "#" + bytes(channels).hex()


def color_map(value: Any) -> str:
    name = value.removesuffix("_r") if isinstance(value, str) else None
    if name in SHARED_MAPS:
        return str(value)
    if name in ("gray", "grey"):
        return "steps:" + ",".join(hex_of([level] * 3) for level in range(256)) + str(value).removeprefix(name)
    if name is not None:
        try:
            from matplotlib import colormaps

            value = colormaps[value]
        except (ImportError, KeyError):
            names = ", ".join(sorted({*SHARED_MAPS, "gray"}))
            raise ValueError(
                f"has no map {value!r}; it has {names}, and the rest of matplotlib's where that is installed. "
                "`palette` has gridreel's own"
            ) from None
    if not callable(value):
        raise TypeError(f"takes a matplotlib colour map or its name, not {value!r:.60}")
    count = getattr(value, "N", 256)
    middles = [(entry + 0.5) / count for entry in range(count)]
    *steps, under, over, bad = map(hex_of, value([*middles, -1.0, 2.0, math.nan], bytes=True))
    return "steps:" + ",".join(steps) + extremes(steps, under, over, bad)


def extremes(steps: list[str], under: str, over: str, bad: str) -> str:
    """The end of a palette, with just those colours that change something. All are in hex, with opacity."""
    words = ""
    if under != steps[0]:
        words += f",under={under}"
    if over != steps[-1]:
        words += f",over={over}"
    # The background shows through a transparent colour, as it does through a gap.
    if bad[7:] != "00":
        words += f",bad={bad}"
    return words
