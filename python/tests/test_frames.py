"""Each kind of frame gives the pixels that the program gives."""

import io
import itertools
from datetime import timedelta
from enum import Enum
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import gridreel

RANDOM = np.random.default_rng(16)
BOARD = np.array([[0, 1, 1, 0, 1], [1, 0, 0, 0, 0]], bool)
LIT = [(1, 0), (2, 0), (4, 0), (0, 1)]


class Tile(str, Enum):
    FLOOR = "."
    WALL = "#"


def same_files(one, other):
    return Path(one).read_bytes() == Path(other).read_bytes()


@pytest.mark.parametrize(
    "frame",
    [
        BOARD,
        *[BOARD.astype(dtype) for dtype in ["i1", "u2", ">i4", "u8", "f2", ">f4", "f8", np.longdouble]],
        np.asfortranarray(BOARD),
        np.kron(BOARD[::-1], np.ones((2, 3)))[::-2, ::3],
        BOARD[:, :, None],
        np.where(BOARD, "#", "."),
        np.where(BOARD, b"#", b"."),
        np.dstack([~BOARD] * 3).astype(float),
        np.dstack([~BOARD] * 3 + [BOARD | True]).astype(np.uint8) * 255,
        BOARD.tolist(),
        BOARD.astype(int).tolist(),
        pd.DataFrame(BOARD),
        pd.DataFrame(np.where(BOARD, "#", ".")),
        [[Tile.WALL if lit else Tile.FLOOR for lit in row] for row in BOARD],
        """
        .##.#
        #....
        """,
        ".##.#\n#....",
        "\n.##.#\r\n#....\n",
        " ## #\n#    ",
        [".##.#\n", "#....\n"],
        ("01101", "10000"),
        [list(".##.#"), list("#....")],
        Image.fromarray(~BOARD),
        Image.fromarray(~BOARD).convert("P"),
        set(LIT),
        {(x - 7, y + 10**12) for x, y in LIT},
        {complex(*place) for place in LIT},
        dict.fromkeys(LIT, True),
        dict.fromkeys(LIT, "#"),
        {complex(x, y): ".#"[int(lit)] for (y, x), lit in np.ndenumerate(BOARD)},
    ],
)
@pytest.mark.filterwarnings("ignore:shape .* is taken for one colour picture")
def test_true_and_one_and_hash_are_black_in_every_kind_of_frame(frame, decoded):
    expected = np.dstack([~BOARD] * 3) * 255
    for frames, count in [(frame, 1), ([frame, frame], 2), (iter([frame] * 3), 3)]:
        gridreel.save(f"{count}/%d.png", frames, scale=1)
        assert len(list(Path(str(count)).iterdir())) == count
        assert (decoded(f"{count}/0.png")[0][0] == expected).all()


@pytest.mark.parametrize(
    ("stack", "keywords", "flags"),
    [
        (RANDOM.random((5, 9, 7)) < 0.5, {"scale": 4, "fps": 25}, "--scale 4 --fps 25"),
        (RANDOM.random((5, 9, 7)), {"cmap": "magma", "vmin": 0, "vmax": 0.5}, "--palette magma --range 0:0.5"),
        (RANDOM.normal(size=(6, 30, 20)), {"legend": True, "size": (300, 200)}, "--legend --size 300x200"),
        (RANDOM.integers(0, 256, (5, 40, 40), np.uint8), {"theme": "dark"}, "--theme dark"),
        (RANDOM.integers(0, 3, (5, 9, 7)), {"colors": {0: "black", 1: (0, 128, 0)}}, "--color 0=black --color 1=green"),
        (RANDOM.integers(0, 9, (5, 9, 7)), {"glyphs": True, "grid": "red"}, "--glyphs --grid=red"),
        (RANDOM.integers(0, 256, (2, 9, 7, 3), np.uint8), {"hold": timedelta(seconds=2)}, "--hold 2s"),
        (RANDOM.random((2, 3, 9, 7)), {"region": (1, 2, 3, 4), "bounce": True}, "--region 3x4+1+2 --bounce"),
        (RANDOM.integers(-9, 9, (5, 8, 2)), {"points": True, "from_": 1, "steps": 3}, "--points --from 1 -n 3"),
    ],
)
def test_a_stack_and_its_frames_give_the_programs_file(stack, keywords, flags, program):
    np.save("stack.npy", stack)
    for extension in ["gif", "apng"]:
        program(f"frames stack.npy {flags} -o program.{extension}")
        for frames in [stack, (frame for frame in stack), np.load("stack.npy", mmap_mode="r")]:
            gridreel.save(f"python.{extension}", frames, **keywords)
            assert same_files(f"python.{extension}", f"program.{extension}")


@pytest.mark.parametrize("alphabet", [".#", " #", " .#", " #O@", ".#O@~", "0123456789", "ab", "🌲🔥⬛", "┌─┐. "])
def test_text_is_read_as_the_program_reads_it_literally(alphabet, program):
    first = alphabet.strip()[0]
    frames = ["\n".join(first + "".join(RANDOM.choice(list(alphabet), 9)) for _ in range(6)) for _ in range(4)]
    Path("in.txt").write_text("\n\n".join(frames), encoding="utf-8")
    program("frames in.txt --literal -o program.gif")
    gridreel.save("python.gif", frames)
    assert same_files("python.gif", "program.gif")


def test_sets_and_dicts_are_the_programs_points(program):
    sets = [{(step, 0), (-2, step * 2)} for step in range(4)]
    for frames in [sets, [{place: place[0] / 2 for place in each} for each in sets]]:
        Path("in.txt").write_text("\n".join(map(str, frames)))
        program("frames in.txt --points -o program.gif")
        gridreel.save("python.gif", frames)
        assert same_files("python.gif", "program.gif")
    gridreel.save("%d.txt", [set(), {(0, 0): "#", (1, 0): "."}, {}])
    assert [Path(f"{step}.txt").read_text() for step in range(3)] == ["..\n", "#.\n", "..\n"]


def test_a_region_is_in_the_places_own_coordinates():
    for frames, options in [([{(-9, 11), (50, 50)}], {}), ([[], [-9 + 11j]], {"points": True})]:
        gridreel.save("%d.txt", frames, region=(-10, 10, 3, 2), **options)
        assert Path(f"{len(frames) - 1}.txt").read_text() == "...\n.#.\n"


def test_rows_that_may_be_one_frame(decoded):
    gridreel.save("a.gif", [["❤️", "🌲"], ["🌲", ""]], scale=1)
    assert decoded("a.gif")[0].shape == (1, 2, 2, 3)
    with pytest.warns(gridreel.GridreelWarning, match="each frame is one row of text"):
        gridreel.save("a.gif", io.StringIO("#.\n.#\n"))


def test_frames_are_copied_and_an_endless_generator_stops():
    def in_place():
        world = np.zeros((1, 4), bool)
        for step in itertools.count():
            world[0, step % 4] ^= True
            yield world

    gridreel.save("%d.txt", in_place(), steps=2)
    assert [path.read_text() for path in sorted(Path().iterdir())] == ["#...\n", "##..\n", "###.\n"]


def test_masked_cells_are_gaps_and_a_grey_image_with_a_scale_is_numbers():
    field = RANDOM.integers(1, 256, (20, 20), np.uint8)
    for frame, plain in [
        (np.ma.masked_less(field, 50), np.where(field < 50, np.nan, field)),
        (Image.fromarray(field), field),
    ]:
        gridreel.save("a.png", frame, cmap="magma")
        gridreel.save("b.png", plain, cmap="magma")
        assert same_files("a.png", "b.png")


def test_a_doubtful_shape_is_noted_and_can_be_settled(decoded):
    with pytest.warns(gridreel.GridreelWarning, match='`read_as="stack"` makes it 6 frames') as caught:
        gridreel.save("a.gif", RANDOM.random((6, 5, 3)))
    assert caught[0].filename == __file__ and len(decoded("a.gif")[0]) == 1
    gridreel.save("a.gif", RANDOM.random((6, 5, 3)), read_as="stack", delay=0.5)
    gridreel.save("quiet.gif", RANDOM.random((6, 5, 3)), quiet=True)
    with Image.open("a.gif") as animated:
        gridreel.save("again.gif", animated, scale=1)
    assert decoded("again.gif")[1] == [500] * 6


def test_a_file_object_gets_the_same_bytes_and_a_dash_is_a_name():
    gridreel.save("-", BOARD, format="png")
    gridreel.save(file := io.BytesIO(), BOARD, format="png")
    assert file.getvalue() == Path("-").read_bytes()


def assert_read_as_the_program_reads(name, program, flags="", **keywords):
    program(f"frames {name} {flags} -o program.apng")
    with Image.open(name) as image:
        gridreel.save("python.apng", image, **keywords)
    assert same_files("python.apng", "program.apng")


@pytest.mark.parametrize("extension", ["gif", "png", "webp"])
@pytest.mark.parametrize("plays", [{}, {"loop": 0}, {"loop": 3}])
def test_an_animated_image_keeps_its_timing_and_plays(extension, plays, program, decoded):
    first, *others = (Image.new("RGB", (6, 5), color) for color in ["red", "blue", "gold", "teal"])
    name = f"in.{extension}"
    first.save(name, save_all=True, append_images=others, duration=[50, 700, 10, 30], lossless=True, **plays)
    assert_read_as_the_program_reads(name, program)
    assert decoded("python.apng")[1] == [50, 700, 100, 30]
    assert_read_as_the_program_reads(name, program, "--duration 3s --loop 2", duration=3, loop=2)
    assert_read_as_the_program_reads(name, program, "--fps 4", fps=4)


def test_stills_and_thumbnails_beside_the_frames_are_left_out(program):
    first, second, third = (Image.new("RGB", (6, 5), color) for color in ["red", "blue", "gold"])
    first.save("in.png", save_all=True, append_images=[second, third], default_image=True, duration=[50, 70])
    assert_read_as_the_program_reads("in.png", program, quiet=True)
    second.encoderinfo = {"tiffinfo": {254: 1}}
    first.save("in.tiff", save_all=True, append_images=[second, third])
    assert_read_as_the_program_reads("in.tiff", program, quiet=True)
    with Image.open("python.apng") as image:
        assert image.n_frames == 2


def test_a_grey_animation_with_a_scale_is_numbers(program):
    first, second = (Image.fromarray(RANDOM.integers(0, 99, (5, 6), np.uint8)) for _ in range(2))
    first.save("in.gif", save_all=True, append_images=[second], duration=[50, 70])
    assert_read_as_the_program_reads("in.gif", program, "--palette magma --scale 2", palette="magma", scale=2)


def test_a_cameras_file_is_its_photograph_the_right_way_up(decoded):
    turned = Image.Exif()
    turned[0x0112] = 6
    preview = Image.new("RGB", (8, 8), "black")
    Image.new("RGB", (32, 16), "white").save("in.mpo", save_all=True, append_images=[preview], exif=turned)
    with Image.open("in.mpo") as image:
        gridreel.save("a.gif", image, scale=1)
    pixels, _ = decoded("a.gif")
    assert pixels.shape == (1, 32, 16, 3) and (pixels == 255).all()


@pytest.mark.parametrize("frames", [[[[0, 2]], [[0, 2, 3], [3, 2, 0]]], ["02", "023\n320"]])
def test_the_padding_around_a_small_frame_is_the_background(frames, decoded):
    gridreel.save("%d.png", iter(frames), palette="viridis", align="top-left", scale=1)
    [small] = decoded("0.png")[0].tolist()
    assert small[0][0] == [68, 1, 84] and small[1] == [[255] * 3] * 3


@pytest.mark.filterwarnings("ignore:shape .* is taken for 10 frames")
@pytest.mark.parametrize("keywords", [{}, {"cmap": "magma"}])
def test_small_whole_numbers_are_a_stack_even_four_wide(keywords):
    states = np.arange(240).reshape(10, 6, 4) % 5
    gridreel.save("stack.apng", states, read_as="stack", **keywords)
    for frames in [states, states.tolist()]:
        gridreel.save("guessed.apng", frames, **keywords)
        assert same_files("guessed.apng", "stack.apng")


def test_floats_up_to_255_are_colours_on_that_scale_even_after_a_dark_frame():
    frames = np.stack([np.full((5, 6, 3), level, np.uint8) for level in (1, 20, 30)])
    gridreel.save("bytes.apng", frames)
    gridreel.save("floats.apng", (frame.astype(float) for frame in frames))
    assert same_files("floats.apng", "bytes.apng")


def test_hexagons_are_those_of_staggered_text(decoded, program):
    gridreel.save("a.png", np.array([[0, 1, 0], [1, 1, 0], [0, 0, 1]]), tiling="hex", scale=10)
    Path("rows.txt").write_text(". # .\n # # .\n. . #\n")
    program("frames rows.txt --scale 10 -o b.png")
    asked_for, staggered = decoded("a.png")[0], decoded("b.png")[0]
    assert asked_for.shape == (1, 29, 35, 3)
    assert np.array_equal(asked_for, staggered)


def test_arrays_that_are_read_in_place_draw_what_copied_ones_do(tmp_path):
    stack = RANDOM.random((5, 40, 50))
    np.save("stack.npy", stack)
    odd_address = np.frombuffer(b"\0" + stack.tobytes(), float, offset=1).reshape(stack.shape)
    gridreel.save("copied.apng", iter(stack))
    for frames in [stack, list(stack), np.asfortranarray(stack), np.load("stack.npy", mmap_mode="r"), odd_address]:
        gridreel.save("kept.apng", frames)
        assert same_files("kept.apng", "copied.apng")


@pytest.mark.parametrize(
    ("keyword", "key", "entry"),
    [("dots", "red", [(0, 0)]), ("lines", "red", [(0, 0), (1, 1)]), ("plot", "count", 1)],
)
def test_a_frame_is_copied_if_the_users_code_may_change_it_later(keyword, key, entry):
    def entries(cells):
        for step in range(3):
            yield entry
            cells[0, step] = 1

    one, other = np.eye(4, k=-1), np.eye(4, k=-1)
    gridreel.save("listed.apng", [one] * 3, **{keyword: {key: entries(one)}})
    gridreel.save("yielded.apng", iter([other] * 3), **{keyword: {key: entries(other)}})
    assert same_files("listed.apng", "yielded.apng")


def test_a_frame_is_copied_if_reading_a_later_one_may_change_it():
    cells = np.eye(4)

    class Cleared:
        def __array__(self, dtype=None, copy=None):
            cells[1:] = 0
            return cells

    gridreel.save("lazy.apng", [cells, Cleared()])
    gridreel.save("plain.apng", [np.eye(4), cells])
    assert same_files("lazy.apng", "plain.apng")


@pytest.mark.parametrize(
    "rows", [[["#", "█"], ["🌲", "."]], [["ab", ""], ["c", "d"]], [["#", ""], [".", "#"]], [["🇫", "🇷"], [".", "#"]]]
)
def test_lists_and_arrays_of_strings_have_a_cell_for_each(rows):
    gridreel.save("tuples.txt", iter([tuple(map(tuple, rows))]))
    for frame in [rows, np.array(rows), np.array(rows).T.copy().T]:
        gridreel.save("same.txt", iter([frame]))
        assert same_files("same.txt", "tuples.txt")
