"""The explorer in Chromium and Firefox, and its server as the operating system sees it."""

import os
import signal
import subprocess
import time
from pathlib import Path

from serving import explorer
from toolbox import GRIDREEL, ROOT

LONG_DOWNLOAD = "/file?frame=1000000x1000000&size=12000"


def check_page_in_browsers() -> None:
    """It tries the HTML player too, and needs `npm ci` in scripts/browser."""
    environment = {**os.environ, "GRIDREEL": GRIDREEL}
    subprocess.run(["npm", "test", "--silent"], cwd=ROOT / "scripts" / "browser", env=environment, check=True)


def check_listens_on_loopback_only() -> None:
    with explorer("maze") as server:
        own = {os.readlink(path) for path in Path(f"/proc/{server.process.pid}/fd").iterdir()}
        rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
        assert [row[1] for row in rows if f"socket:[{row[9]}]" in own] == [f"0100007F:{server.port:04X}"]


def check_abandoned_requests_stop_costing_work() -> None:
    tiles = [f"/tile?seed={seed}&level=1&x=0&y=0&kind=labyrinth&route=0,0:900,900" for seed in range(100)]
    for addresses in [tiles, [LONG_DOWNLOAD]]:
        with explorer("maze") as server:
            connections = [server.connect() for _ in addresses]
            for connection, address in zip(connections, addresses, strict=True):
                connection.request("GET", address)
            time.sleep(0.5)
            for connection in connections:
                connection.close()
            at_closing = server.cpu_seconds()
            time.sleep(3)
            assert at_closing > 0.02, "the requests cost nothing to begin with"
            assert server.cpu_seconds() - at_closing < 0.3, (addresses[0], server.cpu_seconds() - at_closing)


def check_ctrl_c_stops_it_at_once() -> None:
    with explorer("maze") as server:
        connection = server.connect()
        connection.request("GET", LONG_DOWNLOAD)
        time.sleep(0.3)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=1) == 0
