"""APNG and video against ffmpeg, pyramids against vips, and the player on a pseudo-terminal."""

import contextlib
import json
import os
import pty
import shlex
import signal
import subprocess
import termios
import time
import xml.etree.ElementTree as ET
from collections.abc import Callable
from pathlib import Path
from typing import Any

from toolbox import GRIDREEL, MAGICK, argv, output, run

RESTORE = b"\x1b[?25h\x1b[?1049l"


def probe(name: str) -> dict[str, Any]:
    entries = ["-show_streams", "-show_format", "-show_packets", "-count_frames"]
    return dict(json.loads(output(["ffprobe", "-v", "error", "-of", "json", *entries, f"file:{name}"])))


def pixels(name: str, layout: str = "rgba") -> bytes:
    """Every frame, as ffmpeg decodes it."""
    raw = ["-vsync", "passthrough", "-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", layout, "-f", "rawvideo"]
    done = run(["ffmpeg", "-v", "error", "-i", f"file:{name}", *raw, "-"])
    assert done.stdout and not done.stderr, done.stderr
    return done.stdout


def files_in(folder: str) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def stop_once(command: str, is_under_way: Callable[[], object], how: signal.Signals) -> None:
    """Starts a command, and signals it as soon as it is under way."""
    with subprocess.Popen(argv(command), stderr=subprocess.DEVNULL, env={**os.environ, "TMPDIR": "."}) as process:
        while not is_under_way():
            assert process.poll() is None, "it ended too soon"
            time.sleep(0.002)
        process.send_signal(how)
    assert process.returncode != 0


def check_apng_plays_as_the_gif() -> None:
    for command in [
        "fractal -n 12",
        "fractal -n 9 --fps 30 --hold 1s --bounce --fg teal",
        "fractal -n 6 --caption --title Zoë",
        "fractal -n 14 --filter area --duration 1s",
        "life gosper-gun -n 40 --scale 3",
        "life glider -n 9 --scale 5 --bg transparent",
        "maze --region 9x7 --solve --wall 1 --passage 2",
    ]:
        run(f"gridreel {command} -o a.apng -o a.gif")
        run("pngcheck -q a.apng")
        apng, gif = pixels("a.apng"), pixels("a.gif")
        # The decoders give transparent pixels different colours.
        assert apng[3::4] == gif[3::4] if "transparent" in command else apng == gif, command
        delays = [[packet["duration_time"] for packet in probe(name)["packets"]] for name in ["a.apng", "a.gif"]]
        assert delays[0] == delays[1], (command, delays)


def check_video_has_the_right_frames_and_length() -> None:
    for options, frames, seconds in [
        ("-n 18", 19, 1.9),
        ("-n 0", 1, 0.1),
        ("-n 29 --fps 30", 30, 1),
        ("-n 59 --fps 60", 60, 1),
        ("-n 9 --hold 2s", 29, 2.9),
        ("-n 2 --delay 1s --hold 250ms", 9, 2.25),
        ("-n 6 --duration 3s", 7, 3),
        ("-n 99 --duration 2s", 20, 2),
        ("-n 5 --bounce", 10, 1),
        ("-n 30 --to-region 9x9+0+0 --fps 30 --duration 2s", 60, 2),
    ]:
        run(f"gridreel fractal {options} --size 81 -o a.mp4 -o a.webm")
        for name, codec in [("a.mp4", "h264"), ("a.webm", "vp9")]:
            found = probe(name)
            (stream,) = found["streams"]
            facts = [stream[key] for key in ["codec_name", "pix_fmt", "color_space", "width", "height"]]
            assert facts == [codec, "yuv420p", "bt709", 82, 82], facts
            assert int(stream["nb_read_frames"]) == frames, (options, name, stream["nb_read_frames"])
            assert abs(float(found["format"]["duration"]) - seconds) < 0.002, (options, name, found["format"])


def check_video_is_crisp_and_true_to_colour() -> None:
    run("gridreel life gosper-gun -n 30 --scale 2 -o a.mp4 -o a.webm -o a.gif")
    run("gridreel fractal carpet -n 0 --size 32 --fg #1450d8 -o blue.mp4 -o blue.webm")
    for extension in ["mp4", "webm"]:
        pairs = zip(pixels(f"a.{extension}", "gray"), pixels("a.gif", "gray"), strict=True)
        assert max(abs(ours - exact) for ours, exact in pairs) < 48, extension
        pairs = zip(pixels(f"blue.{extension}", "rgb24"), bytes.fromhex("1450d8") * 32 * 32, strict=True)
        assert max(abs(ours - exact) for ours, exact in pairs) <= 3, extension


def check_any_name_reaches_the_video() -> None:
    names = ["two words.mp4", 'it\'s "quoted".webm', "-y.mp4", "pipe:1.mp4", "$(true) 100%.webm"]
    run(["gridreel", "fractal", "-n", 2, *(f"--output={name}" for name in names)])
    assert sorted(files_in(".")) == sorted(names)
    assert all(probe(name)["streams"][0]["nb_read_frames"] == "3" for name in names)
    Path("piped").write_bytes(run("gridreel fractal -n 2 --format mp4 -o -").stdout)
    assert pixels("piped") == pixels("-y.mp4")


def check_a_stopped_video_leaves_nothing() -> None:
    def has_output() -> bool:
        return any(path.stat().st_size for path in Path().iterdir() if path.suffix == ".tmp" and path.exists())

    stop_once("gridreel fractal -n 60 --to-region 9x9+0+0 --duration 600s -o a.mp4", has_output, signal.SIGTERM)
    assert not files_in(".")


def check_pyramid_agrees_with_vips() -> None:
    def described(name: str) -> list[tuple[str, dict[str, str]]]:
        return [(element.tag, element.attrib) for element in ET.parse(name).iter()]

    def tiles(name: str, level: str, form: str) -> list[str]:
        paths = sorted(Path(f"{name}_files").glob(f"{level}/*.png"))
        return output([MAGICK, *paths, "-type", "TrueColor", "-format", form, "info:"]).splitlines()

    for number, command in enumerate(
        ["maze --region 300x70", "maze --region 60x50 --solve --title Way", "fractal --size 509x255!", "fractal -n 4"]
    ):
        ours, theirs = f"ours{number}", f"theirs{number}"
        run(f"gridreel {command} -o {ours}.dzi -o whole.png")
        run(f"vips dzsave whole.png {theirs} --suffix .png")
        run(["pngcheck", "-q", *Path(f"{ours}_files").rglob("*.png")])
        assert described(f"{ours}.dzi") == described(f"{theirs}.dzi")
        names = [sorted(name for name in files_in(f"{side}_files") if name.endswith(".png")) for side in [ours, theirs]]
        assert names[0] == names[1], command
        assert tiles(ours, "*", "%f %wx%h\n") == tiles(theirs, "*", "%f %wx%h\n"), command
        finest = str(max(int(Path(name).parent.name) for name in names[0]))
        assert tiles(ours, finest, "%f %#\n") == tiles(theirs, finest, "%f %#\n"), command


def check_shards_and_reruns_give_the_files_of_one_run() -> None:
    maze = "maze --region 1000x900 --route 0,0:300,200"
    run(f"gridreel {maze} -o one/a.dzi")
    run(["parallel", "-j", 4, f"{shlex.quote(GRIDREEL)} {maze} -o four/a.dzi --shard {{}}/4", ":::", 1, 2, 3, 4])
    assert files_in("four") == files_in("one")
    for how in [signal.SIGINT, signal.SIGKILL]:
        command = f"gridreel {maze} -o {how.name}/a.dzi"
        stop_once(command, Path(f"{how.name}/a_files/14/9_1.png").exists, how)
        assert not Path(f"{how.name}/a.dzi").exists()
        assert b"kept" in run(command).stderr
        assert files_in(how.name) == files_in("one")


def on_a_terminal(command: str, interrupt_after_frames: int | None = None) -> bytes:
    """What a command sends to a terminal of 60 columns by 20 rows."""
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (20, 60))
    sent = b""
    with subprocess.Popen(argv(command), stdout=device, stderr=device, env={"TERM": "xterm"}) as process:
        os.close(device)
        # Linux reports the end of a terminal's output as an error.
        with contextlib.suppress(OSError):
            while more := os.read(screen, 1 << 16):
                sent += more
                if interrupt_after_frames is not None and sent.count(b"\x1b[H") > interrupt_after_frames:
                    process.send_signal(signal.SIGINT)
                    interrupt_after_frames = None
    os.close(screen)
    return sent


def check_the_player_restores_the_terminal() -> None:
    played, left = on_a_terminal("gridreel fractal carpet -n 2 --delay 300ms --caption --show").split(RESTORE)
    assert all(b"step %d" % step in played for step in range(3))
    assert b"step 2" in left and left.count(b"\n") < 20

    played, left = on_a_terminal("gridreel life glider -n 3 --loop 0 --show", interrupt_after_frames=6).split(RESTORE)
    assert played.count(b"\x1b[H") > 6 and b"\x1b" not in left

    still = on_a_terminal("gridreel maze --region 20x10 --show")
    assert b"\x1b[?" not in still and still.count(b"\n") == 11
