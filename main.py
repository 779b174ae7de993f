"""Fourfold's entry point: the command line for its commands, else the window."""

import gc
import os
import sys
from pathlib import Path

COMMANDS = {"report", "compare", "match"}


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    # Fourfold runs its own threads. Idle BLAS threads would spin on the cores that those need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[1:]
    if arguments and (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        gc.disable()  # one short job, during which collections would only scan the imports
        from engine import cli

        status = cli.run(arguments)
        gc.freeze()  # the same at exit
        return status
    from gui import launch

    return launch.run(arguments)


if __name__ == "__main__":
    sys.exit(main())
