"""The `gridreel` program. Nothing that it imports loads NumPy, which would slow every start."""

import sys

from ._native import run_program


def main() -> int:
    return run_program(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
