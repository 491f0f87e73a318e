"""Colour maps, norms and colour names, against what matplotlib draws."""

import copy

import matplotlib
import numpy as np
import pytest
from matplotlib import colormaps, colors
from matplotlib.image import AxesImage
from PIL import Image

import gridreel

RANDOM = np.random.default_rng(7)
#: A few numbers are each a kind of cell, and many are places along a scale. Both fall on the edges between colours.
FEW = np.arange(-20.0, 101).reshape(11, 11)
MANY = np.arange(-320, 1601).reshape(17, 113) / 16
FIELDS = pytest.mark.parametrize("field", [FEW, MANY], ids=["few", "many"])
EXTREME = colormaps["terrain"].with_extremes(under="magenta", over="cyan", bad="red")


def by_matplotlib(field, cmap=None, norm=None, vmin=None, vmax=None):
    """The colours that `imshow` gives the cells, on a white page."""
    image = AxesImage(None, cmap=cmap, norm=copy.deepcopy(norm))
    image.set_data(field)
    image.set_clim(vmin, vmax)
    pixels = image.to_rgba(image.get_array(), bytes=True)
    return np.where(pixels[..., 3:] == 0, 255, pixels[..., :3])


@pytest.fixture
def drawn(decoded):
    def draw(frames, extension="png", **options):
        gridreel.save(f"a.{extension}", frames, scale=1, quiet=True, **options)
        return decoded(f"a.{extension}")[0][-1]

    return draw


@FIELDS
@pytest.mark.parametrize("extension", ["png", "gif"])
@pytest.mark.parametrize("count", [1, 3, 64, 256])
def test_a_listed_map_gives_each_number_its_own_entry(field, extension, count, drawn):
    options = {"cmap": colors.ListedColormap(RANDOM.random((count, 3))), "vmin": 0, "vmax": 96}
    assert (drawn(field, extension, **options) == by_matplotlib(field, **options)).all()


@FIELDS
@pytest.mark.parametrize("extension", ["png", "gif"])
def test_a_ramp_has_only_the_ten_colours_of_tab10(field, extension, drawn):
    pixels = drawn(field, extension, cmap="tab10")
    assert (pixels == by_matplotlib(field, "tab10")).all()
    assert len(np.unique(pixels.reshape(-1, 3), axis=0)) == 10


@pytest.mark.parametrize("name", ["viridis", "magma_r", "cividis", "turbo", "coolwarm_r", "twilight", "terrain"])
def test_a_named_map_is_matplotlibs(name, drawn):
    assert (drawn(MANY, cmap=name) == by_matplotlib(MANY, name)).all()


@pytest.mark.parametrize("name", ["gray", "gray_r"])
def test_greys_differ_only_where_matplotlib_rounds_down(name, drawn):
    assert abs(drawn(MANY, cmap=name).astype(int) - by_matplotlib(MANY, name)).max() <= 1


def test_a_few_whole_numbers_keep_their_distances(drawn):
    assert drawn([[0, 1, 5]], cmap="gray").tolist() == [[[0] * 3, [51] * 3, [255] * 3]]


@pytest.mark.parametrize("number", [0, 1, -2.5])
@pytest.mark.parametrize("given", [[], ["vmin"], ["vmax"], ["vmin", "vmax"]])
def test_a_constant_field_has_the_first_colour(number, given, drawn):
    field, ends = np.full((2, 5), number), dict.fromkeys(given, number)
    assert (drawn(field, cmap=EXTREME, **ends) == by_matplotlib(field, EXTREME, **ends)).all()


@FIELDS
@pytest.mark.parametrize("extension", ["png", "gif"])
@pytest.mark.parametrize("low", [0, 10])
def test_numbers_off_the_scale_have_the_maps_extremes(field, extension, low, drawn):
    field = field.copy()
    field[3, :3] = [np.nan, np.inf, -np.inf]
    options = {"cmap": EXTREME.resampled(50), "vmin": low, "vmax": 90}
    assert (drawn(field, extension, **options) == by_matplotlib(field, **options)).all()


def test_the_colour_for_bad_numbers_is_not_the_background(drawn):
    frames = [np.eye(2), np.ma.masked_equal([[1, 0]], 1)]
    pixels = drawn(frames, cmap=EXTREME, align="top-left")
    assert pixels[0, 0].tolist() == [255, 0, 0] and (pixels[1] == 255).all()


@FIELDS
@pytest.mark.parametrize("cmap", [None, EXTREME])
@pytest.mark.parametrize(
    "norm",
    [
        "log",
        "symlog",
        colors.Normalize(),
        colors.Normalize(0, 50, clip=True),
        colors.LogNorm(),
        colors.LogNorm(1e-30, 50),
        colors.PowerNorm(0.5, vmin=0),
        colors.SymLogNorm(2),
        colors.AsinhNorm(),
        colors.CenteredNorm(),
        colors.TwoSlopeNorm(10),
        colors.BoundaryNorm([0, 1, 5, 50], 256),
        colors.BoundaryNorm([0, 1, 5, 50], 256, extend="both"),
    ],
    ids=lambda norm: norm if isinstance(norm, str) else type(norm).__name__,
)
def test_a_norm_scales_the_whole_run(field, cmap, norm, drawn):
    ends = getattr(norm, "vmin", None), getattr(norm, "vmax", None)
    expected = by_matplotlib(field, cmap, norm)[5:]
    assert (drawn(iter([field[:5], field[5:]]), cmap=cmap, norm=norm, align="top-left") == expected).all()
    assert ends == (getattr(norm, "vmin", None), getattr(norm, "vmax", None))


def test_no_norm_takes_whole_numbers_for_entries(drawn):
    field = np.array([[0, 3, 9, 4, 12]])
    options = {"cmap": "tab10", "norm": colors.NoNorm()}
    assert (drawn(field, **options) == by_matplotlib(field, **options)).all()


def test_a_norm_colours_the_values_of_places(drawn):
    expected = by_matplotlib([[0, 1, 20, 900]], norm="log")
    rows = [[0, 0, 0], [1, 0, 1], [2, 0, 20], [3, 0, 900]]
    assert (drawn({(x, y): value for x, y, value in rows}, norm="log") == expected).all()
    assert (drawn(np.array(rows), points=True, norm="log") == expected).all()


@pytest.mark.parametrize("options", [{"cmap": "gray"}, {"cmap": "magma", "vmin": 9, "vmax": 99}, {"norm": "log"}])
def test_a_map_leaves_colour_pictures_as_they_are(options, drawn):
    picture = RANDOM.integers(0, 256, (6, 7, 3), np.uint8)
    for frames in [picture, picture / 255, [picture], picture[None], Image.fromarray(picture)]:
        assert np.array_equal(drawn(frames, **options), picture)
    assert drawn(picture, read_as="stack", **options).shape == (7, 3, 3)


@pytest.mark.parametrize("name", [*colors.BASE_COLORS, *colors.TABLEAU_COLORS, "tab:grey", "C0", "C9", "0.3"])
def test_the_program_has_matplotlibs_names_for_colours(name, program, decoded):
    program("life glider -n 0 --scale 1 -o a.png --fg", name, "--bg", "#010203")
    assert colors.to_hex(name) in {colors.to_hex(pixel / 255) for pixel in decoded("a.png")[0].reshape(-1, 3)}


def test_a_styles_cycle_and_xkcds_names_are_matplotlibs(drawn):
    with matplotlib.rc_context({"axes.prop_cycle": matplotlib.cycler(color=["#123456"])}):
        pixels = drawn([[0, 1]], bg="C0", colors={1: "xkcd:sky blue"})
    assert [colors.to_hex(pixel / 255) for pixel in pixels[0]] == ["#123456", colors.to_hex("xkcd:sky blue")]
