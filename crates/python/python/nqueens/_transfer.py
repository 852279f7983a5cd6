"""Sends a user's functions to another process, so that they behave there as they do here.

cloudpickle does most of that, but it falls short in three ways:

- After `from random import randrange`, it sends a copy of the generator behind `randrange`. Nothing
  would seed that copy. We send a reference to the other process's own global generator instead.
- It sends only the name of a function that has `functools.cache`, even if that function is in a
  script or a notebook. We send the function inside, which gets a new cache.
- It sends only the name of a function that can be imported. The other process imports the file
  afresh, and misses a later change such as `homework.TRIES = 200`. So we also send the attributes
  of the user's modules, classes and functions. The other process takes those that differ from its
  own. It keeps the rest, because a copy would not be the same object as the original.
"""

from __future__ import annotations

import contextlib
import functools
import io
import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from nqueens._generators import global_generators
from nqueens._installed import is_installed
from nqueens._version import nested_code

_MISSING = object()
_CACHED_FUNCTION = type(functools.cache(len))


@dataclass
class _Attribute:
    """A pickled value, and each pickled module, class or function that has it under some name."""

    value: bytes
    places: list[tuple[bytes, str]] = field(default_factory=list)


class Parcel:
    """A value, with the present state of the user's modules that it depends on."""

    def __init__(self, value: object) -> None:
        owners: dict[int, object] = {}
        self._value = dumps(value, owners)
        self._attributes = _collect_attributes(owners)

    def open(self) -> Any:  # noqa: ANN401
        """Bring this process's modules up to date, and return the value."""
        # All are compared before any is changed, as one change can show in several values.
        changes = []
        for attribute in self._attributes:
            for pickled_owner, name in attribute.places:
                # What cannot be sent may well be unused. If it matters, the trials will differ,
                # and the check of each worker finds that.
                with contextlib.suppress(Exception):
                    owner = pickle.loads(pickled_owner)
                    if not _has_value(owner, name, attribute.value):
                        changes.append((owner, name, attribute))
        values: dict[int, object] = {}
        for owner, name, attribute in changes:
            with contextlib.suppress(Exception):
                if id(attribute) not in values:
                    values[id(attribute)] = pickle.loads(attribute.value)
                setattr(owner, name, values[id(attribute)])
        return pickle.loads(self._value)


def dumps(value: object, owners: dict[int, object] | None = None) -> bytes:
    """Pickle a value. `owners` gains the user's modules, classes and functions in it, by id."""
    file = io.BytesIO()
    _Pickler(file, {} if owners is None else owners).dump(value)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, owners: dict[int, object]) -> None:
        super().__init__(file)
        self._owners = owners
        self._generators = global_generators()

    def reducer_override(self, value: object) -> object:
        for index, generator in enumerate(self._generators):
            if value is generator:
                return _global_generator, (index,)
        if type(value) is object and (place := _place_of(value)):
            return _marker, place
        if isinstance(value, _CACHED_FUNCTION) and not _can_be_imported(value):
            return _with_cache, (value.__wrapped__, value.cache_parameters())
        for owner in _owners_behind(value):
            self._owners[id(owner)] = owner
        return super().reducer_override(value)


def _global_generator(index: int) -> object:
    return global_generators()[index]


def _can_be_imported(function: object) -> bool:
    home = str(getattr(function, "__module__", ""))
    found: object = sys.modules.get(home)
    for part in getattr(function, "__qualname__", "").split("."):
        found = getattr(found, part, None)
    return found is function and home != "__main__"


def _with_cache(function: Callable[..., object], options: dict[str, Any]) -> object:
    return functools.lru_cache(**options)(function)


def _place_of(sentinel: object) -> tuple[ModuleType, str] | None:
    """Where a user's module defines a value such as `UNSET = object()`. A copy would differ."""
    for module in filter(_is_users, list(sys.modules.values())):
        for name, value in vars(module).items():
            if value is sentinel:
                return module, name
    return None


def _marker(module: ModuleType, name: str) -> object:
    """The sentinel of that name. Pickled results name this function, so its name must stay."""
    if type(vars(module).get(name)) is not object:
        setattr(module, name, object())
    return getattr(module, name)


def _owners_behind(value: object) -> list[object]:
    """The user's modules, classes and functions that another process would import for a value."""
    if isinstance(value, ModuleType):
        return [value] if _is_users(value) else []
    # With `callable` in the condition, mypy would invent a type that stubtest cannot find.
    is_callable = callable(value)
    if not is_callable:
        return []
    home = sys.modules.get(str(getattr(value, "__module__", "")))
    owners: list[object] = []
    if _is_users(home):
        owners.append(home)
        if isinstance(value, type | FunctionType) and "<" not in value.__qualname__:
            owners.append(value)
    if isinstance(value, FunctionType) and not is_installed(value.__code__.co_filename):
        # The names in its code include those of the modules that it imports as it runs.
        names = [name for code in nested_code(value.__code__) for name in code.co_names]
        names += [value.__globals__.get("__name__", ""), value.__globals__.get("__package__", "")]
        modules = [sys.modules.get(name) for name in names]
        owners += [module for module in modules if _is_users(module)]
    return owners


def _is_users(module: ModuleType | None) -> bool:
    """Whether it is a file or a package of the user's. cloudpickle itself copies `__main__`."""
    if not isinstance(module, ModuleType) or module is sys.modules.get("__main__"):
        return False
    # Some modules import more, or warn, when they are asked for an attribute that they lack.
    file = vars(module).get("__file__")
    locations = [file] if file else vars(module).get("__path__", [])
    return any(not is_installed(location) for location in locations)


def _collect_attributes(owners: dict[int, object]) -> list[_Attribute]:
    """The attributes of `owners`, and of all the further owners that those lead to."""
    # Each value is held beside its pickle, so that its id is not used again.
    found: dict[int, tuple[object, _Attribute]] = {}
    visited: set[int] = set()
    while waiting := [owner for key, owner in owners.items() if key not in visited]:
        for owner in waiting:
            visited.add(id(owner))
            # A lock or an open file cannot be pickled. The other process keeps its own.
            with contextlib.suppress(Exception):
                pickled_owner = dumps(owner, owners)
                for name, value in _attributes(owner).items():
                    with contextlib.suppress(Exception):
                        if id(value) not in found:
                            found[id(value)] = value, _Attribute(dumps(value, owners))
                        found[id(value)][1].places.append((pickled_owner, name))
    return [attribute for _, attribute in found.values()]


def _attributes(owner: object) -> dict[str, object]:
    """What a user may have changed in a module, a class or a function."""
    attributes = {
        name: value
        for name, value in vars(owner).items()
        if not name.startswith("__") or callable(value)
    }
    if isinstance(owner, FunctionType):
        # The code differs if the file was edited after it was imported.
        for name in ("__code__", "__defaults__", "__kwdefaults__"):
            attributes[name] = getattr(owner, name)
    return attributes


def _current(owner: object, name: str) -> object:
    if isinstance(owner, FunctionType):
        return getattr(owner, name, _MISSING)
    return vars(owner).get(name, _MISSING)


def _has_value(owner: object, name: str, pickled: bytes) -> bool:
    current = _current(owner, name)
    try:
        return current is not _MISSING and dumps(current) == pickled
    except Exception:
        return False
