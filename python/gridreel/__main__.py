"""The `gridreel` program. Nothing that it imports loads NumPy, which would slow every start."""

import signal
import sys

from ._native import run_program


def main() -> int:
    # The program deals with Ctrl-C itself. Python's handler would hear it too, and raise once the work was done.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_program(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
