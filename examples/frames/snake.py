"""A snake that plays by itself, beside its scores. It draws in place and in colour, as games for a terminal do."""

import random
from collections import deque

Place = tuple[int, int]
WIDTH, HEIGHT, PANEL = 18, 10, 24
FRUIT = "🍎🍇🍊🍓🍋"


def styled(codes: str, text: str) -> str:
    return f"\x1b[{codes}m{text}\x1b[0m"


def way_to(goal: Place, snake: deque[Place]) -> list[Place]:
    """The shortest way from the head that keeps off the body."""
    ways, seen = deque([[snake[0]]]), set(snake)
    while ways:
        way = ways.popleft()
        x, y = way[-1]
        if (x, y) == goal:
            return way[1:]
        for step in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if 0 <= step[0] < WIDTH and 0 <= step[1] < HEIGHT and step not in seen:
                seen.add(step)
                ways.append([*way, step])
    return []


def chart(distances: list[int]) -> list[str]:
    """The latest distances in three lines of Braille, which has two by four dots to a character."""
    dots = [[0] * (PANEL - 2) for _ in range(3)]
    for x, distance in enumerate(distances[-2 * (PANEL - 2) :]):
        for y in range(max(0, 11 - distance * 2 // 3), 12):
            dots[y // 4][x // 2] |= [[1, 2, 4, 64], [8, 16, 32, 128]][x % 2][y % 4]
    return ["".join(chr(0x2800 + bits) for bits in row) for row in dots]


def panel(length: int, eaten: int, distances: list[int]) -> list[str]:
    room = PANEL - 2
    return [
        "Score" + styled("1;93", f"{eaten * 10:{room - 5}}"),
        "Length" + styled("1", f"{length:{room - 6}}"),
        styled("92", "█" * length) + styled("90", "░" * (room - length)),
        " " * room,
        styled("2", "Steps to the fruit".ljust(room)),
        *(styled("96", line) for line in chart(distances)),
        " " * room,
        styled("7", " q ") + " quit   " + styled("7", " p ") + " pause  ",
    ]


def draw(snake: deque[Place], fruit: Place, eaten: int, distances: list[int]) -> None:
    cells = {place: styled("42", "  ") for place in snake}
    cells[snake[0]] = styled("1;30;102", "••")
    cells[fruit] = FRUIT[eaten % len(FRUIT)]
    side = styled("94", "│")
    lines = [
        styled("94", "╭─") + styled("1", " Snake ") + styled("94", "─" * (2 * WIDTH - 8) + "┬" + "─" * PANEL + "╮")
    ]
    for y, text in enumerate(panel(len(snake), eaten, distances)):
        row = "".join(cells.get((x, y), styled("90", "· ")) for x in range(WIDTH))
        lines.append(f"{side}{row}{side} {text} {side}")
    lines.append(styled("94", "╰" + "─" * 2 * WIDTH + "┴" + "─" * PANEL + "╯"))
    print("\x1b[H" + "\n".join(lines))


def main() -> None:
    chance = random.Random(4)
    snake = deque([(4, 5), (3, 5), (2, 5)])
    distances: list[int] = []
    print("\x1b[2J", end="")
    for eaten in range(9):
        fruit = chance.choice([(x, y) for x in range(WIDTH) for y in range(HEIGHT) if (x, y) not in snake])
        way = way_to(fruit, snake)
        for walked, step in enumerate(way):
            distances.append(len(way) - walked)
            draw(snake, fruit, eaten, distances)
            snake.appendleft(step)
            if len(snake) > 5 + 2 * eaten:
                snake.pop()


main()
