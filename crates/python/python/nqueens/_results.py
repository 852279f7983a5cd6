"""A sweep's results.

The tables stay in the harness until the user asks for one, because a table may have millions of
rows. Results can be pickled, so the names of their attributes are a stored format.
"""

from __future__ import annotations

import html
import json
import os
import sys
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from nqueens import _native
from nqueens._commands import solve_with
from nqueens._display import framed
from nqueens._lineup import Algorithm, Lineup
from nqueens._plot import plot_estimates, plot_fitness, require_measure
from nqueens._run import Run
from nqueens._task import Task, warn
from nqueens._transfer import dumps
from nqueens._values import Keywords, full_path, listed

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes
    from numpy.typing import NDArray
    from pandas.api.extensions import ExtensionArray

# The columns that can tell one combination from another.
_COMBINATION_COLUMNS = (
    "config",
    "n",
    "board_size",
    "rules",
    "instance",
    "random_blocked",
    "random_diagonals",
    "random_fixed",
)

# What repeats a combination's trials: the fields of `solve`, and a line for each of their starts.
_Replay: TypeAlias = tuple[list[tuple[str, str]], str]


class Results:
    """A sweep's tables and report. The frames have the columns and types of its CSV files."""

    def __init__(self, native: _native.Results, lineup: Lineup, folder: Path | None) -> None:
        self._native = native
        self._lineup = lineup
        self._text = native.text()
        self.folder = folder
        """Where its files are, if it has any."""
        self.is_complete = native.is_complete()
        """Whether every planned trial is here."""

    @cached_property
    def summary(self) -> pandas.DataFrame:
        """A row for each combination: one setting of an algorithm, on one problem."""
        return self._frame("summary")

    @cached_property
    def trials(self) -> pandas.DataFrame | None:
        """A row for each trial. It is None if the sweep had `summary_only=True`."""
        return self._frame_of_trials("trials")

    @cached_property
    def history(self) -> pandas.DataFrame | None:
        """Rows for the start of each trial, for each new best board, and for the trial's end.

        It is None unless the sweep had `history=True`.
        """
        return self._frame_of_trials("history")

    @cached_property
    def by_step(self) -> pandas.DataFrame | None:
        """The mean fitness of each combination at each step. It needs `history=True`."""
        frame = self._frame("by-step")
        return None if frame.columns.empty else frame

    @cached_property
    def distributions(self) -> pandas.DataFrame:
        """How often each number of steps and of restarts occurred."""
        return self._frame("distributions")

    @cached_property
    def curves(self) -> pandas.DataFrame | None:
        """The best cost after each number of evaluations. It needs `curves=True`."""
        frame = self._frame("curves")
        return None if frame.columns.empty else frame

    @cached_property
    def report(self) -> str:
        """The page of findings, charts and tables, as HTML."""
        return self._native.report()

    @cached_property
    def findings(self) -> list[str]:
        """The few lines that the report begins with."""
        return [_native.in_python(finding) for finding in self._records["findings"]]

    @cached_property
    def comparisons(self) -> pandas.DataFrame:
        """A row for each pair of settings that the report compares.

        It has the p-values, and the number of trials that would show which of the two is better.
        """
        return self._recorded("comparisons")

    @cached_property
    def scaling(self) -> pandas.DataFrame:
        """A row for each setting that solved four or more sizes: how its work grows with n."""
        return self._recorded("scaling")

    @cached_property
    def time_comparisons(self) -> pandas.DataFrame:
        """The same as `comparisons`, for time per solution.

        A difference of less than 20% is never reported as real.
        """
        return self._recorded("time_comparisons")

    @cached_property
    def time_scaling(self) -> pandas.DataFrame:
        """The same as `scaling`, for time per solution."""
        return self._recorded("time_scaling")

    @cached_property
    def restart_advice(self) -> pandas.DataFrame:
        """When to restart. It has a row for each combination whose trials are single attempts.

        A row has the cutoff that needs the least work, and how much work that cutoff saves.
        `saving_low` and `saving_high` are the ends of the saving's 95% interval.
        """
        return self._recorded("restart_advice")

    @cached_property
    def _records(self) -> dict[str, Any]:
        return dict(json.loads(self._native.report_json()))

    def _recorded(self, name: str) -> pandas.DataFrame:
        import pandas

        return pandas.DataFrame(self._records[name])

    def plot(
        self, measure: str = "success_rate", *, x: str | None = None, ax: Axes | None = None
    ) -> Axes:
        """Draw a chart with matplotlib, and return its axes.

        `"success_rate"`, `"evaluations"` and `"seconds"` draw each combination with its 95%
        interval. Evaluations and seconds are per solution. `x` names the column of `summary` for
        the x axis. By default it is the first thing that the sweep varied.

        `"fitness"` draws the mean fitness at each step. It needs a sweep with `history=True`.

        The chart goes on `ax`, or else on a new figure.
        """
        require_measure(measure)
        combinations = self.summary.assign(label=self._labels)
        if measure != "fitness":
            return plot_estimates(combinations, measure, x, ax)
        if x not in (None, "step"):
            raise ValueError("Fitness is always drawn against the step. Leave out `x`.")
        return plot_fitness(combinations, self.by_step, ax)

    @cached_property
    def _labels(self) -> list[str]:
        return self._native.labels()

    def replay(self, trial: pandas.Series[Any] | Mapping[str, Any]) -> Run:
        """Run one row of `trials` again, with its trace. A very long trace is shortened."""
        import pandas

        row = trial._asdict() if isinstance(trial, tuple) else dict(trial)
        columns, replays = self._replays
        if not row.keys() >= {*columns, "seed"}:
            raise ValueError(
                "`replay` needs one row of `trials`, such as `results.trials.iloc[0]`."
            )
        replay = replays.get(tuple(row[column] for column in columns))
        if replay is None:
            raise ValueError(
                f"This sweep did not run {row['config']} on the board {row['board_size']}. Give a "
                "row of its own `trials`."
            )
        try:
            run = solve_with(self._lineup, _replay_keywords(replay, row), "full")
        except ValueError as error:
            if "unknown algorithm" in str(error):
                error.add_note(
                    "To replay a trial of your own function or program, pass it to `load`, as in "
                    "`nq.load(folder, [function])`."
                )
            raise
        measures = [name for name in ("stop", "steps", "evaluations", "cost") if name in row]
        # A count that the solver did not make is missing from the row.
        counted = [name for name in measures if not pandas.isna(row[name])]
        if any(getattr(run, name) != row[name] for name in counted):
            warn(
                "The replay differs from the saved trial. Either that trial reached its time "
                "limit, or the solver depends on something other than its seed."
            )
        return run

    @cached_property
    def _replays(self) -> tuple[list[str], dict[tuple[object, ...], _Replay]]:
        """The columns that tell combinations apart, and a dict from their values to a `_Replay`."""
        summary = self._frame("summary")
        columns = [column for column in _COMBINATION_COLUMNS if column in summary]
        combinations = summary[columns].itertuples(index=False, name=None)
        all_fields = self._native.replay_keywords()
        replays = {}
        for combination, fields, starts in zip(
            combinations, all_fields, self._native.starts(), strict=True
        ):
            # Many combinations may have the same squares, so equal texts are kept only once.
            shared_fields = [(name, sys.intern(text)) for name, text in fields]
            replays[combination] = shared_fields, sys.intern(starts)
        return columns, replays

    def _frame(self, name: str) -> pandas.DataFrame:
        """The table of that name. The frame has no columns if the sweep has no such table."""
        import pandas

        columns = Task().result(lambda: self._native.table(name)) or []
        series = {title: _series(kind, data, words) for title, kind, data, words in columns}
        return pandas.DataFrame(series, copy=False)

    def _frame_of_trials(self, name: str) -> pandas.DataFrame | None:
        import pandas

        frame = self._frame(name)
        if not frame.columns.empty:
            return frame
        # The folder may have been passed on without its state.
        if self.folder and not (self.folder / "state/progress.json").exists():
            path = self.folder / f"{name}.csv"
            return pandas.read_csv(path) if path.exists() else None
        return None

    def __getstate__(self) -> dict[str, object]:
        # The native results cannot be pickled, so everything is worked out from them first.
        members = vars(Results).items()
        lazy = [name for name, member in members if isinstance(member, cached_property)]
        state = {name: getattr(self, name) for name in [*vars(self), *lazy] if name != "_native"}
        return state | {"_lineup": dumps(self._lineup)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        import cloudpickle

        vars(self).update(state, _lineup=cloudpickle.loads(state["_lineup"]))

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        # Without a base, a link to a section would load the notebook into the frame.
        page = self.report.replace("<head>", '<head><base href="about:srcdoc">', 1)
        findings = "".join(f"<li>{html.escape(finding)}</li>" for finding in self.findings)
        plain = f"<ul>{findings}</ul><pre>{html.escape(self._text)}</pre>"
        return framed("Report", page, "40rem", plain)


def load(folder: str | os.PathLike[str], solvers: Iterable[Algorithm] = ()) -> Results:
    """Open the folder of a sweep, finished or not.

    To replay a trial of your own function or program, pass that function or program in `solvers`.
    """
    path = full_path(folder)
    native = Task().result(lambda: _native.Results.read(path))
    return Results(native, Lineup(listed(solvers)), path)


def _replay_keywords(replay: _Replay, row: Mapping[str, Any]) -> Keywords:
    """The keywords of `solve` that repeat the trial in `row`."""
    fields, start_lines = replay
    keywords: Keywords = {**dict(fields), "seed": row["seed"]}
    if starts := start_lines.splitlines():
        if "trial" not in row:
            raise ValueError(
                "`replay` needs the column `trial` too, because it says which start was used."
            )
        keywords["start"] = starts[int(row["trial"]) % len(starts)]
    # A saved board is never the name of a file, even if a file has that name.
    for key in keywords.keys() & {"fixed", "blocked", "start"}:
        keywords[key] = _native.Boards.text(keywords[key])
    return keywords


def _series(kind: str, data: bytearray, words: list[str] | None) -> NDArray[Any] | ExtensionArray:
    """One column. If it has `words`, then `data` holds the index of each row's word."""
    import numpy
    import pandas

    values = numpy.frombuffer(data, kind)
    if words is None:
        return values
    # As in a CSV file, an empty word is a missing value, and a column may hold truth values.
    meanings: dict[str, object] = {"": numpy.nan}
    if set(words) <= {"true", "false", ""}:
        meanings |= {"true": True, "false": False}
    typed: list[Any] = [meanings.get(word, word) for word in words]
    return pandas.Series(typed).array.take(values.astype(numpy.intp))
