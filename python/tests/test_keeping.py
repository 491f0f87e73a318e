"""A recorder loses no frames, and replaces only the file that it was given."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import gridreel


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def fail_after_two_frames(target, fault, **options):
    with pytest.raises(type(fault)) as caught, gridreel.Recorder(target, **options) as reel:
        reel.add("#.")
        reel.add(".#")
        raise fault
    assert caught.value is fault
    with pytest.raises(ValueError, match="closed"):
        reel.add("##")
    return "".join(getattr(fault, "__notes__", []))


@pytest.mark.parametrize("kind", [KeyError, KeyboardInterrupt])
def test_an_exception_keeps_the_frames_beside_the_old_file(kind):
    Path("run.gif").write_text("old")
    note = fail_after_two_frames("run.gif", kind(), fps=5)
    assert note.endswith(f"(2) were written to {Path('run.partial.gif').absolute()}")
    gridreel.save(expected := io.BytesIO(), iter(["#.", ".#"]), format="gif", fps=5, quiet=True)
    assert files() == {"run.gif": b"old", "run.partial.gif": expected.getvalue()}


def test_an_exit_keeps_the_frames_with_a_warning():
    with pytest.warns(gridreel.GridreelWarning, match="written to .*%d.partial.txt"):
        fail_after_two_frames("%d.txt", SystemExit())
    assert files() == {"0.partial.txt": b"#.\n", "1.partial.txt": b".#\n"}


def test_no_clobber_spares_an_earlier_partial_run():
    Path("run.partial.txt").write_text("old")
    fail_after_two_frames("run.txt", KeyError(), no_clobber=True)
    assert files() == {"run.partial.txt": b"old", "run.partial-2.txt": b".#\n"}


def test_a_file_object_gets_the_partial_run_itself():
    assert "the file object" in fail_after_two_frames(file := io.BytesIO(), KeyError(), format="txt")
    assert file.getvalue() == b".#\n"


def test_a_partial_run_that_fails_does_not_hide_the_exception():
    Path("run.partial.gif").mkdir()
    assert "could not be written" in fail_after_two_frames("run.gif", KeyError())


def test_no_frames_leave_no_partial_run():
    with pytest.raises(KeyError), gridreel.Recorder("run.gif"):
        raise KeyError
    assert files() == {}


def test_a_recorder_that_is_never_closed_keeps_its_frames():
    with pytest.warns(gridreel.GridreelWarning, match="never closed.*dropped.partial.txt"):
        gridreel.Recorder("dropped.txt").add([[1, 0]])
    code = "import gridreel; reel = gridreel.Recorder('crashed.txt'); reel.add([[0, 1]]); raise KeyError"
    crash = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False, timeout=60)
    assert b"crashed.partial.txt" in crash.stderr
    assert files() == {"dropped.partial.txt": b"#.\n", "crashed.partial.txt": b".#\n"}


@pytest.mark.parametrize("folder", ["plain", "100%done", "a%%b", os.fsdecode(b"caf\xe9")])
@pytest.mark.parametrize(("name", "written"), [("a.txt", "a.txt"), ("new/%02d.txt", "new/00.txt")])
def test_a_path_means_what_it_did_when_it_was_given(folder, name, written):
    Path(folder).mkdir()
    os.chdir(folder)
    with gridreel.Recorder(name) as reel:
        reel.add([[1, 0]])
        os.chdir("..")
    assert files() == {f"{folder}/{written}": b"#.\n"}


def test_a_sprite_is_found_after_a_change_of_folder(decoded):
    Image.new("RGB", (8, 8), "red").save("sprite.png")
    Path("other").mkdir()
    with gridreel.Recorder("a.png", sprites={"#": "sprite.png"}, scale=8) as reel:
        reel.add("#.")
        os.chdir("other")
    assert decoded("../a.png")[0][0, 4, 4].tolist() == [255, 0, 0]


def test_a_forked_child_is_refused_and_spoils_nothing():
    code = """
import os, sys, numpy, gridreel

# So many bytes go to a temporary file, which a child shares.
frames = numpy.random.default_rng(1).random((3, 800, 800))
gridreel.save("expected.apng", frames, scale=1, effort="fast")
with gridreel.Recorder("a.apng", scale=1, effort="fast") as reel:
    reel.add(frames[0])
    go, signal = os.pipe()
    if (child := os.fork()) == 0:
        os.read(go, 1)
        reel.add(frames[2])
        sys.exit()
    reel.add(frames[1])
    os.write(signal, b"!")
    os.waitpid(child, 0)
    reel.add(frames[2])
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, timeout=120)
    assert b"RuntimeError: a forked process cannot" in done.stderr
    assert files().keys() == {"a.apng", "expected.apng"}
    assert len(set(files().values())) == 1
