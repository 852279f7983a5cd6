"""The Python programs that benchmark.py times. Usage: python_jobs.py JOB TRIALS [PATH]"""

from __future__ import annotations

import random
import sys
from itertools import combinations
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import nqueens as nq

Board = tuple[int, ...]


def sweep(trials: int) -> None:
    import nqueens as nq

    nq.sweep("random-best", 8, trials=trials, summary_only=True, threads=1, out="run")


def frame(trials: int) -> None:
    """Runs the trials too."""
    import nqueens as nq

    table = nq.sweep("random-best", 8, trials=trials, threads=1).trials
    assert table is not None and len(table) == trials


def read_csv(trials: int, path: str) -> None:
    import pandas

    assert len(pandas.read_csv(path)) == trials


def steepest(trial: nq.Trial) -> list[int]:
    board = trial.start()
    cost = trial.cost(board)
    while cost:
        costs = trial.move_costs(board)
        best, column = min((min(rows), column) for column, rows in enumerate(costs))
        if best >= cost:
            break
        board[column], cost = costs[column].index(best), best
        trial.step(board)
    return board


def climber(trials: int) -> None:
    import nqueens as nq

    print(nq.sweep(steepest, 8, trials=trials, threads=1))


def aima(trials: int, checkout: str) -> None:
    """The same trials by aima-python, with a quicker count of the attacks than its own."""
    sys.path.insert(0, checkout)
    from aima.search import Problem, hill_climbing

    class Queens(Problem):  # type: ignore[misc]
        def actions(self, board: Board) -> list[tuple[int, int]]:
            return [
                (column, row) for column in range(8) for row in range(8) if row != board[column]
            ]

        def result(self, board: Board, move: tuple[int, int]) -> Board:
            column, row = move
            return (*board[:column], row, *board[column + 1 :])

        def value(self, board: Board) -> int:
            pairs = combinations(enumerate(board), 2)
            return -sum(abs(a - b) in (0, right - left) for (left, a), (right, b) in pairs)

    random.seed(1)
    problems = [Queens(tuple(random.choices(range(8), k=8))) for _ in range(trials)]
    print(sum(problem.value(hill_climbing(problem)) == 0 for problem in problems) / trials)


if __name__ == "__main__":
    job, trials, *paths = sys.argv[1:]
    globals()[job](int(trials), *paths)
