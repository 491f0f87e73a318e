"""The Python package installs, and its tests, stubs, docs and notebook hold."""

import base64
import io
import json
import re
import shutil
import venv
from pathlib import Path
from typing import Any

from PIL import Image

from checks.install import run_the_main_jobs
from toolbox import ROOT, Word, output, run
from wheels import pip, wheel, with_package

MAIN_JOBS = """
import gridreel
gridreel.Fractal().save("module/fractal.gif")
gridreel.Fractal().save("module/fractal/frame-%02d.png")
gridreel.Maze().save("module/poster.pdf", paper="A2", shade="distance", title="Maze")
gridreel.save("module/cells.png", gridreel.Life("acorn").cells(9))
"""


def install_and_run_the_main_jobs(requirement: Word) -> None:
    venv.create("fresh", with_pip=True)
    programs = Path("fresh/bin").resolve()
    pip("install", requirement, python=programs / "python")
    assert len(output([programs / "pip", "freeze"]).splitlines()) == 2, "NumPy is the only dependency"
    run_the_main_jobs(programs / "gridreel")
    run([programs / "python", "-W", "error", "-c", MAIN_JOBS])
    for path in [Path("poster.pdf"), *Path("output").rglob("*.*")]:
        assert path.read_bytes() == Path("module", *path.parts[path.is_relative_to("output") :]).read_bytes(), path


def check_from_the_wheel() -> None:
    assert "-cp310-abi3-" in wheel(is_timed=False).name
    install_and_run_the_main_jobs(wheel(is_timed=False))


def check_from_git() -> None:
    install_and_run_the_main_jobs(f"git+{ROOT.as_uri()}")


def check_tests() -> None:
    run([*with_package(), "-m", "pytest", "-q", "-p", "no:cacheprovider", ROOT / "python" / "tests"])


def check_stubs() -> None:
    run([*with_package(), "-m", "mypy.stubtest", "gridreel._native"])
    Path("user.py").write_text("import gridreel\ngridreel.save('a.gif', [], fps=2)\ngridreel.Maze().show(wall=[])\n")
    complaints = run([*with_package(), "-m", "mypy", "--strict", "user.py"], status=1).stdout.decode()
    assert re.findall(r"^user.py:(\d+): error", complaints, re.MULTILINE) == ["3"], complaints


def check_the_docs_examples_run() -> None:
    for page in ["README.md", "docs/python.md", "docs/figures.md"]:
        blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
        assert blocks
        run([*with_package(), "-W", "error", "-c", "\n".join(blocks)])


def check_video() -> None:
    code = "import gridreel, numpy; gridreel.save('a.mp4', numpy.random.rand(9, 8, 8), canvas=(64, 48), cmap='magma')"
    run([*with_package(), "-W", "error", "-c", code])
    assert output("ffprobe -v error -show_entries stream=width,height -of csv=p=0 a.mp4").strip() == "64,48"


def outputs_of(notebook: str) -> list[dict[str, Any]]:
    code = "import sys, nbclient, nbformat; it = nbformat.read(sys.argv[1], 4); print(nbformat.writes(nbclient.execute(it)))"
    cells = json.loads(output([*with_package(), "-c", code, notebook]))["cells"]
    return [shown for cell in cells for shown in cell.get("outputs", [])]


def check_the_notebook_shows_its_pictures_and_no_warning() -> None:
    shown = outputs_of(shutil.copy(ROOT / "examples" / "python" / "tour.ipynb", "."))
    assert not [it for it in shown if it["output_type"] == "stream"], shown
    data = [data for it in shown for kind, data in it["data"].items() if kind.startswith("image/")]
    pictures = [Image.open(io.BytesIO(base64.b64decode("".join(it)))) for it in data]
    assert [picture.format for picture in pictures] == ["GIF", "GIF", "PNG", "GIF"]
    # An export to HTML keeps only the forms that it knows, and GIF is none of them.
    for forms in [it["data"] for it in shown if "image/gif" in it["data"]]:
        assert f'<img src="data:image/gif;base64,{"".join(forms["image/gif"])}"' in "".join(forms["text/html"])


def check_a_notebook_shows_progress_and_then_clears_it() -> None:
    source = "import gridreel, time\ngridreel.save('a.gif', (time.sleep(0.2) or [[0, 1]] for _ in range(5)))"
    cell: dict[str, Any] = {
        "cell_type": "code",
        "source": source,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
        "id": "a",
    }
    Path("slow.ipynb").write_text(json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}))
    assert ["".join(it["data"]["text/plain"]) for it in outputs_of("slow.ipynb")] == [""]
