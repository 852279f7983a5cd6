"""Checks that a worker runs a function as the caller does, before the worker's trials count.

Both run the same few trials, and the results are compared. This finds a difference whatever its
cause is. The worker goes first, so that a function that crashes does not take the caller with it.

Nothing can end a trial in the caller. So under a timeout, the caller runs only a sample that the
worker has finished twice, with the same results.

One common cause of a difference is a loop over a set of strings, whose order differs in each
process. A function that does not even repeat its own trials cannot be checked, and it still runs.
"""

from __future__ import annotations

import time
from dataclasses import dataclass

from nqueens import _native

# The most trials in the sample of a function's first setting, and of each later setting.
LARGE_SAMPLE = 16
SMALL_SAMPLE = 4
# Pairs of a sample size and the most seconds that one trial may take for it. A check then takes a
# few seconds at most. A function that is slower still gets a sample of one trial.
_SIZES = ((LARGE_SAMPLE, 0.05), (SMALL_SAMPLE, 1.0))
# How often the caller runs a sample again, at most, before it blames a difference on the worker.
_MAX_REPEATS = 20
_REPEAT_SECONDS = 2.0
# A first trial that met its timeout cannot be compared. After one so slow, no more are tried.
_SLOW_SECONDS = 1.0


@dataclass(frozen=True)
class Sample:
    """The first few trials of a combination, as a worker ran them."""

    job: str
    batch: str
    failure: str | None
    """The exception that cut the sample short, as its last line shows it."""


def take_sample(registry: _native.Registry, job: str, most_trials: int) -> Sample | None:
    """Run the first trials of a job's combination, and fewer of them if they are slow.

    It returns None if the caller cannot safely run the same trials.
    """
    timeout = _native.job_timeout(job)
    started = time.monotonic()
    sample = _run(registry, _native.sample_job(job, 1))
    seconds = time.monotonic() - started
    for trials, longest in _SIZES:
        if trials <= most_trials and seconds <= longest and sample.failure is None:
            sample = _run(registry, _native.sample_job(job, trials))
            break
    if timeout is None:
        return sample
    if seconds > max(timeout, _SLOW_SECONDS):
        return None
    again = _run(registry, sample.job)
    difference = _native.first_difference(sample.job, sample.batch, again.batch)
    return sample if difference is None and again.failure == sample.failure else None


def _run(registry: _native.Registry, job: str) -> Sample:
    batch, failure = registry.run_job(job)
    return Sample(job, batch, None if failure is None else f"{type(failure).__name__}: {failure}")


class Checker:
    """Compares the workers' samples with the caller's own. It works on the caller's thread."""

    def __init__(self, registry: _native.Registry) -> None:
        self._registry = registry
        self._own_samples: dict[str, Sample] = {}
        self._unrepeatable: set[str] = set()

    def check(self, sample: Sample) -> str | None:
        """Why the sample's worker cannot be trusted, or None if it can."""
        name = _native.job_algorithm(sample.job)
        if name in self._unrepeatable:
            return None
        if sample.job not in self._own_samples:
            self._own_samples[sample.job] = self._run_here(sample)
        own = self._own_samples[sample.job]
        difference = _difference(own, sample)
        if difference is None:
            return None
        if self._repeats_itself(sample, own):
            return _explanation(name, difference)
        self._unrepeatable.add(name)
        return None

    def _repeats_itself(self, sample: Sample, own: Sample) -> bool:
        """A function that mostly gives up can agree with itself by luck, so it runs many times."""
        deadline = time.monotonic() + _REPEAT_SECONDS
        for _ in range(_MAX_REPEATS):
            if _difference(own, self._run_here(sample)) is not None:
                return False
            if time.monotonic() > deadline:
                break
        return True

    def _run_here(self, sample: Sample) -> Sample:
        batch, failure = self._registry.run_job(sample.job)
        if failure is None:
            return Sample(sample.job, batch, None)
        # If the worker failed too, the sweep will meet that trial, and keep those before it.
        if sample.failure is None or not isinstance(failure, Exception):
            raise failure
        return Sample(sample.job, batch, sample.failure)


def _difference(own: Sample, other: Sample) -> str | None:
    """The first way in which `other` differs."""
    seed = _native.first_difference(own.job, own.batch, other.batch)
    if seed is not None:
        return f"the trial with seed={seed} ended differently"
    if other.failure != own.failure:
        return f"only the worker raised {other.failure}"
    return None


def _explanation(name: str, difference: str) -> str:
    return (
        f"A worker process got another result from `{name}` than this process did: {difference}. "
        "That worker's trials were not counted. The function depends on something that differs "
        "between processes, such as the order of a set of strings, or a value that was changed "
        "in an installed package. Remove that cause."
    )
