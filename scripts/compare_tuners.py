#!/usr/bin/env python3
"""Compares `harness tune` with Optuna's TPE sampler, on the same spaces and the same evaluations.

It needs `pip install ./crates/python optuna`. For each case it prints the evaluations per solution
of the setting that each tuner picks, as the median and the range of 20 tunings. It fails if our
median is the worse in any case. Nothing here is timed.

TPE gives each setting five trials, on seeds that all settings share. It stops each trial at four
times the best evaluations per solution so far. That limit is also low enough for TPE to try at
least 40 settings. TPE searches with all its effort, while `tune` keeps 13% to measure its winner.

Each pick is then measured on seeds that neither tuner has seen, to within 5% or for 400 trials. So
a gap of less than 5% means little. A pick of either tuner counts as the worst if it fails three of
five first trials, each stopped at ten times the default's evaluations per solution.
"""

import argparse
import functools
import math
import statistics
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

import nqueens as nq
import optuna

# TPE gives each setting this many trials.
TRIALS_PER_SETTING = 5
# It stops each trial at this many times the best evaluations per solution so far.
LIMIT_FACTOR = 4
# That limit is also low enough for this many settings, so a poor default cannot use all the effort.
FEWEST_SETTINGS = 40
# A pick is measured to this precision, or in this many trials.
PRECISION = 0.05
MOST_TRIALS = 400
# The tuners get small seeds, so neither has seen this one.
MEASURING_SEED = 10**9
# A pick that mostly fails within this many times the default's work would take hours to measure.
HOPELESS_FACTOR = 10
QUIET: dict[str, Any] = {"threads": 1, "progress": False}

warnings.simplefilter("ignore", UserWarning)
optuna.logging.set_verbosity(optuna.logging.ERROR)


class Case(NamedTuple):
    algorithm: str
    n: int
    effort: int
    space: dict[str, Any]


# With all three given, a limit on evaluations does not change the schedule.
SCHEDULE = {"temperature": (0.02, 2), "final-temperature": (0.01, 1), "cooling": (0.999, 0.9999999)}
BREEDING = {
    "population": (2, 256),
    "tournament-size": (2, 32),
    "crossover-rate": (0.0, 1),
    "mutation-rate": (0.005, 1),
}
CASES = {
    "annealing": Case("annealing", 100, 5_000_000, {**SCHEDULE, "moves": ["shift", "swap"]}),
    "genetic": Case("genetic", 32, 2_000_000, {**BREEDING, "encoding": ["rows", "permutation"]}),
}


def ours(case: Case, seed: int) -> str:
    """The setting that `harness tune` picks."""
    ranges = {
        name: values if isinstance(values, list) else f"{values[0]}..{values[1]}"
        for name, values in case.space.items()
    }
    tuned = nq.tune(case.algorithm, case.n, set=ranges, effort=case.effort, seed=seed, **QUIET)
    return tuned.config


def suggest(proposal: Any, name: str, values: Any) -> object:  # noqa: ANN401
    """A value on the scale that suits it."""
    if isinstance(values, list):
        return proposal.suggest_categorical(name, values)
    low, high = values
    if isinstance(low, int):
        return proposal.suggest_int(name, low, high, log=True)
    if high < 1:
        return 1 - proposal.suggest_float(name, 1 - high, 1 - low, log=True)
    return proposal.suggest_float(name, low, high, log=low > 0)


def tpe(case: Case, seed: int) -> str:
    """The setting that TPE picks. What Optuna calls a trial is one setting, with all its trials."""
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    effort_left = case.effort
    # TPE is told the default's work for free, to set its first limit.
    best = measure(case.algorithm, case.n)
    highest_limit = case.effort // (FEWEST_SETTINGS * TRIALS_PER_SETTING)
    while effort_left >= TRIALS_PER_SETTING * min(best, highest_limit):
        proposal = study.ask()
        setting = case.algorithm
        for name, values in case.space.items():
            setting += f":{name}={suggest(proposal, name, values)}"
        limit = min(int(LIMIT_FACTOR * best), highest_limit, effort_left // TRIALS_PER_SETTING)
        try:
            result = summary(
                setting, case.n, trials=TRIALS_PER_SETTING, max_evaluations=limit, seed=seed
            )
        except ValueError:
            # A setting whose values contradict each other costs nothing, and counts as the worst.
            study.tell(proposal, math.inf)
            continue
        effort_left -= round(result.evaluations_mean * TRIALS_PER_SETTING)
        if result.successes:
            work = result.evaluations_per_solution
        else:
            # This is twice what one success in these trials could have cost.
            work = 2 * TRIALS_PER_SETTING * LIMIT_FACTOR * best
        best = min(best, work)
        proposal.set_user_attr("setting", setting)
        study.tell(proposal, math.log(work))
    return str(study.best_trial.user_attrs["setting"])


def summary(setting: str, n: int, **keywords: Any) -> Any:  # noqa: ANN401
    """The row of the summary for one setting on one board."""
    return nq.sweep(setting, n, summary_only=True, **QUIET, **keywords).summary.iloc[0]


@functools.cache
def measure(setting: str, n: int) -> float:
    """The evaluations per solution of a setting, on seeds that no tuner has seen."""
    result = summary(setting, n, work_precision=PRECISION, trials=MOST_TRIALS, seed=MEASURING_SEED)
    return float(result.evaluations_per_solution) if result.successes else math.inf


def work_of_pick(tuner: Callable[[Case, int], str], case: Case, seed: int) -> float:
    """The evaluations per solution of the tuner's pick; infinite if most first trials fail."""
    setting = tuner(case, seed)
    limit = int(HOPELESS_FACTOR * measure(case.algorithm, case.n))
    first = summary(
        setting, case.n, trials=TRIALS_PER_SETTING, max_evaluations=limit, seed=MEASURING_SEED
    )
    return measure(setting, case.n) if 2 * first.successes > TRIALS_PER_SETTING else math.inf


def median_and_range(works: list[float]) -> str:
    return f"{statistics.median(works):,.0f} ({min(works):,.0f} to {max(works):,.0f})"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--tunings", type=int, default=20)
    parser.add_argument("--processes", type=int, help="default: one for each core")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(CASES):
        parser.error(f"no case is called {unknown.pop()}; choose from {', '.join(CASES)}")

    print("| Case | Effort | Default | `tune` | TPE |\n|---|---:|---:|---:|---:|")
    has_lost = False
    for name in arguments.cases or CASES:
        case = CASES[name]
        seeds = range(1, arguments.tunings + 1)
        default = measure(case.algorithm, case.n)
        with ProcessPoolExecutor(arguments.processes) as pool:
            our_works = list(pool.map(functools.partial(work_of_pick, ours, case), seeds))
            tpe_works = list(pool.map(functools.partial(work_of_pick, tpe, case), seeds))
        results = f"{median_and_range(our_works)} | {median_and_range(tpe_works)}"
        print(f"| `{name}` | {case.effort:,} | {default:,.0f} | {results} |", flush=True)
        has_lost |= statistics.median(our_works) > statistics.median(tpe_works)
    return int(has_lost)


if __name__ == "__main__":
    sys.exit(main())
