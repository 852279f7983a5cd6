"""Boards, and the commands that give one answer."""

import base64
import html
import pickle
import re

import nqueens as nq
import numpy
import pytest

SOLUTION = [2, 4, 7, 3, 0, 6, 1, 5]


def test_a_board_acts_as_its_rows():
    board = nq.Board(SOLUTION)
    assert list(board) == numpy.asarray(board).tolist() == SOLUTION
    assert (len(board), board[2], board.cost, board.is_solution) == (8, 7, 0, True)
    for rows in [tuple(SOLUTION), numpy.array(SOLUTION), numpy.array(SOLUTION, float), board]:
        assert nq.Board(rows) == board
    for text in [str(board), board.written("fen"), "3 5 8 4 1 7 2 6"]:
        assert nq.Board.read(text) == board
    assert eval(repr(board), {"Board": nq.Board}) == board
    assert base64.b64encode(board.written("svg").encode()).decode() in board._repr_html_()


def test_the_form_settles_a_text_with_two_readings():
    text = "0 1 2 3 3 2 1 0"
    assert nq.Board.read(text, from_="pairs") == nq.Board([1, 0, 3, 2])
    assert nq.Board.read(text, from_="list").size == (8, 8)
    assert nq.count(4, blocked=text, from_="pairs") == 0


def test_a_board_knows_its_faults():
    board = nq.Board([3, 1, 0, 2])
    assert (board.cost, board.is_solution, board.attacks) == (1, False, [((1, 1), (0, 2))])
    for column, costs in enumerate(board.move_costs()):
        moved = [[*list(board)[:column], row, *list(board)[column + 1 :]] for row in range(4)]
        assert costs == [nq.Board(rows).cost for rows in moved]


@pytest.mark.parametrize(
    "rows", [[], [1, 2], [0, -1], [0, 0.5], ["0"], "01", {0: 1, 1: 0}, {0}, 8, [[0]]]
)
def test_what_is_no_board_is_refused(rows):
    with pytest.raises(ValueError, match="board"):
        nq.Board(rows)


@pytest.mark.parametrize("name", nq.algorithms())
def test_every_algorithm_runs_as_on_the_command_line(name, harness_json):
    # Every column is a variable of `csp`, so none can stay empty.
    queens = 8 if name == "csp" else 7
    run = nq.solve((8, 10), name, queens=queens, seed=5, max_evaluations=3000, trace=True)
    printed = harness_json(
        f"solve -n 8x10 --algorithm {name} --queens {queens} --seed 5 --max-evaluations 3000 "
        "--trace=full"
    )
    for field in ["solved", "stop", "steps", "restarts", "evaluations", "cost", "seed", "config"]:
        assert getattr(run, field) == printed[field]
    assert [state.cost for state in run.trace] == [state["cost"] for state in printed["trace"]]
    assert (run.board.cost, run.board.is_solution) == (run.cost, run.solved)
    assert pickle.loads(pickle.dumps(run)) == run
    assert run.trace[-1].sentence == printed["trace"][-1]["sentence"]
    assert html.escape(run.player()) in run._repr_html_()


def test_boards_and_squares_are_given_as_values():
    start = [1, 1, 2, 3]
    assert list(nq.solve(algorithm="steepest", start=start, trace=True).trace[0].board) == start
    assert {(4, 1), (3, 3)} <= set(nq.solve(8, fixed=[(4, 1), (3, 3)]).board.squares)
    assert nq.count(8, fixed="b4 d5") == nq.count(8, fixed=[(4, 1), (3, 3)]) == 2
    assert nq.count(4, blocked=numpy.array([[1, 0]])) == 1


def test_exact_answers():
    assert (nq.count(12), nq.count(8, unique=True), nq.count(3)) == (14200, 12, 0)
    assert [list(board) for board in nq.solutions(4)] == [[1, 3, 0, 2], [2, 0, 3, 1]]
    assert [len(nq.solutions(8, unique=True)), len(nq.solutions(20, limit=2))] == [12, 2]
    assert len(nq.solve(6, all=True, seed=1).boards) == 4
    rates = nq.theory(6, "steepest", sideways=[0, 10])
    assert list(rates.sideways) == [0, 10]
    assert rates.success_rate[0] == pytest.approx(0.10405950)


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (lambda: nq.solve(0), "solve --size 0"),
        (lambda: nq.solve(8, "stepest"), "solve -n 8 --algorithm stepest"),
        (
            lambda: nq.solve(8, "genetic", population=1),
            "solve -n 8 --algorithm genetic --set population=1",
        ),
        (lambda: nq.solve(8, seed="2.841841e+13"), "solve -n 8 --seed 2.841841e+13"),
        (lambda: nq.count(40), "count -n 40"),
        (lambda: nq.theory(9, "steepest"), "theory -n 9 --algorithm steepest"),
        (lambda: nq.sweep(trials=0), "sweep --trials 0"),
        (lambda: nq.sweep(sizes=range(1, 10**12)), "sweep --sizes 1..1e12"),
        (lambda: nq.sweep("steepest", sizes=[]), "sweep --sizes="),
    ],
)
def test_bad_input_gets_the_command_lines_message(call, line, harness):
    with pytest.raises(ValueError) as raised:
        call()
    refused = harness(line)
    assert refused.returncode == 2
    # Each names the field that is at fault in its own way.
    message = re.sub(r"^`(\w+)`: ", r"--\1: ", str(raised.value)).replace("--n:", "--size:")
    message = message.replace("`nq.approximate_count`", "--approximate")
    assert refused.stderr.startswith(f"error: {message}\n")


def test_a_misspelt_keyword_gets_the_nearest():
    for keyword, meant in [("trails", "trials"), ("populaton", "population")]:
        with pytest.raises(ValueError, match=f"did you mean `{meant}`"):
            nq.sweep(**{keyword: 5})


@pytest.mark.parametrize("page", ["README.md", "docs/tasks/show-a-search.md", "docs/python.md"])
def test_the_manuals_examples_run(repository, page):
    blocks = re.findall("```python\n(.*?)```", (repository / page).read_text(), re.S)
    assert blocks
    exec("\n".join(blocks), {"__name__": "__main__"})


def test_an_estimate_is_not_a_count():
    few, many = (nq.estimate(12, threads=threads) for threads in (1, 8))
    assert (few["n"], few["cut_short"]) == (12, False)
    assert few["memory_bytes"] < many["memory_bytes"]
    with pytest.raises(ValueError, match="unknown keyword `estimate`"):
        nq.count(12, estimate=True)


def test_a_shard_is_not_a_count():
    with pytest.raises(ValueError, match="unknown keyword `shard`"):
        nq.count(8, shard="0/2")


def test_swapped_arguments_are_put_right():
    for call in [lambda: nq.solve("steepest", 8), lambda: nq.tune(8, "annealing")]:
        with pytest.raises(ValueError, match="`solve` takes the size first"):
            call()
