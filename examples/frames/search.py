"""A breadth-first search from S to E. It prints each cell's distance as it is found, and then the way, as arrows."""

from itertools import pairwise

PLAN = """\
........#...........#...
.S......#....####...#.E.
........#.......#...#...
....#...#.......#.......
....#...#####...#...####
....#...........#.......
#####.....#.....#####...
..........#.............
...########.....#.......
........#.......#..###..
........#...#####..#....
...#...............#....
...#...............#....""".splitlines()
ARROWS = {(1, 0): "→", (0, 1): "↓", (-1, 0): "←", (0, -1): "↑"}

cells = {(x, y): cell for y, row in enumerate(PLAN) for x, cell in enumerate(row)}
start, end = (next(place for place, cell in cells.items() if cell == symbol) for symbol in "SE")


def show(caption: str) -> None:
    print(caption)
    for y, row in enumerate(PLAN):
        print(" ".join(f"{cells[x, y]:>2}" for x in range(len(row))))
    print()


came_from, front, distance = {start: start}, [start], 0
while front:
    distance, reached, front = distance + 1, front, []
    for x, y in reached:
        for place in [(x + dx, y + dy) for dx, dy in ARROWS]:
            if cells.get(place, "#") != "#" and place not in came_from:
                came_from[place] = (x, y)
                cells[place] = str(distance) if place != end else "E"
                front.append(place)
    show(f"step {distance} · {len(came_from)} cells reached")

way = [end]
while way[0] != start:
    way.insert(0, came_from[way[0]])
for length, (here, ahead) in enumerate(pairwise(way[1:]), 2):
    cells[here] = ARROWS[ahead[0] - here[0], ahead[1] - here[1]]
    show(f"step {distance} · a way of {length} moves")
