"""What it costs to run another program as a solver. benchmark.py runs these cases.

The program is trivial, so all the time is that of starting it, or of exchanging lines with it.
"""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmark_case import HARNESS, Result

ONE_SHOT = "program-one-shot"

ONE_SHOT_TRIALS = 5_000
MOST_TIMES_HYPERFINE = 1.3
RESIDENT_TRIALS = 200_000
LEAST_TRIALS_PER_SECOND = 20_000


def seconds_per_trial(flag: str, command: str, trials: int, folder: str) -> float:
    """The wall time of a whole sweep on one thread, with its files, over its trials."""
    flags = f"--sizes 8 --trials {trials} --threads 1 --out run --overwrite".split()
    started = time.perf_counter()
    subprocess.run(
        [HARNESS, "sweep", flag, f"trivial={command}", *flags],
        cwd=folder,
        capture_output=True,
        check=True,
    )
    return (time.perf_counter() - started) / trials


def hyperfine_mean(command: str, folder: str) -> float:
    export = Path(folder, "hyperfine.json")
    flags = ["--shell=none", f"--runs={ONE_SHOT_TRIALS}", f"--export-json={export}"]
    subprocess.run(["hyperfine", *flags, command], capture_output=True, check=True)
    return float(json.loads(export.read_text())["results"][0]["mean"])


def one_shot(command: str, folder: str, repeats: int) -> Result:
    if not shutil.which("hyperfine"):
        sys.exit(f"{ONE_SHOT} needs hyperfine; on Debian, run apt-get install hyperfine")
    ours = []
    theirs = []
    for _ in range(repeats):
        ours.append(seconds_per_trial("--program", command, ONE_SHOT_TRIALS, folder))
        theirs.append(hyperfine_mean(command, folder))
    ratio = min(ours) / min(theirs)
    text = (
        f"{1e6 * min(ours):.0f} µs a trial, {ratio:.2f} times hyperfine's "
        f"{1e6 * min(theirs):.0f} µs; the ceiling is {MOST_TIMES_HYPERFINE}"
    )
    return Result(text, ratio <= MOST_TIMES_HYPERFINE)


def resident(command: str, folder: str, repeats: int) -> Result:
    rate = 1 / min(
        seconds_per_trial("--resident", f"{command} on", RESIDENT_TRIALS, folder)
        for _ in range(repeats)
    )
    text = f"{rate:,.0f} trials a second; the floor is {LEAST_TRIALS_PER_SECOND:,}"
    return Result(text, rate >= LEAST_TRIALS_PER_SECOND)


@dataclass(frozen=True)
class ProgramCase:
    name: str
    run: Callable[[str, str, int], Result]
    """It takes the program's command, a scratch folder and the repeats."""

    heading = "result"

    def describe(self) -> list[str]:
        return ["harness sweep, with scripts/trivial_program.rs"]

    def measure(self, repeats: int) -> list[Result]:
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "trivial")
            source = Path(__file__).with_name("trivial_program.rs")
            subprocess.run(["rustc", "--edition", "2021", "-O", source, "-o", program], check=True)
            return [self.run(shlex.quote(str(program)), folder, repeats)]


CASES = [ProgramCase(ONE_SHOT, one_shot), ProgramCase("program-resident", resident)]
