"""The values of a function's parameters, on their way through the harness and back.

The harness knows only numbers and words. A word keeps its spelling, so a saved trial can be
replayed with the same string. Its type is lost: `None` and `"none"` are the same word. So each
call remembers which value it gave each word.
"""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterable
from datetime import timedelta
from numbers import Real

from nqueens._values import standard_name

_WORD = re.compile("[A-Za-z][A-Za-z0-9_-]*")
_RANGE_OR_FORMULA = re.compile(r"\d|n *[*^/]")
_CONSTANTS = {"true": True, "false": False, "none": None, "inf": math.inf}


def _text(value: object) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    return str(value)


def as_word(value: object) -> str | None:
    """How the harness writes the value of a parameter, or None if it cannot write it."""
    if isinstance(value, str):
        word = _text(value).strip()
        return word if _WORD.fullmatch(word) else None
    text = standard_name(_text(value))
    if isinstance(value, Real):
        return text if text not in ("-inf", "nan") else None
    return text if value is None or text in ("true", "false") else None


class Parameter:
    """One keyword argument of the functions in a call."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._values: dict[str, object] = {}
        self.default_words: set[str] = set()
        """Its default in each function."""
        self.saved_words: set[str] = set()
        """Its values in the folder that the call continues."""

    def spell(self, values: Iterable[object]) -> list[str]:
        """The values as the harness writes them."""
        values = list(values)
        words = {*map(as_word, values), *self.default_words}
        spelt = []
        for value in values:
            word = self._word(value, words)
            self._values[word] = value
            spelt.append(word)
        return spelt

    def spell_default(self, default: object) -> str:
        """A function's default as the harness writes it.

        The function gets its default whenever a combination has that word, so no other value may
        have it. The word is not remembered, because another function may have another default.
        """
        return self._word(default, set())

    def _word(self, value: object, other_words: set[str | None]) -> str:
        word = as_word(value)
        if word is None and isinstance(value, str) and _RANGE_OR_FORMULA.match(value):
            return value
        if word is None:
            raise ValueError(
                f"The value {_text(value)!r} of `{self._key}` cannot be written in a table. A "
                "parameter can be a number, True, False, None or a name such as 'first_best'. For "
                "any other value, pass a name, and let your function look up the value in a dict."
            )
        if not word[0].isalpha():
            return word
        # A folder may hold "First_Best" as `first-best`. Its combinations must keep their names.
        standard = standard_name(word)
        is_free = standard not in other_words and self._values.get(standard, value) == value
        if is_free and standard in self.saved_words and word not in self.saved_words:
            word = standard
        known = self._values.get(word, value)
        if known != value:
            raise ValueError(
                f"The values {known!r} and {value!r} of `{self._key}` would both be `{word}` in "
                "tables. Give one of them another name."
            )
        return word

    def value(self, text: str, default: object) -> object:
        """What the function receives for a number or a word."""
        if not text[0].isalpha():
            return float(text) if "." in text or isinstance(default, float) else int(text)
        if text in self._values:
            return self._values[text]
        # The word was typed in a setting, as in `mine:greedy=True`, or read from a folder.
        return _CONSTANTS.get(text if isinstance(default, str) else text.lower(), text)
