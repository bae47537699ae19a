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
    assert "--depth" in posdb("solve", "hex:3", "--engine", "search", "--depth", status=1).stderr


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
