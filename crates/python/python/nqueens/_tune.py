"""`tune`: finds the values of an algorithm's parameters that need the least work."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from nqueens import _native
from nqueens._lineup import Algorithm, Lineup, Runner
from nqueens._problem import one_problem
from nqueens._task import Task
from nqueens._values import Keywords, Size

if TYPE_CHECKING:
    import pandas

# A function in Python makes evaluations about a thousand times as slowly as a built-in search.
_FUNCTION_EFFORT = 1_000_000


@dataclass(frozen=True)
class Measured:
    """One setting, measured on new seeds. The figures are None if it solved nothing."""

    config: str
    """The setting, in the form that `solve` and `sweep` take."""
    evaluations_per_solution: float | None
    evaluations_per_solution_low: float | None
    evaluations_per_solution_high: float | None
    trials: int
    successes: int

    def __str__(self) -> str:
        work = _rounded(self.evaluations_per_solution)
        low = _rounded(self.evaluations_per_solution_low)
        high = _rounded(self.evaluations_per_solution_high)
        return f"{self.config}\n  {work} evaluations per solution ({low} to {high})"


@dataclass(frozen=True, repr=False)
class Tuning(Measured):
    """The winner of a tuning, beside the default. It displays in plain words."""

    default: Measured
    gain: float | None
    """The default's evaluations per solution, divided by the winner's."""
    p_value: float | None
    may_be_noise: bool
    verdict: str
    """Whether to prefer the winner to the default, in plain words."""
    evaluations_spent: int
    details: dict[str, Any] = field(compare=False)
    """All that `harness tune --format json` prints."""

    @property
    def candidates(self) -> pandas.DataFrame:
        """Every setting that was tried, with the best first.

        Those at the top were partly lucky, so their figures here are a little too good.
        """
        import pandas

        return pandas.DataFrame(self.details["candidates"])

    def __repr__(self) -> str:
        return f"winner: {super().__str__()}\ndefault: {self.default}\n{self.verdict}"

    __str__ = __repr__


def tune(
    algorithm: Algorithm,
    n: Size | None = None,
    *,
    set: Mapping[str, Any] | None = None,
    effort: float | None = None,
    seed: int | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool | None = None,
    **keywords: object,
) -> Tuning:
    """Find the setting with the fewest evaluations per solution, as `harness tune` does.

    `set` says which parameters to vary. It gives each one a range or a list of values, as in
    `set={"temperature": "0.02..2"}`. Without it, a built-in algorithm varies the parameters that
    matter most. `effort` is the most evaluations to spend. For a function of your own, its default
    is a million. Keywords are the command's flags, such as `rules` and `blocked`, and parameters.
    """
    lineup = Lineup([algorithm])
    if lineup.solvers:
        # Its trials seed the global random numbers, which threads would share.
        keywords["threads"] = 1
        effort = _FUNCTION_EFFORT if effort is None else effort
    given = {"algorithm": lineup.names, "set": set, "effort": effort, "seed": seed, "out": out}
    request = lineup.keywords({**given, **one_problem(n, keywords)})
    task = Task("evaluations", progress)
    if lineup.solvers:
        found = json.loads(_tune_function(lineup, request, task))
    else:
        found = json.loads(task.result(lambda: lineup.registry().tune(request, task)))
    return Tuning(
        **_measured(found),
        default=Measured(**_measured(found["default"])),
        gain=found["gain"],
        p_value=found["p_value"],
        may_be_noise=found["may_be_noise"],
        verdict=_native.in_python(found["verdict"]),
        evaluations_spent=found["evaluations_spent"],
        details=found,
    )


def _tune_function(lineup: Lineup, request: Keywords, task: Task) -> str:
    """A function runs on the caller's thread, so the progress is drawn between its trials."""

    def with_progress(run: Runner) -> Runner:
        def run_trial(config: str, trial: _native.Trial) -> object:
            task.run_callbacks()
            return run(config, trial)

        return run_trial

    registry = lineup.registry(with_progress)
    try:
        with lineup.running():
            return registry.tune(request, task)
    finally:
        task.finish()


def _measured(found: Mapping[str, Any]) -> dict[str, Any]:
    return {member.name: found[member.name] for member in fields(Measured)}


def _rounded(figure: float | None) -> str:
    return "?" if figure is None else f"{figure:,.0f}"
