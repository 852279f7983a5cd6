"""Tells installed libraries from the user's own files.

A user edits their own files and changes the values in them, so those files are part of a solver.
A library is taken to stay the same, wherever it was installed.
"""

import functools
import importlib.metadata
import sys
import sysconfig
from pathlib import Path

# The folders of Python's own modules, and of the packages in its environment.
ENVIRONMENT = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_PACKAGE_FOLDERS = {"site-packages", "dist-packages"}


def _is_installed(file: str) -> bool:
    """Whether a source file belongs to Python, to this package, or to one that was installed."""
    path = Path(file).absolute()
    if file.startswith(ENVIRONMENT) or path.parent == Path(__file__).parent:
        return True
    if _PACKAGE_FOLDERS.intersection(path.parts):
        return True
    # `pip install --target` puts a library in any folder, which PYTHONPATH then names.
    for entry in sys.path:
        folder = Path(entry).absolute()
        if folder in path.parents and path.relative_to(folder).as_posix() in _recorded(folder):
            return True
    return False


def _read_record(folder: Path) -> set[str]:
    """The files that an installer put in a folder."""
    files: set[str] = set()
    for distribution in importlib.metadata.distributions(path=[str(folder)]):
        # Without a RECORD, the list is that of a project's own sources.
        if distribution.read_text("RECORD"):
            files.update(file.as_posix() for file in distribution.files or ())
    return files


# The same few files are asked about for every function that a solver refers to.
is_installed = functools.cache(_is_installed)
_recorded = functools.cache(_read_record)
