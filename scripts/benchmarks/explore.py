"""The explorer's tiles: far out against the origin at every zoom, and memory under load."""

import itertools
import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

from serving import Server, explorer
from stopwatch import Table

#: Beyond these levels a few tiles hold the whole picture, so no tile is far from the origin.
MAZE_LEVELS = range(-89, 8)
FRACTAL_LEVELS = range(-70, 8)


def fetch(connection: HTTPConnection, address: str) -> None:
    connection.request("GET", address)
    response = connection.getresponse()
    body = response.read()
    assert response.status == 200, (address, body)


def far_against_near(table: Table, name: str, server: Server, scene: str, far: int, levels: range) -> None:
    """At each level, 4x4 tiles from the cell (`far`, `far`) and from the origin take turns.

    A tile is too quick for a wall clock on a shared machine, so this is the server's processor time.
    """
    connection = server.connect()
    means = {level: [0.0, 0.0] for level in levels}
    for level, x, y in itertools.product(levels, range(4), range(4)):
        for which, corner in enumerate([far >> (8 - level), 0]):
            before = server.cpu_seconds()
            fetch(connection, f"/tile?{scene}&level={level}&x={corner + x}&y={corner + y}")
            means[level][which] += (server.cpu_seconds() - before) / 16
    far_mean, near_mean = (statistics.mean(column) for column in zip(*means.values(), strict=True))
    table.no_slower(f"Explorer: a tile of {name}, over {len(levels)} zooms", far_mean, "the origin", near_mean, 2)
    worst = max(levels, key=lambda level: means[level][0] / means[level][1])
    table.no_slower(f"Explorer: that at its worst zoom, {worst}", means[worst][0], "the origin", means[worst][1], 2)


def bench_far_tiles(table: Table) -> None:
    with explorer("maze") as server:
        far_against_near(table, "the maze at 5×10^29", server, "seed=1", 5 * 10**29, MAZE_LEVELS)
    with explorer("fractal", table.rulebook) as server:
        far_against_near(table, "step 150 at 10^24", server, "step=150", 10**24, FRACTAL_LEVELS)


def bench_memory_under_load(table: Table) -> None:
    """Caches and the allocator's heaps grow for the first 12,000 requests or so. After 20,000, nothing should."""
    connections = 32

    def browse(server: Server, seed: int, count: int) -> None:
        chance, connection = random.Random(seed), server.connect()
        for _ in range(count):
            level = chance.choice(MAZE_LEVELS if chance.random() < 0.25 else range(8))
            x, y = (chance.randrange(-(10**30), 10**30) >> (8 - level) for _ in "xy")
            fetch(connection, f"/tile?seed={seed % 2}&level={level}&x={x}&y={y}")

    with explorer("maze") as server, ThreadPoolExecutor(connections) as pool:
        sizes = []
        for turn, requests in enumerate([20_000, 8_000]):
            seeds = range(turn * connections, (turn + 1) * connections)
            list(pool.map(browse, [server] * connections, seeds, [requests // connections] * connections))
            sizes.append(server.resident_mib())
    early, late = sizes
    work, beside = f"Explorer: memory after 28,000 tiles on {connections} connections", f"after 20,000: {early:.0f} MiB"
    table.row(work, f"{late:.0f} MiB", beside, f"{late / early:.2f}× the memory", "≤ 1.1×", late <= 1.1 * early)
