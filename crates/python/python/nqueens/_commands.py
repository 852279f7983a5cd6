"""The commands that give one answer, such as `solve`, `check` and `count`.

Each function hands its keywords to the harness, and turns the JSON result into Python values.
"""

from __future__ import annotations

import dataclasses
import json
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from nqueens._board import Board, from_columns
from nqueens._check import Check, Checks, read_check
from nqueens._lineup import Algorithm, Lineup
from nqueens._native import Registry, timeout_seconds
from nqueens._problem import boards_to_check, one_problem
from nqueens._run import Run, read_run
from nqueens._task import Task, warn
from nqueens._values import Keywords, Size, listed, with_paths_resolved
from nqueens._workers import solve_in_worker

if TYPE_CHECKING:
    import pandas

# The solutions are returned as one list, so they must all fit in the memory.
_MAX_SOLUTIONS = 1_000_000


def solve(
    n: Size | None = None,
    algorithm: Algorithm | None = None,
    *,
    trace: bool | str = False,
    **keywords: object,
) -> Run:
    """Run one trial, as `harness solve` does.

    `algorithm` is a name, a setting such as `"tabu:tenure=5"`, or a function of your own. If you
    leave it out, an algorithm that suits the problem is chosen. Keywords are its parameters and the
    command's flags, such as `seed`, `max_steps`, `start=[...]` and `fixed=[(row, column), ...]`.

    `trace=True` keeps every state of the search, unless they would take more than about 200 MB.
    `trace="short"` keeps only the first and the last states. `trace="thin"` also keeps evenly
    spaced states between them.
    """
    lineup = Lineup([] if algorithm is None else [algorithm])
    given = {"algorithm": lineup.names or None, **one_problem(n, keywords)}
    trace_length = "full" if trace else None
    if isinstance(trace, str):
        trace_length = trace
    return solve_with(lineup, lineup.keywords(given), trace_length)


def solve_with(lineup: Lineup, keywords: Keywords, trace_length: str | None) -> Run:
    """Run one trial, from keywords that are ready for the harness."""
    run = read_run(_search(lineup, {**keywords, "trace": trace_length}))
    if lineup.is_function(run.config) and not (run.steps or run.restarts or run.evaluations):
        # The function has counted nothing, so these zeros say nothing about its search.
        run = dataclasses.replace(run, steps=None, restarts=None, evaluations=None)
    if run.trace and run.trace_omitted and str(trace_length).lower() == "full":
        warn(
            f"The trace has {len(run.trace) + run.trace_omitted:,} states, which is too many to "
            f"hold in memory. Only {len(run.trace):,} were kept. They are the first states, the "
            "last states, and evenly spaced ones between them."
        )
    return run


def _search(lineup: Lineup, keywords: Keywords) -> str:
    """The JSON of `solve`. A function with a `timeout` runs in another process if it can."""
    task = Task()
    is_function = any(map(lineup.is_function, listed(keywords.get("algorithm") or [])))
    timeout = timeout_seconds({"timeout": keywords.get("timeout")})
    if is_function and timeout is not None:
        answer = solve_in_worker(lineup, keywords, timeout)
        if answer is not None:
            return answer

    registry = lineup.registry()
    with lineup.running():
        if not is_function:
            return task.result(lambda: registry.solve(keywords, task))
        # A function runs on the caller's thread, where Ctrl-C and debuggers reach it.
        answer = registry.solve(keywords, task)
    task.finish()
    return answer


def check(
    board: Board | Iterable[Any] | str | os.PathLike[str],
    n: Size | None = None,
    **keywords: object,
) -> Check | Checks:
    """Say whether a board is a solution, and if not, why, as `harness check` does.

    `board` is a `Board`, a list of rows, (row, column) pairs, a 0/1 matrix, text or a file. A text
    or a file may hold several boards, and the result is then a list. Keywords are the command's
    flags, such as `rules`, `base` and `successors`. A `Board` has its own size and rules.
    """
    request = boards_to_check(board, n, keywords)
    found = _answer(Registry.check, request)
    if isinstance(found, list):
        return Checks(read_check(fields, request.get("queens")) for fields in found)
    return read_check(found, request.get("queens"))


def count(n: Size | None = None, *, unique: bool = False, **keywords: object) -> int:
    """Count the solutions.

    With `unique=True`, solutions that are rotations or reflections of each other count as one.
    Keywords are the flags of `harness count`, such as `rules`, `fixed` and `checkpoint`.
    """
    found = _answer(Registry.count, {"unique": unique, **one_problem(n, keywords)}, unit="tasks")
    total: int = found["unique" if unique else "solutions"]
    return total


def estimate(n: Size | None = None, **keywords: object) -> dict[str, Any]:
    """Estimate the time and the memory that `count` would need. This takes a few seconds.

    Keywords are those of `count`. The result has `core_seconds`, `memory_bytes` and the rest of
    what `harness count --estimate --format json` prints.
    """
    forecast: dict[str, Any] = _answer(Registry.estimate, one_problem(n, keywords))
    return forecast


def solutions(
    n: Size | None = None, *, unique: bool = False, limit: int | None = None, **keywords: object
) -> list[Board]:
    """List the solutions, sorted by their lists of rows.

    With `unique=True`, a solution is left out if it is a rotation or a reflection of an earlier
    one. `limit` is the most solutions to list. Without it, more than a million are an error.
    """
    most = _MAX_SOLUTIONS + 1 if limit is None else limit
    given = {"unique": unique, "limit": most, **one_problem(n, keywords)}
    found = _answer(Registry.solutions, given)
    if limit is None and len(found["boards"]) > _MAX_SOLUTIONS:
        raise ValueError(
            f"There are more than {_MAX_SOLUTIONS:,} solutions. Say how many you want with `limit`."
        )
    return _boards(found)


def approximate_count(n: Size | None = None, **keywords: object) -> dict[str, Any]:
    """Estimate the number of solutions, as `harness count --approximate --format json` does.

    `log10` is the logarithm of the estimate, and `log10_low` and `log10_high` are those of its 95%
    interval. If the samples are too uneven to give an interval, those two are None, and `doubt`
    says why.

    Keywords are the command's flags, such as `precision=0.05`, `samples`, `seed` and `blocked`.
    """
    given = one_problem(n, keywords)
    found: dict[str, Any] = _answer(Registry.approximate_count, given, unit="samples")
    if found["doubt"] is not None:
        warn(
            "These samples do not give a reliable interval, so the true count may be far from "
            "this estimate. More `samples` may help."
        )
    return found


class Samples(list[Board]):
    """A list of random solutions, which also says how they were drawn."""

    exact: bool
    """Whether every solution had exactly the same chance. If not, it had nearly the same."""
    seed: int
    """The seed that draws the same boards again."""


def sample(n: Size | None = None, count: int = 1, **keywords: object) -> Samples:
    """Draw `count` random solutions, as `harness sample` does.

    The list is empty if the problem has no solution.
    Keywords are the command's flags, such as `seed`, `fixed` and `blocked`.
    """
    found = _answer(Registry.sample, {"count": count, **one_problem(n, keywords)})
    samples = Samples(_boards(found))
    samples.exact = found["exact"]
    samples.seed = found["seed"]
    return samples


def _boards(found: dict[str, Any]) -> list[Board]:
    return [
        from_columns(rows, found["board_size"], found["rules"], found["n"])
        for rows in found["boards"]
    ]


def theory(
    n: Size, algorithm: str | Iterable[str] | None = None, **keywords: object
) -> pandas.DataFrame:
    """Work out the exact success rates of hill climbers, over every starting board.

    The frame has a row for each setting. Keywords are the parameters of the hill climbers, such as
    `sideways=[0, 10]`, and the flags of `harness theory`. With `census=True`, the frame has a row
    for each cost instead, with the number of boards that have that cost.
    """
    import pandas

    given = {"algorithm": algorithm, **one_problem(n, keywords)}
    return pandas.DataFrame(_answer(Registry.theory, given, unit="settings"))


def algorithms(*names: str) -> dict[str, dict[str, Any]]:
    """Each built-in algorithm by name, with its summary and parameters.

    A general solver such as `"cadical"` needs another program, so it is there only if you name it.
    """
    entries = _answer(Registry.algorithms, {"names": list(names) or None})
    return {entry["name"]: entry for entry in entries}


def _answer(
    command: Callable[[Registry, Keywords, Task], str], keywords: Keywords, unit: str = ""
) -> Any:  # noqa: ANN401
    """The result of a command that runs none of the user's functions. Its progress is in `unit`."""
    task = Task(unit)
    resolved = with_paths_resolved(keywords)
    return json.loads(task.result(lambda: command(Registry(), resolved, task)))
