import math

import nqueens as nq
import pytest


def test_an_estimate_holds_the_exact_count():
    found = nq.approximate_count(12, precision=0.05, seed=1, fixed=[(0, 3)])
    assert found["log10_low"] < math.log10(nq.count(12, fixed=[(0, 3)])) < found["log10_high"]
    assert found == nq.approximate_count(12, precision="5%", seed=1, fixed=[(0, 3)], threads=1)


def test_an_estimate_without_an_interval_warns():
    with pytest.warns(UserWarning, match="do not give a reliable interval"):
        found = nq.approximate_count(20, samples=10)
    assert found["log10_low"] is None


def test_a_refused_count_points_to_the_estimate():
    with pytest.raises(ValueError, match=r"nq\.approximate_count"):
        nq.count(50)


def test_samples_are_solutions_that_their_seed_repeats():
    boards = nq.sample(8, 10)
    assert boards.exact
    assert len(boards) == 10
    assert set(boards) <= set(nq.solutions(8))
    assert boards == nq.sample(8, count=10, seed=boards.seed)
    assert not nq.sample(30, seed=1).exact
    assert nq.sample(3) == []
