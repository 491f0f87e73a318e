"""The three worlds, and the keywords."""

import copy
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import gridreel
from gridreel import _options, _values

FAR = 10**24


def as_text(cells):
    assert cells.dtype == bool and cells.flags.writeable
    return "".join("".join(row) + "\n" for row in np.where(cells, "#", "."))


def test_cells_are_the_programs_text(program):
    for cells, line in [
        (gridreel.Maze("minotaur").cells(FAR, -3, 40, 30), f"maze --seed minotaur --region 40x30+{FAR}-3"),
        (gridreel.Maze(7, kind="loops").cells(0, 0, 600, 520), "maze --seed 7 --kind loops --region 600x520+0+0"),
        (gridreel.Fractal("lace").cells(150, FAR, 5, 80, 60), f"fractal lace -n 150 --from 150 --region 80x60+{FAR}+5"),
        (gridreel.Fractal("carpet").cells(2), "fractal carpet -n 2 --from 2"),
        (gridreel.Life("acorn").cells(90, width=9, height=7), "life acorn -n 90 --from 90 --region 9x7"),
        (gridreel.Life(dims=4).cells(3, slice=(1, -1)), "life --dims 4 -n 3 --from 3 --slice 1,-1"),
    ]:
        assert as_text(cells) == program(f"{line} -o -")
    with pytest.raises(ValueError, match="choose one with `slice`"):
        gridreel.Life(dims=3).cells(2)


def test_life_gives_the_steps_of_numpy_in_any_order():
    steps = [np.random.default_rng(1).random((24, 40)) < 0.4]
    while len(steps) < 60:
        around = sum(np.roll(steps[-1], (y, x), (0, 1)).astype(int) for y in (-1, 0, 1) for x in (-1, 0, 1))
        steps.append((around == 3) | (steps[-1] & (around == 4)))
    life = gridreel.Life("/".join(as_text(steps[0]).split()), rule="B3/S23:T40,24")
    for step in [*range(60), *np.random.default_rng(2).integers(60, size=60)]:
        assert np.array_equal(life.cells(step, 0, 0, 40, 24), steps[step])


def test_cells_take_every_form_of_number_and_refuse_the_rest():
    life, maze = gridreel.Life("acorn"), gridreel.Maze(3)
    assert np.array_equal(life.cells("1e2", width=8.0, height=5), life.cells(100, width=8, height=np.int8(5)))
    assert np.array_equal(maze.cells("1e24", 0, 5, 4), maze.cells(FAR, 0, 5, 4))
    assert gridreel.Life("glider").cells(FAR).sum() == 5
    for fail in [
        lambda: life.cells(-1),
        lambda: life.cells(True),
        lambda: life.cells(1, 0, 0),
        lambda: life.cells(1, 0, 0, 0, 5),
        lambda: life.cells(1, slice=0),
        lambda: maze.cells(0, 0, -1, 5),
        lambda: maze.cells(10**31, 0, 5, 5),
        lambda: maze.cells(0, 0, 10**6, 10**6),
    ]:
        with pytest.raises((TypeError, ValueError)):
            fail()


def test_life_reads_its_file_again_once_that_changes():
    Path("start.txt").write_text("##\n##\n")
    life = gridreel.Life("start.txt", dims=2)
    assert life.cells(1).sum() == 4
    Path("start.txt").write_text("###\n")
    assert life.cells(2).sum() == 3
    Path("start.txt").unlink()
    with pytest.raises(OSError):
        life.cells(3)


def test_a_world_that_has_given_cells_can_be_copied():
    for world, window in [(gridreel.Life("acorn"), (30,)), (gridreel.Maze("random"), (0, 0, 9, 9))]:
        cells = world.cells(*window)
        for other in [pickle.loads(pickle.dumps(world)), copy.deepcopy(world)]:
            assert np.array_equal(other.cells(*window), cells)


def test_counts_are_exact_however_large():
    assert gridreel.Fractal("carpet").count(20_000) == 8**20_000
    assert gridreel.Fractal("carpet").stats(4, every=2) == [(0, 1, 1, 1), (2, 9, 9, 64), (4, 81, 81, 4096)]
    assert [gridreel.Life(".#./..#/###", dims=dims).count(6) for dims in (3, 4)] == [112, 848]
    gun = gridreel.Life("gosper-gun")
    assert gun.count(1000) == gun.cells(1000).sum() == gun.count(970) + 5
    maze = gridreel.Maze("random")
    assert maze.count(0, 0, 9, 9) == maze.cells(0, 0, 9, 9).sum()
    assert (eval(f"gridreel.{maze!r}").cells(0, 0, 9, 9) == maze.cells(0, 0, 9, 9)).all()


def test_books_of_colours_and_from_seeds_are_the_programs(program):
    assert gridreel.Fractal("random", seed=7).rules() == program("fractal random --seed 7 --save-rules -")
    picked = gridreel.Fractal("random", seed="random")
    assert picked.rules() == picked.rules()
    gridreel.Fractal("pascal").save("python.gif", zoom_loop=True, size=40, colors={"O": "teal"}, effort="best")
    program("fractal pascal --zoom-loop --size 40 --color O=teal --effort best -o program.gif")
    assert Path("python.gif").read_bytes() == Path("program.gif").read_bytes()
    assert gridreel.Fractal("pascal").cells(2).sum() == gridreel.Fractal("pascal").count(2) == 15**2


@pytest.mark.parametrize("extension", ["gif", "apng", "webp", "png", "svg", "pdf", "txt", "dzi"])
def test_pictures_are_the_programs(extension, program):
    for world, keywords, line in [
        (gridreel.Fractal(), {"steps": 6}, "fractal -n 6"),
        (gridreel.Life("glider"), {"steps": 8, "follow": True}, "life glider -n 8 --follow"),
        (gridreel.Life("xq4_6frc"), {"period": True}, "life xq4_6frc --period"),
        (gridreel.Maze("x"), {"region": (9, 7), "center": (-FAR, 2)}, f"maze --seed x --region 9x7 --center -{FAR},2"),
        (gridreel.Maze(), {"route": ((-1, 0), (3, 3)), "wall": 3}, "maze --route -1,0:3,3 --wall 3"),
    ]:
        ours, theirs = (Path(line.split()[0], str(len(line)), who) for who in ["python", "program"])
        world.save(ours / f"a.{extension}", quiet=True, **keywords)
        program(f"{line} -o {theirs}/a.{extension}")
        files = [{it.relative_to(top): it.read_bytes() for it in top.rglob("*.*")} for top in (ours, theirs)]
        assert files[0] == files[1] != {}


@pytest.mark.parametrize(
    ("command", "known", "elsewhere"),
    [
        ("fractal", _options.FractalOptions, "start seed save-rules encoding"),
        ("life", _options.LifeOptions, "dims rule encoding"),
        ("maze", _options.MazeOptions, "seed kind layout corridors"),
        (
            "frames",
            _options.FramesOptions,
            "no-sort literal separator rows split keep-labels ansi array encoding compare",
        ),
    ],
)
def test_every_option_of_the_program_is_a_keyword(command, known, elsewhere, program):
    options = set(re.findall(r"^ {2,6}(?:-\w, )?--([\w-]+)", program(f"{command} --help"), re.MULTILINE))
    keywords = {_values.OPTIONS.get(keyword, keyword).replace("_", "-") for keyword in known.__annotations__}
    if command == "maze":
        # Its help leaves these out, since it only reads them to refuse them.
        options |= {"grid", "glyphs", "sprite"}
    # A norm becomes a palette and a range.
    assert keywords - {"norm"} == options - {"output", "count", "stats", "show", "watch", "help", *elsewhere.split()}


def test_a_world_keeps_its_files_when_the_working_folder_changes(monkeypatch):
    Path("other").mkdir()
    for name, cells in [("start.txt", "##\n##\n"), ("other/start.txt", "#.\n..\n")]:
        Path(name).write_text(cells)
    worlds = [gridreel.Life("start.txt", dims=2), gridreel.Fractal(start="start.txt")]
    monkeypatch.chdir("other")
    assert [world.count(0) for world in worlds] == [4, 4]


def test_a_world_reads_its_file_in_the_encoding_that_is_given():
    Path("start.txt").write_text("##\n##\n", encoding="utf-16-le")
    assert gridreel.Life("start.txt", dims=2, encoding="utf-16le").count(0) == 4
    assert gridreel.Fractal(start="start.txt", encoding="utf-16le").count(0) == 4
    with pytest.raises(ValueError, match="`encoding`"):
        gridreel.Life("start.txt")
