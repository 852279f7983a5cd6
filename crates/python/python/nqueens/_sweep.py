"""`sweep`: many trials of many combinations.

The harness plans the sweep and runs the built-in algorithms on its own threads. It hands each job
of a Python function back to a `JobRunner`, which decides where that function runs.
"""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from nqueens import _native
from nqueens._generators import every_generator_reseeded
from nqueens._lineup import Algorithm, Lineup
from nqueens._plain import never_returns_a_value
from nqueens._problem import many_problems
from nqueens._results import Results
from nqueens._task import Task, warn
from nqueens._values import Size, full_path, listed
from nqueens._workers import JobRunner

# Each worker needs a thread, and the harness starts no more threads than this.
_MAX_WORKERS = 4096
_unfinished: Results | None = None


def sweep(
    algorithms: Algorithm | Iterable[Algorithm] | None = None,
    sizes: Size | Iterable[Size] | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int = 1,
    progress: bool | None = None,
    **keywords: object,
) -> Results:
    """Run many trials of each algorithm on each size, as `harness sweep` does.

    An algorithm is a name, a setting such as `"tabu:tenure=5"`, or a function of your own.
    `set={"sideways": [0, 10]}` tries each value with every algorithm that has that parameter.
    Keywords are the command's flags, such as `trials`, `seed`, `curves`, `history`,
    `max_evaluations` and `file`. The name of a parameter is a keyword too: `sideways=[0, 10]`.

    `precision=0.001` runs each combination until its success rate is known to ± 0.001, with 95%
    confidence. `work_precision="1%"` does the same for evaluations per solution. `trials` is then
    the most trials that a combination may have.

    `fixed` and `blocked` take squares or a file, and `start` takes boards or a file. `instances`
    takes files and folders. `random_blocked`, `random_diagonals` and `random_fixed` draw a new
    instance for each trial.

    With `out`, the results go to that folder, and the same call continues a sweep that was stopped.
    Without it, nothing is written to the disk. After an exception or Ctrl-C, `unfinished()` returns
    the trials that had finished. A terminal or a notebook shows a progress bar, unless you give
    `progress=False`.

    Your functions run in this process, unless you give `workers` or `timeout`:

    - `workers=4` spreads their trials over four processes, with the same results. If one of those
      processes dies, the sweep stops with a RuntimeError that names the seed.
    - `timeout=2` ends a trial after two seconds of processor time, even if the function never
      returns. The trial stops as `timeout`, and the sweep goes on.

    Another process gets the present values in your own modules, so a change such as
    `homework.TRIES = 200` reaches it. What the function changes there does not come back, but an
    exception does.
    """
    keywords = {**keywords, "set": set, "out": out, "workers": workers, "progress": progress}
    return run_sweep(algorithms, sizes, keywords)


def run_sweep(
    algorithms: Algorithm | Iterable[Algorithm] | None,
    sizes: Size | Iterable[Size] | None,
    keywords: Mapping[str, Any],
    stops_if_hanging: bool = False,
) -> Results:
    """The work of `sweep`. With `stops_if_hanging`, it may raise `FunctionHangs`."""
    global _unfinished
    keywords = dict(keywords)
    workers = keywords.pop("workers", 1)
    _check_workers(workers)
    task = Task(shows_progress=keywords.pop("progress", None))
    if "n" in keywords and sizes is None:
        sizes = keywords.pop("n")

    lineup = Lineup([] if algorithms is None else listed(algorithms))
    if workers > 1 and lineup.solvers and keywords.get("threads") is None:
        # Each process gets its jobs from a thread, which waits for it.
        keywords["threads"] = max(_native.usable_processors(), workers)
    folder = None if keywords.get("out") is None else full_path(keywords["out"])
    if folder is not None:
        lineup.continue_folder(folder)
    names = None if algorithms is None else lineup.names
    request = lineup.keywords({"algorithms": names, "sizes": sizes, **many_problems(keywords)})

    registry = lineup.registry()
    runner = JobRunner(task, registry, lineup, workers, stops_if_hanging)
    is_shard = keywords.get("shard") is not None
    with contextlib.ExitStack() as stack:
        stack.callback(runner.stop)
        # This part of a sweep must not draw the same random numbers as the other parts.
        if lineup.has_saved_trials or (lineup.solvers and is_shard):
            stack.enter_context(every_generator_reseeded())
        stack.enter_context(lineup.running())
        outcome = task.outcome(lambda: registry.sweep(request, task, runner.run), runner.stop)

    # The task's failure comes first. The sweep itself knows only that it was told to stop.
    has_results = outcome.done() and outcome.exception() is None
    if task.failure and not has_results:
        _unfinished = None
        raise task.failure
    native, sweep_failure = outcome.result()
    results = Results(native, lineup, folder)
    if failure := task.failure or sweep_failure:
        # A sweep that was refused must not take the place of one that has trials.
        if task.failure or native.has_trials():
            _unfinished = results
            note = "The sweep stopped early. `nq.unfinished()` returns its finished trials."
            print(f"note: {note}", file=sys.stderr)
        raise failure
    for text in native.warnings():
        warn(text)
    _warn_of_missing_returns(lineup)
    return results


def _check_workers(workers: object) -> None:
    if not (isinstance(workers, int) and 1 <= workers <= _MAX_WORKERS):
        raise ValueError(
            f"`workers` must be a whole number from 1 to {_MAX_WORKERS}, but it is {workers!r}."
        )


def _warn_of_missing_returns(lineup: Lineup) -> None:
    for solver in lineup.solvers:
        if solver.is_plain and never_returns_a_value(solver.function):
            warn(
                f"`{solver.name}` has no `return` with a value, so all its trials failed. Make it "
                "return its board. If it only prints the board, run its file with `nq.program`."
            )


def unfinished() -> Results | None:
    """The finished trials of the latest sweep that an exception or Ctrl-C stopped."""
    return _unfinished
