"""Runs every command on games that toy_program.cpp registers.

toprow:WxH is named as Hex is, and must get none of Hex's offers.
"""
import json
import re
import urllib.request
from pathlib import Path

import pytest

COMMANDS = {"generate", "query", "info", "verify", "solve", "show", "tree", "value", "compare",
            "sweep", "graph", "export", "judge", "baseline", "play", "gtp", "serve"}


@pytest.fixture
def toy(posdb):
    program = type(posdb)()
    program.path = str(Path(posdb.path).parent / "tests/posdb_toy")
    program("generate", "toprow:3x2", "-o", "t.posdb")
    return program


def test_no_command_is_left_out(toy):
    listing = toy("--help").stdout.lower().split("subcommands:")[1]
    assert set(re.findall(r"^  (\w+)", listing, re.M)) - {"posdb"} == COMMANDS
    source = Path(__file__).read_text()
    assert [name for name in COMMANDS if f'("{name}",' not in source] == []


def test_tables(toy, posdb):
    assert toy.json("info", "t.posdb")["engine"] == "diagram"
    assert toy.json("verify", "t.posdb", "--deep", "--sample", "300")["ok"]
    for answer in (toy.json("query", "t.posdb", "start", "--moves"),
                   toy.json("solve", "toprow:3x2", "--moves")):
        assert answer["left"] == {"result": "win", "best": ["a1"]}
    assert "games of lines" in toy("generate", "toprow:3x2", "--engine", "frontier", "--dry-run",
                                   status=1).stderr
    assert "unknown game 'toprow'" in posdb("info", "t.posdb", status=1).stderr


def test_pictures_have_squares_and_no_symmetry(toy):
    text = toy("show", "t.posdb").stdout
    assert "\n  1 + = =" in text and "\n  2 " in text and "joins" not in text
    toy("show", "t.posdb", "-o", "t.svg")
    assert "<polygon" not in Path("t.svg").read_text()
    toy("tree", "toprow:3x2", "--levels", "1", "--merge", "-o", "t.dot")
    assert Path("t.dot").read_text().count("->") == 6


def test_suites(toy):
    toy("export", "t.posdb", "--reachable", "-o", "suite.csv")
    assert toy.json("judge", "t.posdb", "--answers", "suite.csv")["ok"]
    assert toy("baseline", "t.posdb", input="start left\n").stdout.split()[0] == toy.json(
        "query", "t.posdb", "start", "--to-move", "left")["result"]
    assert "plays Hex" in toy("judge", "t.posdb", "--gtp", "true", status=1).stderr


def test_play(toy):
    assert "posdb wins" in toy("play", "t.posdb", "--as", "right", input="b1\n").stdout
    assert "swap rule" in toy("play", "t.posdb", "--swap", status=1).stderr
    assert "not a whole table of Hex" in toy("gtp", "t.posdb", status=1).stderr
    with toy.start("serve", "t.posdb", "--port", "0") as server:
        try:
            with urllib.request.urlopen(server.stdout.readline().strip() + "page/outline") as page:
                assert json.load(page)["shape"] == "grid"
        finally:
            server.terminate()


def test_values_come_with_conflicts(toy):
    assert "no value" in toy("value", "toprow:3x2", status=1).stderr
    assert toy("value", "aloof:path:7").stdout == "*\n"
    assert toy("compare", "aloof:petersen", "nodekayles:petersen").stdout == "=\n"
    assert toy("sweep", "aloof", "--value", input="Bg\n").stdout == "Bg\tN\t*2\n"
    assert toy.json("graph", "petersen")["chromatic_number"] == 3
    toy("generate", "aloof:path:4", "-o", "a.posdb")
    assert toy.json("verify", "a.posdb", "--deep", "--sample", "300")["ok"]
