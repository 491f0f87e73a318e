"""All that goes with a frame's cells: as the user gives it, and as the library takes it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from ._layers import by_color, pack_arrows, pack_dots, pack_lines, pack_plot
from ._places import marked
from ._runs import has_labels
from ._values import color, placed, seconds

if TYPE_CHECKING:
    from ._values import Typed

T = TypeVar("T")


@dataclass
class Extras:
    """The keywords of `Recorder.add`, and what the package itself knows of the frame."""

    marks: Any = None
    dots: Any = None
    lines: Any = None
    arrows: Any = None
    plot: Any = None
    caption: Any = None
    hold: Any = None
    #: The label of the frame's run, if there are several.
    panel: str | None = None
    #: An animated file's own delay in seconds, and its total plays.
    playback: tuple[float, int] | None = None

    def for_panel(self, label: str, is_first: bool) -> Extras:
        """Any layer may be a dict with an entry for each panel. The plot is the page's, and goes with the first."""

        def own(value: Any) -> Any:
            return value.get(label) if has_labels(value) else value

        def own_colors(layers: Any) -> Any:
            if not isinstance(layers, Mapping):
                return layers
            return {paint: own(value) for paint, value in layers.items() if own(value) is not None}

        return replace(
            self,
            panel=label,
            marks=own_colors(self.marks),
            dots=own_colors(self.dots),
            lines=own_colors(self.lines),
            arrows=own(self.arrows),
            plot=self.plot if is_first else None,
        )

    def check_labels(self, labels: Collection[str]) -> None:
        """Refuses a layer that is for some other panel."""
        layers = [self.arrows] if self.arrows is not None else []
        for by_paint in (self.marks, self.dots, self.lines):
            if by_paint is not None and isinstance(by_paint, Mapping):
                layers += by_paint.values()
        for layer in filter(has_labels, layers):
            for label in layer.keys() - labels:
                raise ValueError(f"a layer is for the panel {label!r:.40}, and this frame has none")

    def check_suits_a_volume(self) -> None:
        for keyword in ("marks", "dots", "lines"):
            if getattr(self, keyword):
                raise ValueError(f"a volume cannot have `{keyword}`; give those cells a value of their own")

    def packed(self, shape: tuple[int, ...] | None) -> PackedExtras:
        """`shape` is the frame's, if that is known."""

        def pack(keyword: str, packer: Callable[[Any], T]) -> T:
            try:
                return packer(getattr(self, keyword))
            except (TypeError, ValueError) as fault:
                raise placed(f"`{keyword}` ", fault) from None

        def pack_marks(marks: object) -> list[tuple[Typed, int, bytes]]:
            return [(color(paint), *marked(cells, shape)) for paint, cells in by_color(marks).items()]

        return PackedExtras(
            marks=[] if self.marks is None else pack("marks", pack_marks),
            dots=[] if self.dots is None else pack("dots", pack_dots),
            lines=[] if self.lines is None else pack("lines", pack_lines),
            arrows=None if self.arrows is None else pack("arrows", lambda arrows: pack_arrows(arrows, shape)),
            plot=[] if self.plot is None else pack("plot", pack_plot),
            caption="" if self.caption is None else str(self.caption),
            hold=None if self.hold is None else pack("hold", seconds),
            panel=self.panel,
            playback=self.playback,
        )


@dataclass
class PackedExtras:
    """What `Extras` in `frames.rs` reads."""

    #: Each has its colour, a mask's width or else 0, and the mask or the places.
    marks: list[tuple[Typed, int, bytes]]
    dots: list[tuple[Typed, bytes]]
    lines: list[tuple[Typed, bytes]]
    arrows: tuple[int, bytes] | None
    plot: list[tuple[str, float]]
    caption: str
    hold: float | None
    panel: str | None
    playback: tuple[float, int] | None
