"""`Board`: queens on a board.

A board holds a native `Position`, so its cost and its text come from the same code as those of the
command line. This module makes it act as a list, and display itself in a notebook.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from nqueens._display import image
from nqueens._native import Position
from nqueens._values import Size

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

Square: TypeAlias = tuple[int, int]

# In a notebook's picture of a larger board, the queens would be too small to see.
_MAX_DRAWN_SIDE = 200
# The `repr` of a larger board would fill several lines.
_MAX_LISTED_SIDE = 64
# A wider grid does not fit on a printed page.
_MAX_PRINTED_SIDE = 20


class Rows(Protocol):
    """A list, tuple, array or `Board`: the row of each column's queen."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...


class Board:
    """Queens on a board. It acts as a list: `board[column]` is the row of that column's queen.

    Rows and columns count from 0. So `Board([1, 3, 0, 2])` has a queen in row 1 of column 0.

    The board is square unless `size` is given, as in `(10, 6)` for 10 rows and 6 columns. `rules`
    and `queens` say what counts as a solution.
    """

    def __init__(
        self,
        rows: Rows,
        size: Size | None = None,
        rules: str = "classic",
        queens: int | None = None,
    ) -> None:
        self._position = Position.from_rows(rows, {"size": size, "rules": rules, "queens": queens})

    @classmethod
    def read(
        cls,
        text: str,
        size: Size | None = None,
        *,
        base: int | None = None,
        queen_mark: str | None = None,
        from_: str | None = None,
        rules: str = "classic",
        queens: int | None = None,
        last: bool = False,
    ) -> Board:
        """Read a grid, matrix, list, pairs, chess squares, FEN or JSON, as `harness check` does.

        With `last=True`, the text may be all that a program printed, and its last board is read.
        """
        problem = {"size": size, "rules": rules, "queens": queens}
        reading = {"base": base, "queen_mark": queen_mark, "from_": from_, "last": last}
        position, notes = Position.read(text, {**problem, **reading})
        for note in notes:
            print(f"note: {note}", file=sys.stderr)
        return _from_position(position)

    @property
    def size(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._position.size()

    @property
    def squares(self) -> list[Square]:
        """Each queen's (row, column)."""
        return self._position.squares()

    @property
    def cost(self) -> int:
        """The number of attacking pairs. Lower is better.

        If the rules forbid three queens on any straight line, each such triple counts too.
        """
        return self._position.cost()

    @property
    def is_solution(self) -> bool:
        """Whether it has all its queens, and breaks none of its rules."""
        return self._position.is_solution()

    @property
    def attacks(self) -> list[tuple[Square, Square]]:
        """Each pair of queens that attack each other, as the (row, column) of both."""
        return self._position.attacks()

    def move_costs(self) -> list[list[int]]:
        """`costs[column][row]` is the cost after the queen in that column moves to that row."""
        return self._position.move_costs()

    def written(self, notation: str) -> str:
        """The board as `grid`, `list`, `matrix`, `algebraic`, `fen`, `json` or `svg`."""
        return self._position.written(notation)

    @cached_property
    def _rows(self) -> list[Any]:
        rows = self._position.rows()
        if rows is None:
            raise ValueError(
                "Two queens share a column, so this board cannot act as a list of rows. Use "
                "`board.squares`."
            )
        return rows

    def __len__(self) -> int:
        return self.size[1]

    def __getitem__(self, column: int) -> int:
        """The row of the queen in a column, or None if the column is empty."""
        row: int = self._rows[column]
        return row

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        return numpy.array(self._rows, dtype=dtype)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Board):
            return (self.size, self.squares) == (other.size, other.squares)
        return isinstance(other, list | tuple) and self._position.rows() == list(other)

    def __hash__(self) -> int:
        # A board equals the tuple of its rows, so both must have the same hash.
        return hash(tuple(self._position.rows() or self.squares))

    def __reduce__(self) -> tuple[object, ...]:
        position = self._position
        return _rebuilt, (self.size, self.squares, position.rules(), position.queens())

    def __str__(self) -> str:
        return self._position.written(None)

    def __repr__(self) -> str:
        if max(self.size) > _MAX_LISTED_SIDE:
            return f"<Board of {self.size[0]}x{self.size[1]}>"
        rows = self._position.rows()
        is_plain = rows is not None and None not in rows and len(rows) == self.size[0]
        return f"Board({rows})" if is_plain else f"Board.read({self.written('list')!r})"

    # There is no `_repr_svg_`. To export a notebook as PDF, nbconvert runs Inkscape on every SVG
    # output, even if a PNG is there too. It takes the LaTeX, while a notebook shows the HTML.
    def _repr_html_(self) -> str | None:
        if max(self.size) > _MAX_DRAWN_SIDE:
            return None
        return image(self.written("svg"), repr(self))

    def _repr_latex_(self) -> str | None:
        if max(self.size) > _MAX_PRINTED_SIDE:
            return None
        rows, columns = self.size
        queens = set(self.squares)
        lines = [r"$\begin{array}{|" + "c|" * columns + r"} \hline"]
        for row in range(rows):
            marks = [
                "Q" if (row, column) in queens else r"\phantom{Q}" for column in range(columns)
            ]
            lines.append(" & ".join(marks) + r" \\ \hline")
        return "\n".join([*lines, r"\end{array}$"])


def from_json(fields: Mapping[str, Any], rules: str, queens: int | None) -> Board:
    """A board as the commands print it."""
    size = fields["board_size"]
    if "squares" in fields:
        return from_squares(size, list(map(tuple, fields["squares"])), rules, queens)
    return from_columns(fields["board"], size, rules, queens)


def from_columns(rows: Sequence[int | None], size: str, rules: str, queens: int | None) -> Board:
    """A board whose columns may be empty."""
    squares = [(row, column) for column, row in enumerate(rows) if row is not None]
    return from_squares(size, squares, rules, queens)


def from_squares(
    size: Size, squares: list[Square], rules: str = "classic", queens: int | None = None
) -> Board:
    """A board with a queen on each of `squares`."""
    return _from_position(
        Position.from_squares(squares, {"size": size, "rules": rules, "queens": queens})
    )


def _rebuilt(size: Size, squares: list[Square], rules: str, queens: int) -> Board:
    """Pickled boards name this function, so its name and its arguments are a stored format."""
    return from_squares(size, squares, rules, queens)


def _from_position(position: Position) -> Board:
    board = Board.__new__(Board)
    board._position = position
    return board
