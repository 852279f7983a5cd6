"""Precision and tuning."""

import nqueens as nq
import pytest


def drift(trial, patience=1):
    board, refused = trial.start(), 0
    cost = trial.cost(board)
    while cost and refused < patience:
        moved = list(board)
        moved[trial.rng.randrange(trial.n)] = trial.rng.randrange(trial.n)
        after = trial.cost(moved)
        refused = 0 if after < cost else refused + 1
        if after <= cost:
            board, cost = moved, after
    return board


def test_a_precision_gives_the_commands_trials(harness_json):
    summary = nq.sweep("random-best", 8, precision=0.02, work_precision="10%").summary
    line = "sweep --algorithms random-best -n 8 --precision 2% --work-precision 0.1"
    (combination,), row = harness_json(line)["cells"], summary.iloc[0]
    assert (row.trials, row.successes) == (combination["trials"], combination["successes"])
    assert row.precision_met
    assert row.success_rate_high - row.success_rate_low <= 0.04


def test_a_function_runs_to_a_precision_or_to_its_cap():
    row = nq.sweep(drift, 5, patience=30, precision=0.1).summary.iloc[0]
    assert 0.15 < row.success_rate_high - row.success_rate_low <= 0.2
    with pytest.warns(UserWarning, match="limit of 20 trials was reached"):
        assert not nq.sweep(drift, 5, precision=0.01, trials=20).summary.precision_met[0]


def test_a_tuning_is_the_commands(harness_json):
    tuned = nq.tune("random-best", 8, sideways="0..50", effort=1e6, seed=3)
    line = "tune --algorithm random-best -n 8 --set sideways=0..50 --effort 1e6 --seed 3"
    assert tuned.details == harness_json(line)
    assert tuned.evaluations_per_solution < tuned.default.evaluations_per_solution
    assert tuned.evaluations_spent <= 1e6
    assert tuned.config in set(tuned.candidates.config)
    assert tuned.config in repr(tuned)
    assert tuned.details["verdict"].replace("--effort", "`effort`") in str(tuned)


def test_a_function_is_tuned():
    tuned = nq.tune(drift, 5, set={"patience": [1, 2, 50]}, effort=60_000)
    assert tuned.config == "drift:patience=50"
    assert not tuned.may_be_noise
    with pytest.raises(ValueError, match="for one of patience"):
        nq.tune(drift, 5)


def test_a_functions_faults_end_a_tuning():
    def broken(trial, width=1):
        raise KeyError(width)

    def silent(trial, width=1):
        return None

    with pytest.raises(KeyError):
        nq.tune(broken, 5, width="1..9")
    with pytest.raises(ValueError, match="counts no evaluations"):
        nq.tune(silent, 5, width="1..9", effort=1000)
