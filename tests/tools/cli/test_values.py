import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("words, line", [
    (["value", "nim:100"], "*100"), (["value", "-^"], "v"), (["value", "-v"], "^"),
    (["value", "[nim:1,2]"], "*3"), (["value", "col:path:3", "X.."], "-1/2"),
    (["value", "nodekayles:g6:@"], "*"), (["value", "nodekayles:g6:?"], "0"),
    (["value", "nodekayles:g6::CcJ"], "0"), (["compare", "^*", "0"], "||"),
    (["compare", "-1/2", "-{1|1}"], ">"), (["compare", "nim:1", "*"], "="),
    (["compare", "v", "0"], "<")])
def test_one_line_answers(posdb, words, line):
    assert posdb(*words).stdout == line + "\n"


def test_value_in_json(posdb):
    assert posdb.json("value", "{5|2}") == {
        "value": "{5|2}", "class": "L", "left_stop": "5", "right_stop": "2", "mean": "7/2",
        "temperature": "3/2"}


def test_explain_shows_each_step(posdb):
    lines = posdb("value", "{0,-1,*|*}", "--explain").stdout.splitlines()
    assert "Left's option -1 is dominated by" in lines[1]
    assert "Left's option * is reversible through 0" in lines[2]
    assert lines[-1] == "^"


def test_value_says_where_the_theory_fails(posdb):
    assert "misère" in posdb("value", "nim:3", "--misere", status=1).stderr
    assert "misère" in posdb("solve", "[nim:3] + 1", "--misere", status=1).stderr
    assert "no value" in posdb("value", "tictactoe", status=1).stderr
    assert "unknown game" in posdb("solve", "chess:8", status=1).stderr


def test_the_winning_moves_of_a_sum(posdb):
    assert posdb.json("solve", "[nim:3,4] + [col:path:3 X..] + 1/2", "--moves")["left"] == {
        "result": "win", "best": ["1:3,3"]}
    assert posdb.json("solve", "1 - [col:path:2 O.]", "--moves")["right"] == {
        "result": "loss", "best": ["2:1"]}


@pytest.mark.parametrize("rules, wanted, counts", [
    ("snort", "P", [0, 0, 0, 1, 0, 6, 5]), ("col", "N", [1, 0, 0, 2, 6, 29, 284])])
def test_sweep_counts_connected_graphs(posdb, rules, wanted, counts):
    for vertices, count in enumerate(counts, 1):
        graphs = subprocess.check_output(["nauty-geng", "-qc", str(vertices)], text=True)
        lines = posdb("sweep", rules, input=graphs).stdout.splitlines()
        rows = [line.split("\t") for line in lines]
        assert [row[0] for row in rows] == graphs.split()
        assert sum(row[1] == wanted for row in rows) == count


def test_sweep_goes_on_past_a_bad_line(posdb):
    Path("g.g6").write_bytes(b">>graph6<<Bg\r\nD?\r\n>>graph6<<Bw\r\n:CcJ\r\n")
    done = posdb("sweep", "nodekayles", "g.g6", "--value", status=1)
    assert done.stdout == "Bg\tN\t*2\nD?\terror\nBw\tN\t*\n:CcJ\tP\t0\n"
    assert "line 2" in done.stderr
