"""The public API and the program's options, against the listings in tests/interface.

A line of the release's listings that has gone, or changed in more than a default, breaks somebody's program. After
adding to either, set GRIDREEL_RELIST=1 to write the listings again, which cannot drop such a line.
"""

import html
import re

from toolbox import ROOT, assert_listed, output, released, run

COMMANDS = ["fractal", "life", "maze", "frames", "record", "convert", "explore maze", "explore fractal", "completions"]
#: The traits that the compiler gives a type, and that a change to its private fields could take away.
AUTOMATIC = r"impl.* !?(Send|Sync) for "
#: A maze reads these only to say why it does not take them, so its help leaves them out.
UNLISTED = ("maze: --grid[", "maze: --glyphs[", "maze: --sprite ")
#: The same holds for one choice. These are lines of the release's listing, each with the line that takes its place.
NARROWED = {
    "maze: --cells <SHAPE> [possible values: square, round, dots]": (
        "maze: --cells <SHAPE> [possible values: square, round]"
    ),
}


def without_defaults(lines: list[str]) -> set[str]:
    """A wrong default may be changed, with its upgrade step in CHANGELOG.md."""
    return {re.sub(r" \[default: [^]]*]", "", line) for line in lines}


def compare(name: str, lines: list[str]) -> None:
    now = without_defaults(lines)
    promised = without_defaults(released(f"tests/interface/{name}").splitlines())
    lost = sorted({NARROWED.get(line, line) for line in promised} - now)
    # An enum that is marked as open may gain variants at its end, and an option may gain choices.
    is_open = re.compile(r"#\[non_exhaustive]|\[possible values: [^]]*]$").search
    lost = [old for old in lost if not (is_open(old) and any(new.startswith(old[:-1]) for new in now))]
    # A switch may gain a value that can be left out.
    lost = [old for old in lost if not any(new.startswith(f"{old}[=") for new in now)]
    lost = [old for old in lost if not old.startswith(UNLISTED)]
    assert not lost, "the release promised:\n" + "\n".join(lost)
    assert_listed(ROOT / "tests" / "interface" / name, lines)


def declarations(markup: str) -> list[str]:
    pattern = r'<(?:h[34] class="code-header"|pre class="rust item-decl")>(.*?)</(?:h[34]|pre)>'
    # These would otherwise read as our own `Error` and `ErrorKind`.
    markup = re.sub(r'(title="\w+ \w+::io::[^"]*">)', r"\1io::", markup)
    # A long enum is folded under a label.
    markup = re.sub(r"<summary[^>]*><span>Show \d+ \w+</span></summary>", "", markup)
    texts = (
        html.unescape(re.sub(r"<[^>]+>", "", found.replace("<div", " <div")))
        for found in re.findall(pattern, markup, re.DOTALL)
    )
    return [" ".join(text.split()).replace("( ", "(").replace(", )", ")").replace("ⓘ", "").strip() for text in texts]


def check_public_api() -> None:
    run(["cargo", "doc", "--no-deps", "--locked", "--manifest-path", ROOT / "Cargo.toml"])
    docs = ROOT / "target" / "doc" / "gridreel"
    lines = []
    for page in sorted(set(re.findall(r'href="((?:\w+/)*\w+\.\w+\.html)"', (docs / "all.html").read_text()))):
        markup = (docs / page).read_text().split('id="blanket-implementations"')[0]
        own, _, automatic = markup.partition('id="synthetic-implementations"')
        inherent, _, traits = own.partition('id="trait-implementations"')
        items = [item for item in declarations(inherent) if item.startswith(("pub ", "#[")) and "Ok(T)" not in item]
        items += [item for item in declarations(traits) if item.startswith("impl") and "Structural" not in item]
        items += [item for item in declarations(automatic) if re.match(AUTOMATIC, item)]
        name = re.sub(r"\w+\.(\w+)\.html", r"\1", page).replace("/", "::")
        lines += [f"{name}: {item}" for item in sorted(items)]
    assert len(lines) > 100
    compare("api.txt", lines)


def check_options() -> None:
    lines = []
    for command in COMMANDS:
        usage, _, rest = output(f"gridreel {command} --help").partition("Usage: ")[2].partition("\n")
        lines.append(usage)
        for entry in re.split(r"\n(?= {2,6}[-<\[])", re.split(r"\nExamples?:", rest)[0])[1:]:
            name = re.split(r" {2,}|\n", entry.strip())[0]
            facts = re.findall(r"\[(?:default|possible values|alias(?:es)?): [^]]*]", " ".join(entry.split()))
            lines.append(" ".join([f"{command}:", name, *facts]))
    compare("options.txt", lines)
