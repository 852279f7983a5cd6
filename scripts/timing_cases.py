"""The cases of the benchmark that check the harness's own measurements of time.

The other jobs ask how fast the harness is. These ask whether the times that it reports can be
trusted: on a busy machine, and under different flags.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from benchmark_case import HARNESS, Result

SWEEPS = 20
IDENTICAL = "--algorithms tabu -n 16 --set cutoff=1000001..1000006 --trials 400"
BATCHABLE = "--algorithms random-restart --sizes 4..13"
TIMEOUT = "--algorithms annealing -n 60 --timeout 8ms --trials 400"
BATCHED = "--algorithms random-best -n 8 --trials 1e7 --summary-only --threads 1"


@dataclass(frozen=True)
class Figure:
    """Something that a case measured, and the most that is acceptable."""

    meaning: str
    value: float
    ceiling: float


@dataclass(frozen=True)
class TimingCase:
    name: str
    flags: str
    figures: Callable[[], list[Figure]]

    heading = f"{'figure':>8} {'ceiling':>8}  meaning"

    def describe(self) -> list[str]:
        return [f"harness sweep {self.flags}"]

    def measure(self, repeats: int) -> list[Result]:
        """Each of these cases has its own number of sweeps."""
        results = []
        for figure in self.figures():
            text = f"{figure.value:8.3f} {figure.ceiling:8.3f}  {figure.meaning}"
            results.append(Result(text, figure.value <= figure.ceiling))
        return results


@dataclass(frozen=True)
class Sweep:
    combinations: list[dict[str, Any]]
    report: dict[str, Any]


def sweep(flags: str) -> Sweep:
    def json_of(command: str) -> dict[str, Any]:
        arguments = [HARNESS, *command.split(), "--format", "json"]
        ran = subprocess.run(arguments, cwd=scratch, capture_output=True, text=True, check=False)
        if ran.returncode != 0:
            sys.exit(f"harness {command} failed:\n{ran.stderr}")
        return dict(json.loads(ran.stdout))

    with tempfile.TemporaryDirectory() as scratch:
        summary = json_of(f"sweep {flags} --out run")
        return Sweep(summary["cells"], json_of("report run"))


@contextmanager
def two_busy_processes() -> Iterator[None]:
    processes = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


def identical_combinations() -> list[Figure]:
    """No trial reaches these cutoffs, so the six combinations do the same work."""
    spreads = []
    false_alarms = 0
    with two_busy_processes():
        for _ in range(SWEEPS):
            results = sweep(IDENTICAL)
            times = [combination["seconds_per_solution"] for combination in results.combinations]
            spreads.append(max(times) / min(times))
            false_alarms += any(pair["real"] for pair in results.report["time_comparisons"])
    return [
        Figure("slowest over fastest, median", statistics.median(spreads), 1.25),
        Figure(f"sweeps of {SWEEPS} that call a gap real", false_alarms, 1),
    ]


def summary_only() -> list[Figure]:
    """The machine drifts between two sweeps, so the two take turns and each size has a median."""
    ratios: dict[int, list[float]] = {}
    for _ in range(5):
        with_rows = sweep(BATCHABLE).combinations
        batched = sweep(f"{BATCHABLE} --summary-only").combinations
        for one, other in zip(with_rows, batched, strict=True):
            ratios.setdefault(one["n"], []).append(other["seconds_mean"] / one["seconds_mean"])
    medians = [statistics.median(of_size) for of_size in ratios.values()]
    worst = max(max(medians), 1 / min(medians))
    return [Figure("longer time over shorter, at the worst size", worst, 1.25)]


def timeout() -> list[Figure]:
    [idle] = sweep(TIMEOUT).combinations
    with two_busy_processes():
        [busy] = sweep(TIMEOUT).combinations
    side = "low" if busy["success_rate"] <= idle["success_rate"] else "high"
    change = abs(busy["success_rate"] - idle["success_rate"])
    margin = abs(idle[f"success_rate_{side}"] - idle["success_rate"])
    rates = f"{idle['success_rate']:.2%} to {busy['success_rate']:.2%}"
    return [Figure(f"change in the success rate, from {rates}", change, margin)]


def cost() -> list[Figure]:
    [combination] = sweep(BATCHED).combinations
    [machine] = combination["machine_times"]
    timing = machine["timings"]["turns"]["seconds"]
    batches = combination["tally"]["nanoseconds"] / 1e9
    return [Figure("trials run only to be timed, over the batches", timing / batches, 0.1)]


CASES = [
    TimingCase("time-identical", IDENTICAL, identical_combinations),
    TimingCase("time-summary-only", BATCHABLE, summary_only),
    TimingCase("time-timeout", TIMEOUT, timeout),
    TimingCase("time-cost", BATCHED, cost),
]
