"""The boards and squares among a call's keywords.

Those that are Python objects go to the harness as they are. A string or a path is left alone: the
harness reads it as it does on the command line.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import Any

from nqueens._board import Board, from_squares
from nqueens._native import Boards, Position
from nqueens._values import Keywords, Size, is_collection

# No board that fits in the memory needs more, and an iterator may have no end.
_MAX_ITEMS = 10_000_000
# The harness holds a row or a column in 32 bits.
_MAX_INDEX = 2**32


def one_problem(n: Size | None, keywords: Mapping[str, Any]) -> Keywords:
    """The keywords of a command that has one size, and at most one start."""
    if n is not None and keywords.get("size") is not None:
        raise ValueError("The size is given twice, as `n` and as `size`. Keep only one of them.")
    size = keywords.get("size") if n is None else n
    given = {**_with_squares(keywords), "size": size}
    start = keywords.get("start")
    if _is_object(start):
        given["start"] = Position.as_boards([_start_of_size(start, size)._position])
    return given


def many_problems(keywords: Mapping[str, Any]) -> Keywords:
    """The keywords of a sweep, which may have many starts."""
    given = _with_squares(keywords)
    if _is_object(keywords.get("start")):
        starts = _starts(keywords["start"])
        given["start"] = Position.as_boards([start._position for start in starts])
    return given


def boards_to_check(board: object, n: Size | None, keywords: Mapping[str, Any]) -> Keywords:
    """The keywords of `check`, which reads every board from text."""
    given = {key: value for key, value in one_problem(n, keywords).items() if value is not None}
    if isinstance(board, Board):
        position = board._position
        own = {"size": board.size, "rules": position.rules(), "queens": position.queens()}
        return {**own, **given, "base": 0, "board": Boards.text(board.written("json"))}
    if not _is_object(board):
        return {**given, "board": board}
    items = _items("board", board)
    nested = [_items("board", item) if is_collection(item) else item for item in items]
    return {**given, "board": Boards.text(_as_text(nested))}


def _is_object(value: object) -> bool:
    """Whether it is a Python object such as a list, and not text or a path."""
    return value is not None and not isinstance(value, str | os.PathLike)


def _start_of_size(start: Any, size: Size | None) -> Board:  # noqa: ANN401
    if not isinstance(start, Board):
        return Board(start, size)
    return start if size is None else from_squares(size, start.squares)


def _starts(given: object) -> list[Board]:
    """One board or several, each a `Board` or its rows."""
    items = [given] if isinstance(given, Board) else _items("start", given)
    is_one_board = bool(items) and not isinstance(items[0], Iterable)
    boards: list[Any] = [items] if is_one_board else items
    return [board if isinstance(board, Board) else Board(board) for board in boards]


def _with_squares(keywords: Mapping[str, Any]) -> Keywords:
    given = dict(keywords)
    base = 1 if str(keywords.get("base")) == "1" else 0
    for key in ("fixed", "blocked"):
        if _is_object(keywords.get(key)):
            given[key] = _squares(key, keywords[key], base)
    return given


def _squares(key: str, given: object, base: int) -> Boards | None:
    """The squares for the harness, or None if there are none. Pairs count from `base`."""
    if isinstance(given, Board):
        return Position.as_boards([given._position]) if given.squares else None
    items = [_items(key, item) if is_collection(item) else item for item in _items(key, given)]
    if not items:
        return None
    if all(map(_is_pair_of_numbers, items)):
        squares = [(_index(key, row, base), _index(key, column, base)) for row, column in items]
        return Boards.squares(squares)
    # The board reader knows the other forms, such as a matrix, a list of rows or `["b4", "d5"]`.
    return Boards.text(_as_text(items))


def _is_pair_of_numbers(item: object) -> bool:
    if not isinstance(item, list) or len(item) != 2:
        return False
    return all(isinstance(number, Real) for number in item)


def _index(key: str, number: float, base: int) -> int:
    """A row or a column, counted from 0."""
    if not (base <= number < _MAX_INDEX and number == int(number)):
        raise ValueError(
            f"`{key}` has {number}, which cannot be a row or a column. Rows and columns are whole "
            f"numbers that count from {base}."
        )
    return int(number) - base


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_text, value))}]"
    return str(value)


def _items(key: str, given: object) -> list[Any]:
    if not is_collection(given):
        raise ValueError(f"`{key}` must be a list, a `Board`, text or a path, but it is {given!r}.")
    items = list(islice(given, _MAX_ITEMS + 1))
    if len(items) > _MAX_ITEMS:
        raise ValueError(
            f"The list for `{key}` is too long. It can have at most {_MAX_ITEMS:,} values."
        )
    return items
