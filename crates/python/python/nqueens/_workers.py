"""Where the trials of a user's functions run: on the caller's thread, or in other processes.

They run in other processes only if the call has `workers`, or a `timeout`. Python cannot end a
thread, so a time limit needs a process.

A function may refer to something that cannot be sent to another process, such as a lock. Or it may
give other results there (see `_sample`). With `workers`, that is an error. With only a `timeout`,
the function runs on the caller's thread, and a warning says that the limit cannot end a trial.
"""

from __future__ import annotations

import contextlib
import math
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from nqueens import _native
from nqueens._channel import Reply, Request, RunJob, Solve, TakeSample
from nqueens._lineup import Lineup
from nqueens._sample import LARGE_SAMPLE, SMALL_SAMPLE, Checker
from nqueens._task import Task, warn
from nqueens._values import Keywords
from nqueens._worker import CannotUseWorker, TrialEnded, Worker, WorkerSetup

T = TypeVar("T")

# How soon a thread that waits for the caller's notices that the sweep has stopped.
_POLL_SECONDS = 0.1
_STAYS_HERE = "The function runs in this process, where `timeout` cannot end a trial that is stuck."

# This is also the rule by which the audit gives up on a program. A function hangs if this many
# trials reach their time limit before any other ends, or if all such trials have taken this long.
_TIMEOUTS_AT_START = 3
_MAX_LOST_SECONDS = 60


class FunctionHangs(Exception):
    """So many trials of a function reached their time limit that its sweep was stopped."""


class JobRunner:
    """Runs the jobs of a sweep's functions."""

    def __init__(
        self,
        task: Task,
        registry: _native.Registry,
        lineup: Lineup,
        workers: int,
        stops_if_hanging: bool,
    ) -> None:
        self._task = task
        self._registry = registry
        self._lineup = lineup
        self._max_workers = workers
        self._checker = Checker(registry)
        # No job from this trial on is started. Jobs before a failure still run, because the results
        # end at the first trial that is missing.
        self._end_trial = math.inf
        self._is_stopped = False

        self._stops_if_hanging = stops_if_hanging
        self._trials_in_workers = 0
        self._timeouts = 0

        self._lock = threading.Lock()
        self._cancel = _native.Cancel()
        self._setup: WorkerSetup | None = None
        self._started = 0
        # The latest one is used first, so that a small sweep starts few processes.
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()

        # Every worker takes the same sample of a setting. These two are keyed by settings.
        self._samples: dict[str, TakeSample] = {}
        self._checked: set[tuple[Worker, str]] = set()
        # The functions that have had their first, larger sample.
        self._sampled: set[str] = set()
        # The functions whose trials the caller cannot safely repeat.
        self._unchecked: set[str] = set()
        # The functions that cannot run in a worker, each with the reason.
        self._obstacles: dict[str, str] = {}
        # The functions whose requests have only one trial each.
        self._one_at_a_time: set[str] = set()

    def run(self, job: str, first_trial: int) -> str | None:
        """The job's batch, or None if the sweep has stopped. The sweep's threads call this."""
        name = _native.job_algorithm(job)
        timeout = _native.job_timeout(job)
        needs_worker = self._max_workers > 1 or timeout is not None
        try:
            if needs_worker and name not in self._obstacles:
                try:
                    return self._run_in_worker(name, job, first_trial, timeout)
                except CannotUseWorker as obstacle:
                    self._stay_here(name, obstacle)
            return self._on_callers_thread(lambda: self._run_here(job, first_trial), first_trial)
        except InterruptedError:
            return None
        except BaseException as failure:
            self._fail(failure, first_trial)
            return None

    def stop(self) -> None:
        """Abandon the jobs that are under way, and end the workers."""
        self._end_trial = 0
        self._is_stopped = True
        self._cancel.cancel()
        # A busy worker is ended by the thread that waits for it.
        idle = []
        with contextlib.suppress(queue.Empty):
            while True:
                idle.append(self._idle.get_nowait())
        for worker in idle:
            worker.close()
            self._idle.put(worker)

    def _fail(self, failure: BaseException, first_trial: int) -> None:
        self._task.fail(failure)
        self._end_trial = min(self._end_trial, first_trial)

    def _stay_here(self, name: str, obstacle: CannotUseWorker) -> None:
        if self._max_workers > 1:
            raise ValueError(f"{obstacle} Or use `workers=1`.") from obstacle.__cause__
        with self._lock:
            if name not in self._obstacles:
                self._obstacles[name] = str(obstacle)
                self._task.warn(f"{obstacle} {_STAYS_HERE}")

    def _on_callers_thread(self, work: Callable[[], T], first_trial: int) -> T:
        """What `work` returns. Ctrl-C and debuggers reach a function only on that thread."""
        outcome: Future[T] = Future()

        def callback() -> None:
            if first_trial < self._end_trial and outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(work())
                except BaseException as failure:
                    outcome.set_exception(failure)

        self._task.post(callback)
        while not wait([outcome], _POLL_SECONDS).done:
            # Ctrl-C can cut a callback short at any point, and its outcome then never comes.
            is_abandoned = self._is_stopped and not outcome.done()
            if is_abandoned or (first_trial >= self._end_trial and outcome.cancel()):
                raise InterruptedError
        return outcome.result()

    def _run_here(self, job: str, first_trial: int) -> str:
        batch, failure = self._registry.run_job(job)
        if failure is not None:
            self._fail(failure, first_trial)
        return batch

    def _run_in_worker(self, name: str, job: str, first_trial: int, timeout: float | None) -> str:
        worker = self._take_worker()
        try:
            if first_trial >= self._end_trial:
                raise InterruptedError
            self._check(worker, name, job, first_trial)
            reply = self._ask_for_batch(worker, name, job, timeout)
            if reply.failure is not None:
                self._fail(reply.failure.rebuilt(), first_trial)
            elif self._stops_if_hanging and timeout is not None and self._hangs(reply, timeout):
                self._fail(FunctionHangs(), first_trial=0)
        finally:
            if self._is_stopped:
                worker.close()
            self._idle.put(worker)
        batch: str = reply.result
        return batch

    def _hangs(self, reply: Reply, timeout: float) -> bool:
        """Count the trials of a reply, and say whether too many have reached their time limit."""
        with self._lock:
            self._trials_in_workers += reply.trials
            self._timeouts += reply.timeouts
            has_only_timeouts = self._timeouts == self._trials_in_workers
            never_ends = has_only_timeouts and self._timeouts >= _TIMEOUTS_AT_START
            return never_ends or self._timeouts * timeout >= _MAX_LOST_SECONDS

    def _take_worker(self) -> Worker:
        with self._lock:
            if self._setup is None:
                self._setup = WorkerSetup(self._lineup, self._cancel)
            if self._idle.empty() and self._started < self._max_workers:
                self._started += 1
                return Worker(self._setup)
        return self._idle.get()

    def _check(self, worker: Worker, name: str, job: str, first_trial: int) -> None:
        """Raise CannotUseWorker if the worker and the caller run the job's setting differently."""
        if name in self._obstacles:
            raise CannotUseWorker(self._obstacles[name])
        config = _native.job_config(job)
        if name in self._unchecked or (worker, config) in self._checked:
            return
        # The caller runs every sample alone, so a sweep of many settings needs small ones.
        most_trials = SMALL_SAMPLE if name in self._sampled else LARGE_SAMPLE
        sample = self._samples.setdefault(config, TakeSample(job, most_trials))
        self._sampled.add(name)
        try:
            reply = worker.ask(Request(sample), _native.job_timeout(job))
        except TrialEnded:
            # Nothing could end that trial in the caller.
            reply = Reply()
        if reply.failure is not None:
            raise reply.failure.rebuilt()
        if reply.result is None:
            self._unchecked.add(name)
            return
        difference = self._on_callers_thread(lambda: self._checker.check(reply.result), first_trial)
        if difference is not None:
            raise CannotUseWorker(difference)
        self._checked.add((worker, config))

    def _ask_for_batch(self, worker: Worker, name: str, job: str, timeout: float | None) -> Reply:
        """Run a job. If a trial is ended, the job's earlier trials are lost, and they run again."""
        timed_out = None
        while True:
            request = Request(RunJob(job), timed_out, name in self._one_at_a_time)
            try:
                return worker.ask(request, timeout)
            except TrialEnded as ended:
                if timed_out is not None:
                    # That trial had finished before, so the function does not repeat itself. If its
                    # trials kept running twice, too many of them would be timeouts.
                    self._one_at_a_time.add(name)
                timed_out = ended.trial.seed, ended.seconds


def solve_in_worker(lineup: Lineup, keywords: Keywords, timeout: float) -> str | None:
    """The answer of `solve`, or None if the function has to run on the caller's thread."""
    task = Task()
    try:
        worker = Worker(WorkerSetup(lineup, task.cancel))
        reply = task.result(lambda: _ask_for_trial(worker, keywords, timeout))
    except CannotUseWorker as obstacle:
        warn(f"{obstacle} {_STAYS_HERE}")
        return None
    for text in reply.notes:
        task.note(text)
    for text in reply.warnings:
        task.warn(text)
    task.finish()
    if reply.failure is not None:
        raise reply.failure.rebuilt()
    answer: str = reply.result
    return answer


def _ask_for_trial(worker: Worker, keywords: Keywords, timeout: float) -> Reply:
    with contextlib.closing(worker):
        try:
            return worker.ask(Request(Solve(keywords)), timeout)
        except TrialEnded as ended:
            seed = ended.trial.seed
            request = Request(Solve({**keywords, "seed": seed}), timed_out=(seed, ended.seconds))
            return worker.ask(request, timeout)
