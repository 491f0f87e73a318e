"""Value iteration in a small world: each cell's value, the best move from it, and the way that those lead."""

import sys

import numpy as np

import gridreel

MAP = np.array([list(row) for row in [".....#.G", "..#..#..", "..#..#.X", "..#.....", "..#.###.", "........"]])
MOVES = np.array([(1, 0), (0, -1), (-1, 0), (0, 1)])
is_open = MAP == "."
values = np.select([MAP == "G", MAP == "X", MAP == "#"], [1, -1, np.nan], 0)

for _ in range(40):
    around = np.pad(values, 1, constant_values=np.nan)
    after = np.nan_to_num([np.roll(around, -move, (1, 0))[1:-1, 1:-1] for move in MOVES], nan=-np.inf)
    values = np.where(is_open, 0.94 * after.max(axis=0) - 0.03, values)
best = MOVES[after.argmax(axis=0)] * is_open[..., None]

way = [(0, 5)]
while is_open[way[-1][::-1]]:
    way.append(tuple(way[-1] + best[way[-1][::-1]]))

gridreel.save(sys.argv[1], values, cmap="RdYlGn", glyphs=True, bg="dimgray", arrows=best, lines={"blue": way}, scale=65)
