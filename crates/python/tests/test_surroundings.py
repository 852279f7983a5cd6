"""Signals, paths, memory and notebooks."""

import contextlib
import os
import re
import signal
from pathlib import Path

import nqueens as nq
import pytest


@pytest.mark.parametrize("manner", ["keeps its handler", "removes its handler", "catches"])
def test_ctrl_c_stops_a_function_that_takes_it_for_itself(manner):
    fatal = nq.sweep("steepest", 8, trials=50).trials.seed[40]
    on_terminate = signal.getsignal(signal.SIGTERM)

    def polite(trial):
        signal.signal(signal.SIGTERM, lambda *_: None)
        if manner != "catches":
            signal.signal(signal.SIGINT, lambda *_: None)
        if trial.seed == fatal:
            with contextlib.suppress(KeyboardInterrupt):
                signal.raise_signal(signal.SIGINT)
        if manner == "removes its handler":
            signal.signal(signal.SIGINT, signal.default_int_handler)

    with pytest.raises(KeyboardInterrupt):
        nq.sweep(polite, 8, trials=100, threads=1)
    assert len(nq.unfinished().trials) == 40
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert signal.getsignal(signal.SIGTERM) == on_terminate
    assert signal.set_wakeup_fd(-1) == -1


def test_results_can_be_read_from_another_working_folder(monkeypatch):
    results = [nq.sweep("steepest", 4, trials=5, out="run"), nq.load("run")]
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert [len(each.trials) for each in results] == [5, 5]


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    (home / "start.txt").write_text("[1, 3, 0, 2]")
    assert nq.sweep("steepest", start="~/start.txt", out="~/run").folder == home / "run"
    assert nq.load("~/run").trials.solved.all()
    assert nq.sweep(file=Path("~/run/experiment.toml")).trials.solved.all()
    assert nq.count(4, fixed="~/start.txt", checkpoint="~/count.json") == 1
    nq.tune("annealing", 6, effort=1e5, out="~/tuned")
    assert (home / "tuned").exists() and (home / "count.json").exists()
    assert not Path("~").exists()


@pytest.mark.parametrize("keyword", ["limit", "Limit", "limit_", "list", "estimate", "shard"])
def test_count_takes_no_keyword_that_changes_the_question(keyword):
    with pytest.raises(ValueError, match="unknown keyword"):
        nq.count(8, **{keyword: 3})
    assert nq.count(8, **{keyword: None}) == 92


def test_a_trace_that_is_too_long_is_thinned_and_says_so():
    with pytest.warns(UserWarning, match="too many to hold in memory. Only .* were kept"):
        results = nq.sweep("backtracking", sizes=20)
        run = results.replay(results.trials.iloc[0])
    assert 10_000 < len(run.trace) < 100_000 < run.trace_omitted
    assert run.trace[-1].index == len(run.trace) + run.trace_omitted - 1
    assert run.trace[0].index == 0 and run.trace[-1].board == run.board
    assert nq.solve(8, "backtracking", trace=True).trace_omitted == 0


def test_an_untrusted_notebook_still_shows_each_result():
    def cleaned(value):
        return re.sub(r"<(iframe|style|svg)\b.*?</\1>", "", value._repr_html_(), flags=re.DOTALL)

    results = nq.sweep("steepest", 8, trials=50)
    assert "<li>" in cleaned(results) and "steepest" in cleaned(results).split("<pre>")[1]
    for run in (nq.solve(8, "steepest", seed=1, trace=trace) for trace in (False, True)):
        assert "<img " in cleaned(run) and f"steps={run.steps}" in cleaned(run)


def test_a_board_prints_without_an_svg_output():
    board = nq.Board([1, 3, 0, 2])
    assert not hasattr(board, "_repr_svg_")
    rows = board._repr_latex_().splitlines()[1:-1]
    columns = [row.removesuffix(r" \\ \hline").split(" & ").index("Q") for row in rows]
    assert columns == [2, 0, 3, 1]


def test_a_function_is_tuned_on_the_callers_thread_and_its_handler_is_undone():
    def polite(trial, tries=1):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        board = trial.rng.sample(range(4), 4)
        trial.cost(board)
        return board

    assert nq.tune(polite, 4, tries=[1, 2], effort=2000).successes > 0
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_refused_sweep_keeps_the_trials_of_an_interrupted_one(capsys):
    calls = []

    def interrupted(trial):
        calls.append(trial.seed)
        if len(calls) > 50:
            raise KeyboardInterrupt

    # With one thread, the first 50 calls are the first 50 trials.
    with pytest.raises(KeyboardInterrupt):
        nq.sweep(interrupted, 8, trials=100, threads=1)
    capsys.readouterr()
    with pytest.raises(ValueError, match="summary_only"):
        nq.sweep("steepest", 8, trials=1e12)
    assert len(nq.unfinished().trials) == 50
    assert "unfinished" not in capsys.readouterr().err


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_only_the_processors_that_may_be_used_are_counted():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert nq._native.usable_processors() == 1
    finally:
        os.sched_setaffinity(0, allowed)


def test_a_trial_that_counted_nothing_has_no_counts():
    run = nq.solve(4, lambda trial: [1, 3, 0, 2], seed=1)
    assert (run.steps, run.restarts, run.evaluations) == (None, None, None)
    assert repr(run).endswith("with seed 1: solved>")
