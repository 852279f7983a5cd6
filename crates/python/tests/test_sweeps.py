"""Sweeps of the built-in algorithms."""

import pickle
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import nqueens as nq
import pandas
import pytest
from pandas.testing import assert_frame_equal

TABLES = ["summary", "trials", "distributions", "curves"]


def read(folder, name):
    return pandas.read_csv(f"{folder}/{name}.csv")


def untimed(frame):
    return frame.drop(columns=frame.filter(like="seconds").columns)


def test_the_frames_are_the_command_lines_files(harness):
    settings = {
        "steepest.restarts": [0, "unlimited"],
        "temperature": [0.5, 1],
        "schedule": "linear",
    }
    algorithms = ["steepest", "annealing", "backtracking"]
    results = nq.sweep(
        algorithms, [5, (4, 6)], trials=50, seed=7, curves=True, theory=True, set=settings
    )
    assert results.is_complete and not list(Path().iterdir())
    harness(
        "sweep --algorithms steepest,annealing,backtracking --sizes 5,4x6 --trials 50 --seed 7"
        " --curves --theory --set steepest.restarts=0,unlimited --set temperature=0.5,1"
        " --set schedule=linear --out run"
    )
    loaded = nq.load("run")
    for name in TABLES:
        assert_frame_equal(
            untimed(getattr(results, name)), untimed(read("run", name)), check_exact=True
        )
        assert_frame_equal(getattr(loaded, name), read("run", name), check_exact=True)
    assert loaded.report == Path("run/report.html").read_text()


@pytest.mark.parametrize(
    "fixture", ["format-1/finished", "format-1/interrupted", "format-2/finished"]
)
@pytest.mark.parametrize("has_state", [True, False])
def test_stored_folders_load(repository, fixture, has_state):
    shutil.copytree(repository / "harness/tests/fixtures" / fixture, "run")
    if not has_state:
        shutil.rmtree("run/state")
    results = nq.load("run")
    assert results.is_complete == fixture.endswith("finished")
    # These folders were written before the summary had its last columns.
    added = ["proved_unsolvable", "evaluations_per_solution_low", "evaluations_per_solution_high"]
    added += ["seconds_per_solution_low", "seconds_per_solution_high", "crashed"]
    added += ["backtracks_mean", "steps_min", "steps_max"]
    summary, trials, distributions = (read("run", name) for name in TABLES[:3])
    if fixture == "format-2/finished":
        # That release wrote 0 for the counts that the solver `still` did not make.
        for column in summary.filter(regex="^(steps|restarts)_"):
            summary[column] = summary[column].mask(summary.config == "still")
        distributions = distributions[distributions.config != "still"].reset_index(drop=True)
        # Without the state, the trials are the file as it stands.
        for column in ["steps", "restarts", "evaluations"] if has_state else []:
            trials[column] = trials[column].mask(trials.config == "still")
    assert_frame_equal(results.summary.drop(columns=added), summary)
    assert (results.summary.proved_unsolvable == 0).all()
    assert results.summary.backtracks_mean.isna().all()
    # An exact search has the column, but those releases did not count its backtracks.
    assert_frame_equal(results.trials.dropna(axis="columns", how="all"), trials)
    assert_frame_equal(results.distributions, distributions)


@pytest.mark.filterwarnings("ignore:.*cut short")
def test_results_replay_their_trials_even_after_pickling():
    fresh = nq.sweep(
        ["random-restart", "backtracking"], [(9, 8)], queens=7, trials=5, max_evaluations=300
    )
    for results in [fresh, pickle.loads(pickle.dumps(fresh))]:
        for _, row in results.trials.iterrows():
            run = results.replay(row)
            assert (run.stop, run.steps, run.evaluations) == (row.stop, row.steps, row.evaluations)
            assert run.trace
        assert "backtracking" in repr(results) and "Findings" in results._repr_html_()
        assert results.curves is None


def test_a_folder_is_extended_and_guarded():
    first = nq.sweep("steepest", 6, trials=10, out=Path("run")).trials
    assert_frame_equal(nq.sweep("steepest", 6, trials=20, out="run").trials[:10], first)
    with pytest.raises(ValueError, match="another experiment"):
        nq.sweep("steepest", 6, seed=2, out="run")
    with pytest.raises(OSError, match="cannot create the folder"):
        nq.sweep("steepest", 6, out="run/summary.csv/inside")


def test_misleading_results_come_with_a_warning_from_the_callers_line():
    with pytest.warns(UserWarning, match="cut short") as caught:
        nq.sweep("steepest", 8, trials=10, max_steps=1)
    assert caught[0].filename == __file__


INTERRUPTED = """
import nqueens as nq

try:
    {call}
except KeyboardInterrupt:
    results = nq.unfinished()
    print("interrupted", results.is_complete, results.summary.trials.sum() > 0)
"""


@pytest.mark.parametrize(
    "call",
    [
        "nq.sweep('steepest', 30, precision=1e-9, progress=True)",
        "nq.sweep('steepest', 30, precision=1e-9, progress=True, out='run')",
        "nq.sweep(lambda trial: None, 8, precision=1e-9, progress=True, workers=2)",
        "nq.sweep([lambda trial: None, 'steepest'], 8, precision=1e-9, progress=True)",
    ],
)
def test_ctrl_c_keeps_what_is_finished(call):
    script = INTERRUPTED.format(call=call)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as python:
        # The bar's own text shows when some trials have finished.
        while (line := python.stderr.readline()) and not re.search(r"\| [1-9]", line):
            pass
        python.send_signal(signal.SIGINT)
        printed, _ = python.communicate(timeout=120)
    assert printed == "interrupted False True\n"
