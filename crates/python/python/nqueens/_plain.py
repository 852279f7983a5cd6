"""Reads what a plain function returns: a board, alone or among other values.

This module only decides which value is the board. The reader of `harness check` then reads the
text of that value, so a function may use any form that a file may use.
"""

from __future__ import annotations

import ast
import enum
import inspect
import operator
import re
import reprlib
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from numbers import Number, Real
from typing import Any, TypeAlias, TypeGuard

from nqueens import _native
from nqueens._board import Board, Square

_Queens: TypeAlias = list[Square]

COUNTS = ("steps", "restarts", "evaluations")
# No true count is larger, and the sum of the squares of such counts cannot overflow in a tally.
_MAX_COUNT = 2**48
_SEE_PLAIN = 'Say which value is the board, as in `nq.plain(function, returns=("board", "steps"))`.'


class Unsolvable(enum.Enum):
    """The type of `unsolvable`."""

    UNSOLVABLE = "unsolvable"

    def __repr__(self) -> str:
        return "nqueens.unsolvable"


unsolvable = Unsolvable.UNSOLVABLE
"""A function returns this when it has proved that there is no solution."""


def read_answer(returned: object, n: int, returns: Sequence[str] | None) -> _native.Statement:
    """What a function says by returning this. `returns` names its values, if the user did so."""
    if returns is not None and returned is not unsolvable and not _is_nothing(returned):
        returned = _named(returned, returns)
    named = returned if _has_named_values(returned) else {"board": returned}
    counts = {name: _count(name, named[name]) for name in COUNTS if name in named}
    # A dict may have its board under another name, such as `solution`.
    board = named["board"] if "board" in named else tuple(named.values())
    values = board if type(board) is tuple else [board]
    if named.get("unsolvable") or any(value is unsolvable for value in values):
        return _native.Statement(None, unsolvable=True, **counts)
    queens = _find_board(board, n) if "board" in named else _board_among(values, n)
    return _native.Statement(queens, unsolvable=False, **counts)


def never_returns_a_value(function: object) -> bool:
    """Whether its source shows that it can only return None, as one that prints its board does."""
    if not inspect.isfunction(function):
        return False
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function.__code__)))
    except (OSError, SyntaxError):
        return False
    has_value = any(isinstance(node, ast.Return) and node.value for node in ast.walk(tree))
    return function.__code__.co_name != "<lambda>" and not has_value


def _has_named_values(returned: object) -> TypeGuard[Mapping[str, Any]]:
    """Whether it is a dict of results. One with a number in each key, as in `Q1`, is a board."""
    if not isinstance(returned, Mapping):
        return False
    return any(isinstance(key, str) and not re.search(r"\d", key) for key in returned)


def _named(returned: object, names: Sequence[str]) -> dict[str, object]:
    if len(names) == 1:
        return {names[0]: returned}
    if not isinstance(returned, tuple | list) or len(returned) != len(names):
        raise ValueError(
            f"`returns` names {len(names)} values, but the function returned "
            f"{reprlib.repr(returned)}. Give one name for each value."
        )
    return dict(zip(names, returned, strict=True))


def _count(name: str, value: Any) -> int:  # noqa: ANN401
    if value is None:
        return 0
    if isinstance(value, Real) and 0 <= float(value) <= _MAX_COUNT and float(value).is_integer():
        return int(float(value))
    raise ValueError(
        f"The function returned {reprlib.repr(value)} as its `{name}`. A count must be a whole "
        "number, and it cannot be negative."
    )


def _find_board(returned: object, n: int) -> _Queens | None:
    """The queens of the board in a function's answer, or None if the function gave up."""
    if _is_nothing(returned):
        return None
    if isinstance(returned, tuple | list) and _holds_several_values(returned, n):
        return _board_among(returned, n)
    try:
        queens, _ = _last_board(returned, n)
    except ValueError as cause:
        raise ValueError(
            f"The function returned {reprlib.repr(returned)}, which is not a board of size {n}: "
            f"{cause}. Return a board, such as [1, 3, 0, 2], or None to give up."
        ) from None
    return queens


def _holds_several_values(values: Sequence[object], n: int) -> bool:
    """Whether it is something like `board, steps`. The parts of one board are all alike."""
    if len({_is_single(value) for value in values}) > 1:
        return True
    return isinstance(values, tuple) and len(values) != n and not _is_partial_board(values)


def _is_partial_board(values: Sequence[object]) -> bool:
    return all(type(value) is int for value in values)


def _board_among(values: Sequence[object], n: int) -> _Queens | None:
    """The one board among several values. A lone board comes before a list of boards."""
    candidates = [value for value in values if not _is_single(value) and not _is_nothing(value)]
    alone = []
    last_of_list = []
    for value in candidates:
        try:
            queens, is_alone = _last_board(value, n, must_be_whole=True)
        except ValueError:
            continue
        if is_alone:
            alone.append(queens)
        else:
            last_of_list.append(queens)
    # In `None, history`, the function gave up. The boards of its history are not its answer.
    if not alone and values[0] is None:
        return None
    boards = alone or last_of_list
    # A hill climber's list of costs may have n entries by chance, and then looks like a board. But
    # such a list never rises, and the rows of a solution do.
    boards = [queens for queens in boards if not _never_rises(queens)] or boards
    if len({frozenset(queens) for queens in boards}) > 1:
        raise ValueError(f"The function returned {len(boards)} different boards. {_SEE_PLAIN}")
    if boards:
        return boards[0]
    has_only_words = all(isinstance(value, str) for value in candidates)
    if _is_nothing(values[0]) or (has_only_words and any(map(_is_nothing, values))):
        return None
    raise ValueError(
        f"The function returned {reprlib.repr(values)}, and none of these values is a whole board "
        f"of size {n}. {_SEE_PLAIN}"
    )


def _never_rises(queens: _Queens) -> bool:
    rows = [row for row, _ in sorted(queens, key=operator.itemgetter(1))]
    return rows == sorted(rows, reverse=True)


def _last_board(value: object, n: int, must_be_whole: bool = False) -> tuple[_Queens, bool]:
    """Read a board, or the last of a list of boards. Also say whether it was the only one."""
    if isinstance(value, Board):
        value = value.written("json")
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, tuple | list):
        # The usual answer needs no reader, which takes longer than a quick trial.
        if len(value) == n and all(type(row) is int and 0 <= row < n for row in value):
            return list(zip(value, range(n), strict=True)), True
        # A list of every solution is long, and reading it would count as the function's time.
        if len(value) > n and not _is_single(value[-1]):
            try:
                return _last_board(value[-1], n, must_be_whole=True)[0], False
            except ValueError:
                pass
    if isinstance(value, Iterator):
        raise ValueError("it is a generator, so take a board from it with `next`")
    if _is_single(value):
        raise ValueError("it is a single value")
    boards = _native.read_boards(value if isinstance(value, str) else _text(value), n)
    queens, is_whole = boards[-1]
    if must_be_whole and not is_whole:
        raise ValueError("some of its queens are missing")
    return queens, len(boards) == 1


def _text(value: object) -> str:
    """A value as Python prints it, but with plain brackets and numbers whatever their types are."""
    if isinstance(value, Board):
        return value.written("list")
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str):
        return repr(value)
    if isinstance(value, Mapping):
        entries = [f"{_text(key)}: {_text(inner)}" for key, inner in value.items()]
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, Collection):
        parts = [_text(part) for part in value]
        return "[" + ", ".join(sorted(parts) if isinstance(value, Set) else parts) + "]"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _is_single(value: object) -> bool:
    """Whether it is a number, a truth value or None. NumPy's have no dimensions."""
    return value is None or isinstance(value, Number) or getattr(value, "ndim", None) == 0


def _is_nothing(value: object) -> bool:
    """Whether it is None, False or an empty collection, which functions return to give up."""
    is_empty = isinstance(value, Collection) and not _is_single(value) and len(value) == 0
    return value is None or value is False or is_empty
