"""Compare search algorithms on the N-Queens problem, including your own.

    import nqueens as nq

    nq.solve(8, "random-best", sideways=100, seed=1)
    nq.sweep(["steepest", "annealing"], sizes=[8, 16], trials=1000).summary

The keywords are the flags of the `harness` command and the parameters of its algorithms. Write `_`
in place of `-`, so `--max-steps 100` becomes `max_steps=100`. A seed gives the same results here as
on the command line. Bad input raises ValueError.

To use a function of your own, see `plain` and `solver`. To use a program in any language, see
`program`.
"""

from nqueens._audit import Verdict, audit
from nqueens._board import Board
from nqueens._check import Check, Checks
from nqueens._commands import (
    Samples,
    algorithms,
    approximate_count,
    check,
    count,
    estimate,
    sample,
    solutions,
    solve,
    theory,
)
from nqueens._export import Clauses, clauses, export
from nqueens._native import VERSION as __version__
from nqueens._native import BudgetEnded, Trial
from nqueens._plain import unsolvable
from nqueens._program import Program, program
from nqueens._results import Results, load
from nqueens._run import Run, State
from nqueens._solver import Solver, plain, solver
from nqueens._sweep import sweep, unfinished
from nqueens._tune import Measured, Tuning, tune

__all__ = [
    "Board",
    "BudgetEnded",
    "Check",
    "Checks",
    "Clauses",
    "Measured",
    "Program",
    "Results",
    "Run",
    "Samples",
    "Solver",
    "State",
    "Trial",
    "Tuning",
    "Verdict",
    "__version__",
    "algorithms",
    "approximate_count",
    "audit",
    "check",
    "clauses",
    "count",
    "estimate",
    "export",
    "load",
    "plain",
    "program",
    "sample",
    "solutions",
    "solve",
    "solver",
    "sweep",
    "theory",
    "tune",
    "unfinished",
    "unsolvable",
]
