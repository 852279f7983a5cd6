"""The `harness` command."""

import signal
import sys

from nqueens import _native


def main() -> int:
    """Run the command on this process's arguments."""
    # The command handles Ctrl-C itself, so Python's handler must not take it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_arguments(["harness", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
