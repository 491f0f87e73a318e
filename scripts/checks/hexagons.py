"""Hexagons in SVG and PDF, against the PNG."""

import shlex
import sys
from pathlib import Path

from checks.paper import by_poppler, by_rsvg, pixels, worst_block, write_all
from toolbox import ROOT, run


def check_poppler_and_rsvg_draw_the_pngs_hexagons() -> None:
    Path("snow.npy").write_bytes(run([sys.executable, ROOT / "examples" / "frames" / "snowflake.py"]).stdout)
    Path("board.txt").write_text("  x o .\n o . x x\n. x o . o\n x x . o\n  o . x\n")
    sand = shlex.quote(str(ROOT / "examples" / "frames" / "sand.txt"))
    for options in [
        "frames snow.npy --tiling hex-axial --palette viridis --scale 9",
        "frames snow.npy --tiling hex-axial --region 21x14+30+37 --origin lower --grid=white --bg transparent",
        "frames board.txt --grid --color x=#ff000080 --bg ivory --scale 40",
        f"frames {sand} --tiling hex --paper A6 --landscape",
        "life o! --rule B1/S123456H -n 30 --trails --theme blueprint --scale 20",
        # This has several blocks of polygons, and no seam may show between them.
        "life o! --rule B1/S123456H -n 150 --trails --bg black --scale 6",
    ]:
        write_all(f"{options} --dpi 96")
        assert "<image" not in Path("a.svg").read_text(), options
        assert worst_block(by_rsvg("a.svg", 96), pixels("a.png")) < 8, f"{options} as SVG"
        assert worst_block(by_poppler("a.pdf", 96), pixels("a.png")) < 24, f"{options} as PDF"
