"""`nq.audit`. The statistics have their own tests, in Rust."""

import functools
import pickle
import subprocess
import sys

import nqueens as nq
import numpy
import pandas
import pytest


def climb(trial, sideways=0, resets=True):
    board, spare = trial.start(), sideways
    cost = trial.cost(board)
    while cost:
        costs = trial.move_costs(board)
        moves = [(c, r) for c in range(trial.n) for r in range(trial.n) if r != board[c]]
        best = min(costs[c][r] for c, r in moves)
        if best > cost or (best == cost and not spare):
            break
        column, row = trial.rng.choice([(c, r) for c, r in moves if costs[c][r] == best])
        spare = spare - 1 if best == cost else sideways if resets else spare
        board[column], cost = row, best
        trial.step(board)
    return board


def test_a_correct_function_fits_and_a_faulty_one_does_not():
    verdict = nq.audit(climb, n=6, like="random-best", sideways=10)
    assert (
        verdict.consistent and verdict.trials == 2000 and "random-best:sideways=10" in verdict.fits
    )
    assert pickle.loads(pickle.dumps(verdict)) == verdict and "fits" in repr(verdict)
    assert not nq.audit(climb, n=6, like="random-best", sideways=10, resets=False).consistent


def test_uncounted_steps_are_left_out():
    def quiet(trial):
        return nq.solve(6, "random-best", seed=trial.seed).board

    assert nq.audit(quiet, n=6, like="random-best", trials=200).consistent


@pytest.mark.parametrize("kind", [list, tuple, numpy.array, nq.Board, str])
def test_a_frames_boards_are_verified(kind):
    boards = [[1, 3, 0, 2], [0, 1, 2, 3], [0, 0, 0, 0]]
    runs = pandas.DataFrame({"Success": [True, True, False], "board": list(map(kind, boards))})
    verdict = nq.audit(runs, n=4)
    assert verdict.false_claims == [2] and not verdict.consistent


def test_a_frame_gets_the_command_lines_verdict(harness_json):
    runs = nq.sweep("steepest", 6, trials=500, out="run").trials
    assert nq.audit(runs, n=6).details == harness_json("audit run/trials.csv -n 6")


def test_a_function_gets_its_limit_from_like_or_its_own_default():
    assert nq.audit(climb, n=6, like="random-best:sideways=10").consistent
    patient = functools.partial(climb, sideways=7)
    assert "random-best:sideways=7" in nq.audit(patient, n=6, like="random-best").fits


def test_a_function_that_can_give_up_claims_each_board_that_it_returns():
    def credulous(trial):
        board = trial.start()
        return board if len(set(board)) == trial.n else None

    verdict = nq.audit(credulous, n=5, trials=500)
    assert len(verdict.false_claims) > 5 and not verdict.consistent
    assert "no board to verify" not in nq.audit(climb, n=6, trials=200).text


def test_a_column_under_another_name_is_found_or_can_be_named():
    runs = pandas.DataFrame({"ok": [True, False], "moves": [2, 1], "end": [0, 2]})
    assert nq.audit(runs, 4).details["columns"] == {"solved": "ok", "steps": "moves"}
    assert nq.audit(runs, 4, column={"cost": "end"}).details["columns"]["cost"] == "end"


def test_a_class_gets_a_row_for_each_member(tmp_path):
    def broken(trial):
        raise KeyError("row")

    path = tmp_path / "ann.jsonl"
    path.write_text('{"solved": true, "board": [0, 1, 2, 3, 4, 5]}\n')
    forgetful = functools.partial(climb, resets=False)
    members = {"right": climb, "=wrong": forgetful, "broken": broken, "ann": path}
    marks = nq.audit(members, 6, like="random-best", sideways=10)
    assert marks.table["verdict"].tolist() == ["fits", "does-not-fit", "crashes", "false-claims"]
    assert "KeyError('row')" in marks.groups[2].text and marks.table["crashes"][2] == 1
    assert marks.table["name"].tolist() == ["right", "=wrong", "broken", str(path)]
    assert marks.groups[1].likely_mistakes[0] == "never-resets-sideways"
    assert not marks.consistent and "'=wrong" in marks.csv
    assert nq.audit(path).false_claims == [1]


@pytest.mark.parametrize("calls_its_trial", [False, True])
def test_a_function_that_never_returns_does_not_block_its_class(calls_its_trial):
    def endless(trial):
        while True:
            if calls_its_trial:
                trial.cost(trial.start())

    members = {"endless": endless, "right": climb}
    marks = nq.audit(members, 6, like="random-best", timeout=0.1, max_evaluations=10**12)
    assert marks.table["verdict"].tolist() == ["hangs", "fits"]


def test_a_class_has_a_time_limit_by_default(monkeypatch):
    def endless(n):
        while True:
            pass

    monkeypatch.setattr(nq._native, "PROGRAM_TIMEOUT_SECONDS", 0.1)
    marks = nq.audit([endless, "random-best"], 6, trials=100)
    assert marks.table["verdict"].tolist() == ["hangs", "fits"]


def test_each_submission_is_run(tmp_path):
    (tmp_path / "ann.py").write_text("print([0, 1, 2, 3], 'solved: true', sep='\\n')")
    (tmp_path / "bob.py").write_text("raise KeyError")
    program = nq.program([sys.executable, "{path}"])
    with pytest.warns(UserWarning, match="crashed"):
        marks = nq.audit(program, 4, each=tmp_path / "*.py", trials=3)
    assert marks.table["verdict"].tolist() == ["false-claims", "crashes"]


def test_a_printed_result_gets_the_command_lines_verdict(harness_json):
    verdict = nq.audit(runs=500, n=6, rate="10.4%", steps_solved=3.1)
    assert verdict.details == harness_json("audit -n 6 --runs 500 --rate 10.4% --steps-solved 3.1")


@pytest.mark.parametrize("trials", [10**12, "1e12"])
def test_a_huge_audit_is_advised_to_ask_for_fewer_trials(trials):
    with pytest.raises(
        ValueError, match="2,000 trials are enough to find the usual mistakes"
    ) as refusal:
        nq.audit(climb, 6, trials=trials)
    assert "summary_only" not in str(refusal.value)


def test_the_last_board_of_a_log_is_read():
    log = "Start: [0, 0, 1, 2]\nEnd: [1, 3, 0, 2]\nCosts: [4, 2, 1, 0]"
    assert nq.Board.read(log, last=True) == nq.Board([1, 3, 0, 2])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count memory in other units")
def test_an_audit_of_eight_queens_needs_under_200_megabytes():
    script = """
import resource, nqueens as nq
def peak(): return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
nq.audit("steepest", 4)
before = peak()
assert nq.audit("steepest", 8).consistent
assert peak() - before < 200e6, peak() - before
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.filterwarnings("ignore:.*not independent")
def test_trials_that_repeat_each_other_get_no_verdict():
    verdict = nq.audit(lambda trial: [0, 4, 7, 5, 2, 6, 1, 3], 8, trials=200)
    assert "the audit cannot test them" in verdict.text and not verdict.consistent
