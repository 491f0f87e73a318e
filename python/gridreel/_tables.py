"""Long tables, which have a row for each cell, as frames of places. The program picks a file's columns alike."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._call import GridreelWarning, depth_of_package
from ._values import plain

#: What a column of steps is called, the likeliest first.
STEP_NAMES = ("step", "t", "tick", "frame", "iter", "iteration", "time")


@dataclass(frozen=True)
class Table:
    """A DataFrame, or an array of rows."""

    rows: Any
    names: list[str]
    width: int

    @classmethod
    def of(cls, rows: Any) -> Table:
        if has_names(rows):
            return cls(rows, [str(name) for name in rows.columns], len(rows.columns))
        array = np.asarray(rows)
        if array.ndim != 2:
            raise ValueError("`using` picks the columns of a DataFrame, or of an array with rows and columns")
        return cls(array, [], array.shape[1])

    def position(self, name: str) -> int | None:
        """Where a name is, in its own case or else in any."""
        folded = [known.lower() for known in self.names]
        if name in self.names:
            return self.names.index(name)
        return folded.index(name.lower()) if name.lower() in folded else None

    def find(self, column: str) -> int:
        """A name, or a number from 1."""
        if column.isdecimal():
            if int(column) > self.width:
                raise ValueError(f"`using` asks for column {column}, and there are only {self.width}")
            return int(column) - 1
        position = self.position(column)
        if position is None:
            known = f"the table has {', '.join(self.names[:12])}" if self.names else "give numbers from 1"
            raise ValueError(f"`using` names `{column}`, and there is no such column; {known}")
        return position

    def column(self, position: int) -> Any:
        return self.rows[:, position] if not self.names else self.rows[list(self.rows.columns)[position]]

    def has_numbers(self, position: int) -> bool:
        return np.asarray(self.column(position)).dtype.kind in "biuf"

    def numbers(self, position: int) -> NDArray[np.float64]:
        column = self.column(position)
        try:
            # pandas has a missing value of its own, which is no float.
            return np.asarray(column.astype(float) if hasattr(column, "astype") else column, dtype=float)
        except (TypeError, ValueError):
            raise TypeError(f"column `{self.name(position)}` must hold numbers") from None

    def numbers_named(self, name: str) -> NDArray[np.float64]:
        position = self.position(name)
        if position is None:
            raise ValueError(f"has no column `{name}`, and has {', '.join(self.names[:12])}")
        return self.numbers(position)

    def step_column(self) -> int | None:
        return next((at for at in map(self.position, STEP_NAMES) if at is not None), None)

    def check_is_one_step(self) -> None:
        step = self.step_column()
        if step is not None and len(np.unique(np.asarray(self.column(step)))) > 1:
            raise ValueError(f"has rows for several values of `{self.name(step)}`; give each frame its own")

    def name(self, position: int) -> str:
        return self.names[position] if self.names else str(position + 1)


@dataclass(frozen=True)
class LongTable:
    table: Table
    #: The positions of x, y, any z, and perhaps the value.
    place: list[int]
    step: int | None

    def frames(self) -> Iterator[tuple[NDArray[np.float64], str | None]]:
        """Each step's places, and its caption."""
        places = np.column_stack([self.table.numbers(position) for position in self.place])
        if self.step is None:
            yield places, None
            return
        name = self.table.name(self.step) if self.table.names else "step"
        steps = np.asarray(self.table.column(self.step))
        try:
            distinct, firsts, ranks = np.unique(steps, return_index=True, return_inverse=True)
        except TypeError:
            raise ValueError(f"some row has no {name}") from None
        if steps.dtype.kind in "fmM" and np.isnan(distinct).any():
            raise ValueError(f"some row has no {name}")
        groups = np.split(places[np.argsort(ranks, kind="stable")], np.cumsum(np.bincount(ranks))[:-1])
        # Words have no order but that in which they come.
        order = np.argsort(firsts) if steps.dtype.kind in "OUS" else np.arange(len(distinct))
        for rank in order:
            yield groups[rank], f"{name} {str(distinct[rank]).removesuffix('.0')}"


def has_names(rows: Any) -> bool:
    return hasattr(rows, "columns") and hasattr(rows, "__array__")


def places_in(rows: Any) -> NDArray[np.float64]:
    """A DataFrame's columns x and y, or its only two if it has other names."""
    table = Table.of(rows)
    table.check_is_one_step()
    if table.width == 2 and table.position("x") is None and table.position("y") is None and table.step_column() is None:
        return np.column_stack([table.numbers(0), table.numbers(1)])
    return np.column_stack([table.numbers_named("x"), table.numbers_named("y")])


def long_table(rows: Any, using: object, are_points: bool, has_z: bool) -> LongTable | None:
    """`None` unless `using` picks columns, or a DataFrame has the usual names."""
    axes = "xyz" if has_z else "xy"
    if using is None:
        return by_usual_names(Table.of(rows), axes, are_points or has_z) if has_names(rows) else None
    table = Table.of(rows)
    picked = [table.find(column) if column else None for column in columns(using)]
    place = [position for position in picked[: len(axes) + 1] if position is not None]
    return LongTable(table, place, picked[-1] if len(picked) > len(axes) + 1 else None)


def columns(using: Any) -> list[str]:
    """Names or numbers, with an empty string for any that is left out."""
    using = using.split(",") if isinstance(using, str) else plain(using)
    return ["" if column is None else str(plain(column)).strip() for column in using]


def by_usual_names(table: Table, axes: str, are_points: bool) -> LongTable | None:
    place = [at for at in map(table.position, axes) if at is not None and table.has_numbers(at)]
    if len(place) < len(axes):
        if "z" in axes:
            raise ValueError("a table of a volume needs columns of numbers named x, y and z; `using` picks others")
        return None
    value = table.position("value")
    step = table.step_column()
    if step is not None and table.name(step) == "T" and table.width == len(axes) + 1:
        # With no other column for the value, this is a temperature.
        step = None
    spare = [at for at in range(table.width) if at not in (*place, value, step) and table.has_numbers(at)]
    if value is None and len(spare) == 1:
        value = spare.pop()
    elif value is None and spare and not are_points and step is None:
        # Many columns of which two happen to be x and y are a grid, unless another counts the steps.
        return None
    if spare:
        names = ", ".join(f"`{table.name(at)}`" for at in spare)
        note = f"left out the numbers under {names}; `using` picks the columns"
        warnings.warn(note, GridreelWarning, stacklevel=depth_of_package())
    return LongTable(table, place if value is None else [*place, value], step)
