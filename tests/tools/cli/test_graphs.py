import re
from pathlib import Path
from xml.etree import ElementTree

import pytest


def test_a_table_carries_its_graph_and_names(posdb):
    Path("ring.csv").write_text("source,target\nann,bo\nbo,cy\ncy,di\ndi,ann\n")
    posdb("generate", "snort:ring.csv", "-o", "t.posdb")
    Path("ring.csv").unlink()
    assert posdb.json("info", "t.posdb")["names"] == ["ann", "bo", "cy", "di"]
    assert posdb("query", "t.posdb", "start").stdout == "....\tP\n"
    assert posdb.json("query", "t.posdb", "ann", "--moves")["right"]["best"] == ["cy"]


def test_graph_format_settles_a_file(posdb):
    Path("g.txt").write_text("4 3\n0 1\n1 2\n2 3\n")
    assert "--graph-format" in posdb("graph", "g.txt", status=1).stderr
    assert posdb.json("graph", "g.txt", "--graph-format", "counted")["vertices"] == 4
    assert posdb("solve", "col:g.txt", "--graph-format", "edges").stdout == ".....\tP\n"


def test_the_help_and_the_manual_list_every_graph_format(posdb, root):
    refusal = posdb("graph", "path:2", "--graph-format", "x", status=2).stderr
    known = set(re.search("auto, ([a-z0-9, ]*)", refusal)[1].split(", "))
    assert known <= set(re.findall(r"\w+", posdb("graph", "--help").stdout))
    manual = (root / "docs/graph-files.md").read_text()
    assert known == set(re.findall(r"`(\w+)`(?=(?:, `\w+`)* \|$)", manual, re.M))


def test_graph_gives_witnesses(posdb):
    report = posdb.json("graph", "petersen")
    assert (report["edges"], report["chromatic_number"], report["clique_number"]) == (15, 3, 2)
    assert all(report["colouring"][v] != report["colouring"][w] for v, w in report["edge_list"])
    assert report["clique"] in report["edge_list"]
    assert "2-colourable: no" in posdb("graph", "petersen", "--colours", "2").stdout
    assert posdb.json("graph", "petersen", "--colours", "3")["colourable"] is True


def test_graph_gives_bounds_at_the_time_limit(posdb):
    report = posdb.json("graph", "queens:16", "--time-limit", "0.2")
    least, most = report["chromatic_bounds"]
    assert report["chromatic_number"] is None and least <= 16 < most


@pytest.mark.parametrize("words, nodes", [
    (["col:path:4"], 37), (["col:path:4", "--levels", "1", "--both"], 9),
    (["tictactoe", "--levels", "2", "--merge"], 16), (["hex:2", "--levels", "1", "--merge"], 3),
    (["nim:2,2", "--merge", "--levels", "1"], 3), (["snort:path:3", "X..", "--first", "right"], 2)])
def test_tree_sizes(posdb, words, nodes):
    posdb("tree", *words, "-o", "t.dot")
    assert len(re.findall(r"^  n\d+ \[", Path("t.dot").read_text(), re.M)) == nodes


def test_tree_shows_that_every_opening_loses(posdb):
    posdb("tree", "col:path:4", "-o", "t.dot")
    openings = re.findall(r"n0 -> .*style=(\w+)", Path("t.dot").read_text())
    assert openings == ["dashed"] * 4


def test_a_large_tree_is_refused(posdb):
    assert "over 3000 nodes" in posdb("tree", "tictactoe", "-o", "t.svg", status=1).stderr
    assert "over 3000 nodes" in posdb("tree", "hex:9", "-o", "t.svg", status=1).stderr
    assert not Path("t.svg").exists()


def test_names_stay_text_in_trees(posdb):
    Path("g.csv").write_text('source,target\n<b>&amp;,"x""];\\"\n')
    posdb("tree", "col:g.csv", "-o", "t.svg")
    assert "<b>&amp;" in [element.text for element in ElementTree.parse("t.svg").iter()]
    posdb("tree", "col:g.csv", "-o", "t.dot")
    assert r'label="x\"];\\"' in Path("t.dot").read_text()
