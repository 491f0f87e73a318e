"""Layers of sand (o, *, +) pour down a shaft of ledges and stones (#), with one marked grain (@) among them."""

import random

WIDTH, HEIGHT = 96, 190
chance = random.Random(4)

cells = [["#" if x in (0, WIDTH - 1) or y == HEIGHT - 1 else "." for x in range(WIDTH)] for y in range(HEIGHT)]
for y in range(1, 19):
    for x in range(16 + y // 2, 68 - y // 2):
        cells[y][x] = "o*+"[y // 3 % 3]
cells[9][38] = "@"
for number, (left, top) in enumerate([(18, 22), (66, 46), (22, 74), (72, 98), (30, 124), (66, 148)]):
    for along in range(24):
        for depth in range(3):
            cells[top + along + depth][left + along * (-1) ** number] = "#"
for _ in range(150):
    left, top, side = chance.randrange(1, WIDTH - 5), chance.randrange(24, HEIGHT - 8), chance.choice([1, 1, 2, 2, 3])
    if all(cell == "." for row in cells[top - 4 : top + 7] for cell in row[max(left - 4, 1) : left + 7]):
        for row in cells[top : top + side]:
            row[left : left + side] = "#" * side

grains = [(x, y) for y, row in enumerate(cells) for x, cell in enumerate(row) if cell not in ".#"]
for _ in range(210):
    print("\n".join(map("".join, cells)), end="\n\n")
    grains.sort(key=lambda grain: chance.random() - grain[1])
    for index, (x, y) in enumerate(grains):
        side = chance.choice([-1, 1])
        ways = [side, 0, -side] if chance.random() < 0.12 else [0, side, -side]
        free = [x + way for way in ways if cells[y + 1][x + way] == "."]
        if free and chance.random() < 0.92:
            cells[y + 1][free[0]], cells[y][x], grains[index] = cells[y][x], ".", (free[0], y + 1)
