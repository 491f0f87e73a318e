"""Large mazes, far ones, routes and maps. The peer comes from `cargo install knossos`."""

from benchmarks.growth import pixels_in, time_a_pixel
from benchmarks.python import measure
from stopwatch import Table, peak_mib, race, remove_pngs

KNOSSOS = (
    "knossos generate --algorithm growing-tree --growing-method=newest --width 4000 --height 4000 --seed 1"
    " image --wall-size 1 --passage-size 1 --margin 0 --output-path knossos.png"
)


def maze(options: str) -> str:
    return f"gridreel maze -q {options}"


def bench_sixteen_million_cells(table: Table) -> None:
    near, far = (maze(f"--region 4000x4000 --center {place} --scale 1 -o ours.png") for place in ["0,0", "1e24,1e24"])
    ours, theirs = race([near], [KNOSSOS])
    table.faster("Maze: 4000x4000 cells to PNG", ours, "knossos, growing tree", theirs, 7)
    far_time, near_time = race([far], [near], rounds=9)
    table.no_slower("Maze: the same, 10^24 cells away", far_time, "at the origin", near_time, 1.2)


def bench_ten_gigapixels(table: Table) -> None:
    large = maze("--region 10000x10000 -o large.png --threads")
    two, one = race([f"{large} 2"], [f"{large} 1"], rounds=7)
    table.memory("Maze: 10,000x10,000 cells, 10 gigapixels", peak_mib(f"{large} 2"), 128)
    table.faster("Maze: 10 gigapixels on two threads", two, "one thread", one, 1.7)


def bench_time_a_pixel(table: Table) -> None:
    sides = (10_000, 5000)
    times = race(*([maze(f"--region {side} -o {side}.png --threads 2")] for side in sides), rounds=3, tidy=remove_pngs)
    large, small = (time / pixels_in(f"{side}.png") for time, side in zip(times, sides, strict=True))
    time_a_pixel(table, "Maze: 10,000x10,000 cells, 10 gigapixels", large, "5000x5000, 2.5 gigapixels", small)


def bench_route(table: Table) -> None:
    # Not quiet, so that the note on where the rest of the route lies is timed too.
    bare = "gridreel maze --region 200x200 -o route.png"
    routed_time, bare_time = race([f"{bare} --route 0,0:1e12,0"], [bare], rounds=25)
    table.no_slower("Maze: 200x200 cells of a route to 10^12", routed_time, "the bare region", bare_time, 10)


def bench_neighbouring_tiles(table: Table) -> None:
    tiles, whole = measure("world_races.py", "maze", 16)
    table.no_slower("Python: 400 calls of `Maze.cells` for 16x16 tiles", tiles, "one call for them all", whole, 8)


def bench_solution_drawing_itself(table: Table) -> None:
    solved = "--solve --region 60x40 -o solved.gif"
    others = ["--style pipes", "--style round", "--tiling hex", "--weave"]
    blocks, *times = race([maze(solved)], *([maze(f"{solved} {other}")] for other in others), rounds=15)
    for other, time in zip(others, times, strict=True):
        table.no_slower(f"Maze: a solution of 60x40 cells drawing itself, `{other}`", time, "`blocks`", blocks, 3)


def bench_map(table: Table) -> None:
    wide, narrow = (maze(f"--region {side}x{side} --size 1024 -o map.png") for side in ["1e18", "1e6"])
    far, near = race([wide], [narrow], rounds=15)
    table.no_slower("Maze: a map 10^18 cells wide at 1024 pixels", far, "10^6 wide", near, 3)


def bench_flight(table: Table) -> None:
    flight = "--route 0,0:1e12,0 --region 8x8 --to-region 4e12x4e12 --size 512 --fps 30 -o flight.gif --duration"
    short, long = (maze(f"{flight} {length}") for length in ["2s", "10s"])
    table.faster("Maze: a 300-frame flight at 512x512", race([long], rounds=3)[0], "playing it", 10, 1)
    table.memory("Maze: that flight, beside 1.5 × one of 60 frames", peak_mib(long), round(1.5 * peak_mib(short)))
