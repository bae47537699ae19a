import os
import time
from typing import Any, Callable

from . import _core
from ._boards import Position, as_text
from ._outcome import Outcome
from ._table import Path, Table, memory_in_bytes

Progress = Callable[[str, float | None], object]


def watcher(progress: Progress | None, time_limit: float | None) -> Progress:
    began = time.monotonic()

    def watch(phase: str, share: float | None) -> None:
        if time_limit is not None and time.monotonic() - began > time_limit:
            raise TimeoutError(f"stopped by the time limit of {time_limit} s")
        if progress is not None:
            progress(phase, share)

    return watch


def spelled(position: Position | None, game: str, graph_format: str = "auto") -> str | None:
    if position is None:
        return None
    return as_text(position, lambda board: _core.spell_board(game, graph_format, board))


def generate(game: str, path: Path, *, misere: bool = False, from_position: Position | None = None,
             depth: bool = False, no_depth: bool = False, engine: str = "auto",
             graph_format: str = "auto", full: bool = False, force: bool = False,
             skip_existing: bool = False, restart: bool = False, work_dir: Path = "",
             threads: int | None = None, memory: int | str | None = None,
             time_limit: float | None = None, progress: Progress | None = None,
             opening: int | None = None) -> Table:
    """Solves every position of a game into a table file, and opens it.

    The options are those of `posdb generate`. The engine is "auto", "dense", "diagram" or
    "frontier". A game that can repeat stores depths unless `no_depth` is given. With `opening`, the
    file is a book of so many moves, and what it lacks is searched when asked.

    `progress(phase, share)` is called about ten times a second. Ctrl-C, the time limit, or an
    exception from `progress` leaves a checkpoint, which the same call resumes.
    """
    start = spelled(from_position, game, graph_format)
    _core.generate(game, os.fsencode(path), misere, start, depth, engine, graph_format,
                   force, skip_existing, restart, os.fsencode(work_dir), full, no_depth,
                   opening, threads or 0, memory_in_bytes(memory), watcher(progress, time_limit))
    return Table(path)


def forecast(game: str, path: Path = "", *, misere: bool = False,
             from_position: Position | None = None, depth: bool = False, no_depth: bool = False,
             engine: str = "auto", graph_format: str = "auto", full: bool = False,
             work_dir: Path = "", threads: int | None = None, memory: int | str | None = None,
             time_limit: float | None = None, opening: int | None = None) -> dict[str, Any]:
    """What `generate` would take, with the keys of `posdb generate --dry-run --json`."""
    start = spelled(from_position, game, graph_format)
    values = _core.forecast(game, os.fsencode(path), misere, start, depth, engine, graph_format,
                            os.fsencode(work_dir), full, no_depth, opening, threads or 0,
                            memory_in_bytes(memory), watcher(None, time_limit))
    return dict(zip(("engine", "memory_bytes", "memory_range", "disk_bytes", "disk_range",
                     "seconds", "fits"), values))


def solve(game: str, position: Position | None = None, *, misere: bool = False,
          engine: str = "auto", threads: int | None = None, memory: int | str | None = None,
          time_limit: float | None = None) -> Outcome:
    """The class of one position, by default the start, with no file."""
    return Outcome(_core.solve(game, spelled(position, game), misere, engine, threads or 0,
                               memory_in_bytes(memory), watcher(None, time_limit)))
