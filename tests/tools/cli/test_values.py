import re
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


def test_cgsuites_notation_both_ways(posdb):
    printed = {"{0|v*}": "^<2>", "{0,*|v}": "^<2>*", "{^|*}": "^[2]", "{0,^*|0}": "^[2]*",
               "^[3] - ^[2]": "^<3>", "^<1> + v[1]": "0", "+-(1,1*)": "+-{1,1*}",
               "+-(1*)": "+-(1*)",
               "{5|{4|{3|{2|1}}}}": "{5||||4|||3||2|1}",
               "{6|{5|{4|{3|{2|1}}}}}": "{6|{5||||4|||3||2|1}}"}
    powers = [number + arrow + power + star for number in ("", "-1/2") for arrow in "^v"
              for power in ("[2]", "[5]", "<2>", "<5>") for star in ("", "*", "*2", "*7")]
    shown = [*printed.values(), *powers]
    assert posdb("value", "-", input="\n".join([*printed, *shown])).stdout.split() == [
        *printed.values(), *shown]


def test_tinted_and_removed_vertices(posdb):
    assert posdb("value", "snort:path:5", "--left-only", "0,4").stdout == "{4|0,+-1}\n"
    assert posdb("value", "snort:path:5", "--right-only", "0, 4").stdout == "{0,+-1|-4}\n"
    assert posdb("value", "snort:path:5", "--without", "0,4").stdout == "+-2\n"
    for words, cause in [(("col:path:3", "--without", "7"), "no vertex '7'"),
                         (("col:path:3", "--without", "1", "--left-only", "1"), "another list"),
                         (("col:path:3", "X..", "--without", "0"), "is taken"),
                         (("nim:3,4", "--without", "1"), "no vertices to tint")]:
        assert cause in posdb("value", *words, status=1).stderr


def test_rule_files_and_any_game_on_vertices_take_tints(posdb):
    Path("snort.toml").write_text('board = "path:5"\nillegal = [{ pair = "XO" }]\n')
    for tint, expected in [("--left-only", "{4|0,+-1}"), ("--right-only", "{0,+-1|-4}"),
                           ("--without", "+-2")]:
        assert posdb("value", "rules:snort.toml", tint, "0,4").stdout == expected + "\n"
    # Vertex 0 is a liberty that neither side can fill.
    assert posdb("value", "nogo:path:2", "--without", "0").stdout == "*\n"
    assert posdb("value", "nogo:path:2", "--left-only", "0,1").stdout == "1\n"


def test_twins_count_once(posdb):
    assert posdb("value", "snort:star:60").stdout == "+-60\n"


def test_a_thermograph(posdb):
    walls = posdb.json("value", "{4|{1|-1},{2|-6}}", "--thermograph", "t.svg")["thermograph"]
    assert [[(at["temperature"], at["value"]) for at in walls[side]] for side in walls] == [
        [("0", "4"), ("2", "2")], [("0", "1"), ("1", "1"), ("2", "2")]]
    assert "mean 2, temperature 2" in Path("t.svg").read_text()
    assert posdb.json("value", "1/2", "--corners")["thermograph"]["left"] == [
        {"temperature": "0", "value": "1/2"}]
    swept = posdb.json("sweep", "snort", "--value", input="Bg\n")
    assert (swept["mean"], swept["temperature"]) == ("0", "2")


def test_many_expressions(posdb):
    done = posdb("value", "-", input="\ufeff1+1\r\n\n# no\n{1\ncol:path:3 X..\n", status=1)
    assert done.stdout == "2\nerror\n-1/2\n" and "line 4" in done.stderr


def test_a_sweep_that_is_stopped_keeps_what_it_has(posdb):
    hard = "g" + "S~Gk" * 32 + "S~"
    done = posdb("sweep", "game-chromatic", "--time-limit", "1s", input=f"Bg\n{hard}\n", status=1)
    assert done.stdout == "Bg\t2\n" and "line 2" in done.stderr


def test_explain_names_moves_and_reasons(posdb):
    said = posdb("value", "snort:path:4", "--explain").stdout
    assert "{2|-1} (by 0) is dominated by {2|1} (by 1), since {2|-1} <= {2|1}" in said
    assert posdb("value", "[snort:path:4]", "--explain").stdout == said
    assert "since 0 >= {*|0,*}" in posdb("value", "{*|0,*}", "--explain").stdout
    assert "mex{0,1,2} = 3" in posdb("value", "nodekayles:path:5", "--explain").stdout
    assert "= 010  2" in posdb("value", "nim:3,4,5", "--explain").stdout


def test_trees_of_expressions_values_and_scores(posdb):
    def labels(*words):
        posdb("tree", *words, "-o", "t.dot")
        return re.findall(r'  n\d+ \[label="(.*)"', Path("t.dot").read_text().replace("\\n", " "))
    assert labels("{0,*|*}", "--levels", "1") == ["{0,*|*} L", "0 P", "* N …", "* N …"]
    assert labels("[nim:1] - {1|}", "--label", "value", "--levels", "1") == [
        "[1] + -{1|} -2*", "[0] + -{1|} -2 …", "[0] + -{1|} -2 …", "[1] + -1 -1* …"]
    assert labels("snort:path:2", "--label", "value", "--merge") == [
        ".. +-1", "X. 1 Left wins"]
    assert labels("tictactoe", "XOX/OXO/.X.", "--first", "right", "--label", "score")[0].endswith(
        "+1")
    posdb("tree", "col:path:3", "-o", "t.svg")
    assert "draw" not in Path("t.svg").read_text() and "P: the second" in Path("t.svg").read_text()
    assert "over 3000 nodes" in posdb("tree", "*9", "-o", "t.svg", status=1).stderr


def test_the_limit_of_nesting_is_the_manuals(posdb):
    assert posdb("value", "(" * 800 + "1" + ")" * 800).stdout == "1\n"
    assert "limit of 800" in posdb("value", "(" * 801 + "1" + ")" * 801, status=1).stderr


@pytest.mark.parametrize("words, regions", [
    (["nodekayles:path:9", "...X....."], ["* on 0 1", "0 on 5 6 7 8"]),
    (["domineering:4x2", ".X../.X.."], ["1 on a1 a2", "+-1 on c1 d1 c2 d2"]),
    (["clobber:8x1", "XO.X.OXX"], ["* on a1 b1", "^ on f1 g1 h1"]),
    (["snort:path:5", "--without", "1"], ["* on 0", "+-2 on 2 3 4"])])
def test_explain_splits_a_position_into_regions(posdb, words, regions):
    assert posdb("value", *words, "--explain").stdout.splitlines()[:3] == [
        "the position is the sum of 2 regions:", *("  " + region for region in regions)]


def test_many_positions(posdb):
    done = posdb("value", "col:path:3", "-", input="X..\n# no\nXX.\n..O\n", status=1)
    assert done.stdout == "-1/2\nerror\n1/2\n" and "line 3" in done.stderr
    assert posdb.json("value", "col:path:3", "-", input="X..\n")["position"] == "X.."
    assert "no value" in posdb("value", "tictactoe", "-", status=1).stderr
