"""Prints a note when one trial of a function takes a long time.

The function may never return. The note has the trial's seed, so the user can repeat that trial.
"""

from __future__ import annotations

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

# A trial that has run for this long is named, so that the user knows what they are waiting for.
LONG_SECONDS = 5.0
# More names than this would bury the results.
_MAX_NAMED = 3
# How often the running trial is looked at. It is small beside `LONG_SECONDS`.
_POLL_SECONDS = 0.5


class RunningTrial(NamedTuple):
    """What it takes to repeat a trial."""

    config: str
    n: int
    seed: int

    def __str__(self) -> str:
        return f"trial of {self.config} with n={self.n} and seed={self.seed}"


class LongTrials:
    """Names the first few trials of a call that take long."""

    def __init__(self) -> None:
        self._named: set[RunningTrial] = set()

    def follower(self) -> Callable[[RunningTrial | None], None]:
        """A function that is told now and then which trial one thread or process is running."""
        followed = None
        since = 0.0

        def follow(trial: RunningTrial | None) -> None:
            nonlocal followed, since
            if trial != followed:
                followed = trial
                since = time.monotonic()
            elif trial is not None and time.monotonic() - since >= LONG_SECONDS:
                self._name(trial)

        return follow

    def _name(self, trial: RunningTrial) -> None:
        if trial not in self._named and len(self._named) < _MAX_NAMED:
            self._named.add(trial)
            note = f"The {trial} is taking a long time. `timeout` limits the time of each trial."
            print(f"note: {note}", file=sys.stderr)


@contextlib.contextmanager
def long_trials_named(current_trial: Callable[[], RunningTrial | None]) -> Iterator[None]:
    """Follows the trials of this process from another thread, as the caller's own is busy."""
    follow = LongTrials().follower()
    has_ended = threading.Event()

    def poll() -> None:
        while not has_ended.wait(_POLL_SECONDS):
            follow(current_trial())

    threading.Thread(target=poll, daemon=True).start()
    try:
        yield
    finally:
        has_ended.set()
