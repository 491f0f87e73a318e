import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    def run(line, *more):
        command = [sys.executable, "-m", "gridreel", *line.split(), *more]
        return subprocess.run(command, capture_output=True, check=True).stdout.decode()

    return run


@pytest.fixture
def decoded():
    """A file's frames as RGB, and their milliseconds."""

    def decode(path):
        with Image.open(path) as image:
            frames = [(np.array(it.convert("RGB")), it.info.get("duration")) for it in ImageSequence.Iterator(image)]
        return np.array([pixels for pixels, _ in frames]), [time for _, time in frames]

    return decode
