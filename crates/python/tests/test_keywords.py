"""Values go to the harness as they are, and its messages name keywords."""

import itertools
import re
import signal
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import nqueens as nq
import numpy
import pandas
import pytest
from pandas.testing import assert_frame_equal

FLAG = re.compile(r"(^|[\s(])(--[a-z]|-n\b)")


def untimed(trials):
    return trials.drop(columns="seconds")


def test_a_start_as_text_works_beside_squares():
    problem = {"start": "2 4 1 3", "blocked": [(0, 0)]}
    assert list(nq.solve(4, "steepest", **problem).board) == [1, 3, 0, 2]
    results = nq.sweep("steepest", 4, **problem)
    assert list(results.replay(results.trials.iloc[0]).trace[0].board) == [1, 3, 0, 2]


@pytest.mark.parametrize(
    "problem",
    [
        {"sizes": 4, "start": "2 4 1 3", "blocked": [(0, 0)]},
        {"sizes": [6, (7, 6)], "fixed": [(1, 0)], "blocked": [(3, 1), (0, 2)]},
        {"start": [[0, 0, 0, 0], [1, 3, 0, 0]]},
        {"start": [1, 1, 1, 1], "fixed": nq.Board.read("a3", 4)},
    ],
)
def test_the_saved_experiment_repeats_the_sweep(problem, harness):
    trials = nq.sweep("random-best", trials=6, boards=True, out="run", **problem).trials
    assert_frame_equal(untimed(nq.sweep(file="run/experiment.toml").trials), untimed(trials))
    assert harness("sweep run/experiment.toml --out again").returncode == 0
    assert_frame_equal(untimed(nq.load("again").trials), untimed(trials))


def test_objects_extend_a_folder_that_was_begun_with_text(harness):
    harness("sweep --algorithms steepest --start [1,1,2,3] --fixed a3 --trials 2 --out run")
    results = nq.sweep("steepest", start=[[1, 1, 2, 3]], fixed=[(1, 0)], trials=5, out="run")
    assert len(results.trials) == 5


def test_a_replay_takes_no_saved_board_for_a_file():
    results = nq.sweep("steepest", start=[1, 1, 2, 3], fixed=[(1, 0)], blocked=[(0, 1)])
    for name in ["[(1, 0)]", "[(0, 1)]", *results._native.starts()]:
        Path(name).write_text("no board")
    assert list(results.replay(results.trials.iloc[0]).trace[0].board) == [1, 1, 2, 3]


def test_squares_come_in_many_forms():
    matrix = numpy.zeros((4, 4), int)
    matrix[1, 0] = 1
    board = nq.Board.read("a3", 4)
    for fixed in [{(1, 0)}, numpy.array([[1.0, 0.0]]), ["a3"], matrix, matrix == 1, [1], board]:
        assert [list(found) for found in nq.solutions(4, fixed=fixed)] == [[1, 3, 0, 2]]
    assert list(nq.solutions(4, fixed=[(2, 1)], base=1)[0]) == [1, 3, 0, 2]
    assert (nq.count(4, fixed=[]), nq.count(fixed=board)) == (2, 1)


def test_values_of_any_type_mean_what_they_show():
    for temperature in [0.1, "0.1", [0.1], Decimal("0.1"), numpy.float32(0.1), numpy.array(0.1)]:
        run = nq.solve(numpy.int8(6), "annealing", temperature=temperature, seed=2**64 - 1)
        assert (run.config, run.seed) == ("annealing:temperature=0.1", 2**64 - 1)
    sizes = (size for size in [4, (4, 5), "6..7"])
    nq.sweep("steepest", sizes, trials=1e1, timeout=timedelta(minutes=2), out="run")
    assert list(nq.load("run").summary.board_size) == ["4x4", "4x5", "6x6", "7x7"]
    assert 'timeout = "2m"' in Path("run/experiment.toml").read_text()


def test_a_keyword_has_other_spellings():
    for size in ["n", "size", "sizes"]:
        summary = nq.sweep(algorithm="steepest", trials=2, **{size: 5}).summary
        assert list(summary.board_size) == ["5x5"]
    Path("a,b").mkdir()
    Path("a,b/x.param").write_text("letting n = 4\nletting init = [[1, 0]]")
    assert list(nq.sweep("backtracking", instance="a,b/x.param").summary.instance) == ["x.param"]
    assert nq.count(instance=Path("a,b/x.param")) == 1
    assert len(nq.theory(4, algorithms=["steepest", "random-best"], threads=1)) == 2


def test_a_sweep_takes_the_keywords_that_say_how_to_run():
    nq.sweep("steepest", 5, trials=9, out="run")
    assert len(nq.sweep("steepest", 5, trials=3, out="run", overwrite=True, threads=1).trials) == 3
    assert not nq.sweep("steepest", [5, 6], trials=10_000, shard="0/2").is_complete


def holds_itself():
    values = [1]
    values.append(values)
    return values


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: nq.solve(8, max_steps=-1), "`max_steps`: `-1` is not a whole number"),
        (lambda: nq.solve(8, max_step=5), "keyword `max_step`; did you mean `max_steps`?"),
        (lambda: nq.solve(8, zzz=5), "queen_mark, from_"),
        (lambda: nq.solve(8, trials=5), "unknown keyword `trials`"),
        (lambda: nq.solve(8, seed=1, Seed=2), "`seed` is given twice"),
        (lambda: nq.solve(), "give it as in `n=8`"),
        (lambda: nq.solve(0), "`n`: "),
        (lambda: nq.solve(4, start="a1 b3"), "give `queens=2`"),
        (lambda: nq.solve(8, timeout="soon"), "`timeout`: `soon` is not a time"),
        (lambda: nq.count(8, fixed="a1", from_="poem"), "`from_`: "),
        (lambda: nq.count(8, fixed=[(9, 9)]), "`fixed`: "),
        (lambda: nq.count(8, fixed=[(-1, 0)]), "`fixed` has -1, which cannot be a row or"),
        (lambda: nq.count(8, fixed=3), "`fixed` must be a list"),
        (lambda: nq.count(8, threads=0), "`threads`: 0 is too small"),
        (lambda: nq.theory(6), "with `algorithm`, or count the boards of each cost with `census`"),
        (lambda: nq.sweep(boards=True, summary_only=True), "`summary_only` leaves that file out"),
        (lambda: nq.sweep(sizes=itertools.count(1)), "`sizes`: the list is too long"),
        (lambda: nq.sweep(sizes=holds_itself()), "`sizes`: the lists are nested too deeply"),
        (lambda: nq.sweep(set={"sideways": itertools.count()}), "the list is too long"),
        (lambda: nq.sweep("steepest", algorithm="tabu"), "`algorithm` and `algorithms` mean"),
        (lambda: nq.sweep(shard="first"), "`shard`: "),
        (lambda: nq.tune("annealing", 8, effort=1), "`effort`: 1 is too small"),
        (lambda: nq.tune(lambda trial, width=1: None, 8), '`set={"PARAMETER": "LOW..HIGH"}`'),
        (lambda: nq.audit("steepest", 6, like="steepest:sideways=1", sideways=2), "`sideways=2`"),
        (lambda: nq.audit(pandas.DataFrame({"solved": [1]}), 6, trials=5), "keyword `trials`"),
        (lambda: nq.Board([0], size=0), "`size`: "),
        (lambda: nq.Board.read("1 2", base=2), "`base`: rows and columns count from 0 or from 1"),
        (lambda: nq.Board([0], rules="clasic"), "did you mean `classic`?"),
    ],
)
def test_an_error_names_keywords(call, words):
    with pytest.raises(ValueError, match=re.escape(words)) as raised:
        call()
    assert not FLAG.search(str(raised.value))


def test_notes_warnings_and_verdicts_name_keywords(capsys):
    nq.solve(8)
    assert "another algorithm, set `algorithm`" in capsys.readouterr().err
    with pytest.warns(UserWarning, match='`max_steps=1` `timeout="1m"`'):
        nq.solve(8, "steepest", seed=1, max_steps=1, timeout=60)
    with pytest.warns(UserWarning, match="`max_steps=1`"):
        results = nq.sweep("steepest", 8, trials=10, max_steps=1)
    assert not FLAG.search("\n".join([repr(results), *results.findings]))
    runs = pandas.DataFrame({"solved": [True, False] * 100, "steps": [2, 9, 3, 7] * 50})
    text = nq.audit(runs, 6, like="random-best").text
    assert "give it with `sideways`" in " ".join(text.split())

    def hopeless(trial, width=1):
        trial.cost(trial.start())

    tuned = nq.tune(hopeless, 8, width=[1, 2], effort=1000)
    assert "a larger `effort`" in tuned.verdict


@pytest.mark.parametrize("failure", [KeyboardInterrupt, KeyError])
def test_what_stops_the_check_of_a_folder_is_raised(failure):
    def fragile(trial):
        if Path("fail").exists():
            if failure is KeyboardInterrupt:
                signal.raise_signal(signal.SIGINT)
            raise failure

    nq.sweep(fragile, 4, trials=2, out="run")
    Path("fail").touch()
    with pytest.raises(failure):
        nq.sweep(fragile, 4, trials=4, out="run")
