"""The study of approximate counts, which `studies.py` runs.

`estimates.csv` has a board and a number of samples in each row, and the estimate that they gave.
`tables.md` is worked out from it.
"""

import csv
import math
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

ESTIMATES = "estimates.csv"
COLUMNS = ["n", "samples", "seed", "log10", "standard_error"]
PUBLISHED = {
    27: 234_907_967_154_122_528,
    28: 2_564_269_152_506_723_832,
    29: 28_898_919_943_828_158_328,
}
NORMAL_95 = statistics.NormalDist().inv_cdf(0.975)
# Each fit of Simkin's constant has a smallest board, and some powers of n besides n itself.
FITS = [(27, "c", [0]), (100, "c", [0]), (27, "c + d / n", [0, -1]), (50, "c + d / n", [0, -1])]

Row = dict[str, str]
# Runs `count` with some flags, and returns its JSON.
Count = Callable[[list[str]], dict[str, Any]]


def read(study: Path) -> list[Row]:
    with (study / ESTIMATES).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def estimated_again(row: Row, count: Count) -> Row:
    flags = ["-n", row["n"], "--approximate", "--samples", row["samples"], "--seed", row["seed"]]
    found = count(flags)
    return {column: str(found[column]) for column in COLUMNS}


def check(study: Path, count: Count) -> None:
    for row in read(study):
        fresh = estimated_again(row, count)
        if fresh != row:
            sys.exit(f"{study / ESTIMATES} has {row}, now {fresh}")


def run(study: Path, count: Count) -> None:
    rows = [estimated_again(row, count) for row in read(study)]
    with (study / ESTIMATES).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    write_tables(study)


def interval(row: Row) -> tuple[float, float]:
    """The logarithms of the ends of the 95% interval."""
    margin = NORMAL_95 * float(row["standard_error"]) / math.log(10)
    return float(row["log10"]) - margin, float(row["log10"]) + margin


def scientific(log10: float, decimals: int) -> str:
    return f"{10 ** (log10 % 1):.{decimals}f}e{math.floor(log10)}"


def estimate_line(row: Row) -> str:
    precision = NORMAL_95 * float(row["standard_error"])
    decimals = math.ceil(-math.log10(precision))
    estimate = scientific(float(row["log10"]), decimals)
    ends = " to ".join(scientific(end, decimals) for end in interval(row))
    samples = int(row["samples"])
    return f"| {row['n']} | {estimate} | {ends} | {100 * precision:.2g}% | {samples:,} |"


def confirmed_digits(row: Row, published: int) -> int:
    """The most digits to which the published count and both ends of the interval round alike."""
    numbers = [float(published), *(10**end for end in interval(row))]
    agreeing = [
        digits
        for digits in range(1, 16)
        if len({f"{number:.{digits - 1}e}" for number in numbers}) == 1
    ]
    return max(agreeing, default=0)


def published_line(row: Row) -> str:
    published = PUBLISHED[int(row["n"])]
    error = 10 ** float(row["log10"]) / published - 1
    distance = error / float(row["standard_error"])
    digits = confirmed_digits(row, published)
    return f"| {row['n']} | {published:,} | {100 * error:+.3f}% | {distance:+.1f} | {digits} |"


def dot(first: list[float], second: list[float]) -> float:
    return sum(one * other for one, other in zip(first, second, strict=True))


def residual(values: list[float], terms: list[list[float]]) -> list[float]:
    """What a least-squares fit by some terms leaves of the values."""
    if not terms:
        return values
    values = residual(values, terms[:-1])
    last = residual(terms[-1], terms[:-1])
    factor = dot(values, last) / dot(last, last)
    return [value - factor * part for value, part in zip(values, last, strict=True)]


def fit_line(rows: list[Row], smallest: int, formula: str, powers: list[int]) -> str:
    """Fits ln(Q / n!) = (1 - alpha) n + formula. Each row is divided by its standard error."""
    fitted = [row for row in rows if int(row["n"]) >= smallest]

    def term(power: int) -> list[float]:
        return [float(row["n"]) ** power / float(row["standard_error"]) for row in fitted]

    logs = [
        (float(row["log10"]) * math.log(10) - math.lgamma(int(row["n"]) + 1))
        / float(row["standard_error"])
        for row in fitted
    ]
    others = [term(power) for power in powers]
    sizes = residual(term(1), others)
    alpha = 1 - dot(logs, sizes) / dot(sizes, sizes)
    margin = NORMAL_95 / math.sqrt(dot(sizes, sizes))
    errors = residual(logs, [*others, term(1)])
    freedom = len(fitted) - len(powers) - 1
    entries = [
        formula,
        smallest,
        f"{alpha:.6f} ± {margin:.6f}",
        f"{dot(errors, errors):.1f}",
        freedom,
    ]
    return f"| {' | '.join(map(str, entries))} |"


def write_tables(study: Path) -> None:
    rows = read(study)
    lines = [
        "# Tables of the approximate counts",
        "",
        "## Estimates",
        "",
        "| n | Q(n) | 95% interval | ± | Samples |",
        "|---:|---:|---:|---:|---:|",
        *map(estimate_line, rows),
        "",
        "## Published counts",
        "",
        "| n | Published | Our error | In standard errors | Digits confirmed |",
        "|---:|---:|---:|---:|---:|",
        *(published_line(row) for row in rows if int(row["n"]) in PUBLISHED),
        "",
        "## Simkin's constant",
        "",
        "| Other terms | From n | Alpha and its 95% interval | Chi-squared | Degrees of freedom |",
        "|---|---:|---:|---:|---:|",
        *(fit_line(rows, *fit) for fit in FITS),
    ]
    (study / "tables.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
