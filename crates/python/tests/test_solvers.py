"""Python functions as solvers."""

import argparse
import dataclasses
import functools
import json
import os
import pickle
import random
import subprocess
import sys
import threading
import traceback
import types
from pathlib import Path

import nqueens as nq
import numpy
import pytest
from nqueens._version import version_of
from pandas.testing import assert_frame_equal

MEASURES = ["seed", "solved", "steps", "restarts", "evaluations", "cost"]


@nq.solver
def climb(trial, restarts=0):
    """`steepest:order=top-down`, to the letter."""
    board = trial.start()
    cost = trial.cost(board)
    while cost:
        costs = trial.move_costs(board)
        best, column, row = min(
            (after, c, r) for c, rows in enumerate(costs) for r, after in enumerate(rows)
        )
        if best < cost:
            board[column], cost = row, best
            trial.step(board)
        elif restarts:
            board, restarts = trial.restart(), restarts - 1
            cost = trial.cost(board)
        else:
            break
    return board


def guess(trial):
    """As existing code does: with the global generators, and counting nothing."""
    return (
        numpy.random.permutation(trial.n)
        if random.random() < 0.5
        else tuple(random.sample(range(trial.n), trial.n))
    )


def measures(results, algorithm):
    trials = results.trials
    return trials[trials.algorithm == algorithm][MEASURES].reset_index(drop=True)


@pytest.mark.filterwarnings("ignore:.*cut short")
@pytest.mark.parametrize("budget", [{}, {"max_steps": 3}, {"max_evaluations": 150}])
def test_a_function_has_the_same_trials_as_its_built_in_twin(budget):
    algorithms = [climb, "steepest:order=top-down"]
    results = nq.sweep(algorithms, [8, (7, 5)], trials=100, restarts=[0, 2], curves=True, **budget)
    assert_frame_equal(measures(results, "climb"), measures(results, "steepest"))
    curves = [
        list(combinations.cost_mean) for _, combinations in results.curves.groupby("algorithm")
    ]
    assert curves[0][-1] == curves[1][-1]


def test_a_function_has_the_same_trace_as_its_built_in_twin():
    own, twin = (
        nq.solve(8, algorithm, restarts=3, seed=2, trace=True)
        for algorithm in [climb, "steepest:order=top-down"]
    )
    moves = [
        [(state.board, state.cost, state.next, state.next_squares) for state in run.trace]
        for run in (own, twin)
    ]
    assert moves[0] == moves[1] and own.restarts > 0


def test_existing_code_is_seeded_verified_and_left_unranked():
    random.seed(5)
    numpy.random.seed(5)
    results = nq.sweep([guess, "steepest"], 5, trials=300)
    assert (random.random(), numpy.random.rand()) == (
        random.Random(5).random(),
        numpy.random.RandomState(5).rand(),
    )

    own = results.trials[results.trials.algorithm == "guess"]
    assert 10 < own.solved.sum() < 45
    for _, row in own[:40].iterrows():
        run = results.replay(row)
        assert (run.cost, run.board.is_solution) == (row.cost, row.solved)
    assert list(results.summary.evaluations_per_solution.isna()) == [True, False]
    assert "counts no evaluations is not ranked by them." in results.report
    assert "ranked by time. <code>guess</code> solved" in results.report
    assert "<code>steepest</code> took" in results.report
    assert "fewest evaluations" not in results.report
    assert "code to repeat it" in results.report
    alone = nq.sweep(guess, 5, trials=50, curves=True).report
    assert "No trial has finished" not in alone and "<th>Solved %</th>" in alone


def test_workers_give_the_same_results():
    def local(trial, tries=3):
        return min((guess(trial) for _ in range(tries + trial.rng.randrange(2))), key=trial.cost)

    runs = [
        nq.sweep(
            [local, climb, "annealing"], 6, trials=200, tries=[1, 5], curves=True, workers=workers
        )
        for workers in (1, 3)
    ]
    assert_frame_equal(
        runs[0].trials.drop(columns="seconds"), runs[1].trials.drop(columns="seconds")
    )
    assert_frame_equal(runs[0].curves, runs[1].curves)
    restored = pickle.loads(pickle.dumps(runs[1]))
    assert restored.replay(restored.trials.iloc[0]).cost == restored.trials.cost[0]


def test_parameters_arrive_as_they_were_given():
    seen = []

    def probe(trial, T0=1, rate=1.0, limit=None, is_on=False, mode="Best_First", table=(1, 2)):
        seen.append((T0, rate, limit, is_on, mode, table))

    values = {
        "T0": [-2, 0.5],
        "rate": 2,
        "limit": [None, 7],
        "is_on": True,
        "mode": ["Best_First", "WORST"],
    }
    summary = nq.sweep(probe, 4, trials=1, set=values).summary
    expected = {
        (t, 2.0, limit, True, mode, (1, 2))
        for t in (-2, 0.5)
        for limit in (None, 7)
        for mode in values["mode"]
    }
    assert set(map(repr, seen)) == set(map(repr, expected))
    assert set(summary.param_mode) == {"Best_First", "WORST"}
    assert summary.config[0] == "probe:is-on=true:rate=2:t0=-2" and summary.param_t0.dtype == float
    with pytest.raises(ValueError, match="cannot be written in a table"):
        nq.sweep(probe, 4, mode="=SUM(A1)")


def test_names_do_not_clash():
    def steepest(trial):
        return None

    algorithms = [
        steepest,
        "steepest",
        lambda trial: None,
        functools.partial(climb.function, restarts=1),
    ]
    assert list(nq.sweep(algorithms, 4, trials=1).summary.config) == [
        "my-steepest",
        "steepest",
        "lambda",
        "climb",
    ]


@pytest.mark.filterwarnings("ignore:.*cut short")
def test_the_budget_holds_even_if_its_end_is_caught():
    def stubborn(trial):
        try:
            while True:
                trial.cost(trial.start())
        except BaseException:
            return [1, 3, 0, 2]

    run = nq.solve(4, stubborn, max_evaluations=10, seed=1)
    assert (run.stop, run.evaluations) == ("budget", 10)
    assert nq.solve(4, lambda trial: [1, 3, 0, 2], timeout="1ns").stop == "timeout"


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("out", [None, "run"])
def test_an_exception_comes_back_with_its_seed_and_the_finished_trials_stay(workers, out):
    fatal = int(nq.sweep("steepest", 8, trials=50).trials.seed[40])

    def fragile(trial):
        return [1 // (trial.seed - fatal) * 0] * 8

    with pytest.raises(ZeroDivisionError) as raised:
        nq.sweep(fragile, 8, trials=100, workers=workers, out=out)
    shown = "".join(traceback.format_exception(raised.value))
    assert "in fragile" in shown and f"seed={fatal}" in shown
    assert len((nq.load(out) if out else nq.unfinished()).trials) == 40
    with pytest.raises(ZeroDivisionError):
        nq.solve(8, fragile, seed=fatal)


@pytest.mark.parametrize(
    "board", [[0, 1], [1, 2, 3, 4], "0123", True, ([1, 3, 0, 2], 5), numpy.eye(4), {0: 1}]
)
def test_a_malformed_board_stops_the_sweep(board):
    for function in [lambda trial: board, lambda trial: trial.step(board)]:
        with pytest.raises(ValueError, match="board") as raised:
            nq.sweep(function, 4)
        assert "seed=" in raised.value.__notes__[0]


def test_workers_that_cannot_start_or_go_on_say_so():
    lock = threading.Lock()
    with pytest.raises(ValueError, match="cannot be sent to another process"):
        nq.sweep(lambda trial: lock.locked(), 4, workers=2)
    with pytest.raises(RuntimeError, match="worker process died"):
        nq.sweep(lambda trial: os._exit(1), 4, workers=2)


def test_a_trial_cannot_be_used_after_its_end():
    kept = []
    nq.solve(4, lambda trial: kept.append(trial))
    with pytest.raises(RuntimeError, match="only while its function runs"):
        kept[0].cost([0, 0, 0, 0])


SCRIPT = """
import nqueens as nq
ROW, calls, names = 0, [], {"a", "b", "c"}
class Maker:
    def make(self, n): return [ROW] * n
def helper(n): return Maker().make(n)
@nq.solver
def mine(trial, k=1):
    "Words."
    calls.append(trial.seed in names)
    return helper(trial.n)
for trials in (5, 10):
    nq.sweep(mine, 4, trials=TRIALS + trials, out="run")
"""


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ('"Words."', '"Other words."  # And a comment.\n', True),
        ("calls.append(", "calls.append(not ", False),
        ("= 0,", "= 1,", False),
        ("k=1", "k=2", False),
        ("[ROW] * n", "[ROW + 1] * n", False),
    ],
)
def test_a_folder_is_continued_only_by_the_same_code(old, new, is_same):
    def run(script, trials):
        command = [sys.executable, "-c", script.replace("TRIALS", str(trials))]
        return subprocess.run(command, capture_output=True, text=True)

    assert run(SCRIPT, 0).returncode == 0
    assert json.loads(Path("run/summary.json").read_text())["format_version"] == 2
    again = run(SCRIPT.replace(old, new), 10)
    assert (again.returncode == 0) == is_same, again.stderr
    assert ("another version of its code" in again.stderr) != is_same


def test_a_stated_version_decides_and_shards_must_agree(harness):
    for function, trials in [(lambda trial: [0] * 4, 5), (lambda trial: (0,) * trial.n, 10)]:
        stated = nq.solver(function, name="mine", version="1")
        assert len(nq.sweep(stated, 4, trials=trials, out="run").trials) == trials
    for shard in range(2):
        nq.sweep(
            nq.solver(guess, version=str(shard)),
            4,
            trials=4,
            shard=f"{shard}/2",
            out=f"part{shard}",
        )
    assert "another version" in harness("merge part0 part1 --out whole").stderr


@dataclasses.dataclass(slots=True)
class Slotted:
    limit: int


@pytest.mark.parametrize("kind", [types.SimpleNamespace, argparse.Namespace, Slotted])
def test_a_setting_in_any_object_is_part_of_the_version(kind):
    def patient(settings):
        return lambda trial: settings.limit

    versions = [version_of(patient(kind(limit=limit))) for limit in (1, 1, 2)]
    assert versions[0] == versions[1] != versions[2]


def test_a_module_that_the_function_imports_is_part_of_the_version(tmp_path, monkeypatch):
    def importing(trial):
        from own_helper import go

        return go()

    monkeypatch.syspath_prepend(tmp_path)
    versions = []
    for answer in (1, 1, 22):
        (tmp_path / "own_helper.py").write_text(f"def go(): return {answer}")
        sys.modules.pop("own_helper", None)
        versions.append(version_of(importing))
    assert versions[0] == versions[1] != versions[2]


def test_giving_up_after_only_looking_at_a_solution_is_a_failure():
    def peek(trial):
        trial.cost([1, 3, 0, 2])

    assert not nq.solve(4, peek, start=[0, 0, 0, 0]).solved


def test_parameters_that_tables_would_confuse_are_refused():
    with pytest.raises(ValueError, match="`T` and `t` would both be `t`"):
        nq.solver(lambda trial, T=1, t=2: None)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not add up the time of children")
def test_the_time_of_a_child_process_counts():
    busy = "import time\nwhile time.process_time() < 0.1: pass"

    def delegating(trial):
        subprocess.run([sys.executable, "-c", busy], check=True)
        return [1, 3, 0, 2]

    results = nq.sweep(delegating, 4, trials=2, workers=1)
    # The child stops by its own processor clock, so this holds however busy the machine is.
    assert (results.trials.seconds >= 0.1).all()
    assert results.summary.seconds_per_solution[0] >= 0.1
