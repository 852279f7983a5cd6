"""The program of a worker process. It answers the caller's requests, one line for each."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
from typing import TextIO

from nqueens import _native
from nqueens._channel import (
    READY,
    Progress,
    Reply,
    Request,
    RunJob,
    SentException,
    TakeSample,
    decode,
    encode,
)
from nqueens._generators import every_generator_reseeded
from nqueens._lineup import Runner
from nqueens._sample import take_sample

is_loading = False
"""Whether this process is a worker that is still importing the user's modules."""


def main(progress_file: str, caller_output: int) -> None:
    """Serve until the caller closes the input. The first line has the caller's functions."""
    global is_loading
    # Windows sends Ctrl-C to the workers too, but it is the caller's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = _take_over_streams(caller_output)
    with open(progress_file, "r+b") as file:
        trials = _Trials(Progress(file.fileno()))
    print(f"\n{READY}", file=replies, flush=True)

    is_loading = True
    try:
        sys.argv, parcel = decode(requests.readline())
        registry = parcel.open().registry(trials.followed)
    except BaseException as failure:
        print(encode(Reply(failure=SentException(failure))), file=replies, flush=True)
        return
    is_loading = False
    with every_generator_reseeded():
        print(encode(Reply()), file=replies, flush=True)

        for line in requests:
            request: Request = decode(line)
            trials.begin_request(request)
            reply = _answer(request, registry)
            reply.trials = trials.count
            reply.timeouts = trials.timeouts
            for stream in (sys.stdout, sys.stderr):
                # The function may have closed or replaced it.
                with contextlib.suppress(Exception):
                    stream.flush()
            print(encode(reply), file=replies, flush=True)


def _take_over_streams(caller_output: int) -> tuple[TextIO, TextIO]:
    """Keep the pipes to the caller where a function cannot read from them, or print to them."""
    requests = os.fdopen(os.dup(0))
    replies = os.fdopen(os.dup(1), "w")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(caller_output, 1)
    # What a trial prints must not be lost if the trial is ended.
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    return requests, replies


def _answer(request: Request, registry: _native.Registry) -> Reply:
    reply = Reply()
    failure = None
    try:
        if isinstance(request.work, TakeSample):
            reply.result = take_sample(registry, request.work.job, request.work.most_trials)
        elif isinstance(request.work, RunJob):
            reply.result, failure = registry.run_job(request.work.job)
        else:
            reply.result = registry.solve(request.work.keywords, _Listener(reply))
    except BaseException as raised:
        failure = raised
    if failure is not None:
        reply.failure = SentException(failure)
    return reply


class _Listener:
    """Keeps what a command has to say, for the caller to show."""

    def __init__(self, reply: Reply) -> None:
        self.cancel = _native.Cancel()
        self._reply = reply

    def note(self, text: str) -> None:
        self._reply.notes.append(text)

    def warn(self, text: str) -> None:
        self._reply.warnings.append(text)

    def progress(self, done: int, total: int) -> None:
        """One trial has no progress bar."""


class _Trials:
    """Tells the caller which trial is running, and ends a request where the caller has said."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.count = 0
        """How many trials of the request have begun."""
        self.timeouts = 0
        """How many of them reached their time limit."""
        self._timed_out: tuple[int, float] | None = None
        self._has_one_trial = False
        # The seed of the request's last trial, once that trial has been reached.
        self._last_seed: int | None = None

    def begin_request(self, request: Request) -> None:
        self.count = 0
        self.timeouts = 0
        self._timed_out = request.timed_out
        self._has_one_trial = request.has_one_trial
        self._last_seed = None

    def followed(self, run: Runner) -> Runner:
        """Wrap a runner, so that this object sees each of its trials."""

        def run_followed(config: str, trial: _native.Trial) -> object:
            seed = trial.seed
            if self._last_seed not in (None, seed):
                return _native.Statement.postponed()
            self.count += 1
            if self._has_one_trial:
                self._last_seed = seed
            if self._timed_out is not None and self._timed_out[0] == seed:
                self._last_seed = seed
                self.timeouts += 1
                return _native.Statement.timed_out(self._timed_out[1])
            self._progress.begin(self.count, config, trial.n, seed)
            try:
                return run(config, trial)
            except _native.BudgetEnded as ended:
                if ended.args == ("timeout",):
                    self.timeouts += 1
                raise
            finally:
                self._progress.end()

        return run_followed
