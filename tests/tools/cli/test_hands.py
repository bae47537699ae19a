"""Games with hands and captures, through every command."""
import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest

# Morris on 3x3 points with four stones each, whose table takes no time.
SMALL = """
lines = [["a1", "b1", "c1"], ["a2", "b2", "c2"], ["a3", "b3", "c3"],
         ["a1", "a2", "a3"], ["b1", "b2", "b3"], ["c1", "c2", "c3"], ["a1", "b2"]]
hands = 4
moves = [". -> X", { pair = "X. -> .X", if = { count = "X", where = "hand", at_most = 0 } }]
captures = { after = { line = "XXX" }, spares = { line = "OOO" } }
illegal = [{ count = "X", where = "both", at_least = 5 },
           { count = "O", where = "both", at_least = 5 }]
left.wins = { count = "O", where = "both", at_most = 2 }
right.wins = { count = "X", where = "both", at_most = 2 }
both = "illegal"
"""
MILL_AHEAD = "XX.OO....:2,2"


@pytest.fixture
def table(posdb):
    Path("small.toml").write_text(SMALL)
    posdb("generate", "rules:small.toml", "-o", "t.posdb")
    return "t.posdb"


def positions(posdb, table, text):
    return [line.split("\t")[0] for line in posdb("query", table, input=text).stdout.splitlines()]


def test_the_forms_of_a_position(posdb, table):
    upside_down = "3 .--.--.\n  |  |  |\n2 O--O--.\n  |  |  |\n1 X--X--.\nin hand: X 2, O 2"
    for text in ("XX./OO./...:2,2", "x x . / o o . / . . . : 2, 2", "A1 a2, B1 b2", upside_down,
                 "[1, 1, 0, -1, -1, 0, 0, 0, 0, 2, 2]", posdb("show", table, MILL_AHEAD).stdout):
        assert posdb.json("query", table, text)["position"] == MILL_AHEAD


@pytest.mark.parametrize("text, error", [
    ("XX.OO....", "ends with the hands, as in :4,4"),
    ("[[1, 1, 0], [2, 2, 0], [0, 0, 0]]", "ends with the hands"),
    ("XX.OO....:2", "is not two hands"),
    ("XX.OO....:2,2,2", "is not two hands"),
    ("XX.OO....:2,5", "Right's hand"),
    ("XX/.OO./...:2,2", "row 1 has 2 points"),
    (".........:4,1", "not in the table"),
    ("a1 a2 b1 b2 c1", "must also take a stone; try c1xa2 or c1xb2"),
    ("a1 a2 b1 b2 c1-a2", "an x stands before the stone that is taken"),
    ("a1 a2 b1 b2 c1xa1", "no stone there that may be taken"),
    ("a1 a2 b1 b2 c3xa2", "no such move"),
    ("a1 a1", "is taken"),
    ("a1 b1 c1 a2 b2 c3 a3 c2 a3xb3", "an x stands before the stone that is taken"),
])
def test_what_is_refused(posdb, table, text, error):
    assert error in posdb("query", table, text, status=1).stderr


def test_the_comma_of_the_hands_separates_nothing(posdb, table):
    for text in ("{}", "{} N", "{},N,left", '"{}",3', "{},3", "{}\t3", "{};3", "{} 3 # note",
                 "id,position,n\n7,{},3", '{{"position": "{}"}}'):
        assert positions(posdb, table, text.format(MILL_AHEAD) + "\n") == [MILL_AHEAD]
    posdb("query", table, input="XX.OO....:2\t2\n", status=1)


def test_pictures(posdb, table):
    played = posdb("play", table, MILL_AHEAD, "--first", "left").stdout
    assert """
    a   b   c
  1 X───X───.
    │ ╲ │   │
  2 O───O───.
    │   │   │
  3 .───.───.

in hand: X 2, O 2
""" in played
    shown = posdb("show", table, MILL_AHEAD).stdout
    assert re.search(r"1 X───X───- +1 X───X───", shown) and "c1xa2" in shown
    posdb("show", table, "a1", "-o", "t.svg")
    assert re.findall(r">(\d) in hand<", Path("t.svg").read_text()) == ["3", "4"] * 2
    # Left moves twice here, so the table has no class for what follows.
    posdb("tree", table, "a1", "--levels", "1", "-o", "t.dot")
    assert "XX.......:2,4\\n?" in Path("t.dot").read_text()


def test_info_says_what_is_covered(posdb, table):
    text = posdb("info", table).stdout
    assert "the 13 pairs of hands" in text and "other hands, such as :4,2" in text
    assert posdb.json("info", table)["hand"] == 4


def test_an_export_lists_the_table_and_passes_the_judge(posdb, table):
    rows = list(csv.DictReader(io.StringIO(posdb("export", table, "--format", "csv").stdout)))
    assert len({row["position"] for row in rows}) == len(rows)
    assert len(rows) == int(posdb.json("info", table)["positions"])
    for filters in (["--moves"], ["--reachable"], ["--playouts"], ["--critical", "--distinct"]):
        for name in ("s.csv", "s.tsv", "s.jsonl"):
            posdb("export", table, *filters, "--sample", "40", "-o", name)
            assert posdb.json("judge", table, "--answers", name)["ok"]


def test_reachable_positions_are_those_of_play(posdb, table):
    rows = posdb("export", table, "--reachable", "--stones", "0-2", "--json").stdout.splitlines()
    hands = [json.loads(row)["position"][-3:] for row in rows]
    assert [hands.count(pair) for pair in ("4,4", "3,4", "3,3", "4,3")] == [1, 9, 72, 0]


def test_arrays_end_with_the_hands(posdb, table):
    Path("p.txt").write_text(MILL_AHEAD)
    posdb("export", table, "--positions", "p.txt", "--to-move", "left", "-o", "t.npz")
    arrays = np.load("t.npz")
    assert arrays["boards"].tolist() == [[1, 1, 0, -1, -1, 0, 0, 0, 0, 2, 2]]
    assert np.argwhere(arrays["move_results"][0] > -2).tolist() == [[i, i] for i in (2, 5, 6, 7, 8)]


@pytest.mark.parametrize("how", [["--sample", "20"], ["--games", "4"],
                                 ["--sample", "10", "--playouts", "--send", "moves"]])
def test_the_baseline_passes(posdb, table, how):
    assert posdb.json("judge", table, "--solver", f"{posdb.path} baseline", *how)["ok"]


def test_a_table_without_depths_plays_to_the_end(posdb, table):
    posdb("generate", "rules:small.toml", "--no-depth", "-o", "bare.posdb")
    said = drawn = ""
    with posdb.start("play", "bare.posdb", MILL_AHEAD, "--first", "left") as game:
        while "Type undo or quit" not in said:
            said = game.stdout.readline()
            assert said
            drawn = "" if "posdb plays" in said else drawn + said
            if said.startswith("in hand") and "Your move" in drawn:
                print(posdb.json("query", table, drawn, "--moves")["left"]["best"][0],
                      file=game.stdin, flush=True)
        game.stdin.close()
    assert "posdb wins" in said
