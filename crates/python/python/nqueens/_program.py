"""Another program as a solver."""

from __future__ import annotations

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from nqueens import _native
from nqueens._values import standard_name


@dataclass(frozen=True)
class Program:
    """A command that `solve`, `sweep`, `audit` and `tune` can run. `program` makes one."""

    name: str
    """What tables and reports call it."""
    command: str
    resident: bool
    input: str | None

    def add_to(self, registry: _native.Registry) -> None:
        """Make it an algorithm of `registry`."""
        registry.add_program(self.name, self.command, self.resident, self.input)


def program(
    command: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    *,
    name: str = "program",
    resident: bool = False,
    input: str | None = None,
) -> Program:
    """Make a command into a solver, as `harness sweep --program` does.

        nq.sweep([nq.program("java Queens {n} {seed}", name="mine"), "random-best"], sizes=8)

    The command is text, or a list of its words. It does not go through a shell. In each trial,
    `{n}`, `{rows}`, `{seed}` and `{start}` are replaced by the values of that trial. `{dimacs}`,
    `{minizinc}` and `{lp}` are replaced by the path of a model, for a general solver. Any other
    name in braces, such as `{limit}`, is a parameter.

    The program gets `input` on its standard input. By default that is n and a newline. Its answer
    is the last board that it prints.

    A `resident` program is started only once. For each trial it reads one line of JSON, and prints
    one line of JSON.
    """
    if resident and input is not None:
        raise ValueError(
            "A resident program reads its trials as JSON, so it cannot have an `input`. Leave out "
            "`input` or `resident`."
        )
    if not isinstance(command, str):
        words = [command] if isinstance(command, os.PathLike) else command
        command = shlex.join(map(str, words))
    made = Program(standard_name(name), command, bool(resident), input)
    # A mistake in the command is reported now, and not when it is first used.
    made.add_to(_native.Registry())
    return made
