"""A problem as a model for a SAT, constraint or integer programming solver."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from nqueens._board import Board, from_squares
from nqueens._native import Registry
from nqueens._problem import one_problem
from nqueens._task import Task
from nqueens._values import Size, with_paths_resolved


class Clauses(list[list[int]]):
    """A formula, as the list of its clauses. PySAT's solvers take it as it is.

    A clause is a list of literals. A literal is the number of a variable, with a minus for "not".
    """

    variables: int
    """The number of variables. An encoding may add some to those of the squares."""
    squares: list[list[int]]
    """The variable of each square: `squares[row][column]`."""
    _problem: dict[str, Any]

    def board(self, assignment: Iterable[int] | None) -> Board:
        """The board of a solver's assignment, such as PySAT's `get_model()`."""
        if assignment is None:
            raise ValueError(
                "The assignment is None, so there is no board. Either the solver has not run yet, "
                "or it found that the formula is unsatisfiable."
            )
        true_literals = set(assignment)
        queens = [
            (row, column)
            for row, variables in enumerate(self.squares)
            for column, variable in enumerate(variables)
            if variable in true_literals
        ]
        problem = self._problem
        return from_squares(problem["board_size"], queens, problem["rules"], problem["n"])


def export(
    n: Size | None = None,
    to: str | None = None,
    *,
    encoding: str | None = None,
    seed: int | None = None,
    **keywords: object,
) -> str:
    """The text of a model, as `harness export` writes it.

    `to` is `"dimacs"`, `"minizinc"` or `"lp"`. A `seed` shuffles the model. Other keywords say what
    the problem is, such as `queens`, `rules`, `fixed`, `blocked` and `instance`.
    """
    given = {"to": to, "encoding": encoding, "seed": seed, **one_problem(n, keywords)}
    task = Task()
    return task.result(lambda: Registry().export(with_paths_resolved(given), task))


def clauses(
    n: Size | None = None,
    *,
    encoding: str | None = None,
    seed: int | None = None,
    **keywords: object,
) -> Clauses:
    """The clauses of `export(n, "dimacs")`, for a SAT solver that runs in Python.

        formula = nq.clauses(8, encoding="commander", seed=1)
        with pysat.solvers.Solver(bootstrap_with=formula) as solver:
            solver.solve()
            print(formula.board(solver.get_model()))

    `encoding` is `"pairwise"` (the default), `"sequential"`, `"binary"`, `"commander"` or
    `"product"`. The other keywords are those of `export`.
    """
    given = {"encoding": encoding, "seed": seed, **one_problem(n, keywords), "to": "dimacs"}
    task = Task()
    clause_list, text = task.result(lambda: Registry().clauses(with_paths_resolved(given), task))
    description = json.loads(text)
    formula = Clauses(clause_list)
    formula.variables = description["variables"]
    formula.squares = description.pop("squares")
    formula._problem = description
    return formula
