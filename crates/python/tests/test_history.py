"""Each trial's progress, and its export as iohinspector reads it."""

import shutil

import iohinspector
import nqueens as nq
import pandas
import pytest
from pandas.testing import assert_frame_equal

KEY = ["config", "n", "rules", "trial"]


@nq.solver
def by_the_book(trial):
    """From four queens that share a row, which cost 6, it goes to 4, 6 and 0."""
    for board in [0, 0, 0, 1], [3, 2, 1, 0], [1, 3, 0, 2]:
        trial.cost(board)
        trial.step(board)
    return board


@nq.solver
def guess(trial):
    """Counts nothing."""
    return trial.rng.sample(range(trial.n), trial.n)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_function_has_a_history(workers):
    results = nq.sweep(by_the_book, start=[0, 0, 0, 0], trials=2, history=True, workers=workers)
    rows = results.history[["trial", "step", "evaluations", "cost", "fitness"]]
    each = [[0, 0, 6, 0], [1, 1, 4, 2], [3, 3, 0, 6]]
    assert rows.to_numpy().tolist() == [[trial, *row] for trial in (0, 1) for row in each]


def test_the_frame_is_the_file(harness):
    harness("sweep --algorithms annealing,genetic -n 6 --trials 300 --history --out run")
    written = pandas.read_csv("run/history.csv")
    results = nq.sweep(["annealing", "genetic"], 6, trials=300, history=True)
    assert_frame_equal(results.history, written)
    assert_frame_equal(nq.load("run").history, written)
    shutil.rmtree("run/state")
    assert_frame_equal(nq.load("run").history, written)
    assert "Restore the folder state/" in harness("report run --ioh").stderr
    assert nq.sweep("annealing", 6, trials=3).history is None


@pytest.mark.parametrize(
    ("algorithms", "rules"),
    [
        (["steepest", "genetic", "backtracking", guess], ["classic"]),
        (["annealing"], ["classic", "no-three-in-line"]),
    ],
)
def test_iohinspector_loads_every_trial(harness, algorithms, rules):
    plan = {"trials": 12, "max_evaluations": 2000, "rules": rules}
    results = nq.sweep(algorithms, [6, 9], history=True, out="run", **plan)
    assert harness("report run --ioh").returncode == 0
    manager = iohinspector.DataManager()
    manager.add_folder("run/ioh")
    # IOHprofiler measures progress in evaluations, and `guess` counts none.
    assert manager.n_runs == (results.trials.algorithm != "guess").sum()
    assert {function.id for function in manager.functions} == {
        8000 + place for place in range(len(rules))
    }

    points = manager.load(monotonic=False)
    histories, trials = results.history.groupby(KEY), results.trials.set_index(KEY).sort_index()
    for data in manager.data_sets:
        rule = data.function.name.removeprefix("QueenPairs").strip() or "classic"
        for scenario in data.scenarios:
            for run in scenario.runs:
                n = scenario.dimension
                key = (data.algorithm.name, n, rule, run.id - 1)
                history, trial = histories.get_group(key), trials.loc[key]
                assert run.evals == max(trial.evaluations, 1)
                assert run.best.y == n * (n - 1) // 2 - trial.cost
                assert nq.Board(run.best.x, rules=rule).cost == trial.cost

                expected = dict(zip(history.evaluations.clip(1), history.fitness, strict=True))
                expected.setdefault(1, 0)
                loaded = points.filter(data_id=run.data_id).select("evaluations", "raw_y")
                assert loaded.rows() == sorted(expected.items())
                assert run.best.evals == min(at for at, y in expected.items() if y == run.best.y)
