"""However a run ends, old files stay whole and no temporary file stays behind. Each is tried for each format."""

import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

from toolbox import GRIDREEL, argv, run

STREAMS = ["gif", "apng", "mp4", "webm", "png", "svg", "pdf", "txt"]
QUICK = "gridreel fractal noise -n 6"
TOO_LARGE = "gridreel fractal noise -n 15 --size 729"
#: Work that takes seconds at the least.
SLOW = {
    **dict.fromkeys(["gif", "apng", "mp4", "webm"], "fractal noise -n 150 --to-region 9x9 --size 900 --duration 10min"),
    **dict.fromkeys(["png", "dzi"], "fractal noise -n 33 --scale 1"),
    **dict.fromkeys(["svg", "pdf"], "maze --region 4000x4000 --shade level --filter area --size 19001"),
    "txt": "maze --region 20000x20000",
}


def leftovers() -> list[Path]:
    return [path for path in Path().rglob("*") if ".tmp" in path.name]


def is_whole(old: Path, before: bytes) -> bool:
    """A pyramid is replaced tile by tile, so its old descriptor goes first, and the new one comes last."""
    return not old.exists() if old.suffix == ".dzi" else old.read_bytes() == before


def check_a_full_disk() -> None:
    def limit_files() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    for kind in [*STREAMS, "dzi"]:
        old = Path(f"old.{kind}")
        run(f"gridreel fractal -n 0 --scale 2 -o {old}")
        before = old.read_bytes()
        done = subprocess.run(argv(f"{TOO_LARGE} -o {old}"), capture_output=True, preexec_fn=limit_files, check=False)
        assert done.returncode == 1 and b"error: " in done.stderr, (kind, done.stderr)
        assert is_whole(old, before) and not leftovers(), kind
    for kind in STREAMS:
        assert b"No space left" in run(f"{QUICK} --format {kind} -o /dev/full", status=1).stderr, kind


def check_a_read_only_folder() -> None:
    # Root may write anywhere, so root runs a copy of the program as nobody.
    program = shutil.copy(GRIDREEL, Path.cwd())
    Path.cwd().chmod(0o755)
    Path("locked").mkdir(mode=0o555)
    for kind in [*STREAMS, "dzi"]:
        command = [program, *argv(f"gridreel {SLOW[kind]} -o locked/new.{kind}")[1:]]
        user = 65534 if os.geteuid() == 0 else None
        done = subprocess.run(command, user=user, capture_output=True, timeout=5, check=False)
        assert done.returncode == 1 and b"Permission denied" in done.stderr, (kind, done.stderr)


def check_signals_that_stop_a_run() -> None:
    Path("temporary").mkdir()
    environment = {**os.environ, "TMPDIR": str(Path("temporary").resolve())}
    for kind, work in SLOW.items():
        for sent in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGXCPU]:
            old = Path(f"old-{sent}.{kind}")
            run(f"gridreel fractal -n 0 --scale 2 -o {old}")
            before = old.read_bytes()
            command = argv(f"gridreel {work} -o {old}")
            with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment) as process:
                time.sleep(0.3)
                process.send_signal(sent)
                message = process.communicate(timeout=5)[1]
            assert process.returncode == 1 and b"interrupted" in message, (kind, message)
            assert is_whole(old, before) and not leftovers() and not list(Path("temporary").iterdir()), kind


def check_ignored_signals_stay_ignored() -> None:
    work = argv(f"gridreel {SLOW['gif']} -o a.gif")
    for launcher, sent in [(["nohup"], signal.SIGHUP), (["env", "--ignore-signal=INT"], signal.SIGINT)]:
        with subprocess.Popen([*launcher, *work], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            while not leftovers():
                assert process.poll() is None
            process.send_signal(sent)
            time.sleep(0.5)
            assert process.poll() is None, sent
            process.terminate()
            assert b"interrupted" in process.communicate(timeout=5)[1] and not leftovers()


def check_pipes_and_links_are_written_through() -> None:
    for kind in STREAMS:
        run(f"{QUICK} -o plain.{kind}")
        Path(f"link.{kind}").symlink_to(f"target.{kind}")
        os.mkfifo(f"fifo.{kind}")
        with subprocess.Popen(argv(f"{QUICK} -q -o link.{kind} -o fifo.{kind}")) as process:
            through_fifo = Path(f"fifo.{kind}").read_bytes()
        assert process.returncode == 0 and Path(f"link.{kind}").is_symlink() and Path(f"fifo.{kind}").is_fifo()
        with open(f"appended.{kind}", "ab") as appended:
            appended.write(b"kept")
            appended.flush()
            subprocess.run(argv(f"{QUICK} -q --format {kind} -o /dev/stdout"), stdout=appended, check=True)
        plain = Path(f"plain.{kind}").read_bytes()
        assert through_fifo == Path(f"target.{kind}").read_bytes() == plain, kind
        assert Path(f"appended.{kind}").read_bytes() == b"kept" + plain, kind


def check_a_closed_pipe() -> None:
    for kind in STREAMS:
        reader, writer = os.pipe()
        os.close(reader)
        command = argv(f"{QUICK} --format {kind} -o -")
        done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
        os.close(writer)
        assert done.returncode == 0 and b"error" not in done.stderr, (kind, done.stderr)
