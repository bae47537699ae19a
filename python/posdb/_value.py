from __future__ import annotations

from fractions import Fraction
from typing import Union

from . import _core
from ._jobs import watcher
from ._outcome import Outcome
from ._table import memory_in_bytes

Operand = Union["Value", int, float, Fraction, str]


class Value:
    """A short game in canonical form. Where two are confused, every comparison but != is false."""

    def __init__(self, expression: Operand, *, memory: int | str | None = None,
                 time_limit: float | None = None) -> None:
        self._text = _core.evaluate(_spell(expression), memory_in_bytes(memory),
                                    watcher(None, time_limit))

    @property
    def outcome(self) -> Outcome:
        return Outcome(_core.outcome_of_value(self._text))

    @property
    def atomic_weight(self) -> Value | None:
        """How many ups it is worth; None unless it is all-small."""
        weight = _core.atomic_weight_of_value(self._text)
        return None if weight is None else Value(weight)

    def __str__(self) -> str:
        return self._text

    __repr__ = __str__

    def __hash__(self) -> int:
        try:
            return hash(Fraction(self._text))  # A number equals Python's, so it hashes alike.
        except ValueError:
            return hash(self._text)

    def __neg__(self) -> Value:
        return 0 - self

    def __add__(self, other: Operand) -> Value:
        return Value(f"({self}) + ({Value(other)})")

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Value:
        return Value(f"({self}) - ({Value(other)})")

    def __rsub__(self, other: Operand) -> Value:
        return Value(other) - self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Value, int, float, Fraction)):
            return NotImplemented
        return self._text == _spell(other)

    def __lt__(self, other: Operand) -> bool:
        return (self - other).outcome is Outcome.R

    def __gt__(self, other: Operand) -> bool:
        return (self - other).outcome is Outcome.L

    def __le__(self, other: Operand) -> bool:
        return (self - other).outcome in (Outcome.R, Outcome.P)

    def __ge__(self, other: Operand) -> bool:
        return (self - other).outcome in (Outcome.L, Outcome.P)


def _spell(operand: Operand) -> str:
    return str(operand if isinstance(operand, (Value, str)) else Fraction(operand))


def value(expression: Operand, *, memory: int | str | None = None,
          time_limit: float | None = None) -> Value:
    """The value of an expression such as "{1|0} + *2 - [col:path:3 X..]", or of a game's start."""
    return Value(expression, memory=memory, time_limit=time_limit)
