"""Keywords as the library's options, with their values in the few types that cross to it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from datetime import timedelta
from functools import cache
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from . import _native
from ._colors import color_map, with_named_colors

if TYPE_CHECKING:
    from typing import TypeAlias

    Typed: TypeAlias = "bool | int | float | str | list[Typed] | None"
    #: An option's name, and its value.
    Option: TypeAlias = tuple[str, Typed]

#: The keywords that are not named as their options are.
OPTIONS = {
    "from_": "from",
    "colors": "color",
    "sprites": "sprite",
    "names": "name",
    "cmap": "palette",
    "vmin": "range",
    "vmax": "range",
}

kinds = cache(_native.kinds)


def check_keywords(given: Mapping[str, object], known: type, *own: str) -> None:
    """`own` are the keywords that the call has besides its options."""
    for keyword in given:
        if keyword not in known.__annotations__:
            from ._hints import hint_for

            raise TypeError(f"unknown keyword `{keyword}`; {hint_for(keyword, [*known.__annotations__, *own])}")


def is_any_given(given: Mapping[str, object], *keywords: str) -> bool:
    return any(given.get(keyword) is not None and given[keyword] is not False for keyword in keywords)


def options_of(command: str, given: Mapping[str, Any]) -> list[Option]:
    """`None` leaves an option out."""
    given = {keyword: value for keyword, value in given.items() if value is not None}
    for keyword, name in OPTIONS.items():
        if keyword in given and name in given:
            raise TypeError(f"`{keyword}` and `{name}` set the same thing; give one")
    if "vmin" in given or "vmax" in given:
        given["range"] = (given.pop("vmin", None), given.pop("vmax", None))
    elif "cmap" in given and command == "frames":
        # As in matplotlib, even a few numbers keep their distances.
        given.setdefault("range", (None, None))
    options: list[Option] = []
    for keyword, value in given.items():
        name = OPTIONS.get(keyword, keyword).replace("_", "-")
        try:
            options.append((name, value_of(keyword, value, kinds(command)[name])))
        except (TypeError, ValueError) as fault:
            raise placed(f"`{keyword}` ", fault) from None
    return options


def names_of(given: Mapping[str, Any]) -> dict[str, str]:
    """What messages should call the options that the user knows by other keywords."""
    names = {"output": "the path", "from": "`from_`"}
    for name in {OPTIONS[keyword] for keyword in OPTIONS if given.get(keyword) is not None}:
        names[name] = ":".join(f"`{keyword}`" for keyword in OPTIONS if OPTIONS[keyword] == name)
    return names


def value_of(keyword: str, value: Any, kind: str) -> Typed:
    if keyword == "cmap" or kind == "Palette" and callable(value):
        return color_map(value)
    if keyword == "caption" and isinstance(value, str):
        raise unsuited("True or False (`caption_text` takes text)", value)
    if kind in ("Colors", "Sprites", "Names"):
        if not isinstance(value, Mapping):
            raise unsuited("a dict, with a key for each kind of cell", value)
        entry = {"Colors": color, "Sprites": path, "Names": typed}[kind]
        return [[typed(cell), entry(look)] for cell, look in value.items()]
    return color(value) if kind in ("Color", "Grid", "Palette") else typed(value)


def typed(value: object) -> Typed:
    value = plain(value)
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | timedelta):
        return seconds(value) if isinstance(value, timedelta) else float(value)
    if isinstance(value, tuple | list | range):
        return [typed(item) for item in value]
    raise unsuited("a number, a string or a tuple", value)


def color(value: object) -> Typed:
    named: Typed = with_named_colors(typed(value))
    return named


def placed(place: str, fault: Exception) -> Exception:
    return (TypeError if isinstance(fault, TypeError) else ValueError)(f"{place}{fault}")


def unsuited(wanted: str, value: object) -> TypeError:
    return TypeError(f"takes {wanted}, not {value!r:.60}")


def plain(value: object) -> Any:
    """NumPy's scalars and arrays as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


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
