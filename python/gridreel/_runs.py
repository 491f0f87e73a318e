"""Whole runs as `save` and `show` take them: several side by side, and a layer for each frame."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from itertools import chain, islice, repeat
from numbers import Real
from typing import Any

import numpy as np

from ._layers import are_places, by_color
from ._tables import LongTable, Table, has_names
from ._values import placed, unsuited

#: Stands for the frame or the layer after the last.
ENDED = object()


def has_labels(value: object) -> bool:
    """Whether this is a dict with an entry for each panel. A dict of places has no strings for keys."""
    return isinstance(value, Mapping) and bool(value) and all(isinstance(key, str) for key in value)


def check_labels_are_strings(frames: object) -> None:
    """Runs are often keyed by a parameter, and would otherwise be refused as places."""
    if isinstance(frames, Mapping):
        for key, run in islice(frames.items(), 1):
            if isinstance(key, Real) and isinstance(run, np.ndarray | list):
                raise TypeError(f'the labels of runs are strings, so give "{key}" and not {key}')


def side_by_side(runs: Mapping[str, Iterable[Any]]) -> Iterable[dict[str, Any]]:
    """For each step, the frames of the runs that have not ended."""

    def steps() -> Iterator[dict[str, Any]]:
        going = {label: iter(frames) for label, frames in runs.items()}
        is_first = True
        while True:
            frames = {label: next(run, ENDED) for label, run in going.items()}
            for label in [label for label, frame in frames.items() if frame is ENDED]:
                if is_first:
                    raise ValueError(f"the run {label!r:.40} has no frames")
                del going[label], frames[label]
            if not frames:
                return
            is_first = False
            yield frames

    are_stills = all(isinstance(frames, list) and len(frames) == 1 for frames in runs.values())
    return list(steps()) if are_stills else steps()


class Series:
    """What one layer or one plotted name has at each step. Steps are asked for in order."""

    def __init__(self, name: str, items: Iterable[Any]) -> None:
        self.name = name
        self._items = items
        self._iterator = iter(items)
        self._taken = 0
        self._latest: Any = None

    def at(self, step: int) -> Any:
        if step < self._taken - 1:
            self._iterator, self._taken = iter(self._items), 0
        if step >= self._taken:
            self._latest = next(islice(self._iterator, step - self._taken, None), ENDED)
            self._taken = step + 1
        if self._latest is ENDED:
            raise ValueError(f"{self.name} ends before this frame; give one for each frame")
        return self._latest

    def check_end(self) -> None:
        if isinstance(self._items, Sized) and len(self._items) > self._taken:
            count, last = len(self._items), self._taken - 1
            remedy = f"; to move over one grid, give the frames as [grid] * {count}" if last == 0 else ""
            raise ValueError(f"{self.name} has {count:,} entries, and frame {last:,} is the last{remedy}")


def in_order_of_keys(by_frame: Mapping[Any, Any]) -> list[Any]:
    """The values of a dict whose keys number the frames."""
    if by_frame.keys() != set(range(len(by_frame))):
        raise ValueError("is a dict whose keys are not the frames 0, 1, 2 and so on; give a list")
    return [by_frame[frame] for frame in range(len(by_frame))]


def series_in(plot: Any) -> Iterator[tuple[Any, Iterable[Any]]]:
    """Each name and its numbers. A DataFrame's column of steps is no series."""
    table = Table.of(plot) if has_names(plot) else None
    step = table.step_column() if table else None
    for position, (name, numbers) in enumerate(plot.items()):
        if not isinstance(numbers, Iterable):
            raise unsuited("a number for each frame", numbers)
        if position != step or name == "T":
            yield name, in_order_of_keys(numbers) if isinstance(numbers, Mapping) else numbers


def places_by_frame(value: Any) -> Iterable[Any]:
    """One list of places is for every frame. A DataFrame with a column of steps has a list for each step."""
    if has_names(value):
        table = Table.of(value)
        x, y, step = table.position("x"), table.position("y"), table.step_column()
        if x is not None and y is not None and step is not None:
            return [places for places, _ in LongTable(table, [x, y], step).frames()]
    if isinstance(value, Mapping):
        return in_order_of_keys(value)
    if isinstance(value, Iterator):
        first = list(islice(value, 1))
        value = chain(first, value)
        return repeat(list(value)) if are_places(first) else value
    return repeat(value) if are_places(value) else value


def lines_of_a_still(value: Any) -> Iterable[Any]:
    """Where there is one frame, several lines are all for that one."""
    return repeat(value) if isinstance(value, Sized) and len(value) > 1 else places_by_frame(value)


def arrows_by_frame(value: Any) -> Iterable[Any]:
    """One field is for every frame."""
    if hasattr(value, "__array__"):
        return value if np.ndim(value) > (2 if np.iscomplexobj(value) else 3) else repeat(value)
    if not isinstance(value, Iterable):
        raise unsuited("(u, v), or one such pair for each frame", value)
    if not isinstance(value, tuple | list) or isinstance(value, list) and not are_parts(value):
        return value
    if not value or np.ndim(value[-1]) < 3:
        return repeat(value)
    if len(value) < 2 or len(value[-2]) != len(value[-1]):
        raise ValueError("needs u and v for the same number of frames")
    return [(*value[:-2], u, v) for u, v in zip(value[-2], value[-1], strict=True)]


def are_parts(value: list[Any]) -> bool:
    """Whether a list is u and v, or x, y, u and v, and not the arrows of two or four frames."""
    last = value[-1] if len(value) in (2, 4) else ()
    return not isinstance(last, tuple) and np.ndim(last) < 3 and not np.iscomplexobj(last)


class Layer:
    """One colour of dots or lines, or the arrows. It is for every panel, or has an entry for each."""

    def __init__(self, name: str, value: Any, by_frame: Callable[[Any], Iterable[Any]]) -> None:
        self._name = name
        try:
            values = value if has_labels(value) else {None: value}
            self._series = {label: Series(name, by_frame(own)) for label, own in values.items()}
        except (TypeError, ValueError) as fault:
            raise placed(f"{name} ", fault) from None

    def at(self, label: str | None, step: int) -> Any:
        series = self._series.get(label) or self._series.get(None)
        return None if series is None else series.at(step)

    def check_labels(self, labels: Iterable[str | None]) -> None:
        for label in self._series.keys() - {None, *labels}:
            raise ValueError(f"{self._name} is for the panel {label!r:.40}, and there is none")

    def check_end(self) -> None:
        for series in self._series.values():
            series.check_end()


def colored_layers(keyword: str, given: Any, by_frame: Callable[[Any], Iterable[Any]]) -> dict[Any, Layer]:
    try:
        colors = by_color(given)
    except TypeError as fault:
        raise placed(f"`{keyword}` ", fault) from None
    return {paint: Layer(f"`{keyword}` in {paint!r:.40}", value, by_frame) for paint, value in colors.items()}


class RunLayers:
    """The layers and the series that were given for a whole run. It takes them out of `options`."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._given_lines = options.pop("lines", None)
        self._colored = {
            "dots": colored_layers("dots", options.pop("dots", None), places_by_frame),
            "lines": colored_layers("lines", self._given_lines, places_by_frame),
        }
        arrows = options.pop("arrows", None)
        self._arrows = None if arrows is None else Layer("`arrows`", arrows, arrows_by_frame)
        self._plotted: dict[Any, Series] = {}
        if hasattr(options.get("plot"), "items"):
            try:
                for name, numbers in series_in(options.pop("plot")):
                    self._plotted[name] = Series(f"`plot` of {name!r:.40}", numbers)
            except (TypeError, ValueError) as fault:
                raise placed("`plot` ", fault) from None
        self._plotted_steps = 0

    def is_empty(self) -> bool:
        return not (any(self._colored.values()) or self._arrows or self._plotted)

    def expect_a_still(self) -> None:
        """It must be called before any frame is asked for."""
        sized = {paint: value for paint, value in by_color(self._given_lines).items() if isinstance(value, Sized)}
        self._colored["lines"] |= colored_layers("lines", sized, lines_of_a_still)

    def at(self, label: str | None, step: int) -> dict[str, Any]:
        """The keywords of `Recorder.add` for one frame."""
        keywords: dict[str, Any] = {}
        for keyword, layers in self._colored.items():
            found = {paint: layer.at(label, step) for paint, layer in layers.items()}
            if layers:
                keywords[keyword] = {paint: value for paint, value in found.items() if value is not None}
        if self._arrows:
            keywords["arrows"] = self._arrows.at(label, step)
        # The plot is the page's, so only the first panel to reach a step brings its numbers.
        if self._plotted and step >= self._plotted_steps:
            keywords["plot"] = {name: series.at(step) for name, series in self._plotted.items()}
            self._plotted_steps = step + 1
        return keywords

    def check_end(self, labels: Iterable[str | None], is_cut_short: bool) -> None:
        """Refuses what is for no panel, or goes on after the frames have ended by themselves."""
        layers = [layer for by_paint in self._colored.values() for layer in by_paint.values()]
        layers += [self._arrows] if self._arrows else []
        for layer in layers:
            layer.check_labels(labels)
        if not is_cut_short:
            for layer in layers:
                layer.check_end()
            for series in self._plotted.values():
                series.check_end()
