"""A Python function as a solver.

There are two kinds. A plain function takes the size and returns a board. The other kind takes a
`Trial`, through which it counts its work. The function's signature shows which kind it is, and
which parameters it has.
"""

from __future__ import annotations

import functools
import inspect
import json
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, overload

from nqueens import _native
from nqueens._generators import short_seed
from nqueens._parameters import as_word
from nqueens._plain import COUNTS, read_answer, unsolvable
from nqueens._task import Task
from nqueens._values import listed, standard_name

Function = Callable[..., Any]

# What the harness accepts as the name of an algorithm or of a parameter.
_VALID_NAME = re.compile("[a-z][a-z0-9-]*")
# How the harness writes a parameter that has no default.
_REQUIRED = "auto"
# What people call the size, in lower case and without `_`. It matches `N` and `board_size`.
_SIZE_NAME = re.compile(
    "n|nq|(board|grid|problem)?(size|dim|dimension|side|width|length)"
    "|(n|no|num|number|total)?(of)?queens?(count|num|number)?"
)


class Solver:
    """A function that `solve`, `sweep`, `audit` and `tune` can run. See `solver` and `plain`."""

    is_plain = False
    """Whether the function takes the size, and not a `Trial`."""
    returns: tuple[str, ...] | None = None
    """The name of each value that a plain function returns, if the user gave them."""
    _takes_seed = False

    def __init__(
        self,
        function: Function,
        name: str | None = None,
        version: str | None = None,
        *,
        is_plain: bool = False,
        returns: tuple[str, ...] | None = None,
    ) -> None:
        if not callable(function):
            raise ValueError(
                f"An algorithm must be a name or a function, but this one is {function!r}. Check "
                "the order of the arguments. `solve` takes the size first, but `sweep`, `tune` and "
                "`audit` take it second."
            )
        functools.update_wrapper(self, function, updated=())
        self.function = function
        """What is run."""
        self.name = _default_name(function) if name is None else standard_name(name)
        """What tables and reports call it."""
        self.version = version
        """The version that the user gave. If it is None, the version is a digest of the code."""
        self.parameters = _parameters(function)
        """The keyword arguments that can be swept, by the names that tables give them."""
        self.is_plain = is_plain or _takes_size(function)
        self.returns = returns or (function.returns if isinstance(function, Solver) else None)
        # A plain function has no trial to ask for its seed.
        is_seed_bound = isinstance(function, functools.partial) and "seed" in function.keywords
        if self.is_plain and "seed" in self.parameters and not is_seed_bound:
            parameter, _ = self.parameters["seed"]
            self._takes_seed = parameter.name == "seed"
        if self._takes_seed:
            del self.parameters["seed"]

    def run_trial(self, trial: _native.Trial, arguments: Mapping[str, object]) -> object:
        """Call the function, and give its answer in the form that the harness takes."""
        if self.is_plain:
            if self._takes_seed:
                arguments = {**arguments, "seed": short_seed(trial.seed)}
            return read_answer(self.function(trial.n, **arguments), trial.n, self.returns)
        try:
            returned = self.function(trial, **arguments)
        except TypeError as error:
            # Python names the type of a value that it cannot count, add or compare.
            if "nqueens.Trial" not in str(error):
                raise
            raise TypeError(
                f"{error}. `{self.name}` was given a `Trial`, whose size is `trial.n`. If the "
                "function takes the size itself, pass `nq.plain(function)`, or call its first "
                "parameter `n`."
            ) from error
        return _native.Statement(unsolvable=True) if returned is unsolvable else returned

    def __call__(self, trial: _native.Trial, /, *arguments: object, **keywords: object) -> object:
        """Run the function, as part of another solver's trial."""
        return self.function(trial, *arguments, **keywords)

    def __getstate__(self) -> dict[str, object]:
        # Pickle finds a function by its name. After `@solver`, that name leads to this object, and
        # the function is one step further on.
        name = getattr(self.function, "__qualname__", "")
        found: object = sys.modules.get(getattr(self.function, "__module__", ""))
        for part in name.split("."):
            found = getattr(found, part, None)
        if isinstance(found, Solver) and found.function is self.function:
            self.function.__qualname__ = f"{name}.function"
        return vars(self)

    def __repr__(self) -> str:
        return f"<Solver {self.name}>"


@overload
def solver(
    function: Function, /, *, name: str | None = None, version: str | None = None
) -> Solver: ...
@overload
def solver(
    function: None = None, /, *, name: str | None = None, version: str | None = None
) -> Callable[[Function], Solver]: ...
def solver(
    function: Function | None = None, /, *, name: str | None = None, version: str | None = None
) -> Solver | Callable[[Function], Solver]:
    """Make a function of a `Trial` into a solver.

        @nq.solver
        def drift(trial, patience=200):
            board = trial.start()
            ...
            return board

    The function returns a board, which is then verified, or None to give up. Its keyword arguments
    are its parameters, and a sweep can vary them. `random` and `numpy.random` are seeded for each
    trial. If its first parameter has a name such as `n` or `size`, it gets the size: see `plain`.

    A sweep can continue a folder only with the version of the function that began it. The version
    covers the function's code, your own functions, classes and data that it refers to, and the
    minor version of Python. It ignores comments, installed packages, and collections of more than
    10,000 items. To decide for yourself when the function has changed, give `version="2"`.

    Whatever the version is, some saved trials run again before a folder is continued. That finds
    other changes, such as a change to a file or an environment variable that the function reads.
    """
    if function is None:
        return functools.partial(Solver, name=name, version=version)
    return Solver(function, name, version)


def plain(
    function: Function,
    /,
    *,
    returns: Sequence[str] | None = None,
    name: str | None = None,
    version: str | None = None,
) -> Solver:
    """Make a function of the size into a solver, whatever its first parameter is called.

        nq.sweep(nq.plain(solve, returns=("board", "steps")), sizes=8)

    It returns a board in any form that `harness check` reads, or None to give up. If it returns
    several values, `returns` can name each one. The names that mean something are `board`, `steps`,
    `restarts` and `evaluations`. A value with any other name, such as `seconds`, is ignored.
    """
    names = None if returns is None else _checked_names(returns)
    return Solver(function, name, version, is_plain=True, returns=names)


def _checked_names(returns: Sequence[str]) -> tuple[str, ...]:
    names = tuple(map(str, listed(returns)))
    if names.count("board") != 1 or any(names.count(count) > 1 for count in COUNTS):
        raise ValueError(
            '`returns` names each value that the function returns, as in `("board", "steps")`. '
            "It needs `board` once. It can have `steps`, `restarts` and `evaluations` once each."
        )
    return names


def _takes_size(function: Function) -> bool:
    """Whether its first parameter shows that it is for the size."""
    if isinstance(function, Solver):
        return function.is_plain
    first = next(iter(inspect.signature(function).parameters.values()))
    if "Trial" in str(first.annotation):
        return False
    is_size = _SIZE_NAME.fullmatch(first.name.lower().replace("_", ""))
    return first.annotation in (int, "int") or is_size is not None


def _parameters(function: Function) -> dict[str, tuple[inspect.Parameter, str]]:
    """The keyword arguments that can be swept, by the harness's names, with their defaults."""
    try:
        signature = inspect.signature(function)
        signature.bind_partial(None)
    except (TypeError, ValueError):
        raise ValueError(
            "The function must take the size or the trial as its first argument, as in "
            "`def solve(n):`."
        ) from None
    found: dict[str, tuple[inspect.Parameter, str]] = {}
    for parameter in list(signature.parameters.values())[1:]:
        key = standard_name(parameter.name)
        default = _REQUIRED if parameter.default is parameter.empty else as_word(parameter.default)
        is_keyword = parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
        if key in found:
            earlier, _ = found[key]
            raise ValueError(
                f"The parameters `{earlier.name}` and `{parameter.name}` would both be `{key}` in "
                "tables. Rename one of them."
            )
        if is_keyword and default is not None and _VALID_NAME.fullmatch(key):
            found[key] = parameter, default
    return found


def _default_name(function: Function) -> str:
    named = function.func if isinstance(function, functools.partial) else function
    words = re.findall("[a-z0-9]+", getattr(named, "__name__", type(named).__name__).lower())
    name = "-".join(words) or "solver"
    is_usable = _VALID_NAME.fullmatch(name) and name not in _built_in_names()
    return name if is_usable else f"my-{name}"


def _built_in_names() -> set[str]:
    entries = json.loads(_native.Registry().algorithms({}, Task()))
    return {name for entry in entries for name in (entry["name"], *entry["aliases"])}
