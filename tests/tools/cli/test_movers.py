"""A list of moves tells every command whose turn it is."""
import json
from pathlib import Path

import pytest

# After these moves Right is to move, and wins. Left would be, had Right filled two cells at once.
GAME, MOVES = "rules:r.toml", "a1 b1 c1"


@pytest.fixture(autouse=True)
def table(posdb):
    Path("r.toml").write_text(
        'board = "grid:5x1"\nstates = "X"\nleft.places = "X"\nright.places = ["X", "XX"]\n')
    posdb("generate", GAME, "-o", "t.posdb")


@pytest.mark.parametrize("moves", [MOVES, "1. a1 b1 2. c1", "a1b1c1", '["a1", "b1", "c1"]'])
def test_in_answers(posdb, moves):
    for words in (["solve", GAME, moves], ["solve", GAME, "-"], ["query", "t.posdb", moves],
                  ["query", "t.posdb"]):
        answer = posdb.json(*words, "--to-move", "auto", input=moves)
        assert (answer["to_move"], answer["result"]) == ("right", "win")


def test_in_play(posdb):
    assert posdb.json("solve", GAME, MOVES, "--line")["line"] == ["d1-e1"]
    assert "Your move, as Right" in posdb("play", GAME, MOVES).stdout
    assert posdb("baseline", GAME, input=MOVES).stdout.startswith("win d1-e1")
    trees = []
    for side in ("auto", "right", "left"):
        posdb("tree", GAME, MOVES, "--first", side, "-o", f"{side}.dot")
        trees.append(Path(f"{side}.dot").read_text())
    assert trees[0] == trees[1] != trees[2]


@pytest.mark.parametrize("words, side", [([], "right"), (["--to-move", "left"], "left")])
def test_in_judging_unless_a_side_is_named(posdb, words, side):
    Path("rows").write_text(f"{MOVES}\t{'win' if side == 'right' else 'loss'}\n")
    solver = f"{posdb.path} baseline"
    for source in (["--answers", "rows"], ["--suite", "rows", "--solver", solver]):
        posdb("judge", "t.posdb", *source, *words, "--rows", "out.jsonl")
        assert json.loads(Path("out.jsonl").read_text())["to_move"] == side


def test_a_dash_is_standard_input_even_on_one_cell(posdb):
    assert posdb("solve", "nogo:path:1", "-", input="X\n.\n").stdout == "X\tillegal\n.\tP\n"
