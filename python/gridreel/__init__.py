"""Turns grids of cells into pictures and animations.

    gridreel.save("life.gif", frames, scale=4, fps=25)

`save`, `show` and `Recorder` draw your own frames. `Fractal`, `Life` and `Maze` are worlds of gridreel's own. Keywords
are the options of the `gridreel` program, with `_` for `-` and with times in seconds.
"""

from ._call import GridreelWarning
from ._native import __version__
from ._recording import Recorder, save, show
from ._worlds import Fractal, Life, Maze

__all__ = ["Fractal", "GridreelWarning", "Life", "Maze", "Recorder", "__version__", "save", "show"]
