"""Layers of sand (o, *, +) pour down a shaft of ledges (#), with one red grain (@) among them."""

import random

WIDTH, HEIGHT = 96, 190
chance = random.Random(4)

cells = [["#" if x in (0, WIDTH - 1) or y == HEIGHT - 1 else "." for x in range(WIDTH)] for y in range(HEIGHT)]
for y in range(1, 19):
    for x in range(22 + y // 2, 56 - y // 2):
        cells[y][x] = "o*+"[y // 3 % 3]
cells[9][38] = "@"
for number, (left, top) in enumerate([(18, 22), (66, 46), (22, 74), (72, 98), (30, 124), (66, 148)]):
    for along in range(24):
        for depth in range(3):
            cells[top + along + depth][left + along * (-1) ** number] = "#"

for _ in range(210):
    print("\n".join(map("".join, cells)), end="\n\n")
    for y in reversed(range(HEIGHT - 1)):
        for x in chance.sample(range(1, WIDTH - 1), WIDTH - 2):
            side = chance.choice([-1, 1])
            ways = [side, 0, -side] if chance.random() < 0.12 else [0, side, -side]
            free = [x + way for way in ways if cells[y + 1][x + way] == "."]
            if cells[y][x] not in ".#" and free and chance.random() < 0.92:
                cells[y + 1][free[0]], cells[y][x] = cells[y][x], "."
