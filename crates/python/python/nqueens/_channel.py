"""What the caller and a worker process send to each other.

The caller is the process in which the user called `sweep` or `solve`.

Each request and each reply is a pickle, written as one line. A request may hold many quick trials,
and a line for each of them would slow them down. So the worker says which trial it is running in a
few bytes of shared memory, which the caller reads only now and then.
"""

from __future__ import annotations

import base64
import mmap
import pickle
import struct
import traceback
from dataclasses import dataclass, field
from typing import Any

from nqueens._running import RunningTrial
from nqueens._transfer import dumps
from nqueens._values import Keywords

READY = "nqueens worker ready"
"""A worker's first line. Python itself may have printed something before it."""


@dataclass(frozen=True)
class TakeSample:
    """Run the first few trials of a job's combination."""

    job: str
    most_trials: int


@dataclass(frozen=True)
class RunJob:
    """Run the trials of a job."""

    job: str


@dataclass(frozen=True)
class Solve:
    """Run one trial, as `solve` does."""

    keywords: Keywords


@dataclass(frozen=True)
class Request:
    """Some work, and where it must end."""

    work: TakeSample | RunJob | Solve
    timed_out: tuple[int, float] | None = None
    """The seed and the seconds of a trial that was ended. The work stops after that trial."""
    has_one_trial: bool = False
    """Whether the work stops after its first trial."""


@dataclass
class Reply:
    """The answer to a request."""

    result: Any = None
    failure: SentException | None = None
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    trials: int = 0
    """How many trials the request ran."""
    timeouts: int = 0
    """How many of those reached their time limit."""


def encode(message: object) -> str:
    """A message as one line."""
    return base64.b64encode(dumps(message)).decode()


def decode(line: str) -> Any:  # noqa: ANN401
    """The message in a line."""
    return pickle.loads(base64.b64decode(line))


class WorkerTraceback(Exception):
    """Shows where a worker raised an exception, as that exception's cause."""


class SentException:
    """An exception on its way to the caller. Pickle drops its traceback, so that goes as text."""

    def __init__(self, failure: BaseException) -> None:
        self.traceback = "".join(traceback.format_exception(failure)).rstrip()
        self._pickled = _pickled(failure)

    def rebuilt(self) -> BaseException:
        """The exception, of its own class."""
        failure: BaseException = pickle.loads(self._pickled)
        # An error in the call's keywords has no note, and its traceback would say nothing.
        if hasattr(failure, "__notes__"):
            failure.__cause__ = WorkerTraceback(f"\n{self.traceback}")
        return failure


def _pickled(failure: BaseException) -> bytes:
    """The fullest pickle that gives back the same message.

    Pickle calls the class with the exception's `args`. That goes wrong for a class whose `__init__`
    takes other arguments, and an attribute such as an open file cannot be sent at all.
    """
    notes = {"__notes__": getattr(failure, "__notes__", [])}
    for form in (
        failure,
        _WithoutInit(type(failure), failure.args, vars(failure)),
        _WithoutInit(type(failure), (str(failure),), notes),
    ):
        try:
            pickled = dumps(form)
            if str(pickle.loads(pickled)) == str(failure):
                return pickled
        except Exception:
            continue
    return dumps(_WithoutInit(RuntimeError, (f"{type(failure).__name__}: {failure}",), notes))


@dataclass(frozen=True)
class _WithoutInit:
    """It is unpickled as an exception, for which `__init__` is not called."""

    kind: type[BaseException]
    arguments: tuple[object, ...]
    attributes: dict[str, Any]

    def __reduce__(self) -> tuple[object, ...]:
        return _new_exception, (self.kind, self.arguments), self.attributes


def _new_exception(kind: type[BaseException], arguments: tuple[object, ...]) -> BaseException:
    failure = kind.__new__(kind)
    failure.args = arguments
    return failure


class Progress:
    """The shared memory in which a worker says which trial it is running."""

    # The trial's number in its request, from 1; its size; its seed; and its setting.
    _LAYOUT = struct.Struct("=QQQ256p")
    _NO_TRIAL = bytes(8)
    BYTES = _LAYOUT.size

    def __init__(self, descriptor: int) -> None:
        self._memory = mmap.mmap(descriptor, self.BYTES)

    def begin(self, number: int, config: str, n: int, seed: int) -> None:
        self._LAYOUT.pack_into(self._memory, 0, number, n, seed, config.encode())

    def end(self) -> None:
        self._memory[: len(self._NO_TRIAL)] = self._NO_TRIAL

    def read(self) -> tuple[int, RunningTrial] | None:
        """The trial's number and the trial, or None between two trials."""
        number, n, seed, config = self._LAYOUT.unpack_from(self._memory)
        if number == 0:
            return None
        return number, RunningTrial(config.decode(errors="replace"), n, seed)

    def close(self) -> None:
        self._memory.close()
