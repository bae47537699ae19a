"""Turns the keywords of Table.sample into the words of `posdb export`."""
from __future__ import annotations

import operator
from typing import Iterable, Union

Span = Union[int, str, range, tuple[int, int]]


def count(name: str, number: int | None) -> int | None:
    if number is None:
        return None
    if not hasattr(number, "__index__") or not 0 <= operator.index(number) < 1 << 64:
        raise ValueError(f"{name} must be a whole number from 0 to 2**64 - 1, not {number!r}")
    return operator.index(number)


def word(text: object) -> str | None:
    return None if text is None else str(text)


def classes(names: str | Iterable[str] | None) -> str | None:
    return word(names) if names is None or isinstance(names, str) else ",".join(map(str, names))


def span(name: str, wanted: Span | None) -> str | None:
    if isinstance(wanted, range):
        if not wanted or wanted.step != 1:
            raise ValueError(f"{name}: {wanted} is empty, or has gaps")
        wanted = (wanted[0], wanted[-1])
    if isinstance(wanted, (tuple, list)):
        return "-".join(str(count(name, end)) for end in wanted)
    return word(wanted if isinstance(wanted, str) else count(name, wanted))


def side(to_move: str | int) -> str:
    return {"1": "left", "-1": "right"}.get(str(to_move), str(to_move).lower())
