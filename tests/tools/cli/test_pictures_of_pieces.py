"""`show` and `tree`, where pieces move."""
from pathlib import Path
from xml.etree import ElementTree


def elements(path, tag):
    return ElementTree.parse(path).findall(".//{http://www.w3.org/2000/svg}" + tag)


def test_the_terminal_keeps_the_stones_and_lists_the_moves(posdb):
    text = posdb("show", "clobber:3x1", "XOO").stdout
    assert text.count("1 X O O") == 2
    assert "Left (X) to move:\n  - a1-b1\n" in text and "Right (O) to move:\n  + b1-a1\n" in text


def test_a_few_moves_are_arrows_and_many_are_a_list(posdb):
    posdb("show", "clobber:2x2", "-o", "few.svg")
    assert len(elements("few.svg", "polygon")) == 8
    posdb("show", "amazons:3x2", "a1-b1/a1", "-o", "many.svg")
    assert elements("many.svg", "polygon") == []
    texts = [text.text for text in elements("many.svg", "text")]
    assert any("b1-b2/c1" in text for text in texts) and "A" not in texts


def test_a_tree_stops_where_a_position_recurs(posdb):
    Path("shuttle.toml").write_text(
        'board = "grid:2x2"\nstart = "X./O."\nmoves = ["X. -> .X", ".X -> X."]\n')
    posdb("tree", "rules:shuttle.toml", "-o", "tree.dot")
    dot = Path("tree.dot").read_text()
    assert dot.count(" -> ") == 4 and r'n4 [label="X.\nO.\nD\nrepeats"]' in dot
    posdb("tree", "rules:shuttle.toml", "-o", "tree.svg")
    assert len(elements("tree.svg", "polygon")) == 4


def test_moves_read_back_whatever_the_vertices_are_called(posdb):
    Path("graph.txt").write_text("a b-c\na-b c\nc x/y\n")
    Path("step.toml").write_text(
        'board = "graph.txt"\nmoves = { pair = "X. -> .X" }\nstart = "X.X.O"\n')
    moves = posdb.json("solve", "rules:step.toml", "--moves")["left"]["best"]
    assert moves == ["(a)-(b-c)", "(a-b)-(c)"]
    assert posdb.json("solve", "rules:step.toml", moves[0])["position"] == ".XX.O"
