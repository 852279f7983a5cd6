"""One worker process, as the caller sees it.

The supervisor of the harness starts the process, and ends it with its children when a trial reaches
its limit. The next request then starts another. The processes also end when the caller does, even
if the caller is killed.

The limit counts processor time. When a trial ends depends on what the function does:

- If it calls its `Trial`, that call raises `BudgetEnded` at the limit. The trial keeps its counts
  and its best board.
- If it works on, it is ended a tenth of the limit and 0.2 seconds later. Its counts are lost.
- If it sleeps or waits, the supervisor ends it after about twice the limit and another 1.4 seconds.
"""

from __future__ import annotations

import contextlib
import os
import random
import sys
import tempfile
from collections.abc import Iterator

from nqueens import _native, _serve
from nqueens._channel import READY, Progress, Reply, Request, decode, encode
from nqueens._lineup import Lineup
from nqueens._running import LongTrials, RunningTrial
from nqueens._transfer import Parcel

# The worker finds its modules where the caller does.
_PROGRAM = """
import sys
progress_file, caller_output, *sys.path = sys.argv[1:]
from nqueens._serve import main
main(progress_file, int(caller_output))
"""

# A function that calls its trial stops by itself at the limit, and keeps its counts and its best
# board. So the supervisor waits for this much more processor time before it ends the process.
_GRACE_SECONDS = 0.2
_GRACE_SHARE = 0.1
_ERROR_OUTPUT = 2


class CannotUseWorker(ValueError):
    """A function cannot run in another process as it does in this one."""


class TrialEnded(Exception):
    """A trial reached its limit, and its process was ended."""

    def __init__(self, trial: RunningTrial, seconds: float) -> None:
        self.trial = trial
        self.seconds = seconds


class WorkerSetup:
    """What all the workers of one call have in common."""

    def __init__(self, lineup: Lineup, cancel: _native.Cancel) -> None:
        # A worker imports the user's modules, and one that starts a sweep would do so without end.
        if _serve.is_loading:
            raise CannotUseWorker(
                "One of your files starts a search when a worker process imports it. Put that call "
                'under `if __name__ == "__main__":`.'
            )
        try:
            self.functions = encode((sys.argv, Parcel(lineup)))
        except Exception as cause:
            raise cannot_send(cause) from cause
        # The hash seed decides the order of a set of strings. A worker that replaces another
        # must run the function in the same way.
        self.hash_seed = os.environ.get("PYTHONHASHSEED", "")
        if not self.hash_seed.isdigit():
            self.hash_seed = str(random.SystemRandom().getrandbits(32))
        self.long_trials = LongTrials()
        self.cancel = cancel
        """Ends every worker that is being waited for."""


def cannot_send(cause: BaseException) -> CannotUseWorker:
    """The error for something that pickle refuses."""
    return CannotUseWorker(
        f"The function refers to something that cannot be sent to another process ({cause}). "
        "Create that object inside the function."
    )


class Worker:
    """Runs requests in another process. Only one thread may use it at a time."""

    def __init__(self, setup: WorkerSetup) -> None:
        self._setup = setup
        self._process: _Process | None = None

    def ask(self, request: Request, timeout: float | None) -> Reply:
        """The reply. It raises TrialEnded at a trial's limit, and InterruptedError if cancelled."""
        try:
            line = encode(request)
        except Exception as cause:
            raise cannot_send(cause) from cause
        try:
            if self._process is None:
                self._process = _Process(self._setup)
                self._process.wait_until_ready()
            return self._process.ask(line, timeout)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """End the process, if there is one."""
        process = self._process
        self._process = None
        if process is not None:
            process.close()


class _Process:
    """One process, from its start to its end."""

    def __init__(self, setup: WorkerSetup) -> None:
        self._setup = setup
        self._follow = setup.long_trials.follower()
        self._latest_trial: RunningTrial | None = None
        descriptor, self._progress_file = tempfile.mkstemp(prefix="nqueens-worker-")
        with open(descriptor, "r+b") as file:
            file.truncate(Progress.BYTES)
            self._progress = Progress(descriptor)
        # `-P` keeps a user's file such as `random.py` out of Python's own start.
        options = ["-P", *["-O"] * sys.flags.optimize]
        with _inherited_output() as output:
            arguments = [self._progress_file, str(output), *map(str, sys.path)]
            self._child = _native.Child(
                sys.executable,
                [*options, "-c", _PROGRAM, *arguments],
                [("PYTHONHASHSEED", setup.hash_seed)],
            )

    def wait_until_ready(self) -> None:
        while self._receive(None) != READY:
            pass
        self._remove_progress_file()
        failure = self.ask(self._setup.functions, None).failure
        if failure is not None:
            cause = failure.rebuilt()
            raise cannot_send(cause) from cause

    def ask(self, line: str, timeout: float | None) -> Reply:
        self._child.send(line)
        reply: Reply = decode(self._receive(timeout))
        return reply

    def _receive(self, timeout: float | None) -> str:
        limit = None if timeout is None else timeout * (1 + _GRACE_SHARE) + _GRACE_SECONDS
        try:
            return self._child.receive(limit, self._poll, self._setup.cancel)
        except TimeoutError as late:
            # The supervisor ends only a trial that it has just been told of.
            assert self._latest_trial is not None
            raise TrialEnded(self._latest_trial, seconds=late.args[0]) from None
        except ChildProcessError as status:
            self._poll()
            place = f"in the {self._latest_trial}" if self._latest_trial else "outside any trial"
            raise RuntimeError(f"A worker process died {place} ({status}).") from None

    def _poll(self) -> int | None:
        """Note which trial is running, and return its number."""
        number = None
        self._latest_trial = None
        if running := self._progress.read():
            number, self._latest_trial = running
        self._follow(self._latest_trial)
        return number

    def _remove_progress_file(self) -> None:
        # Its memory stays shared. Windows refuses until both processes have let go of it.
        with contextlib.suppress(OSError):
            os.remove(self._progress_file)

    def close(self) -> None:
        self._child.close()
        self._progress.close()
        self._remove_progress_file()


@contextlib.contextmanager
def _inherited_output() -> Iterator[int]:
    """The descriptor on which a new process can print where this one does.

    Windows passes on no descriptors by their numbers, so a function prints to the error output.
    """
    if os.name != "posix" or sys.__stdout__ is None:
        yield _ERROR_OUTPUT
        return
    output = os.dup(1)
    try:
        os.set_inheritable(output, True)
        yield output
    finally:
        os.close(output)
