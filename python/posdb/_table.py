from __future__ import annotations

import json
import os
import warnings
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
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


def memory_in_bytes(memory: int | str | None) -> int:
    return 0 if memory is None else max(1, _core.parse_bytes(str(memory)))


@dataclass(frozen=True)
class _Recipe:
    """All that another process needs to open the same table."""

    source: bytes
    is_game: bool
    threads: int
    memory: int
    depth: bool
    time_limit: float | None
    misere: bool = False
    graph_format: str = "auto"
    engine: str = "auto"


class Table:
    """A table file, an opening book, or a game. Threads may share one, and it can be pickled.

    What a book or a game lacks is searched. Ctrl-C stops that, and the time limit raises
    TimeoutError; what had been proved is kept.

    A position is text: "X.O/.X./...", "c3 b4", "1,0,4", or a state of OpenSpiel; or one board.
    Batch calls take arrays of shape (n, rows, columns) or (n, cells), with 1 for Left, -1 for Right
    and 0, and in Amazons 2 for an arrow; in Nim, heap sizes; in `colouring:`, colours from 1. In
    Morris, Left's hand and Right's follow the cells. `to_move` is "left", "right", "auto", 1, -1,
    or an array of n sides.
    """

    def __init__(self, path: Path, *, threads: int | None = None, memory: int | str | None = None,
                 depth: bool = False, time_limit: float | None = None) -> None:
        recipe = _Recipe(os.fsencode(path), False, threads or 0, memory_in_bytes(memory), depth,
                         time_limit)
        self._adopt(replace(recipe, source=os.path.abspath(recipe.source)),
                    _core.Table(*astuple(recipe)))

    def _adopt(self, recipe: _Recipe, table: _core.Table) -> None:
        self._recipe = recipe
        self._table = table
        self._threads = recipe.threads
        self._info = table.info()
        self._heaps = self._info["from"][:1].isdigit()

    def __reduce__(self) -> tuple[Any, ...]:
        return _table_from, (self._recipe,)

    def with_time_limit(self, seconds: float | None) -> Table:
        """The same table, with another limit for each call. The two share what they prove."""
        return _table_from(replace(self._recipe, time_limit=seconds),
                           self._table.with_time_limit(seconds))

    def __repr__(self) -> str:
        return f"<posdb.Table of {self._info['game']}{', misère' * self._info['misere']}>"

    def _repr_svg_(self) -> str:
        return self.show().svg

    @property
    def info(self) -> dict[str, Any]:
        """What `posdb info --by-stones --json` gives, with counts as ints, `columns` and `rows`."""
        return {**self._table.info(), **self._longest}

    @cached_property
    def _longest(self) -> dict[str, Any]:
        return self._table.longest()

    def outcome(self, position: Position) -> Outcome:
        return Outcome(self._table.outcome(self._text(position)))

    def side_to_move(self, position: Position) -> str:
        """Whose turn it is, "left" or "right": by a list of moves, or else by the stones."""
        return "right" if self._table.right_is_to_move(self._text(position)) else "left"

    def result(self, position: Position, to_move: str | int = "auto") -> str:
        """What the mover gets: "win", "draw" or "loss". Nothing is searched for the other side."""
        return self._table.result(*self._question(position, to_move))

    def depth(self, position: Position, to_move: str | int = "auto") -> int | None:
        """The moves to the end, or None in a draw. It is searched if it is not stored."""
        return self._table.depth(*self._question(position, to_move))

    def score(self, position: Position, to_move: str | int = "auto") -> int:
        """In Connect Four, the score of Pons's solver: 0 for a draw, and more for a sooner win."""
        return self._table.score(*self._question(position, to_move))

    def turn(self, position: Position, to_move: str | int = "auto") -> dict[str, Any]:
        """The mover's `result` and `best` moves; with depths, any `depth` and `score` too."""
        found = self._table.turn(*self._question(position, to_move))
        return {key: value for key, value in zip(("result", "best", "depth", "score"), found)
                if value is not None}

    def toughest_move(self, position: Position, to_move: str | int = "auto") -> str | None:
        """A quickest win, or else the best move that is hardest to answer; None without a move."""
        return self._table.toughest_move(*self._question(position, to_move))

    def judge(self, player: Callable[[str, str], str], games: int = 100, seed: int = 0, *,
              result: str | None = None, stones: _filters.Span | None = None,
              depth: _filters.Span | None = None, stage: str | None = None, distinct: bool = False,
              check_limit: float = 10) -> dict[str, Any]:
        """Plays whole games against `player`, and gives what `posdb judge --games --json` does.

        `player(position, to_move)` gets a position's text and "left" or "right", and returns a
        move such as "b2". It is called on another thread. The filters choose the openings.
        """
        if not check_limit > 0:
            raise ValueError("check_limit must be above 0")
        report: dict[str, Any] = json.loads(self._table.judge(
            lambda position, right: str(player(position, "right" if right else "left")),
            getattr(player, "__name__", "player"), _filters.count("games", games) or 0, check_limit,
            {"seed": _filters.count("seed", seed), "result": _filters.word(result),
             "stones": _filters.span("stones", stones), "depth": _filters.span("depth", depth),
             "stage": _filters.word(stage), "distinct": bool(distinct)}))
        return report

    def moves(self, position: Position) -> dict[str, Any]:
        """Each side's result, best moves and any depth, as `posdb query --json --moves` does."""
        text = self._table.spell(self._text(position))
        answer: dict[str, Any] = {"position": text, "class": self.outcome(text)}
        for side in ("left", "right") if answer["class"] is not Outcome.ILLEGAL else ():
            answer[side] = self.turn(text, side)
            answer[side].pop("score", None)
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
               classes: str | Iterable[str] | None = None, stones: _filters.Span | None = None,
               reachable: bool = False, unfinished: bool = False, critical: bool = False,
               balanced: bool = False, stage: str | None = None, difficulty: str | None = None,
               to_move: str | int = "auto", tries: int | None = None,
               max_rows: int | None = None, playouts: bool = False, with_depth: bool = False,
               max_nodes: int | None = None, result: str | None = None,
               depth: _filters.Span | None = None, only_move: bool = False, distinct: bool = False,
               value: bool = False) -> dict[str, NDArray[Any]]:
        """A training set of n positions, or with None of all, as `posdb export` would pick them.

        `boards` and `to_move` are the inputs. `results` is the value target: +1, 0 or -1 for the
        mover. `move_results` is the policy target: what the call of that name gives, with -2
        where there is no move. A table with depths adds `depths`, which is -1 in a draw. It warns
        if it finds fewer positions than were asked for. `value` adds `values`, which are texts,
        `means` and `temperatures`.

        A book or a large game always draws its positions from `playouts`, and leaves out those
        whose search passes `max_nodes`.
        """
        if per_tier and n is None:
            raise ValueError("per_tier needs n, the number for each stone count")
        if reachable and _filters.side(to_move) != "auto":
            raise ValueError("in a reachable position, the stones say who is to move; drop to_move")
        counts = {"n": n, "seed": seed, "tries": tries, "max_rows": max_rows,
                  "max_nodes": max_nodes}
        flags = {"per_tier": per_tier, "reachable": reachable, "unfinished": unfinished,
                 "critical": critical, "balanced": balanced, "with_depth": with_depth,
                 "only_move": only_move, "distinct": distinct, "value": value,
                 "playouts": playouts or self._table.searches()}
        arrays, values, shortfall = self._table.sample(
            {**{name: _filters.count(name, number) for name, number in counts.items()},
             **{name: bool(flag) for name, flag in flags.items()},
             "classes": _filters.classes(classes), "stones": _filters.span("stones", stones),
             "result": _filters.word(result), "depth": _filters.span("depth", depth),
             "stage": _filters.word(stage), "difficulty": _filters.word(difficulty),
             "to_move": _filters.side(to_move)})
        if value:
            for i, (name, kind) in enumerate([("values", str), ("means", float),
                                              ("temperatures", float)]):
                arrays[name] = np.array([row[i] for row in values], dtype=kind)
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
        if self._table.searches() and not self._heaps:
            return np.frombuffer(bytearray(self._table.results(rows, right)), dtype=np.int8)
        outcomes = self.outcomes(rows)
        illegal = np.flatnonzero(outcomes == CLASSES.index(Outcome.ILLEGAL))
        if illegal.size:
            raise ValueError(f"board {illegal[0]} breaks the rules, so it has no result")
        return _RESULTS.take(outcomes + right.view(np.int8) * _RESULTS.shape[1])

    def move_results(self, boards: ArrayLike, to_move: ArrayLike) -> np.ma.MaskedArray[Any, Any]:
        """+1, 0 or -1 for the best move on each cell, masked where there is no move.

        Where pieces move, the shape is (n, cells, cells), and [k, i, j] is for a move from cell i
        to cell j. One that puts a stone on i, or takes it off the board, is at [k, i, i]. A move
        that closes a mill has the result of its best capture.
        """
        rows = self._rows(boards)
        if self._heaps:
            raise ValueError("a move in Nim is not a cell; use moves()")
        right = self._right_moves(to_move, rows)
        cells = len(self._info["names"])
        shape = (len(rows), cells, cells) if self._table.pieces_move() else np.shape(boards)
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

    def _question(self, position: Position, to_move: str | int) -> tuple[str, bool]:
        text = self._text(position)
        side = _filters.side(to_move)
        if side not in ("left", "right", "auto"):
            raise ValueError(f"to_move: {to_move!r} is not left, right or auto")
        return text, self._table.right_is_to_move(text) if side == "auto" else side == "right"

    def _text(self, position: Position) -> str:
        return _boards.as_text(position, self._table.spell_board)

    def _rows(self, boards: ArrayLike) -> NDArray[Any]:
        return _boards.as_rows(np.asarray(boards), self._info, self._heaps)


def _in_slices(count: int, step: int, ask: Callable[[slice], bytes]) -> NDArray[np.int8]:
    """Between slices, Python can notice Ctrl-C."""
    answers = bytearray().join(ask(slice(i, i + step)) for i in range(0, count, step))
    return np.frombuffer(answers, dtype=np.int8)


def _table_from(recipe: _Recipe, core: _core.Table | None = None) -> Table:
    table = Table.__new__(Table)
    table._adopt(recipe, core or _core.Table(*astuple(recipe)))
    return table


def game(name: str, *, misere: bool = False, graph_format: str = "auto", engine: str = "auto",
         threads: int | None = None, memory: int | str | None = None, depth: bool = False,
         time_limit: float | None = None) -> Table:
    """A table of a game such as "connect4:7x6", with no file. The last options are as in `open`.

    A small game is solved now, in memory, and a large one is searched when asked. The engine
    "table" or "search" makes that choice.
    """
    return _table_from(_Recipe(os.fsencode(name), True, threads or 0, memory_in_bytes(memory),
                               depth, time_limit, misere, graph_format, engine))


def open(path: Path, *, threads: int | None = None, memory: int | str | None = None,
         depth: bool = False, time_limit: float | None = None) -> Table:
    """Opens a table file or an opening book.

    Batches and searches use `threads` threads; by default, all. Searches keep within `memory`, and
    each call within `time_limit` seconds. With `depth`, `turn` and `moves` give depths even where
    those must be searched.
    """
    return Table(path, threads=threads, memory=memory, depth=depth, time_limit=time_limit)
