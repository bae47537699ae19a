#!/usr/bin/env python3
"""A small alpha-beta solver for Hex and m,n,k, which speaks the protocol of `posdb judge`.

    posdb judge ttt.posdb --solver 'python3 examples/alpha_beta.py'

Give it a number, and it looks only so many moves ahead, which the judge will notice.
"""
import itertools
import math
import os
import sys

Board = dict[tuple[int, int], str]

GAME = os.environ.get("POSDB_GAME", "tictactoe").replace("tictactoe", "mnk:3,3,3")
GOAL_SCORE = -1 if os.environ.get("POSDB_MISERE") == "1" else 1
HEX_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))
NODES = itertools.count()


def joins_sides(board: Board, cell: tuple[int, int]) -> bool:
    chain = [cell]
    for x, y in chain:
        chain += [near for dx, dy in HEX_STEPS
                  if board.get(near := (x + dx, y + dy)) == board[cell] and near not in chain]
    axis = 1 if board[cell] == "X" else 0
    return {0, max(board)[axis]} <= {link[axis] for link in chain}


def completes_line(board: Board, cell: tuple[int, int]) -> bool:
    length, (x, y) = int(GAME.split(",")[-1]), cell
    return any(board[cell] * length in "".join(board.get((x + i * dx, y + i * dy), " ")
                                               for i in range(1 - length, length))
               for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)))


def search(board: Board, stone: str, alpha: int, beta: int, depth: float) -> tuple[int, str]:
    """The score for the player of `stone`, from -1 to 1, and a move that gets it."""
    next(NODES)
    reaches_goal = joins_sides if GAME.startswith("hex") else completes_line
    empty = [cell for cell in board if board[cell] == "."]
    if not empty or depth == 0:
        return 0, ""
    best = (-2, "")
    for cell in empty:
        board[cell] = stone
        if reaches_goal(board, cell):
            score = GOAL_SCORE
        else:
            other = "O" if stone == "X" else "X"
            score = -search(board, other, -beta, -max(alpha, best[0]), depth - 1)[0]
        board[cell] = "."
        if score > best[0]:
            best = (score, f"{chr(ord('a') + cell[0])}{cell[1] + 1}")
        if score >= beta:
            break
    return best


def main() -> None:
    depth = int(sys.argv[1]) if len(sys.argv) > 1 else math.inf
    for line in sys.stdin:
        position, side = line.split()
        board = {(x, y): stone for y, row in enumerate(position.split("/"))
                 for x, stone in enumerate(row)}
        first = next(NODES) + 1
        score, move = search(board, "X" if side == "left" else "O", -1, 1, depth)
        print(("loss", "draw", "win")[score + 1], move, f"nodes={next(NODES) - first}", flush=True)


if __name__ == "__main__":
    main()
