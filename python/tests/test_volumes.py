"""Volumes from Python's own types, against the program and against a painter that hides nothing."""

import numpy as np
import pandas as pd
import pytest
from matplotlib import colors

import gridreel

KINDS = np.random.default_rng(1).integers(0, 4, (5, 6, 4))
COLORS = {1: (200, 40, 40), 2: (40, 160, 80), 3: (40, 80, 200)}
VIEWS = ["voxels", "slices"]


def placed(volume):
    return {(x, y, z): volume[z, y, x] for z, y, x in np.argwhere(volume).tolist()}


@pytest.fixture
def drawn(decoded):
    def draw(frames, path="a.png", **options):
        gridreel.save(path, frames, **{"view": "voxels", "scale": 1, **options})
        return decoded(path)[0]

    return draw


def naive_cubes(cells):
    y, x = np.mgrid[-1:18, -1:17]
    slope = abs(2 * x - 15) // 4
    inside = (x >= 0) & (x < 16) & (y >= slope) & (y < 17 - slope)
    within = inside[:-2, 1:-1] & inside[2:, 1:-1] & inside[1:-1, :-2] & inside[1:-1, 2:]
    faces = np.select([y < 8 - slope, x < 8], [0.25, -0.08], -0.32)[1:-1, 1:-1]
    light, mask = np.where(within, faces, -0.55)[..., None], inside[1:-1, 1:-1]

    corners = {(x, y, z): np.array([4 * (x + y) - 9 * z, 8 * (x - y)]) for x, y, z in cells}
    least, most = np.min(list(corners.values()), axis=0), np.max(list(corners.values()), axis=0)
    image = np.full((*(most - least + (17, 16)), 3), 255.0)
    for place in sorted(cells, key=lambda place: (sum(place), corners[place][0])):
        top, left = corners[place] - least
        cube = np.array(COLORS[cells[place]]) * (1 - abs(light)) + 255 * light.clip(0)
        image[top : top + 17, left : left + 16][mask] = cube[mask]
    return image


def test_every_kind_of_volume_gives_the_same_cubes(drawn):
    cells = placed(KINDS)
    rows = np.array([(*place, kind) for place, kind in cells.items()])
    table = pd.DataFrame(rows, columns=["x", "y", "z", "kind"])
    for volume, options in [
        (KINDS, {}),
        (np.asfortranarray(KINDS), {}),
        (KINDS.tolist(), {}),
        (list(KINDS), {}),
        (np.where(KINDS, KINDS, np.nan), {}),
        (np.ma.masked_equal(np.where(KINDS, KINDS, 9), 9), {}),
        (np.array([".", "1", "2", "3"])[KINDS], {}),
        ([["".join(".123"[kind] for kind in row) for row in layer] for layer in KINDS], {}),
        (cells, {}),
        ({place: str(kind) for place, kind in cells.items()}, {}),
        (rows, {"points": True}),
        (rows.tolist(), {"points": True}),
        (rows[:, ::-1], {"using": (4, 3, 2, 1)}),
        (table, {}),
    ]:
        [image] = drawn(volume, colors=COLORS, **options)
        assert abs(image - naive_cubes(cells)).max() <= 1


@pytest.mark.parametrize("view", VIEWS)
def test_a_run_is_what_the_program_draws(view, drawn, decoded, program):
    run = np.random.default_rng(2).random((3, 4, 5, 3)).round(1)
    np.save("run.npy", run)
    program(f"frames run.npy --view {view} --palette magma --legend --scale 1 -o program.gif")
    expected, _ = decoded("program.gif")
    for frames in [run, list(run), run.tolist(), iter(run)]:
        assert np.array_equal(drawn(frames, "a.gif", view=view, palette="magma", legend=True), expected)


@pytest.mark.parametrize("view", VIEWS)
def test_sets_of_triples_are_lit_cells(view, drawn):
    run = np.array([KINDS > 1, KINDS > 9, KINDS == 1])
    sets = [set(placed(volume)) for volume in run]
    assert np.array_equal(drawn(sets, "a.gif", view=view, fps=1), drawn(run, "a.gif", view=view, fps=1))
    assert np.array_equal(drawn(sets[0], view=view), drawn(run[0], view=view))


def test_a_table_has_a_volume_for_each_step(drawn):
    table = pd.DataFrame({"t": [1, 0, 0], "x": [0, 0, 1], "y": [0, 0, 0], "z": [2, 0, 1]})
    expected = drawn([{(0, 0, 0), (1, 0, 1)}, {(0, 0, 2)}], "a.gif", fps=1)
    assert np.array_equal(drawn(table, "a.gif", fps=1), expected)
    assert np.array_equal(drawn(table, "a.gif", fps=1, using="x,y,z,,t"), expected)


def test_a_norm_colours_a_volume_that_is_three_wide(drawn):
    volume = KINDS[..., :3]
    expected = drawn(volume, cmap="viridis", vmin=0, vmax=4)
    assert np.array_equal(drawn(volume, cmap="viridis", norm=colors.Normalize(0, 4)), expected)
    assert np.array_equal(drawn(placed(volume), cmap="viridis", norm=colors.Normalize(0, 4)), expected)


def test_a_recorder_takes_volumes_with_their_holds(decoded):
    with gridreel.Recorder("a.gif", view="slices", delay=0.5) as reel:
        reel.add({(0, 0, 0), (1, 1, 1)}, caption="first")
        reel.add({(1, 0, 1)}, hold=3)
        with pytest.raises(ValueError, match="frame 2: a volume cannot have `marks`"):
            reel.add({(1, 0, 1)}, marks={"red": [(1, 0, 1)]})
        reel.add({(0, 1, 0)})
    _, times = decoded("a.gif")
    assert len(times) == 3 and times[:2] == [500, 3000]


@pytest.mark.parametrize(
    ("frames", "cause"),
    [
        (np.ones((5, 5)), "no volume"),
        (np.ones((9, 3)), "give `points`"),
        (np.ones((1, 2, 2, 2, 2)), "no volume"),
        (np.ones((0, 2, 2)), "no volume"),
        ([[[1, 2], [3]]], "differ in length"),
        ({(1, 2)}, "triples"),
        ({(0.5, 0, 0)}, "whole numbers"),
        ({(0, 0, 0), (10**400, 0, 0)}, "too far out"),
        ({(0, 0, 0), (999, 999, 999)}, "past the limit"),
        ("#.\n.#", "not str"),
        (pd.DataFrame({"x": [0], "y": [0]}), "x, y and z"),
    ],
)
def test_faults_name_their_causes(frames, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        gridreel.save("a.png", frames, view="voxels")


def test_triples_without_a_view_ask_for_one():
    with pytest.raises(TypeError, match='view="voxels"'):
        gridreel.save("a.png", {(1, 2, 3)})
