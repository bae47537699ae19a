from __future__ import annotations

import os
import warnings
from dataclasses import dataclass, field
from typing import Any, Callable, Iterable, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _boards, _core, _filters
from ._boards import Position
from ._outcome import CLASSES, Outcome

Path = Union[str, "os.PathLike[str]"]

# By the index of a class: what Left gets by moving first, and what Right does.
_RESULTS = np.array([[1, 1, 1, 0, 0, 0, -1, -1, -1], [-1, 0, 1] * 3], dtype=np.int8)


@dataclass(frozen=True)
class Picture:
    """A position with the result of every move. A notebook shows it."""

    position: str
    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


class Table:
    """An open table file. Threads may share one, and it can be sent to another process.

    A position is text: "X.O/.X./...", "c3 b4", "1,0,4", or a state of OpenSpiel; or one board.
    Batch calls take arrays of shape (n, rows, columns) or (n, cells), with 1 for Left, -1 for Right
    and 0, and in Amazons 2 for an arrow; in Nim, heap sizes; in `colouring:`, colours from 1. Their
    `to_move` is "left", "right", "auto", 1, -1, or an array of n sides.
    """

    def __init__(self, path: Path, *, threads: int | None = None) -> None:
        self._path = os.path.abspath(path)
        self._table = _core.Table(os.fsencode(path))
        self._threads = threads or 0
        self._info = self._table.info()
        self._heaps = self._info["from"][:1].isdigit()

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._path,), {"_threads": self._threads}

    def __repr__(self) -> str:
        return f"<posdb.Table of {self._info['game']}{', misère' * self._info['misere']}>"

    def _repr_svg_(self) -> str:
        return self.show().svg

    @property
    def info(self) -> dict[str, Any]:
        """What `posdb info --json` gives, with counts as ints, and `columns` and `rows`."""
        return self._table.info()

    def outcome(self, position: Position) -> Outcome:
        return Outcome(self._table.outcome(self._text(position)))

    def side_to_move(self, position: Position) -> str:
        """Whose turn it is, "left" or "right": by a list of moves, or else by the stones."""
        return "right" if self._table.right_is_to_move(self._text(position)) else "left"

    def moves(self, position: Position) -> dict[str, Any]:
        """Each side's result, best moves and any depth, as `posdb query --json --moves` does."""
        text = self._table.spell(self._text(position))
        answer: dict[str, Any] = {"position": text, "class": self.outcome(text)}
        for side in ("left", "right") if answer["class"] is not Outcome.ILLEGAL else ():
            result, best, depth = self._table.turn(text, side == "right")
            answer[side] = {"result": result, "best": best}
            if depth is not None:
                answer[side]["depth"] = depth
        return answer

    def show(self, position: Position | None = None) -> Picture:
        text = self._info["from"] if position is None else self._table.spell(self._text(position))
        return Picture(text, self._table.draw(text))

    def boards(self, positions: Iterable[Position]) -> NDArray[Any]:
        """The positions as one array, of the shape that `sample` gives."""
        if isinstance(positions, str):
            raise ValueError("boards() takes a list of positions, not one")
        boards = self._table.read_boards([self._text(position) for position in positions])
        return boards if self._heaps else boards.astype(np.int8)

    def positions(self, boards: ArrayLike) -> list[str]:
        """Each board in its standard spelling."""
        rows = self._rows(boards)
        return self._table.spell_heaps(rows) if self._heaps else self._table.spell_boards(rows)

    def sample(self, n: int | None, seed: int = 0, *, per_tier: bool = False,
               classes: str | Iterable[str] | None = None, stones: _filters.Stones | None = None,
               reachable: bool = False, unfinished: bool = False, critical: bool = False,
               balanced: bool = False, stage: str | None = None, difficulty: str | None = None,
               to_move: str | int = "auto", tries: int | None = None,
               max_rows: int | None = None) -> dict[str, NDArray[Any]]:
        """A training set of n positions, or with None of all, as `posdb export` would pick them.

        `boards` and `to_move` are the inputs. `results` is the value target: +1, 0 or -1 for the
        mover. `move_results` is the policy target: what the call of that name gives, with -2
        where there is no move. A table with depths adds `depths`, which is -1 in a draw. It warns
        if it finds fewer positions than were asked for.
        """
        if per_tier and n is None:
            raise ValueError("per_tier needs n, the number for each stone count")
        if reachable and _filters.side(to_move) != "auto":
            raise ValueError("in a reachable position, the stones say who is to move; drop to_move")
        counts = {"n": n, "seed": seed, "tries": tries, "max_rows": max_rows}
        flags = {"per_tier": per_tier, "reachable": reachable, "unfinished": unfinished,
                 "critical": critical, "balanced": balanced}
        arrays, shortfall = self._table.sample(
            {**{name: _filters.count(name, number) for name, number in counts.items()},
             **{name: bool(flag) for name, flag in flags.items()},
             "classes": _filters.classes(classes), "stones": _filters.stones(stones),
             "stage": _filters.word(stage), "difficulty": _filters.word(difficulty),
             "to_move": _filters.side(to_move)}, self._threads)
        if shortfall:
            warnings.warn(shortfall, stacklevel=2)
        return arrays

    def outcomes(self, boards: ArrayLike) -> NDArray[np.int8]:
        """Each board's class, as an index into CLASSES."""
        rows = self._rows(boards)
        ask: Callable[[NDArray[Any], int], bytes] = self._table.outcomes
        if self._heaps:
            ask = self._table.outcomes_of_heaps
        return _in_slices(len(rows), 1 << 20, lambda part: ask(rows[part], self._threads))

    def results(self, boards: ArrayLike, to_move: ArrayLike) -> NDArray[np.int8]:
        """+1, 0 or -1 for each board's mover. An illegal board has none, and is a ValueError."""
        rows = self._rows(boards)
        right = self._right_moves(to_move, rows)
        outcomes = self.outcomes(rows)
        illegal = np.flatnonzero(outcomes == CLASSES.index(Outcome.ILLEGAL))
        if illegal.size:
            raise ValueError(f"board {illegal[0]} breaks the rules, so it has no result")
        return _RESULTS.take(outcomes + right.view(np.int8) * _RESULTS.shape[1])

    def move_results(self, boards: ArrayLike, to_move: ArrayLike) -> np.ma.MaskedArray[Any, Any]:
        """+1, 0 or -1 for the best move on each cell, masked where there is no move.

        Where pieces move, the shape is (n, cells, cells), and [k, i, j] is for a move from cell i
        to cell j. One that puts a stone on i, or takes it off the board, is at [k, i, i].
        """
        rows = self._rows(boards)
        if self._heaps:
            raise ValueError("a move in Nim is not a cell; use moves()")
        right = self._right_moves(to_move, rows)
        shape = (*rows.shape, rows.shape[1]) if self._table.pieces_move() else np.shape(boards)
        codes = _in_slices(len(rows), 1 << 16, lambda part: self._table.move_results(
            rows[part], right[part], self._threads)).reshape(shape)
        no_move = codes == _core.NO_MOVE
        return np.ma.MaskedArray(codes * ~no_move, no_move)  # type: ignore[no-untyped-call]

    def _right_moves(self, to_move: ArrayLike, rows: NDArray[Any]) -> NDArray[np.bool_]:
        if not (isinstance(to_move, str) and to_move.lower() == "auto"):
            return _boards.right_moves(to_move, rows)
        if self._heaps:
            return np.zeros(len(rows), dtype=np.bool_)
        return np.frombuffer(self._table.right_moves(rows), dtype=np.bool_)

    def _text(self, position: Position) -> str:
        return _boards.as_text(position, self._table.spell_board)

    def _rows(self, boards: ArrayLike) -> NDArray[Any]:
        return _boards.as_rows(np.asarray(boards), self._info, self._heaps)


def _in_slices(count: int, step: int, ask: Callable[[slice], bytes]) -> NDArray[np.int8]:
    """Between slices, Python can notice Ctrl-C."""
    answers = bytearray().join(ask(slice(i, i + step)) for i in range(0, count, step))
    return np.frombuffer(answers, dtype=np.int8)


def open(path: Path, *, threads: int | None = None) -> Table:
    """Opens a table file. Batch calls use `threads` threads; by default, all."""
    return Table(path, threads=threads)
