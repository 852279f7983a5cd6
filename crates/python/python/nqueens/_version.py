"""Tells one version of a function from another, by its code and by what that refers to.

The digest is saved in a sweep's folder. So the parts that go into it, and their order, are a stored
format: after any change to them, no existing folder could be extended.

The digest covers bytecode, which differs between minor versions of Python. It stops at installed
libraries, wherever pip put them. It cannot see files or environment variables that a function
reads, so the harness also runs some saved trials again before it continues a folder.
"""

import argparse
import contextlib
import dis
import functools
import hashlib
import importlib.util
import inspect
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from numbers import Number
from pathlib import PurePath
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace

from nqueens._installed import ENVIRONMENT, is_installed

# A larger collection is taken to be a cache, and known by its type alone.
_MAX_ITEMS = 10_000
# It keeps the walk far inside Python's limit on recursion.
_MAX_DEPTH = 40
# How deep the walk goes into a member of a set.
_SET_MEMBER_DEPTH = 5
_PLAIN = (type(None), Number, str, bytes, range, PurePath)
# Other objects of installed packages, such as generators and loggers, hold no values of the user.
_NAMESPACES = (SimpleNamespace, argparse.Namespace)


def version_of(function: object) -> str:
    """A digest that comments, docstrings, line numbers and the process do not change."""
    return _digest(function, is_installed)


def version_with_outside_libraries(function: object) -> str | None:
    """A digest that also covers the libraries outside Python's environment, as some folders have.

    It is None if such a library holds something that cannot be inspected.
    """
    try:
        return _digest(function, lambda file: file.startswith(ENVIRONMENT))
    except Exception:
        return None


def _digest(function: object, is_library_file: Callable[[str], bool]) -> str:
    digest = hashlib.sha256()
    for part in _Walk(is_library_file).parts(function, 0):
        digest.update(part.encode(errors="backslashreplace") + b"\0")
    return digest.hexdigest()[:16]


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of every function and class inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def _imported_names(function: FunctionType) -> Iterator[str]:
    """The module that each `import` statement in a function names."""
    for code in nested_code(function.__code__):
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        # The number of leading dots is loaded two instructions before the import.
        for level, step in zip(steps, steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                yield "." * level.argval + step.argval


class _Walk:
    """Visits all that a value refers to, and stops at libraries.

    It copies a collection before it goes through the items. Looking at one item can add another:
    for example, Python caches `__slotnames__` in an Enum when it is asked for a member's state.
    """

    def __init__(self, is_library_file: Callable[[str], bool]) -> None:
        self._is_library_file = is_library_file
        # Holding the objects keeps their ids from being used again.
        self._seen: dict[int, object] = {}

    def parts(self, value: object, depth: int) -> Iterator[str]:
        yield type(value).__name__
        if isinstance(value, _PLAIN):
            yield hex(value) if isinstance(value, int) else repr(value)
        elif depth < _MAX_DEPTH and (isinstance(value, tuple | frozenset) or self._is_new(value)):
            for inner in self._contents(value, depth):
                yield from self.parts(inner, depth + 1)

    def _is_new(self, value: object) -> bool:
        is_new = id(value) not in self._seen
        self._seen[id(value)] = value
        return is_new

    def _is_library(self, module: ModuleType | None) -> bool:
        """Whether a module is installed, as opposed to being the user's own file or notebook."""
        if module is None or module.__name__ == "__main__":
            return False
        file = getattr(module, "__file__", None)
        return not file or self._is_library_file(file)

    def _is_library_class(self, cls: type) -> bool:
        return self._is_library(sys.modules.get(cls.__module__))

    def _contents(self, value: object, depth: int) -> Iterator[object]:
        if isinstance(value, FunctionType):
            yield from self._function(value, is_root=depth == 0)
        elif isinstance(value, CodeType):
            yield from (value.co_code, value.co_names, value.co_consts)
        elif isinstance(value, functools.partial):
            yield from (value.func, value.args, value.keywords)
        elif isinstance(value, MethodType):
            yield from (value.__func__, value.__self__)
        elif isinstance(value, property):
            yield value.fget
        elif isinstance(value, ModuleType):
            yield value.__name__
        elif isinstance(value, Sequence | Set | Mapping):
            yield from self._items(value)
        elif isinstance(value, type):
            yield from self._class(value)
        elif wrapped := inspect.getattr_static(value, "__wrapped__", None):
            yield getattr(value, "__wrapped__", wrapped)
        elif type(value).__module__ == "numpy" and hasattr(value, "tobytes"):
            yield hashlib.sha256(value.tobytes()).digest()
        elif isinstance(value, _NAMESPACES) or not self._is_library_class(type(value)):
            # Its attributes, whether in a dict or in slots.
            yield from (type(value), object.__getstate__(value))
        elif inspect.isroutine(value):
            yield getattr(value, "__name__", None)

    def _items(self, items: Collection[object]) -> list[object]:
        if len(items) > _MAX_ITEMS:
            return []
        if isinstance(items, Set):
            # The order of a set differs from process to process.
            return list(sorted(self._set_member(member) for member in list(items)))
        return list(items.items() if isinstance(items, Mapping) else items)

    def _set_member(self, member: object) -> str:
        """A member's parts, to a small depth, whatever members came before it."""
        return "".join(_Walk(self._is_library_file).parts(member, _MAX_DEPTH - _SET_MEMBER_DEPTH))

    def _class(self, cls: type) -> Iterator[object]:
        yield cls.__name__
        if not self._is_library_class(cls):
            yield cls.__bases__
            for name, member in list(vars(cls).items()):
                if not name.startswith("__") or callable(member):
                    yield name, member

    def _function(self, function: FunctionType, is_root: bool) -> Iterator[object]:
        code = function.__code__
        file = code.co_filename
        if not is_root and (file.startswith("<frozen") or self._is_library_file(file)):
            yield from (function.__qualname__, getattr(function, "__wrapped__", None))
            return
        constants = tuple(
            None if constant is function.__doc__ else constant for constant in code.co_consts
        )
        yield from (code.co_code, code.co_names, constants)
        yield from (function.__defaults__, function.__kwdefaults__)
        names = dict.fromkeys(name for inner in nested_code(code) for name in inner.co_names)
        referred = [function.__globals__[name] for name in names if name in function.__globals__]
        referred += self._imported(function)
        for cell in function.__closure__ or ():
            try:
                referred.append(cell.cell_contents)
            except ValueError:
                referred.append(None)
        for value in referred:
            yield value
            if isinstance(value, ModuleType) and not self._is_library(value):
                yield from (vars(value)[name] for name in names if name in vars(value))

    def _imported(self, function: FunctionType) -> Iterator[ModuleType]:
        """The user's own modules that a function imports as it runs."""
        for name in _imported_names(function):
            with contextlib.suppress(ImportError, ValueError):
                spec = importlib.util.find_spec(name, function.__globals__.get("__package__"))
                if spec and spec.has_location and not self._is_library_file(str(spec.origin)):
                    yield importlib.import_module(spec.name)
