"""A running explorer, for the checks and the benchmarks. It reads /proc, so it needs Linux."""

import contextlib
import os
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from toolbox import Word, argv


@dataclass
class Server:
    process: subprocess.Popen[str]
    port: int

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=120)

    def cpu_seconds(self) -> float:
        # The clock that `clock_getcpuclockid` names, which Python does not offer. /proc counts only hundredths.
        return time.clock_gettime(~self.process.pid << 3 | 2)

    def resident_mib(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


@contextlib.contextmanager
def explorer(*arguments: Word) -> Iterator[Server]:
    command = argv(["gridreel", "explore", *arguments, "--no-open", "-q"])
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            port = urlsplit(process.stdout.readline().strip()).port
            assert port, "the explorer printed no address"
            yield Server(process, port)
        finally:
            process.kill()
