"""Python's type for each kind of value that options take. Only type checkers import this."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from os import PathLike
from typing import Any, TypeAlias

Switch: TypeAlias = bool
Whole: TypeAlias = int
Number: TypeAlias = float
Text: TypeAlias = str
Choice: TypeAlias = str
Lines: TypeAlias = str | Sequence[str]
Path: TypeAlias = str | PathLike[str]
#: One, or several that take turns in a book.
Choices: TypeAlias = Choice | Sequence[Choice]
Paths: TypeAlias = Path | Sequence[Path]
#: A CSS name or hex, or red, green, blue and perhaps alpha: whole numbers to 255, or floats to 1.
Color: TypeAlias = str | Sequence[float]
Colors: TypeAlias = Mapping[Any, Color]
Palette: TypeAlias = str | Sequence[Color]
Grid: TypeAlias = bool | Color
Glyphs: TypeAlias = bool | str
Sprites: TypeAlias = Mapping[Any, Path]
Characters: TypeAlias = str | float
Time: TypeAlias = float | timedelta | str
Bytes: TypeAlias = int | str
Size: TypeAlias = int | tuple[int, int] | str
#: Pixels, or a length with its unit, such as `"2mm"`.
Length: TypeAlias = int | str
Cell: TypeAlias = tuple[int, int] | str
#: `(x, y, width, height)`, or `(width, height)` in the middle.
Region: TypeAlias = tuple[int, int, int, int] | tuple[int, int] | str
Route: TypeAlias = tuple[tuple[int, int], tuple[int, int]] | str
Coordinates: TypeAlias = int | Sequence[int]
Range: TypeAlias = tuple[float | None, float | None] | str
Columns: TypeAlias = str | Sequence[str | int | None]
Difficulty: TypeAlias = int | tuple[int, int] | str
Icons: TypeAlias = tuple[Path, Path] | str
#: Whether there is one, or its label.
Legend: TypeAlias = bool | str
Names: TypeAlias = Mapping[Any, str]
#: Left, right, bottom and top.
Extent: TypeAlias = Sequence[float] | str
#: A number of panels, or their steps.
Montage: TypeAlias = int | Sequence[int] | str
#: `"counts"`, a table's file, or for `save` and `show` a series for each name.
Plot: TypeAlias = Path | Mapping[Any, Any]
