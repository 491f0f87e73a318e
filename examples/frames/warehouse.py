"""A robot (@) pushes each crate (O) to its bay (x), by the fewest moves. A crate in its bay is *."""

from collections import deque

Place = tuple[int, int]

PLAN = """\
####################
#.......#..........#
#..O....#...O....x.#
#...........##...x.#
####..###...##...x.#
#.......#........x.#
#..O....#..O.......#
#.....@.....###..###
#.......#..........#
####################""".splitlines()


def places(symbol: str) -> list[Place]:
    return [(x, y) for y, row in enumerate(PLAN) for x, cell in enumerate(row) if cell == symbol]


def deliver(start: tuple[Place, Place], bay: Place, blocked: set[Place]) -> list[tuple[Place, Place]]:
    """The places of the robot and the crate after each move."""
    ways: dict[tuple[Place, Place], list[tuple[Place, Place]]] = {start: []}
    queue = deque([start])
    while queue[0][1] != bay:
        (x, y), crate = now = queue.popleft()
        for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
            ahead = (x + dx, y + dy)
            after = (ahead, (x + 2 * dx, y + 2 * dy) if ahead == crate else crate)
            if after not in ways and blocked.isdisjoint(after):
                ways[after] = [*ways[now], after]
                queue.append(after)
    return ways[queue[0]]


def show() -> None:
    cells = dict.fromkeys(walls, "#") | dict.fromkeys(bays, "x") | {robot: "@"}
    cells |= {crate: "*" if crate in bays else "O" for crate in crates}
    print(f"move {moves} · {len(set(crates) & set(bays))} of {len(bays)} crates delivered")
    for y, row in enumerate(PLAN):
        print("".join(cells.get((x, y), ".") for x in range(len(row))))
    print()


(robot,), walls, bays, crates, moves = places("@"), places("#"), places("x"), places("O"), 0
show()
for number, bay in zip([1, 0, 3, 2], bays, strict=True):
    others = set(walls + crates) - {crates[number]}
    for state in deliver((robot, crates[number]), bay, others):
        (robot, crates[number]), moves = state, moves + 1
        show()
