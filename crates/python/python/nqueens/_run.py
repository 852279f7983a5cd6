"""One trial's result."""

from __future__ import annotations

import html
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nqueens import _native
from nqueens._board import Board, Square, from_columns, from_json, from_squares
from nqueens._display import framed

# The members of a state's JSON that go into `State.facts`.
_FACTS = (
    "stop",
    "terrain",
    "better_neighbours",
    "sideways",
    "proposal",
    "missing",
    "mean_cost",
    "tabu",
    "open",
)


@dataclass(frozen=True)
class State:
    """A state that a traced search reached."""

    step: int
    evaluations: int
    cost: int
    board: Board | None
    """It is None if the board has more than 256 queens."""
    next: str
    """What happened next, such as `move` or `restart`. The last state has why the trial ended."""
    next_squares: list[Square]
    """The (row, column) of each square that took part in it."""
    kind: str
    """Such as `downhill`, `sideways`, `refused` or `stuck`."""
    sentence: str
    """What happened next and why, in the words of the player."""
    facts: dict[str, Any]
    """What else the search knew, such as its `proposal` or `mean_cost`."""
    index: int
    """Its place in the whole trace, from 0. A shortened trace skips some."""

    @property
    def better_neighbours(self) -> int | None:
        """In hill climbing, how many moves would lower the cost. It is None in other searches."""
        return self.facts.get("better_neighbours")


@dataclass(frozen=True, repr=False)
class Run:
    """What one trial did, with the fields of `harness solve --format json`."""

    solved: bool
    stop: str
    steps: int | None
    """Like `restarts` and `evaluations`, it is None if the solver did not count it."""
    restarts: int | None
    evaluations: int | None
    cost: int
    solutions: int
    seed: int
    config: str
    n: int
    rules: str
    board: Board
    """The best board that the trial reached."""
    boards: list[Board]
    """The solutions of a search that collects them."""
    trace: list[State] | None
    """The states, if the search was traced."""
    _json: str = field(compare=False)
    trace_omitted: int = 0
    """How many states were left out of `trace`."""
    backtracks: int | None = None
    """The queens that were taken back. Only a backtracking search counts them."""
    final_population: list[Board] | None = None
    """The boards that a search with a population ended with, from the best to the worst."""
    final_population_costs: list[int] | None = None
    """The cost of each of them."""
    final_population_distinct: int | None = None
    """How many different boards are among them."""
    final_population_solutions: int | None = None
    """How many of them are solutions, copies included."""

    def player(self) -> str:
        """A page that plays the trace, as HTML. A long trace is shortened."""
        if self.trace is None:
            raise ValueError("This result has no trace. Call `solve` with `trace=True`.")
        return _native.player_page(self._json)

    def __repr__(self) -> str:
        ending = "solved" if self.solved else f"not solved ({self.stop}), best cost {self.cost}"
        counts = {
            "steps": self.steps,
            "restarts": self.restarts,
            "evaluations": self.evaluations,
            "backtracks": self.backtracks,
        }
        made = ", ".join(f"{name}={count}" for name, count in counts.items() if count is not None)
        if made:
            ending += f" after {made}" if self.solved else f", after {made}"
        return f"<Run of {self.config} with seed {self.seed}: {ending}>"

    def _repr_html_(self) -> str:
        plain = f"<p>{html.escape(repr(self)[1:-1])}</p>{self.board._repr_html_() or ''}"
        return framed("Player", self.player(), "34rem", plain) if self.trace else plain


def read_run(printed: str) -> Run:
    """Read the JSON that `harness solve` prints."""
    fields = json.loads(printed)
    rules = fields["rules"]
    queens = fields["n"]
    trace = None
    if "trace" in fields:
        trace = [_read_state(state, rules, queens) for state in fields["trace"]]
    collected = fields.get("boards", [])
    fields |= {
        "board": from_json(fields, rules, queens),
        "boards": [from_columns(rows, fields["board_size"], rules, queens) for rows in collected],
        "trace": trace,
        "trace_omitted": fields.get("trace_omitted", 0),
        "_json": "" if trace is None else printed,
    }
    if "final_population" in fields:
        size = fields["board_size"]
        members = fields["final_population"]
        fields["final_population"] = [_read_member(board, size, rules, queens) for board in members]
    return Run(**{name: fields[name] for name in Run.__match_args__ if name in fields})


def _read_member(board: list[Any], size: str, rules: str, queens: int) -> Board:
    """A board of a population is a list of rows, or a list of squares if the board is wide."""
    if isinstance(board[0], list):
        return from_squares(size, [(row, column) for row, column in board], rules, queens)
    return from_columns(board, size, rules, queens)


def _read_state(fields: Mapping[str, Any], rules: str, queens: int) -> State:
    return State(
        step=fields["step"],
        evaluations=fields["evaluations"],
        cost=fields["cost"],
        board=from_json(fields, rules, queens) if "board_size" in fields else None,
        next=fields["next"],
        next_squares=[(row, column) for row, column in fields["next_squares"]],
        kind=fields["kind"],
        sentence=fields["sentence"],
        facts={name: fields[name] for name in _FACTS if name in fields},
        index=fields["index"],
    )
