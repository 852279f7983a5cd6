#!/usr/bin/env python3
"""Regenerate the studies in results/: each experiment's summary and the charts that are shown.

Examples:
  scripts/studies.py              all of them
  scripts/studies.py 2 4          the studies with these numbers
  scripts/studies.py --check 2    change nothing, and fail unless it gives its committed numbers
  scripts/studies.py --check --times 5
                                  also compare its times, which needs the same kind of machine

Study 10 needs other programs: cadical, minisat, minizinc with Gecode, and glpsol.
"""

import argparse
import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from functools import partial
from pathlib import Path
from typing import Any

import count_study

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "results"
MEASURES = {
    "success_rate": "Solved",
    "steps_success_mean": "Steps, solved",
    "steps_failure_mean": "Steps, failed",
    "steps_mean": "Steps",
    "restarts_mean": "Restarts",
}
# Two honest 95% intervals miss each other far less often than this.
MOST_TIMES_APART = 0.05
Row = dict[str, str]


def harness(profile: str, *arguments: str | Path) -> bytes:
    command = ["cargo", "run", "--quiet", "--locked", "--profile", profile, "--", *arguments]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def count(profile: str, flags: list[str]) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(harness(profile, "count", *flags, "--format", "json"))
    return found


def run(study: Path, experiment: Path, profile: str) -> None:
    """Sweep in a scratch folder. The exports that the study's README links to are kept."""
    folder = experiment.parent
    links = re.findall(r"\]\((\S+\.svg|\S*ranking\.md)\)", readme(study))
    shown = [study / link for link in links]
    with tempfile.TemporaryDirectory() as scratch:
        harness(profile, "sweep", experiment, "--out", scratch)
        harness(profile, "report", scratch)
        shutil.copy(Path(scratch, "summary.csv"), folder)
        for export in shown:
            if export.parent == folder:
                shutil.copy(Path(scratch, "report", export.name), export)


def check(experiment: Path, profile: str, with_times: bool) -> None:
    """Every column of the committed summary must come out the same, times aside."""
    committed = experiment.with_name("summary.csv")
    has_timeout = "timeout" in tomllib.loads(experiment.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as scratch:
        harness(profile, "sweep", experiment, "--out", scratch)
        fresh = rows(Path(scratch, "summary.csv"))
    for old, new in zip(rows(committed), fresh, strict=True):
        # The clock decides how such a trial ends, so a faster machine gives other numbers.
        if has_timeout and (old["cut_short"] != "0" or new["cut_short"] != "0"):
            continue
        for column, value in old.items():
            if "seconds" not in column and new[column] != value:
                sys.exit(f"{committed}: {old['config']} has {column} {value}, now {new[column]}")
    if with_times:
        check_times(committed, fresh)


def check_times(committed: Path, fresh: list[Row]) -> None:
    """Nearly every combination's two intervals of the time per solution must overlap."""
    compared = 0
    apart = 0
    for old, new in zip(rows(committed), fresh, strict=True):
        if not old.get("seconds_per_solution_high"):
            continue
        compared += 1
        if is_faster(old, new) or is_faster(new, old):
            apart += 1
            before = float(old["seconds_per_solution"])
            now = float(new["seconds_per_solution"])
            print(f"  {old['config']} at n = {old['n']} took {before:.3g} s, now {now:.3g} s")
    print(f"  the intervals of {compared - apart} of {compared} times overlap")
    if compared == 0 or apart > MOST_TIMES_APART * compared:
        sys.exit(f"{committed}: the new sweep does not confirm its times")


def is_faster(one: Row, other: Row) -> bool:
    return float(one["seconds_per_solution_high"]) < float(other["seconds_per_solution_low"])


def number_of(study_name: str) -> str:
    return study_name.partition("-")[0]


def readme(study: Path) -> str:
    return (study / "README.md").read_text(encoding="utf-8")


def rows(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def ours_for(published: Row, summary: list[Row]) -> Row:
    """Our row for a published one, which names an algorithm or spells out its setting."""
    sideways = published["sideways"]
    config = published["algorithm"] + ("" if sideways == "0" else f":sideways={sideways}")
    of_size = [row for row in summary if row["n"] == published["n"]]
    by_setting = [row for row in of_size if row["config"] == config]
    by_name = [row for row in of_size if row["algorithm"] == published["algorithm"]]
    return (by_setting or by_name)[0]


def counted_as(published: Row, ours: Row, measure: str) -> float:
    """puzzle-solver counts the last scan of each failed attempt as a step."""
    extra = {"steps_failure_mean": 1.0, "steps_mean": float(ours["restarts_mean"])}
    counts_scans = "puzzle-solver" in published["source"]
    return float(ours[measure]) + (extra.get(measure, 0.0) if counts_scans else 0.0)


def compare_with_published(study: Path) -> None:
    summary = rows(study / "summary.csv")
    lines = [
        "# Published figures, and ours",
        "",
        "Each entry is the published figure, then ours, with steps counted as the source does.",
        "",
        f"| Source | n | Algorithm | Sideways | {' | '.join(MEASURES.values())} |",
        "|---" * (4 + len(MEASURES)) + "|",
    ]
    for row in rows(study / "published.csv"):
        ours = ours_for(row, summary)
        pairs = [
            f"{row[name]} / **{counted_as(row, ours, name):.4g}**" if row[name] else ""
            for name in MEASURES
        ]
        key = [row["source"], row["n"], f"`{row['algorithm']}`", row["sideways"]]
        lines.append(f"| {' | '.join(key + pairs)} |")
    (study / "comparison.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("studies", nargs="*", help="their numbers, or the names of their folders")
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    parser.add_argument("--times", action="store_true", help="with --check, compare times too")
    parser.add_argument("--profile", default="release", help="Cargo's, for the harness")
    args = parser.parse_args()
    if args.times and not args.check:
        parser.error("--times needs --check")

    studies = sorted(RESULTS.glob("[0-9]*"), key=lambda study: int(number_of(study.name)))
    wanted = {number_of(name) for name in args.studies}
    chosen = [study for study in studies if not wanted or number_of(study.name) in wanted]
    if not chosen:
        parser.error(f"name studies from {', '.join(study.name for study in studies)}")
    for study in chosen:
        print(study.name, flush=True)
        for experiment in sorted(study.rglob("experiment.toml")):
            if args.check:
                check(experiment, args.profile, args.times)
            else:
                run(study, experiment, args.profile)
        if (study / count_study.ESTIMATES).exists():
            action = count_study.check if args.check else count_study.run
            action(study, partial(count, args.profile))
        if (study / "published.csv").exists() and not args.check:
            compare_with_published(study)


if __name__ == "__main__":
    main()
