"""Runs the `console` and `python` examples in some pages of a manual, with what is installed.

test-installs.sh gives it the manual of the latest release. The words of a message may change from
one release to the next, so it checks the exit status of each example, and not the output.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple


class Example(NamedTuple):
    """A command, and the exit status that the manual gives it."""

    command: list[str]
    status: int


def blocks(page: str, language: str) -> list[str]:
    """The text of each code block in that language."""
    return re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)


def examples(page: str) -> list[Example]:
    """Each `$ ` line, and then one program that is made of all the Python blocks."""
    found = []
    console = "".join(blocks(page, "console")).replace("\\\n", "")
    for line in re.findall(r"^\$ (.*)", console, re.MULTILINE):
        # A command that is meant to fail has a comment such as `# exits 1`.
        failure = re.search(r" exits (\d+)$", line)
        found.append(Example(["sh", "-c", line], int(failure[1]) if failure else 0))
    if program := "\n".join(blocks(page, "python")):
        found.append(Example([sys.executable, "-c", program], 0))
    return found


def count_failures(path: Path) -> int:
    """Run the examples of one page in a new folder, and print those that fail."""
    failures = 0
    page_examples = examples(path.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        for command, status in page_examples:
            result = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True
            )
            if result.returncode != status:
                failures += 1
                print(f"{command[-1]}\nexited with {result.returncode}, and not with {status}:")
                print(result.stderr)
    print(f"{path}: {failures} of {len(page_examples)} examples failed", flush=True)
    return failures


if __name__ == "__main__":
    sys.exit(1 if sum(count_failures(Path(path)) for path in sys.argv[1:]) else 0)
