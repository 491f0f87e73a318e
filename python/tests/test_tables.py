"""A long table gives the same places as a DataFrame and as a file."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gridreel

STACK = np.random.default_rng(26).integers(10, 99, (3, 4, 5))


def long_table(names):
    step, y, x = np.indices(STACK.shape).reshape(3, -1)
    table = pd.DataFrame(dict(zip(names, [x, y, STACK.ravel(), step / 2], strict=True)))
    return table.assign(kind="ant").sample(frac=1, random_state=1)


def saved_cells(frames, **options):
    gridreel.save("cells/%d.txt", frames, **options)
    return np.array([np.loadtxt(path) for path in sorted(Path("cells").iterdir())])


@pytest.mark.parametrize(
    ("names", "using"),
    [
        (["x", "y", "value", "step"], None),
        (["X", "Y", "heat", "t"], None),
        (["px", "py", "c", "tick"], "px,py,c,tick"),
        (["px", "py", "c", "tick"], ("px", "py", 3, "tick")),
    ],
)
def test_named_columns_are_places_as_in_the_program(names, using, program):
    table = long_table(names)
    assert (saved_cells(table, using=using) == STACK).all()
    table.to_csv("in.csv")
    program("frames in.csv --caption -o program.gif", *(["--using", ",".join(names)] if using else []))
    gridreel.save("python.gif", table, using=using, caption=True)
    assert Path("python.gif").read_bytes() == Path("program.gif").read_bytes()


def test_tables_may_come_one_by_one_or_as_an_array():
    table = long_table(["x", "y", "value", "step"])
    assert (saved_cells(rows.drop(columns="step") for _, rows in table.groupby("step")) == STACK).all()
    assert (saved_cells(table.drop(columns="kind").to_numpy(), using=(1, 2, 3, 4)) == STACK).all()


def test_other_dataframes_are_grids():
    assert (saved_cells(pd.DataFrame(STACK[0], columns=list("vwxyz"))) == STACK[:1]).all()


def test_faults_name_the_column():
    table = long_table(["x", "y", "value", "step"])
    with pytest.raises(ValueError, match="`using` names `z`"):
        gridreel.save("a.gif", table, using="x,z")
    with pytest.raises(TypeError, match="column `kind` must hold numbers"):
        gridreel.save("a.gif", table, using="x,y,kind")
    with pytest.warns(gridreel.GridreelWarning, match="left out the numbers under `error`"):
        gridreel.save("a.gif", table.assign(error=0.5))
