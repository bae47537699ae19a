"""Checks the arrays that calls take."""
from typing import Any, Callable, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

Position = Union[str, ArrayLike]


def as_text(position: Position, spell_board: Callable[[NDArray[Any]], str]) -> str:
    """What is no array stands for its text, as a state of OpenSpiel does."""
    if isinstance(position, str) or not (hasattr(position, "__array__")
                                         or isinstance(position, (list, tuple))):
        return str(position)
    board = np.asarray(position)
    if board.ndim == 0:
        return str(position)
    if board.dtype.kind not in "iuf":
        raise ValueError(f"a board must hold numbers, not {board.dtype}")
    return spell_board(board)


def as_rows(boards: NDArray[Any], info: dict[str, Any], heaps: bool) -> NDArray[Any]:
    """One row for each board, in the type that the library takes."""
    sites = len(info["names"]) + (2 if info["hand"] else 0)
    shapes: list[tuple[int, ...]] = [(sites,)]
    if info["rows"]:
        shapes.insert(0, (info["rows"], info["columns"]))
    if boards.shape[1:] not in shapes:
        wanted = " or ".join(f"(n, {', '.join(map(str, shape))})" for shape in shapes)
        raise ValueError(f"boards of {info['game']} have shape {wanted}, not {boards.shape}")
    if boards.dtype.kind not in "iuf":
        raise ValueError(f"boards must hold numbers, not {boards.dtype}")
    with np.errstate(invalid="ignore"):
        rows = np.ascontiguousarray(boards, dtype=np.int32 if heaps else np.int8)
    # A cast would turn 255 into -1, and 0.5 into 0.
    if rows.dtype != boards.dtype and not np.array_equal(rows, boards):
        raise ValueError(f"a board holds {boards[rows != boards][0]}, "
                         "where small whole numbers belong")
    return rows.reshape(len(boards), sites)


def right_moves(to_move: ArrayLike, rows: NDArray[Any]) -> NDArray[np.bool_]:
    """For each board, whether Right is to move."""
    sides = np.asarray(to_move)
    if sides.dtype.kind == "U":
        sides = np.char.lower(sides)
        sides = (sides == "left").astype(np.int8) - (sides == "right")
    if (sides.dtype.kind not in "iuf" or sides.shape not in ((), (len(rows),))
            or np.any(np.abs(sides) != 1)):
        raise ValueError('to_move is "left", "right", "auto", 1 (Left), -1 (Right), or an array '
                         "with a side for each board")
    return np.ascontiguousarray(np.broadcast_to(sides < 0, len(rows)))
