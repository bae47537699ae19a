"""Whole games against a solver."""
import sys
from pathlib import Path

import pytest

FIRST_EMPTY = """import sys
for line in sys.stdin:
    cell = line.split()[0].replace("/", "").index(".")
    print("abc"[cell % 3] + str(cell // 3 + 1), flush=True)
"""


@pytest.mark.parametrize("words", [
    "tictactoe", "connect4:4x4 --send moves", "hex:3 --engine search", "toads:7 --send moves",
    "book.posdb"])
def test_a_perfect_solver_keeps_every_result(posdb, words):
    posdb("generate", "tictactoe", "--opening", "2", "-o", "book.posdb")
    report = posdb.json("judge", *words.split(), "--games", "4", "--solver",
                        f"{posdb.path} baseline")
    assert (report["ok"], report["games"], report["kept"], report["bad_moves"]) == (True, 4, 4, 0)
    assert all(game["result"] == game["expected"] != "loss" for game in report["records"])


def test_a_gtp_engine_plays(posdb):
    report = posdb.json("judge", "hex:3", "--games", "3", "--gtp", f"{posdb.path} gtp")
    assert report["wins"]["kept"] == 3


def test_the_first_bad_move_of_each_game(posdb, ttt):
    Path("first.py").write_text(FIRST_EMPTY)
    words = "judge", ttt, "--games", "20", "--solver", f"{sys.executable} first.py"
    report = posdb.json(*words, status=1)
    assert report == posdb.json(*words, status=1) != posdb.json(*words, "--seed", "2", status=1)
    assert report["wins"]["games"] and report["draws"]["games"]
    assert report["kept"] + report["thrown_away"] == 20
    assert sum(ply["bad_moves"] for ply in report["by_ply"]) == report["bad_moves"]
    for game in report["records"]:
        bad = game["first_bad_move"]
        assert (bad is None) == (game["result"] == game["expected"])
        if bad:
            turn = posdb.json("query", ttt, bad["position"], "--moves")[game["to_move"]]
            assert turn["result"] == game["expected"] and bad["move"] not in turn["best"]
            assert game["moves"][bad["ply"] - 1] == bad["move"]
    assert posdb(*words, status=1).stdout.count("  game ") == report["thrown_away"]


def test_a_repetition_throws_a_win_away(posdb):
    posdb("generate", "quixo:3", "-o", "t.posdb")
    Path("slow.py").write_text(f"""import json, subprocess, sys
for line in sys.stdin:
    position, side = line.split()
    turn = json.loads(subprocess.check_output(
        [{posdb.path!r}, "query", "t.posdb", position, "--moves", "--json"]))[side]
    print(max(turn["best"], key=turn["depths"].get), flush=True)
""")
    report = posdb.json("judge", "t.posdb", "--games", "3", "--result", "win", "--solver",
                        f"{sys.executable} slow.py", status=1)
    lost = [game for game in report["records"] if game["verdict"] == "thrown_away"]
    assert lost and all(game["result"] == "draw" and "recur" in game["first_bad_move"]["detail"]
                        for game in lost)


@pytest.mark.parametrize("solver, fault", [
    ("yes win", "nonsense"), ("yes a1", "nonsense"), ("yes unknown", "unknown"), ("true", "crash")])
def test_a_solver_that_gives_no_move_fails(posdb, ttt, solver, fault):
    Path("suite.txt").write_text("X../.O./...\nXXX/OO./...\n")
    report = posdb.json("judge", ttt, "--games", "2", "--suite", "suite.txt", "--solver", solver,
                        status=1)
    assert [game["failure"]["fault"] for game in report["records"]] == [fault] * 2
    assert report["failed"] == 2


def test_refusals(posdb, ttt):
    words = "judge", ttt, "--solver", "true", "--games"
    posdb(*words, "0", status=2)
    posdb(*words, "2", "--sample", "2", status=2)
    assert "won and drawn" in posdb(*words, "2", "--result", "loss", status=1).stderr


def test_wrong_counts_the_same_in_both_tables(posdb, ttt):
    text = posdb("judge", ttt, "--answers", "-", input="XX./OO./... left win a3\n", status=1).stdout
    by_stones, by_grade = [line.split() for line in text.splitlines() if line.startswith("all")][:2]
    assert (by_stones[2], by_stones[3], by_grade[4]) == ("1", "0", "1")
