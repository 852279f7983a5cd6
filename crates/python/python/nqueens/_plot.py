"""Charts of a sweep's results, drawn with matplotlib.

matplotlib is an optional extra, so it is imported only when a chart is drawn. The functions here
take `combinations`: the summary, with a `label` for the algorithm of each row.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes


class _Measure(NamedTuple):
    title: str
    column: str
    low: str
    high: str


_ESTIMATES = {
    "success_rate": _Measure(
        "success rate", "success_rate", "success_rate_low", "success_rate_high"
    ),
    "evaluations": _Measure(
        "evaluations per solution",
        "evaluations_per_solution",
        "evaluations_per_solution_low",
        "evaluations_per_solution_high",
    ),
    "seconds": _Measure(
        "seconds per solution",
        "seconds_per_solution",
        "seconds_per_solution_low",
        "seconds_per_solution_high",
    ),
}
# The columns that describe random instances.
_RANDOM_COLUMNS = ("random_blocked", "random_diagonals", "random_fixed")
# The columns that can tell one problem from another.
_PROBLEM_COLUMNS = ("n", "board_size", "rules", "instance", *_RANDOM_COLUMNS)
# A little room keeps the markers at 0 and at 1 whole.
_RATE_LIMITS = (-0.02, 1.02)
_MARKERS = "os^Dv<>"
# Where the largest value is this many times a typical one, a linear axis hides the small ones.
_MAX_LINEAR_RATIO = 20
# The values that were tried make the best ticks, unless there are more than this.
_MAX_TICKS = 12


def require_measure(measure: str) -> None:
    """Refuse a name that no chart has."""
    names = [*_ESTIMATES, "fitness"]
    if measure not in names:
        raise ValueError(f"There is no chart of {measure!r}. Choose one of {', '.join(names)}.")


def plot_estimates(
    combinations: pandas.DataFrame, name: str, x: str | None, axes: Axes | None
) -> Axes:
    """Draw a line for each setting against `x`, or else a row for each combination."""
    measure = _ESTIMATES[name]
    factors = _factors(combinations)
    if x is not None and x not in factors:
        raise ValueError(f"`x` cannot be {x!r}. Choose one of {', '.join(factors)}.")
    if combinations[measure.column].isna().all():
        raise ValueError(
            f"This sweep has no {measure.title} to draw, because no trial both found a solution "
            "and counted its work. Look at `results.summary`."
        )
    if x is None:
        x = next((factor for factor in factors if _makes_lines(combinations, factor)), None)
    axes = axes or _new_axes()
    is_rate = name == "success_rate"
    if x is None:
        _draw_rows(axes, combinations, measure)
        axes.set(**{"xlim": _RATE_LIMITS} if is_rate else {"xscale": "log"})
    else:
        _draw_lines(axes, combinations, measure, x)
        axes.set(**{"ylim": _RATE_LIMITS} if is_rate else {"yscale": "log"})
    return axes


def plot_fitness(
    combinations: pandas.DataFrame, by_step: pandas.DataFrame | None, axes: Axes | None
) -> Axes:
    """Draw each combination's best fitness so far, and the mean fitness of any population."""
    if by_step is None:
        raise ValueError("A chart of fitness needs histories. Run the sweep with `history=True`.")
    key = ["config", *(column for column in _PROBLEM_COLUMNS if column in combinations)]
    named = combinations[key].assign(name=_series_names(combinations, None))
    points = by_step.merge(named, on=key).dropna(subset="fitness_mean")
    if points.empty:
        raise ValueError("This sweep has no fitness to draw, because no solver counted its steps.")

    axes = axes or _new_axes()
    longest = points["step"].max()
    medians = []
    for name, curve in points.groupby("name", sort=False):
        medians.append(_median_steps(curve))
        # A combination whose trials have all ended stays where it is.
        steps = [*curve["step"], longest]
        best = list(curve["fitness_mean"])
        mean = list(curve["population_fitness_mean"])
        has_population = not math.isnan(mean[-1])
        label = f"{name}, best so far" if has_population else name
        (line,) = axes.plot(steps, [*best, best[-1]], label=label)
        if has_population:
            label = f"{name}, population mean"
            axes.plot(steps, [*mean, mean[-1]], "--", color=line.get_color(), label=label)
    if longest > _MAX_LINEAR_RATIO * max(min(medians), 1):
        # Unlike a plain logarithmic axis, this one has room for step 0.
        axes.set_xscale("symlog", linthresh=1, linscale=0.3)
        axes.set_xlim(left=0)
    are_generations = points["population_fitness_mean"].notna().all()
    axes.set(xlabel="generation" if are_generations else "step", ylabel="fitness")
    axes.legend(fontsize="small")
    return axes


def _median_steps(curve: pandas.DataFrame) -> float:
    """The last step at which half of a combination's trials are still running."""
    is_half_running = 2 * curve["running"] >= curve["running"].max()
    return float(curve["step"][is_half_running].max())


def _new_axes() -> Axes:
    try:
        from matplotlib import pyplot
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "`plot` needs matplotlib. Install it with `pip install matplotlib`.", name=error.name
        ) from error
    _, axes = pyplot.subplots(layout="constrained")
    return axes


def _draw_rows(axes: Axes, combinations: pandas.DataFrame, measure: _Measure) -> None:
    rows = range(len(combinations))
    axes.errorbar(
        combinations[measure.column], rows, xerr=_errors(combinations, measure), fmt="o", capsize=3
    )
    axes.set_yticks(rows, _series_names(combinations, None))
    axes.set(xlabel=measure.title, ylim=(len(combinations) - 0.5, -0.5))


def _draw_lines(axes: Axes, combinations: pandas.DataFrame, measure: _Measure, x: str) -> None:
    named = combinations.assign(name=_series_names(combinations, x))
    for index, (name, series) in enumerate(named.groupby("name", sort=False)):
        ordered = series.sort_values(x)
        axes.errorbar(
            ordered[x],
            ordered[measure.column],
            yerr=_errors(ordered, measure),
            marker=_MARKERS[index % len(_MARKERS)],
            capsize=3,
            label=name,
        )
    levels = sorted(level for level in combinations[x].unique() if math.isfinite(level))
    if levels and 0 < _MAX_LINEAR_RATIO * levels[0] < levels[-1]:
        axes.set_xscale("log")
    if len(levels) <= _MAX_TICKS:
        axes.set_xticks(levels, [f"{level:,.10g}" for level in levels])
        axes.set_xticks([], minor=True)
    axes.set(xlabel=_parameter(x), ylabel=measure.title)
    axes.legend(fontsize="small")


def _errors(combinations: pandas.DataFrame, measure: _Measure) -> list[pandas.Series[float]]:
    """How far each interval reaches below and above its estimate. A missing end is not drawn."""
    estimates = combinations[measure.column]
    reaches = [estimates - combinations[measure.low], combinations[measure.high] - estimates]
    return [reach.clip(lower=0) for reach in reaches]


def _factors(combinations: pandas.DataFrame) -> list[str]:
    """The columns of numbers that a sweep can vary. Those of the problem come first."""
    parameters = [column for column in combinations.columns if column.startswith("param_")]
    columns = [*_RANDOM_COLUMNS, "n", *parameters, "sideways"]
    return [
        column
        for column in columns
        if column in combinations and combinations[column].dtype.kind in "if"
    ]


def _makes_lines(combinations: pandas.DataFrame, x: str) -> bool:
    """Whether every combination would be on a line of several points, and at a place of its own."""
    if not combinations[x].map(math.isfinite).all():
        return False
    lines = combinations[x].groupby(_series_names(combinations, x))
    return bool(((lines.size() > 1) & (lines.nunique() == lines.size())).all())


def _series_names(combinations: pandas.DataFrame, x: str | None) -> pandas.Series[str]:
    """What tells each combination from the others, apart from its value of `x`."""
    names = combinations["label"].map(lambda label: _without_parameter(label, x))
    known = [column for column in _PROBLEM_COLUMNS if column == x]
    for column in _PROBLEM_COLUMNS:
        if column not in combinations:
            continue
        # A part of the problem needs no mention if the known parts decide it, as n usually decides
        # the size of the board.
        if _count_distinct(combinations, [*known, column]) > _count_distinct(combinations, known):
            known.append(column)
            # matplotlib would take a dollar sign for the start of a formula.
            values = combinations[column].astype(str).str.replace("$", r"\$")
            names = names + f", {column}=" + values
    return names


def _count_distinct(combinations: pandas.DataFrame, columns: list[str]) -> int:
    """How many different rows the frame has, if only these columns are compared."""
    return len(combinations.drop_duplicates(columns)) if columns else 1


def _without_parameter(label: str, x: str | None) -> str:
    """The label, without the value of the parameter that is on the x axis."""
    if x is None:
        return label
    parts = label.split(":")
    return ":".join(part for part in parts if not part.startswith(f"{_parameter(x)}="))


def _parameter(column: str) -> str:
    return column.removeprefix("param_")
