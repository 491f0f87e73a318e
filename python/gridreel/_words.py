"""Python's values as the words of the program's options."""

from __future__ import annotations

import math
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import timedelta
from numbers import Integral, Real
from typing import Any

#: An option's name, and its value unless it is a switch.
Word = tuple[str, str | None]

#: The keywords that are not named as their options are.
OPTIONS = {"from_": "from", "colors": "color", "sprites": "sprite", "cmap": "palette", "vmin": "range", "vmax": "range"}
#: Other libraries' keywords, which spelling would not lead to ours.
LIKE = {"interval": "delay", "colorbar": "legend", "width": "size", "height": "size", "figsize": "size", "marks": ""}
#: The palettes that are matplotlib's. Some others share a name with a map that looks different.
SHARED_MAPS = {"viridis", "magma", "inferno", "plasma", "cividis", "turbo", "coolwarm", "twilight"}
#: The keywords that take one colour.
COLORS = ("fg", "bg", "text_color", "grid", "gate_color", "solution_color")


def check_keywords(given: Mapping[str, object], known: type) -> None:
    for keyword in given.keys() - known.__annotations__.keys():
        from difflib import get_close_matches

        nearest = get_close_matches(LIKE.get(keyword, keyword.lower()), known.__annotations__, n=1)
        tip = "marks go to Recorder.add" if keyword == "marks" else "each is an option of `gridreel COMMAND --help`"
        raise TypeError(f"unknown keyword `{keyword}`; " + (f"the nearest is `{nearest[0]}`" if nearest else tip))


def is_any_given(given: Mapping[str, object], *keywords: str) -> bool:
    return any(given.get(keyword) is not None and given[keyword] is not False for keyword in keywords)


def words(given: Mapping[str, Any], known: type) -> list[Word]:
    """`None` leaves an option out."""
    given = {keyword: plain(value) for keyword, value in given.items() if value is not None}
    for keyword, option in OPTIONS.items():
        if keyword in given and option in given:
            raise TypeError(f"`{keyword}` and `{option}` set the same thing; give one")
    if "vmin" in given or "vmax" in given:
        given["range"] = (given.pop("vmin", None), given.pop("vmax", None))
    elif "cmap" in given and "range" in known.__annotations__:
        # As in matplotlib, even a few numbers keep their distances.
        given.setdefault("range", ":")
    spelt: list[Word] = []
    for keyword, value in given.items():
        is_switch = "bool" in str(known.__annotations__.get(keyword))
        try:
            spelt += [(OPTIONS.get(keyword, keyword), text) for text in texts(keyword, value, is_switch)]
        except (TypeError, ValueError) as fault:
            raise placed(f"`{keyword}` ", fault) from None
    return spelt


def texts(keyword: str, value: object, is_switch: bool) -> Iterator[str | None]:
    if keyword == "grid" and value is False:
        yield "none"
    elif is_switch and (isinstance(value, int) or keyword not in ("grid", "glyphs")):
        if not isinstance(value, int):
            tip = " (`caption_text` takes text)" if keyword == "caption" else ""
            raise unsuited(f"True or False{tip}", value)
        yield from [None] * bool(value)
    elif keyword in ENTRIES:
        if not isinstance(value, Mapping):
            raise unsuited("a dict, with a key for each kind of cell", value)
        yield from (f"{cell(key)}={ENTRIES[keyword](entry)}" for key, entry in value.items())
    elif keyword == "cmap":
        yield color_map(value)
    elif keyword in COLORS:
        yield color(value)
    else:
        yield value if isinstance(value, str) else SPELLERS.get(keyword, scalar)(value)


def placed(place: str, fault: Exception) -> Exception:
    return (TypeError if isinstance(fault, TypeError) else ValueError)(f"{place}{fault}")


def unsuited(wanted: str, value: object) -> TypeError:
    return TypeError(f"takes {wanted}, not {value!r:.60}")


def plain(value: object) -> Any:
    """NumPy's scalars and arrays as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def scalar(value: object) -> str:
    value = plain(value)
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, bool) or not isinstance(value, Real):
        raise unsuited("a number or a string", value)
    return str(int(value)) if isinstance(value, Integral) else repr(float(value)).removesuffix(".0")


def cell(value: object) -> str:
    """What such a cell is printed as."""
    value = plain(value)
    return scalar(int(value) if isinstance(value, bool) else value)


def path(value: object) -> str:
    """To the program, a lone dash is a standard stream."""
    if not isinstance(value, str | bytes | os.PathLike):
        raise unsuited("a path", value)
    name = os.fsdecode(value)
    return os.path.join(".", name) if name == "-" else name


def absolute(value: object) -> str:
    """A path that keeps its meaning if the working folder changes. `abspath` would misread `..` after a link."""
    name = path(value)
    return name if os.path.isabs(name) else os.path.join(os.getcwd(), name)


def seconds(value: object) -> float:
    value = value.total_seconds() if isinstance(value, timedelta) else plain(value)
    if isinstance(value, bool) or not isinstance(value, Real):
        raise unsuited("seconds", value)
    return float(value)


def items(value: object, wanted: str, *lengths: int) -> list[Any]:
    value = plain(value)
    if not isinstance(value, tuple | list) or lengths and len(value) not in lengths:
        raise unsuited(wanted, value)
    return [plain(item) for item in value]


def columns(value: object) -> str:
    """Names or numbers with commas between them. `None` leaves one out."""
    if isinstance(value, str):
        return value
    return ",".join("" if column is None else scalar(column) for column in items(value, "two to four columns", 2, 3, 4))


def color(value: object) -> str:
    if isinstance(value, str):
        return named_color(value)
    wanted = "a colour: a name, hex, or 3 or 4 whole numbers to 255 or floats to 1"
    parts = items(value, wanted, 3, 4)
    white = 255 if all(isinstance(part, Integral) for part in parts) else 1
    if not all(isinstance(part, Real) and 0 <= float(part) <= white for part in parts):
        raise ValueError(unsuited(wanted, value))
    if white == 255 and max(parts) == 1:
        raise ValueError(f"{value!r} may be bright or nearly black; give floats to 1, or hex")
    return hex_of([round(part * 255 / white) for part in parts])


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
        raise unsuited("a matplotlib colour map or its name", value)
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


def size(value: object) -> str:
    return scalar(value) if isinstance(value, Real) else "x".join(map(scalar, items(value, "(width, height)", 2)))


def region(value: object) -> str:
    *corner, width, height = map(scalar, items(value, "(x, y, width, height) or (width, height)", 2, 4))
    return f"{width}x{height}" + "".join(at if at.startswith("-") else f"+{at}" for at in corner)


def place(value: object) -> str:
    return ",".join(map(scalar, items(value, "(x, y)", 2)))


SPELLERS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(["delay", "duration", "hold"], lambda time: f"{seconds(time):.9f}s"),
    **dict.fromkeys(["size", "canvas", "panels"], size),
    **dict.fromkeys(["region", "to_region"], region),
    "palette": lambda stops: color_map(stops) if callable(stops) else ",".join(map(color, items(stops, "colours"))),
    "range": lambda ends: ":".join("" if end is None else scalar(end) for end in items(ends, "(low, high)", 2)),
    "follow": cell,
    "using": columns,
    "slice": lambda at: scalar(at) if isinstance(at, Real) else ",".join(map(scalar, items(at, "coordinates"))),
    "difficulty": lambda at: (
        scalar(at) if isinstance(at, Real) else "..".join(map(scalar, items(at, "(low, high)", 2)))
    ),
    "center": place,
    "route": lambda ends: ":".join(map(place, items(ends, "((x, y), (x, y))", 2))),
}
#: For the keywords that take a dict.
ENTRIES = {"color": color, "colors": color, "sprite": path, "sprites": path}
