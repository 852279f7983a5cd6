#!/usr/bin/env python3
"""Regenerate the studies in results/: each experiment's summary and the charts that are shown.

Examples:
  scripts/studies.py          all of them
  scripts/studies.py 2 4      the studies whose folders begin so
"""

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "results"
HARNESS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "harness"
MEASURES = {
    "success_rate": "Solved",
    "steps_success_mean": "Steps, solved",
    "steps_failure_mean": "Steps, failed",
    "steps_mean": "Steps",
    "restarts_mean": "Restarts",
}
Row = dict[str, str]


def run(study: Path, experiment: Path) -> None:
    """Sweep in a scratch folder. The study's README decides which charts are kept."""
    folder = experiment.parent
    shown = [study / link for link in re.findall(r"\]\((\S+\.svg)\)", readme(study))]
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([HARNESS, "sweep", experiment, "--out", scratch], check=True)
        subprocess.run([HARNESS, "report", scratch], check=True, stdout=subprocess.DEVNULL)
        shutil.copy(Path(scratch, "summary.csv"), folder)
        for chart in (chart for chart in shown if chart.parent == folder):
            shutil.copy(Path(scratch, "report", chart.name), chart)


def readme(study: Path) -> str:
    return (study / "README.md").read_text(encoding="utf-8")


def rows(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def ours_for(published: Row, summary: list[Row]) -> Row:
    """Our cell for a published row, which names a mode or spells out its settings."""
    sideways = published["sideways"]
    config = published["algorithm"] + ("" if sideways == "0" else f":sideways={sideways}")
    cells = [cell for cell in summary if cell["n"] == published["n"]]
    matches = [cell for cell in cells if cell["config"] == config]
    return (matches or [cell for cell in cells if cell["algorithm"] == published["algorithm"]])[0]


def counted_as(published: Row, ours: Row, measure: str) -> float:
    """puzzle-solver counts the last scan of each failed climb as a step."""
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
    studies = sorted(RESULTS.glob("[0-9]*"))
    chosen = [study for study in studies if study.name.startswith(tuple(sys.argv[1:]) or "")]
    if not chosen:
        sys.exit(f"{__doc__}\nThe studies: {', '.join(study.name for study in studies)}")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    for study in chosen:
        for experiment in sorted(study.rglob("experiment.toml")):
            run(study, experiment)
        if (study / "published.csv").exists():
            compare_with_published(study)


if __name__ == "__main__":
    main()
