"""`audit`: tests whether a hill climber is correct, and names its likely mistake if it is not.

The harness judges tables of trials. So a frame goes to it as CSV, and a function is first swept to
make such a table. The harness runs programs itself.
"""

from __future__ import annotations

import html
import io
import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from nqueens import _native
from nqueens._lineup import Algorithm, Lineup
from nqueens._program import Program
from nqueens._results import Results
from nqueens._solver import Solver
from nqueens._sweep import run_sweep
from nqueens._task import Task
from nqueens._values import Keywords, Size
from nqueens._workers import FunctionHangs

if TYPE_CHECKING:
    import pandas

    _Auditable: TypeAlias = Algorithm | pandas.DataFrame | os.PathLike[str]

_TRIALS = 2000
# The trials of a function reach the audit as a table, and a table may have only 128 MiB.
_MAX_TRIALS = 1_000_000
_ENOUGH = f"Ask for fewer. {_TRIALS:,} trials are enough to find the usual mistakes."
_NEEDS_TRIALS = "An audit needs the result of every trial. Leave out `summary_only`."
_FILE_ENDINGS = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson")
# The columns of a sweep that the audit reads. `cost` is not among them: it is the cost of a trial's
# best board, and the function may have returned another one.
_AUDITED_COLUMNS = "^(config|rules|instance|random_.*|solved|steps|restarts|board)$"


@dataclass(frozen=True, repr=False)
class Verdict:
    """What an audit found. It displays in plain words.

    With several files, programs, algorithms or sizes, each has its own verdict in `groups`. This
    verdict then has only `consistent`, `text`, `table` and the total number of `trials`.
    """

    trials: int
    false_claims: list[int]
    """The trials that claim a solution, but whose board is not one. They count from 1."""
    fits: list[str]
    """The correct hill climbers that could have given these results."""
    consistent: bool
    """Whether the audit found no problem."""
    text: str
    details: dict[str, Any] = field(compare=False)
    """All that `harness audit --format json` prints."""
    likely_mistakes: list[str] = field(default_factory=list)
    """Names such as `skips-a-row`. The most likely mistake comes first."""
    groups: list[Verdict] = field(default_factory=list)
    csv: str = field(default="", compare=False)
    """What `harness audit --format csv` prints."""

    @property
    def name(self) -> str | None:
        """What the table calls this group."""
        return self.details.get("name")

    @property
    def table(self) -> pandas.DataFrame:
        """A row for each group."""
        import pandas

        table = pandas.read_csv(io.StringIO(self.csv), converters={"name": str})
        if self.groups:
            table["name"] = [group.name for group in self.groups]
        return table

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f'<pre style="white-space:pre-wrap">{html.escape(self.text)}</pre>'


class _File(NamedTuple):
    """Some trials for the harness to read. If only `name` is set, it is the path of a file."""

    name: str | None
    table: str | None = None
    """The trials as CSV."""
    crash: str | None = None
    """The exception that stopped a function."""
    hangs: bool = False
    """Whether a function was stopped because its trials did not end."""


class _Member(NamedTuple):
    """One thing to audit: a function, a program, a built-in algorithm, a file or a frame."""

    name: str | None
    """Its name in the table, if it needs one."""
    value: Any


class _Swept(NamedTuple):
    """The trials of a function or of a built-in algorithm."""

    file: _File
    results: Results
    sideways: int | None
    """The limit on sideways moves that the trials had."""


def audit(
    runs: _Auditable | Sequence[_Auditable] | Mapping[str, _Auditable] | int,
    n: Size | None = None,
    *,
    like: str | None = None,
    sideways: int | None = None,
    **keywords: object,
) -> Verdict:
    """Test a hill climber of your own against the built-in ones, as `harness audit` does.

    `runs` is a function, a program, the path of a file, or a frame with a row for each trial.
    `like` names the hill climber that yours is meant to be, and `sideways` is its limit on
    consecutive sideways moves. `column={"solved": "ok"}` says that the column `ok` of a file or a
    frame holds what the audit calls `solved`.

    A function gets 2,000 trials, unless you give `trials`. If it has a parameter `sideways`, it
    gets that limit. It takes the other keywords of `sweep` too. If it sometimes returns None, then
    each board that it does return counts as a claim of a solution.

    To mark a class, give a list, or a dict with a name for each entry. Or give a program that has
    `{path}` in its command, with `each="submissions/*"`. In a class, a function runs in another
    process, and each trial has a `timeout` of 10 seconds unless you give another. A function that
    raises an exception gets the verdict `crashes`. One whose trials do not end gets `hangs`. The
    others are still audited.

    To audit a result that was only printed, give the number of trials as `runs`:

        nq.audit(runs=500, n=8, rate="14.8%", steps_solved=4.1, steps_failed=3.1)
    """
    if sideways is not None and not str(sideways).isdigit():
        raise ValueError(f"`sideways` must be one whole number, but it is {sideways!r}.")
    expectation = {"size": n, "like": like, "sideways": sideways}
    if "rate" in keywords or isinstance(runs, int):
        return _judge_printed({**expectation, "runs": runs, **keywords})

    members = _members(runs)
    if any(isinstance(member.value, Program) for member in members):
        return _judge_programs(members, {**expectation, **keywords})
    saved = [_saved(member) for member in members]
    if all(saved):
        return _judge([file for file in saved if file], {**expectation, **keywords})
    if n is None:
        raise ValueError("The size of the board is missing. Give it with `n`, as in `n=8`.")

    column = keywords.pop("column", None)
    _check_trials(keywords)
    if len(members) == 1:
        swept = _sweep_member(members[0], n, like, sideways, keywords, is_in_class=False)
        return _judge([swept.file], {**expectation, "sideways": swept.sideways}, swept.results)
    files = [
        saved_file or _trials_in_class(member, n, like, sideways, keywords)
        for member, saved_file in zip(members, saved, strict=True)
    ]
    return _judge(files, {**expectation, "column": column})


def _members(runs: object) -> list[_Member]:
    if isinstance(runs, Mapping):
        members = [_Member(str(name), value) for name, value in runs.items()]
    elif isinstance(runs, list | tuple):
        members = [_Member(_name(value, number), value) for number, value in enumerate(runs, 1)]
    else:
        members = [_Member(None, runs)]
    if not members:
        raise ValueError("There is nothing to audit. Give at least one file, frame or function.")
    return members


def _name(value: object, number: int) -> str | None:
    """What the table calls an entry of a list. Files and programs have their own names."""
    if _is_path(value) or isinstance(value, Program):
        return None
    if isinstance(value, str):
        return value
    if isinstance(value, Solver):
        return value.name
    return str(getattr(value, "__name__", f"entry {number}"))


def _is_path(value: object) -> bool:
    if isinstance(value, str):
        return value.lower().endswith(_FILE_ENDINGS)
    return isinstance(value, os.PathLike)


def _saved(member: _Member) -> _File | None:
    """The trials in a file or a frame. It is None for a member that has to be run."""
    import pandas

    if isinstance(member.value, pandas.DataFrame):
        return _File(member.name, _as_csv(member.value))
    return _File(os.fspath(member.value)) if _is_path(member.value) else None


def _trials_in_class(
    member: _Member, n: Size, like: str | None, sideways: int | None, keywords: Keywords
) -> _File:
    """The trials of one member of a class. A function that fails must not stop the others."""
    if keywords.get("timeout") is None and not isinstance(member.value, str):
        keywords = {**keywords, "timeout": _native.PROGRAM_TIMEOUT_SECONDS}
    try:
        return _sweep_member(member, n, like, sideways, keywords, is_in_class=True).file
    except FunctionHangs:
        return _File(member.name, hangs=True)
    except (Exception, SystemExit) as error:
        return _File(member.name, crash=repr(error))


def _sweep_member(
    member: _Member,
    n: Size,
    like: str | None,
    sideways: int | None,
    keywords: Keywords,
    is_in_class: bool,
) -> _Swept:
    if isinstance(member.value, str):
        results = _sweep(member.value, n, {"sideways": sideways, **keywords}, is_in_class)
        trials = _trials(results)
    else:
        solver = member.value if isinstance(member.value, Solver) else Solver(member.value)
        if "sideways" in solver.parameters:
            if sideways is None:
                sideways = _sideways_limit(solver, like)
            keywords = {"sideways": sideways, **keywords}
        results = _sweep(solver, n, {**keywords, "boards": True}, is_in_class)
        trials = _trials_with_boards(results)
    table = _as_csv(trials.filter(regex=_AUDITED_COLUMNS))
    return _Swept(_File(member.name, table), results, sideways)


def _judge(files: list[_File], keywords: Keywords, source: Results | None = None) -> Verdict:
    """`source` is the sweep that made the trials. It knows whether they repeat each other."""
    native = None if source is None else source._native
    task = Task()
    return _verdict(task.result(lambda: _native.Registry().audit(keywords, files, native, task)))


def _judge_printed(keywords: Keywords) -> Verdict:
    if keywords.get("rate") is None:
        raise ValueError(
            '`runs` is a number, so the audit needs the success rate too, as in `rate="14.8%"`.'
        )
    task = Task()
    return _verdict(task.result(lambda: _native.Registry().audit_printed(keywords, task)))


def _judge_programs(members: list[_Member], keywords: Keywords) -> Verdict:
    """The harness runs programs itself, so that it sees what each trial claims."""
    if not all(isinstance(member.value, Program) for member in members):
        raise ValueError(
            "One audit cannot mix programs with files or functions. Audit the programs in a call "
            "of their own."
        )
    programs = [
        program if name is None else replace(program, name=name) for name, program in members
    ]
    task = Task("trials", keywords.pop("progress", None))
    trials = keywords.pop("trials", None)
    request = {"runs": _TRIALS if trials is None else trials, **keywords}
    registry = Lineup(programs).registry()
    return _verdict(task.result(lambda: registry.audit_programs(request, task)))


def _verdict(answer: _native._AuditAnswer) -> Verdict:
    text = answer["text"]
    csv = answer["csv"]
    group_texts = answer["group_texts"]
    details = json.loads(answer["json"])
    if "groups" not in details:
        return _of_group(details, text, csv)
    header, *rows = csv.splitlines(keepends=True)
    groups = [
        _of_group(group, group_text, header + row)
        for group, group_text, row in zip(details["groups"], group_texts, rows, strict=False)
    ]
    trials = sum(group.trials for group in groups)
    return Verdict(trials, [], [], details["consistent"], text, details, groups=groups, csv=csv)


def _of_group(details: dict[str, Any], text: str, csv: str) -> Verdict:
    return Verdict(
        trials=details["trials"],
        false_claims=details["false_claims"],
        fits=details["fits"],
        consistent=details["consistent"],
        text=text,
        details=details,
        likely_mistakes=details["likely_mistakes"],
        csv=csv,
    )


def _sideways_limit(solver: Solver, like: str | None) -> int | None:
    """The sideways limit that `like` names, or else the function's own default."""
    _, default = solver.parameters["sideways"]
    if named := re.search(r":sideways=(\d+)(:|$)", like or ""):
        return int(named[1])
    return int(default) if default.isdigit() else None


def _trials_with_boards(results: Results) -> pandas.DataFrame:
    """The trials, each with the board that the function returned, which need not be its best."""
    answers = results._native.answers()
    trials = _trials(results).copy()
    trials["board"] = [board for board, _ in answers]
    # A function that can give up with None claims a solution whenever it returns a board.
    if any(gave_up for _, gave_up in answers):
        trials["solved"] |= trials["board"].notna()
    return trials


def _check_trials(keywords: Keywords) -> None:
    if keywords.get("summary_only"):
        raise ValueError(_NEEDS_TRIALS)
    trials = keywords.get("trials")
    if isinstance(trials, int | float) and trials > _MAX_TRIALS:
        raise ValueError(f"An audit can have at most {_MAX_TRIALS:,} `trials`. {_ENOUGH}")


def _sweep(algorithm: Algorithm, n: Size, keywords: Keywords, is_in_class: bool) -> Results:
    keywords = {"trials": _TRIALS, **keywords}
    try:
        return run_sweep([algorithm], [n], keywords, stops_if_hanging=is_in_class)
    except ValueError as error:
        # A sweep that has no room for its trials suggests `summary_only`. An audit cannot use that.
        if "`summary_only`" not in str(error):
            raise
        raise ValueError(f"This computer has no room for so many `trials`. {_ENOUGH}") from None


def _trials(results: Results) -> pandas.DataFrame:
    if results.trials is None:
        raise ValueError(_NEEDS_TRIALS)
    return results.trials


def _as_csv(trials: pandas.DataFrame) -> str:
    table = trials.copy()
    for position, kind in enumerate(table.dtypes):
        if kind == "object":
            table.isetitem(position, table.iloc[:, position].map(_in_full).to_numpy())
    return table.to_csv(index=False)


def _in_full(entry: object) -> object:
    """A list or an array with all its items. NumPy would print a long one with `...` in it."""
    if isinstance(entry, str | Mapping) or not isinstance(entry, Iterable):
        return entry
    return str(entry.tolist() if hasattr(entry, "tolist") else list(entry))
