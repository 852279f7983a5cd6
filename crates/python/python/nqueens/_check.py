"""What `check` finds out about a board."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nqueens._board import Board, Square, from_json


@dataclass(frozen=True, repr=False)
class Check:
    """What `check` found out about one board. It is true if the board is a solution."""

    solved: bool
    verdict: str
    """Such as `solution`, `improvable` or `plateau`."""
    sentence: str
    """The verdict in words."""
    cost: int
    pairs: list[tuple[Square, Square]]
    """The first 1,000 pairs of queens that attack each other, by their (row, column)."""
    board: Board
    details: dict[str, Any] = field(compare=False)
    """All that `harness check --format json` gives, such as `best_move` and `successors`."""

    def __bool__(self) -> bool:
        return self.solved

    def __repr__(self) -> str:
        return f"<Check: {self.sentence}>"


class Checks(list[Check]):
    """The results of `check` for several boards. It is true only if all of them are solutions."""

    def __bool__(self) -> bool:
        return all(self)


def read_check(fields: Mapping[str, Any], queens: int | None) -> Check:
    """Read the JSON that `harness check` prints for one board."""
    return Check(
        solved=bool(fields["solved"]),
        verdict=fields["verdict"],
        sentence=fields["sentence"],
        cost=fields["cost"],
        pairs=[(tuple(one), tuple(other)) for one, other in fields["pairs"]],
        board=from_json(fields, fields["rules"], queens),
        details=dict(fields),
    )
