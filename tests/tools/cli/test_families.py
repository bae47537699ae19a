import os
import shutil
from pathlib import Path

import pytest

GAMES = ["connect4:4x3", "y:3", "makerbreaker:3,3,3", "notakto:3,3,3", "nogo:grid:3x2",
         "domineering:3x3", "cram:3x3", "arckayles:cube:3", "colouring:3:bipartite:2,3"]


@pytest.mark.parametrize("misere", [[], ["--misere"]])
@pytest.mark.parametrize("game", GAMES)
def test_every_command_takes_a_family(posdb, game, misere):
    start = posdb.json("generate", game, "-o", "t.posdb", *misere)["start"]
    assert posdb.json("verify", "t.posdb", "--deep", "--sample", "50")["searched"] > 0
    answer = posdb.json("solve", game, "--line", "--moves", *misere)
    assert answer["class"] == start
    end = posdb.json("query", "t.posdb", " ".join(answer["line"]), "--moves")
    assert end[["left", "right"][len(answer["line"]) % 2]]["best"] == []
    assert f"\n{start}: " in posdb("show", "t.posdb").stdout
    posdb("show", "t.posdb", "-o", "t.svg")
    posdb("tree", "t.posdb", "--levels", "2", "--merge", "-o", "tree.svg")
    assert "posdb plays" in posdb("play", "t.posdb", input=answer["line"][0] + "\n").stdout
    posdb("export", "t.posdb", "--reachable", "-o", "suite.csv")
    assert posdb.json("judge", "t.posdb", "--answers", "suite.csv")["ok"]


def test_connect_four_by_columns(posdb):
    posdb("generate", "connect4:4x4", "-o", "t.posdb")
    assert posdb("export", "t.posdb", "--reachable", "--no-header").stdout.count("\n") == 161_029
    for moves in ("2234", "2 2 3 4", "b4 b3 3 d4"):
        assert posdb.json("query", "t.posdb", moves)["position"] == "..../..../.O../.XXO"
    assert "column is full" in posdb("query", "t.posdb", "11111", status=1).stderr
    assert "no such column" in posdb("query", "t.posdb", "15", status=1).stderr


def test_a_table_carries_its_rules_and_its_graph(posdb):
    os.mkdir("own")
    Path("own/g.txt").write_text("a b\nb c\nc d\n")
    Path("own/r.toml").write_text('board = "g.txt"\r\nillegal = { pair = "XO" }\r\n', "utf-16")
    posdb("generate", "rules:own/r.toml", "-o", "t.posdb")
    shutil.rmtree("own")
    assert posdb.json("query", "t.posdb", "start", "--moves")["left"]["best"] == ["b", "c"]
    assert posdb.json("verify", "t.posdb", "--deep")["ok"]


def test_the_shipped_rule_files_are_short_and_sound(posdb, root):
    files = list((root / "examples/rules").glob("*.toml"))
    assert len(files) == 13
    # From their starts, these would take from seconds to days.
    endings = {"twelve-mens-morris": "XX.X" + "." * 16 + "OO.O:0,0",
               "havannah": "XO./OX../XO.../..../..."}
    for file in files:
        assert len(file.read_text().splitlines()) <= 25
        board = "@grid:4x3" if file.stem == "teeko" else ""
        ending = ["--from", endings[file.stem]] if file.stem in endings else []
        posdb("generate", f"rules:{file}{board}", *ending, "-o", "t.posdb", "--force")
        assert posdb.json("verify", "t.posdb", "--deep", "--sample", "100")["ok"]


def test_graph_games_are_swept(posdb):
    assert posdb.json("graph", "cycle:4", "--game-chromatic")["game_chromatic_number"] == 3
    assert posdb("sweep", "game-chromatic", input="Cl\nC~\n").stdout == "Cl\t3\nC~\t4\n"
    assert posdb("sweep", "arckayles", "--value", input="Ch\n").stdout == "Ch\tN\t*2\n"
    assert posdb("sweep", "colouring:2", input="Cl\n").stdout == "Cl\tP\n"
    assert "nogo" in posdb("sweep", "hex", status=1).stderr
