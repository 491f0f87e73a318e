"""Every option with every command and output: it changes the result, or is refused by name, or gets a note."""

import hashlib
import re
import shutil
from pathlib import Path

import matplotlib

from toolbox import ROOT, output, run

OUTPUTS = [f"-o out/a.{kind}" for kind in ["gif", "apng", "webp", "mp4", "html", "png", "svg", "pdf", "txt", "dzi"]]
OUTPUTS += ["-o out/%d.png", "--count", "--stats", "--show"]

SHARED = (
    "--from 1|--every 2|--shard 1/2|--region 2x2|--to-region 1x1 --duration 80ms|--scale 3|--size 31|--filter area|"
    "--filter density|"
    "--title T|--caption|--legend|--fg red|--bg red|--invert|--delay 30ms|--fps 20|--duration 0.1s|--hold 60ms|--loop 2|--bounce|"
    "--paper A6 --dpi 50|--landscape|--margin 7|--bleed 3mm|--dpi 100|--sheets A5|--panels 2x1|"
    "--live --to-region 1x1 --duration 80ms|--canvas 99x77|--subtitle S|--caption-text C|--font font.ttf|--text-color red|"
    "--theme dark|--grid|--cells round|--glyphs|--sprite #=sprite.png|--effort best|"
    "--columns 1|--origin lower|--extent 0,1,0,1|--xlabel X|--ylabel Y|--name #=wall|--font-size 30|--montage 2|"
    "--plot counts"
)
#: Each command with a small job, and its own options.
COMMANDS = {
    "fractal noise -n 3": "--steps 2|--start ##/#.|--seed 1|--color #=red|--zoom-loop|--save-rules out/b.txt",
    "life glider -n 4": (
        "--steps 2|--dims 3|--rule B2/S|--view density|--slice 1|--follow|--period|--trails|--palette ocean|"
        "--tiling hex"
    ),
    "maze --region 6x5": (
        "--seed 1|--kind labyrinth|--layout squares|--corridors bushy|--shade distance|--palette ocean|"
        "--route 0,0:1,1|--center 9,9|--square 2/0,0|--wall 3|--passage 3|--puzzle|--solve|--solution out/b.png|"
        "--shape circle|--text I|--photo sprite.png|--photo-mode color|--style pipes|--gates sides|--gate-color red|"
        "--solution-color red|--difficulty 3|--puzzles 2|--answers 2|--gutter 5mm|--map-scale 8|"
        "--first 3|--title-page|--page-numbers|--tiling hex|--weave --region 16x12|--rings 3|--room Hi --region 20x20|"
        "--rim --shape circle|--icons a,b|--crop"
    ),
    "frames 2.txt 1.txt": (
        "--steps 1|--align bottom-right|--no-sort|--separator x|--rows 1|--split pairs|--color #=red|"
        "--palette ocean|--ansi ignore|--keep-labels|--literal|--range 0:9|--log|--points|--array a|--read-as stack|"
        "--using 1,2|--follow # --region 2x2|--vcenter 1|--compare a=1.txt|--dots red=dots.csv|--lines red=dots.csv|"
        "--arrows arrows.csv|--trails 2|--view slices|--tiling hex-axial"
    ),
}
FRAMES = {
    "dots.csv": "0,0\n2,1\n",
    "arrows.csv": "1,1,1,0\n",
    "1.txt": "#...\n.#..\n....\n\n.#..\n..#.\n##..\n...#\n",
    "2.txt": "#.....\n.##...\n......\n#....#\n\n0123\n.\x1b[31m#\x1b[0m.#\n#..#\n####\n",
}
#: These say where and how the work is done, and are tested elsewhere.
NOT_ABOUT_THE_PICTURE = (
    "--output --format --count --stats --show --watch --no-clobber --quiet --threads --max-memory --encoding --help"
)

#: Pairings that work, and whose right result is the one without the option.
SAME_BY_DEFINITION = [
    # No pixel lies across two cells at a whole scale.
    r"--filter (area|density)",
    # A small file may be as small as can be already.
    r"--effort best -o \S+(gif|png|webp|html)",
    # Into a pipe, --show draws the last frame, and its note says so.
    r"--(from|every|delay|fps|duration|hold|loop|bounce) .*--show",
    # A single picture is centred already, one frame has nowhere to bounce to, and it lasts 0.1 s as it is.
    r"--follow (-o out/a.(png|svg|pdf|txt|dzi)|--show)",
    r"^maze .* --(bounce|duration 0.1s) ",
    # A WebP of one frame is a still, which has no time and no plays.
    r"^maze .* --(delay|fps|hold|loop) \S+ -o out/a.webp",
    # A glider has five cells at every step.
    r"glider .* --steps 2 --count",
    # Colours and places change no count, and text has no colours.
    r"--(ansi ignore|align \S+) --(count|stats)",
    r"--(view density|trails|ansi ignore|color \S+) -o out/a.txt",
    # The palette is for the map, which a smaller window would show.
    r"^maze .* --palette ocean --show",
]


def result(command: str) -> tuple[int, str, str]:
    """The exit status, what was said, and a hash of all that was written."""
    shutil.rmtree("out", ignore_errors=True)
    done = run(f"gridreel {command}", status=None)
    files = sorted(path for path in Path("out").rglob("*") if path.is_file())
    written = b"".join([done.stdout, *(bytes(path) + path.read_bytes() for path in files)])
    return done.returncode, done.stderr.decode(), hashlib.sha256(written).hexdigest()


def check_no_option_is_silently_ignored() -> None:
    for name, text in FRAMES.items():
        Path(name).write_text(text)
    shutil.copy(Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "STIXGeneral.ttf", "font.ttf")
    shutil.copy(ROOT / "examples" / "sprites" / "robot.png", "sprite.png")
    faults = []
    for command, own in COMMANDS.items():
        options = f"{SHARED}|{own}".split("|")
        listed = re.findall(
            r"^ {2,6}(?:-\w, )?(--[\w-]+)", output(f"gridreel {command.split()[0]} --help"), re.MULTILINE
        )
        if command.startswith("maze"):
            # Its help leaves these out, since it only reads them to refuse them.
            listed += ["--grid", "--glyphs", "--sprite"]
        assert set(listed) - set(NOT_ABOUT_THE_PICTURE.split()) == {option.split()[0] for option in options}, command
        for target in OUTPUTS:
            status, said, plain = result(f"{command} {target}")
            assert status == 0, f"{command} {target}: {said}"
            for option in options:
                line = f"{command} {option} {target}"
                status, says, written = result(line)
                if status != 0:
                    is_fine = status in (1, 2) and any(word in says for word in option.split() if word.startswith("--"))
                else:
                    is_noted = says.count("note:") > said.count("note:")
                    is_fine = written != plain or is_noted or any(re.search(same, line) for same in SAME_BY_DEFINITION)
                if not is_fine:
                    faults.append(f"{line}: {says.strip().splitlines()[:1] if status else 'ignored'}")
    assert not faults, "\n".join(faults)
