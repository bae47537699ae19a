from pathlib import Path

import pytest


@pytest.mark.parametrize("game, lines, expected", [
    ("tictactoe", "b2\nundo\nundo\nz9\nhint\n",
     ["posdb plays a1", "no move to take back", "no such cell", "Left (X) to move: draw"]),
    ("nim:1,2", "2,2\n1,1\n0,0\n1,0\n", ["heap 1 must be", "posdb plays 0,1", "You win"]),
    ("col:path:4", "0\n1\n2\n", ["own colour", "posdb wins"])])
def test_a_game_in_the_terminal(posdb, game, lines, expected):
    screen = posdb("play", game, input=lines).stdout
    assert [text for text in expected if text not in screen] == []


def test_the_swap_rule(posdb):
    assert "posdb swaps" in posdb("play", "hex:3", "--swap", input="b2\n").stdout
    assert "as Left" in posdb("play", "hex:3", "--swap", "--as", "right", input="swap\n").stdout
    assert "for Hex" in posdb("play", "tictactoe", "--swap", status=1).stderr


def test_the_gtp_engine_satisfies_the_judge(posdb):
    posdb("generate", "hex:4x3", "-o", "t.posdb")
    for engine in ("gtp", "gtp t.posdb"):
        assert posdb.json("judge", "t.posdb", "--gtp", f"{posdb.path} {engine}")["positions"] > 90
    wrong = posdb.json("judge", "t.posdb", "--gtp", f"{posdb.path} gtp --misere", status=1)
    assert wrong["wrong_results"] > 0 and wrong["bad_moves"] > 0


def test_a_position_from_sgf(posdb, ttt):
    Path("g.sgf").write_text("(;FF[4]SZ[3];W[ca];B[swap];W[bb])")
    posdb("generate", "hex:3", "-o", "t.posdb")
    for words in (("query", "t.posdb"), ("solve", "hex:3"), ("solve",)):
        done = posdb(*words, "--sgf", "g.sgf", "--to-move", "auto")
        assert done.stdout == ".../.X./O..\tN\twin\n"
    assert ".../.X./O.." in posdb("show", "--sgf", "g.sgf").stdout
    assert "hex:3x3, not of" in posdb("query", ttt, "--sgf", "g.sgf", status=1).stderr


def test_a_line_from_sgf_starts_with_the_side_to_move(posdb):
    Path("g.sgf").write_text("(;FF[4]SZ[2]AB[b1]AW[a1]PL[W])")
    assert (posdb.json("solve", "--sgf", "g.sgf", "--line")["line"]
            == posdb.json("solve", "hex:2", "OX/..", "--line", "--to-move", "right")["line"]
            != posdb.json("solve", "hex:2", "OX/..", "--line")["line"])


def test_connect_four_takes_letters_and_tells_of_a_full_column(posdb):
    said = posdb("play", "connect4:4x2", "1 1", input="a\na2\nB\n").stdout
    assert "'a': the column is full" in said and "'a2': the column is full" in said
    assert said.count("posdb plays") == 1


@pytest.mark.parametrize("words, lines, expected", [
    (["[nim:3,4] + [col:path:3 X..] + 1/2"], "hint\n1 3,3\nundo\nundo\n4 0\n3 1\n1 9,9\n7\n",
     ["The sum is *7. You win by  1:3,3", "posdb plays", "no move to take back", "from 1 to 3",
      "Left has no move to 1 in {0|1}", "heap 1 must be", "a component's number"]),
    (["* + 1"], "1:0\n2 0\n", ["You win. Type", "the game is over"]),
    (["* + 1", "--as", "right", "--first", "left"], "", ["posdb plays 1:0", "posdb wins"]),
    (["[domineering:2x2] - ([domineering:2x2] + 0)"], "hint\n2 a1-b1\n2 a2-b2\n",
     ["Every move loses", "minus domineering:2x2, where you move as Right", "posdb plays 1:",
      "posdb wins"]),
    (["-1/2 + *", "--first", "right", "--hints"], "", ["as Right", "You win by  2:0"])])
def test_a_sum_in_the_terminal(posdb, words, lines, expected):
    screen = posdb("play", *words, input=lines).stdout
    assert [text for text in expected if text not in screen] == []


def test_what_a_sum_does_not_take(posdb):
    assert "misère" in posdb("play", "* + 1", "--misere", status=1).stderr
    assert "for Hex" in posdb("play", "* + 1", "--swap", status=2).stderr
    assert "expression" not in posdb("play", "5x5.posdb", status=1).stderr
