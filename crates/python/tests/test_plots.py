"""`Results.plot`, the means by step and the final population."""

import pickle
import sys

import matplotlib
import nqueens as nq
import pandas
import pytest
from matplotlib import pyplot
from pandas.testing import assert_frame_equal

matplotlib.use("Agg")


@pytest.fixture(autouse=True)
def without_open_figures():
    yield
    pyplot.close("all")


def legend_of(axes):
    return [text.get_text() for text in axes.get_legend().get_texts()]


@pytest.mark.parametrize(
    ("measure", "column", "low"),
    [
        ("success_rate", "success_rate", "success_rate_low"),
        ("evaluations", "evaluations_per_solution", "evaluations_per_solution_low"),
        ("seconds", "seconds_per_solution", "seconds_per_solution_low"),
    ],
)
def test_a_line_has_the_estimates_and_intervals_of_the_summary(measure, column, low):
    results = nq.sweep(["steepest", "sideways-move"], sizes=[8, 5, 6], trials=300)
    axes = results.plot(measure)
    assert legend_of(axes) == ["steepest", "sideways-move"] and axes.get_xlabel() == "n"
    expected = results.summary.query("algorithm == 'sideways-move'").sort_values("n")
    line, _, (bars,) = axes.containers[1]
    assert list(line.get_xdata()) == [5, 6, 8]
    assert list(line.get_ydata()) == list(expected[column])
    assert [bar[0][1] for bar in bars.get_segments()] == pytest.approx(list(expected[low]))


def test_the_axis_is_what_the_sweep_varied():
    results = nq.sweep("random-best", sizes=8, trials=50, sideways=[0, 5, 10])
    axes = results.plot()
    assert (axes.get_xlabel(), legend_of(axes)) == ("sideways", ["random-best"])

    results = nq.sweep("genetic", sizes=[5, 6], trials=5, population=[8, 16])
    assert legend_of(results.plot()) == ["genetic:population=8", "genetic"]
    assert legend_of(results.plot(x="param_population")) == ["genetic, n=5", "genetic, n=6"]


def test_algorithms_on_one_problem_get_a_row_each():
    results = nq.sweep(["steepest", "backtracking", "memetic"], sizes=8, trials=50)
    _, own_axes = pyplot.subplots()
    assert results.plot("evaluations", ax=own_axes) is own_axes
    names = [label.get_text() for label in own_axes.get_yticklabels()]
    assert names == ["steepest", "backtracking", "memetic"]
    assert list(own_axes.lines[0].get_xdata()) == list(results.summary.evaluations_per_solution)


def test_fitness_is_drawn_from_the_means_by_step():
    results = nq.sweep(["genetic", "steepest"], sizes=8, trials=9, history=True, out="run")
    assert_frame_equal(results.by_step, pandas.read_csv("run/by-step.csv"))
    axes = pickle.loads(pickle.dumps(results)).plot("fitness")
    assert legend_of(axes) == ["genetic, best so far", "genetic, population mean", "steepest"]
    genetic = results.by_step.query("algorithm == 'genetic'")
    assert list(axes.lines[0].get_ydata()[:-1]) == list(genetic.fitness_mean)
    assert list(axes.lines[1].get_ydata()[:-1]) == list(genetic.population_fitness_mean)


def test_a_chart_that_cannot_be_drawn_says_why(monkeypatch):
    results = nq.sweep("steepest", sizes=3, trials=5)
    assert results.by_step is None
    for arguments, reason in [
        ({"measure": "speed"}, "Choose one of success_rate, evaluations, seconds, fitness"),
        ({"measure": "fitness"}, "history=True"),
        ({"measure": "evaluations"}, "no evaluations per solution"),
        ({"x": "size"}, "Choose one of n, sideways"),
    ]:
        with pytest.raises(ValueError, match=reason):
            results.plot(**arguments)
    assert not pyplot.get_fignums()
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        results.plot()


@pytest.mark.parametrize("size", [8, (6, 9), (9, 6)])
def test_a_trial_has_its_final_population(size):
    run = nq.solve(size, "genetic", population=30, seed=1, generations=20)
    boards = run.final_population
    assert [board.cost for board in boards] == run.final_population_costs
    assert len({tuple(board.squares) for board in boards}) == run.final_population_distinct
    assert sum(board.is_solution for board in boards) == run.final_population_solutions
    assert boards[0].cost == run.cost
    assert nq.solve(size, "steepest", seed=1).final_population is None


def test_a_state_of_a_hill_climber_counts_its_better_neighbours():
    for state in nq.solve(8, "stochastic", seed=1, trace=True).trace:
        costs = [cost for column in state.board.move_costs() for cost in column]
        assert state.better_neighbours == sum(cost < state.cost for cost in costs)
