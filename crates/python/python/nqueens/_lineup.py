"""The algorithms of one call: the built-in ones, and the user's functions and programs.

The harness knows an algorithm only by its name, and a parameter's value only as text. A `Lineup`
gives the functions and their values those names, and calls the right function for each trial.
Pickled results hold a `Lineup`, so the names of the class and its attributes are a stored format.
"""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from nqueens import _native, _signals
from nqueens._generators import global_generators_restored, seed_global_generators
from nqueens._parameters import Parameter
from nqueens._program import Program
from nqueens._running import RunningTrial, long_trials_named
from nqueens._solver import Function, Solver
from nqueens._values import Keywords, listed, standard_name, with_paths_resolved
from nqueens._version import version_of, version_with_outside_libraries

Algorithm: TypeAlias = str | Solver | Function | Program
Runner: TypeAlias = Callable[[str, _native.Trial], object]
"""Runs one trial of a function. It takes the text of the setting, and the trial."""

# Running a function can change its version, for example if it fills a cache. That is no change by
# the user. So this maps the version after a call to the version before it.
_EARLIER_VERSIONS: dict[str, str] = {}


class Lineup:
    """The algorithms of one call."""

    programs: tuple[Program, ...] = ()
    # The setting, the size and the seed of the trial that is running in this process.
    _running: tuple[str, int, int] | None = None

    def __init__(self, algorithms: Iterable[Algorithm] = ()) -> None:
        self.solvers: list[Solver] = []
        self._parameters: dict[str, Parameter] = {}
        self._saved_versions: dict[str, str] = {}
        self.names = [self._add(algorithm) for algorithm in algorithms]

    def _add(self, algorithm: Algorithm) -> str:
        if isinstance(algorithm, str):
            return algorithm
        if isinstance(algorithm, Program):
            if algorithm not in self.programs:
                self.programs += (algorithm,)
            return algorithm.name
        solver = algorithm if isinstance(algorithm, Solver) else Solver(algorithm)
        is_known = any(
            known.function is solver.function and known.name == solver.name
            for known in self.solvers
        )
        if not is_known:
            self.solvers.append(solver)
        for key, (_, default) in solver.parameters.items():
            self._parameters.setdefault(key, Parameter(key)).default_words.add(default)
        return solver.name

    def is_function(self, config: str) -> bool:
        """Whether `name` or `name:key=value` is one of the user's functions."""
        name, _, _ = config.partition(":")
        return any(solver.name == standard_name(name) for solver in self.solvers)

    def continue_folder(self, folder: str | os.PathLike[str]) -> None:
        """Use the versions and the spelling of values that the sweep in `folder` has saved."""
        if not self.solvers:
            return
        names = {solver.name for solver in self.solvers}
        for name, version, saved_values in _native.saved_combinations(folder):
            if name in names and version is not None:
                self._saved_versions[name] = version
                for key in saved_values.keys() & self._parameters.keys():
                    self._parameters[key].saved_words.add(saved_values[key])

    @property
    def has_saved_trials(self) -> bool:
        """Whether the folder that is continued has combinations of the functions."""
        return bool(self._saved_versions)

    def keywords(self, given: Mapping[str, Any]) -> Keywords:
        """The keywords for the harness. One that is None keeps its default, except within `set`."""
        keywords: Keywords = {}
        for key, value in with_paths_resolved(given).items():
            if key == "set" and isinstance(value, Mapping):
                keywords[key] = {name: self._named(name, values) for name, values in value.items()}
            elif value is not None:
                keywords[key] = self._named(key, value)
        return keywords

    def _named(self, key: str, values: object) -> object:
        """The words for the values of a function's parameter. Other values stay as they are."""
        scope, _, name = standard_name(key).rpartition(".")
        for solver in self.solvers:
            if name in solver.parameters and scope in ("", solver.name):
                return self._parameters[name].spell(listed(values))
        return values

    def registry(self, wrap: Callable[[Runner], Runner] | None = None) -> _native.Registry:
        """The built-in algorithms and the user's. `wrap` is applied to each function's runner."""
        registry = _native.Registry()
        for solver in self.solvers:
            version = self._version(solver)
            runner = self._runner(solver)
            if wrap is not None:
                runner = wrap(runner)
            registry.add(solver.name, version, self._defaults(solver), runner, solver.is_plain)
        for program in self.programs:
            program.add_to(registry)
        return registry

    def _defaults(self, solver: Solver) -> list[tuple[str, str]]:
        defaults = []
        for key, (parameter, text) in solver.parameters.items():
            if parameter.default is not parameter.empty:
                text = self._parameters[key].spell_default(parameter.default)
            defaults.append((key, text))
        return defaults

    def _version(self, solver: Solver) -> str:
        """Its version. If a folder has a digest of the same code that also covers some libraries,
        then it is that digest, so that the folder can be continued.
        """
        version = _version(solver)
        saved = self._saved_versions.get(solver.name, version)
        if saved == version or solver.version is not None:
            return version
        return saved if saved == version_with_outside_libraries(solver.function) else version

    def _runner(self, solver: Solver) -> Runner:
        # NumPy takes a while to import, which must not count as the time of the first trial.
        import numpy.random  # noqa: F401

        @functools.cache
        def arguments(config: str) -> dict[str, object]:
            found = {}
            for assignment in config.split(":")[1:]:
                key, text = assignment.split("=")
                parameter, _ = solver.parameters[key]
                found[parameter.name] = self._parameters[key].value(text, parameter.default)
            return found

        def run(config: str, trial: _native.Trial) -> object:
            seed_global_generators(trial.seed)
            self._running = config, trial.n, trial.seed
            try:
                return solver.run_trial(trial, arguments(config))
            finally:
                self._running = None
                _signals.raise_if_interrupted()

        return run

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Wraps a call. It puts back the global generators, signal handlers and versions after."""
        if not self.solvers:
            yield
            return
        versions = [(solver, _version(solver)) for solver in self.solvers]
        try:
            with (
                global_generators_restored(),
                _signals.handlers_restored(),
                long_trials_named(self._current_trial),
            ):
                yield
        finally:
            for solver, version in versions:
                if solver.version is None:
                    _EARLIER_VERSIONS[version_of(solver.function)] = version

    def _current_trial(self) -> RunningTrial | None:
        running = self._running
        return None if running is None else RunningTrial(*running)


def _version(solver: Solver) -> str:
    if solver.version is not None:
        return str(solver.version)
    version = version_of(solver.function)
    return _EARLIER_VERSIONS.get(version, version)
