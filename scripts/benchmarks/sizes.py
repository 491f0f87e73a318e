"""The sizes of a fixed set of pictures and animations, beside what the best optimisers make of them."""

from functools import partial
from pathlib import Path
from statistics import geometric_mean

import oxipng
from PIL import Image

from manual import furnish, run_shell
from stopwatch import Table, race, race_calls
from toolbox import run

#: BOOK is the rulebook that the benchmarks were given, and OUT the output.
PICTURES = [
    "fractal BOOK --scale 1 -o OUT",
    "fractal --scale 1 -o OUT",
    "fractal BOOK -n 12 --scale 8 -o OUT",
    "fractal lace -n 60 --size 900 --filter area -o OUT",
    "fractal chair -n 7 --scale 6 -o OUT",
    "life acorn -n 2000 --caption -o OUT",
    "life cubes --dims 3 -o OUT",
    "maze -o OUT",
    "maze --paper A2 -o OUT",
    "maze --paper A2 --shade distance -o OUT",
    "maze --shape heart --style pipes --shade distance -o OUT",
    "frames examples/frames/sandpile.txt --legend -o OUT",
    "record -n 20 -o OUT -- bash examples/frames/rain.sh",
    "convert still.png -filter point -resize 300% OUT",
]
ANIMATIONS = [
    "fractal BOOK -o OUT",
    "fractal -o OUT",
    "life gosper-gun -n 300 --scale 6 -o OUT",
    "life acorn -n 600 --region 200x150 --scale 4 -o OUT",
    "maze --region 48x24 --solve -o OUT",
    "frames examples/frames/sand.txt -o OUT",
    "frames examples/frames/sandpile.txt -o OUT",
    "record -n 20 --delay 100ms -o OUT -- bash examples/frames/rain.sh",
    "convert -delay 10 step-*.png OUT",
]
