"""The lab as one file, against the native harness. benchmark.py runs this case.

It needs Chromium and Playwright. Both times are what a user waits, so run it on an idle machine.
In the browser that is from the click on Run until the page shows the finished results.
"""

import importlib.util
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmark_case import HARNESS, Result

NAME = "browser"
TRIALS = 1_000_000
MOST_TIMES_NATIVE = 8
ALGORITHM = "random-best:sideways=100"
RUN_AND_WAIT = """() => new Promise((resolve) => {
    const status = document.querySelector(".toolbar .status");
    const started = performance.now();
    new MutationObserver(() => {
        const seconds = (performance.now() - started) / 1000;
        if (status.textContent.startsWith("Finished: 1,000,000")) resolve(seconds);
    }).observe(status, { childList: true });
    document.querySelector(".toolbar .primary").click();
})"""


def seconds_in_browser(lab: Path, chromium: str) -> float:
    # The other jobs of the benchmark do not need it.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page()
        page.set_default_timeout(0)
        page.goto(f"{lab.as_uri()}#experiment?algorithms={ALGORITHM}&sizes=8&trials=1")
        page.get_by_text("Finished: 1 trial.").wait_for()
        page.locator("[name=trials]").fill(str(TRIALS))
        return float(page.evaluate(RUN_AND_WAIT))


def native_seconds(folder: str) -> float:
    flags = f"--algorithms {ALGORITHM} --sizes 8 --trials {TRIALS} --summary-only --threads 1"
    command = [HARNESS, "sweep", *flags.split(), "--out", "run", "--overwrite"]
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - started


class BrowserCase:
    name = NAME
    heading = "result"

    def describe(self) -> list[str]:
        return ["the lab as one file, in Chromium"]

    def measure(self, repeats: int) -> list[Result]:
        chromium = shutil.which("chromium") or sys.exit(f"{NAME} needs chromium on the PATH")
        if not importlib.util.find_spec("playwright"):
            sys.exit(f"{NAME} needs Playwright; run pip install playwright")
        with tempfile.TemporaryDirectory() as folder:
            lab = Path(folder, "lab.html")
            subprocess.run([Path(__file__).with_name("build-lab.sh"), lab], check=True)
            turns = [
                (seconds_in_browser(lab, chromium), native_seconds(folder)) for _ in range(repeats)
            ]
        in_browser = min(seconds for seconds, _ in turns)
        native = min(seconds for _, seconds in turns)
        text = (
            f"{in_browser:.2f} s, {in_browser / native:.1f} times the native {native:.2f} s; "
            f"the ceiling is {MOST_TIMES_NATIVE}"
        )
        return [Result(text, in_browser <= MOST_TIMES_NATIVE * native)]


CASES = [BrowserCase()]
