import json
import os

import pytest

NEARLY_ACROSS = "/".join([".....X....."] * 10 + ["..........."])


@pytest.mark.parametrize("engine", ["auto", "table", "values", "search"])
def test_every_engine_gives_the_same_answer(posdb, engine):
    answer = posdb.json("solve", "snort:path:5", "--moves", "--engine", engine)
    assert (answer["class"], answer["left"]["best"]) == ("N", ["2"])
    assert ("nodes" in answer) == (engine == "search")


def test_an_engine_that_does_not_suit_is_refused(posdb):
    assert "no value" in posdb("solve", "hex:3", "--engine", "values", status=1).stderr
    assert "--depth" in posdb("solve", "hex:3", "--engine", "values", "--depth", status=1).stderr


def test_a_large_board_is_searched(posdb):
    assert posdb.json("solve", "hex:11", NEARLY_ACROSS)["class"] == "L"
    assert posdb.json("solve", "hex:7", "d4", "--to-move", "auto")["result"] == "loss"


@pytest.mark.parametrize("game, winner", [("hex:6", "L"), ("tictactoe", "D"), ("mnk:6,6,3", "L")])
def test_a_line_of_best_play_ends_as_the_result_says(posdb, game, winner):
    line = posdb.json("solve", game, "--line")["line"]
    end = posdb.json("solve", game, " ".join(line), "--moves")
    assert (end["class"], end["left"]["best"], end["right"]["best"]) == (winner, [], [])


def test_positions_come_from_standard_input(posdb):
    done = posdb("solve", "hex:5", "-", "--json", input="c3\nz9\n# none\na1\n", status=1)
    assert [json.loads(line)["class"] for line in done.stdout.splitlines()] == ["L", "error", "N"]
    assert "line 2" in done.stderr
    waiting, writer = os.pipe()  # Filled before the program can look.
    os.write(writer, b"c3\n")
    assert "give -" in posdb("solve", "hex:5", input=None, stdin=waiting).stderr
    os.close(waiting)
    os.close(writer)


def test_a_limit_says_what_was_proved(posdb):
    rows = ["." * 19] * 19
    rows[:18] = ["X" + "." * 18] * 17 + ["X" + "O" * 9 + "." * 9]
    rows[18] = ".O" + "." * 17
    said = posdb("solve", "hex:19", "/".join(rows), "--moves", "--time-limit", "1s", status=1)
    assert "Left moving first: win" in said.stderr


def test_gtp_and_play_guess_on_a_large_board(posdb):
    replies = posdb("gtp", "--time-limit", "0.2s", input="boardsize 13\ngenmove b\n"
                    "dfpn-solve-state w\n").stdout.split("\n\n")
    assert replies[1].startswith("= ") and "in time" in replies[2]
    assert "posdb plays" in posdb("play", "hex:11", "--time-limit", "0.2s", input="f6\n").stdout


def test_a_search_gives_depths_and_the_scores_of_connect_four(posdb):
    posdb("generate", "connect4:5x4", "-o", "t.posdb", "--depth")
    for moves in ("33", "3324", "121212", "1212121"):
        found = posdb.json("solve", "connect4:5x4", moves, "--depth", "--to-move", "auto",
                           "--moves")
        stored = posdb.json("query", "t.posdb", moves, "--to-move", "auto", "--moves")
        mover = found["to_move"]
        assert "nodes" in found and found[mover] == stored[mover]
        assert (found.get("depth"), found["score"]) == (stored.get("depth"), stored["score"])
    # X wins with the fourth of its 21 stones.
    found = posdb.json("solve", "connect4:7x6", "4455", "--depth", "--to-move", "auto")
    assert (found["result"], found["depth"], found["score"]) == ("win", 3, 18)
    found = posdb.json("solve", "hex:9", "e1 a1 e2 a2 e3 a3 e4 a4 e5 a5 e6 a6 e7 a7", "--depth",
                       "--to-move", "auto")
    assert (found["result"], found["depth"]) == ("win", 3)


def test_the_other_side_never_holds_up_the_movers_answer(posdb):
    asked = ("solve", "connect4:7x6", "4455", "--to-move", "left")
    assert posdb(*asked).stdout.split()[1:] == ["?", "win"]
    assert posdb.json(*asked)["class"] is None
