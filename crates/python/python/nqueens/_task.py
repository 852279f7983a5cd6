"""Runs long work on a thread of its own.

Python delivers Ctrl-C only to the main thread, and only while that thread runs Python code. So the
caller's thread stays free. It waits for callbacks, through which the work prints notes, draws its
progress bar and calls the user's functions.
"""

from __future__ import annotations

import contextlib
import functools
import math
import queue
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from nqueens._native import Cancel

T = TypeVar("T")

# How long cancelled work is waited for. The manual says that Ctrl-C acts within two seconds.
_GRACE_SECONDS = 1.6
# A wait without a timeout cannot be interrupted on Windows.
_POLL_SECONDS = 0.1
# Quicker work gets no progress bar.
_BAR_DELAY_SECONDS = 0.5


def _nothing() -> None:
    pass


class Task:
    """One piece of work: the flag that stops it, and what it has to tell the caller."""

    def __init__(self, unit: str = "trials", shows_progress: bool | None = None) -> None:
        self.cancel = Cancel()
        self.failure: BaseException | None = None
        self._is_interrupted = False
        self._unit = unit
        self._shows_progress = _is_interactive() if shows_progress is None else shows_progress
        self._bar: Any = None
        self._started = time.monotonic()
        self._callbacks: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()

    def note(self, text: str) -> None:
        self.post(functools.partial(print, f"note: {text}", file=sys.stderr))

    def warn(self, text: str) -> None:
        self.post(functools.partial(warn, text))

    def progress(self, done: int, total: int) -> None:
        if self._shows_progress and time.monotonic() > self._started + _BAR_DELAY_SECONDS:
            self.post(functools.partial(self._draw, done, total))

    def post(self, callback: Callable[[], object]) -> None:
        """Have the caller's thread do something."""
        self._callbacks.put(callback)

    def fail(self, failure: BaseException) -> None:
        """Stop the work. The first failure is the one to be raised."""
        self.failure = self.failure or failure
        self._is_interrupted |= not isinstance(failure, Exception)
        self.cancel.cancel()

    def result(self, work: Callable[[], T]) -> T:
        """What `work` returns, unless it fails or is interrupted."""
        outcome = self.outcome(work)
        if self.failure:
            raise self.failure
        return outcome.result()

    def outcome(
        self, work: Callable[[], T], on_interrupt: Callable[[], object] = _nothing
    ) -> Future[T]:
        """Run callbacks until `work` ends. After Ctrl-C, it may not have done so in time."""
        outcome: Future[T] = Future()
        outcome.add_done_callback(lambda _: self.post(_nothing))
        deadline = math.inf
        threading.Thread(target=_run_into_future, args=(outcome, work), daemon=True).start()
        while not outcome.done() and time.monotonic() < deadline:
            try:
                with contextlib.suppress(queue.Empty):
                    self._callbacks.get(timeout=_POLL_SECONDS)()
            except BaseException as failure:
                self.fail(failure)
            if self._is_interrupted and deadline == math.inf:
                deadline = time.monotonic() + _GRACE_SECONDS
                on_interrupt()
        self.finish()
        return outcome

    def run_callbacks(self) -> None:
        """Do what has been posted so far. Work that runs on the caller's thread calls this."""
        while not self._callbacks.empty():
            self._callbacks.get()()

    def finish(self) -> None:
        """Show whatever is still to be shown."""
        try:
            self.run_callbacks()
        finally:
            if self._bar is not None:
                # A notebook paints a bar red that is closed short of its end.
                if self.failure is None:
                    self._bar.update(self._bar.total - self._bar.n)
                self._bar.close()

    def _draw(self, done: int, total: int) -> None:
        if self._bar is None:
            # Without ipywidgets tqdm warns, and then draws a bar of text that does just as well.
            with warnings.catch_warnings(action="ignore"):
                from tqdm.auto import tqdm
            self._bar = tqdm(
                total=total, initial=done, unit=f" {self._unit}", unit_scale=True, leave=False
            )
        self._bar.total = total
        self._bar.update(done - self._bar.n)


def warn(text: str) -> None:
    """Give a warning that points to the line of the user's code that called this package."""
    frame = sys._getframe()
    level = 1
    while frame.f_back and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        frame = frame.f_back
        level += 1
    warnings.warn(text, stacklevel=level)


def _run_into_future(outcome: Future[T], work: Callable[[], T]) -> None:
    try:
        outcome.set_result(work())
    except BaseException as failure:
        outcome.set_exception(failure)


def _is_interactive() -> bool:
    """Whether this is a notebook or a terminal, where somebody can see a progress bar."""
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
