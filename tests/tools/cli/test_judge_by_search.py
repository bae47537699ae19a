"""The judge without a table, and its checks of depths and scores."""
import json
import sys
from pathlib import Path

import pytest

C4 = "connect4:7x6"
# Left wins with the next stone; Right cannot stop an open three; Left can make one.
SCORES = {"112233": 18, "33445": -18, "3344": 18}


def answers(posdb, game, text, *more, status=0):
    return posdb.json("judge", game, "--answers", "-", *more, input=text, status=status)


def asked():
    return Path("asked").read_text().splitlines()


@pytest.mark.parametrize("text, wrong", [
    ("33445 -18", 0), ("33445 -17", 1), ("33445 loss score=-1", 1), ("33445 score=-18 depth=2", 0),
    ("33445 loss depth=4", 1), ("33445 -1\n112233 18", 1), ("position,score\n33445,-17", 1),
    ("position,result,score\n33445,loss,-0.93", 0),
    ('{"position":"112233","left":{"scores":{"4":17}}}', 1)])
def test_depths_and_scores_are_checked(posdb, text, wrong):
    assert answers(posdb, C4, text, status=wrong)["wrong"] == wrong


@pytest.mark.parametrize("text, more", [("33445 -1\n112233 +1", ()), ("33445 -3", ("--weak",))])
def test_a_weak_solver_is_held_to_its_signs(posdb, text, more):
    report = answers(posdb, C4, text, *more)
    assert report["only_signs"] and report["depths"] == 0
    assert answers(posdb, C4, text.replace("-", "+"), *more, status=1)["wrong"] == 1


def test_depths_that_a_table_lacks_are_searched(posdb, ttt):
    report = answers(posdb, ttt, "XX./OO./... win depth=1\nXX./OO./... win depth=3", status=1)
    assert (report["right"], report["wrong"]) == (1, 1)
    assert answers(posdb, ttt, "start draw score=0", status=1)["nonsense"] == 1


def test_nothing_unproved_is_taken_as_true(posdb):
    report = answers(posdb, "hex:11", "a1 right win\na1 right loss", "--check-limit", "0.05s",
                     status=1)
    assert (report["right"], report["wrong"], report["unchecked"]) == (0, 0, 2)


def test_a_solver_of_moves_needs_no_adapter(posdb):
    def judge(scores, suite, status):
        Path("mock.py").write_text(
            f"import sys\nfor line in sys.stdin:\n"
            f"    print(line.strip(), {scores}[line.strip()], 7, 120, flush=True)\n")
        return posdb.json("judge", C4, "--suite", "-", "--send", "moves", "--solver",
                          f"{sys.executable} mock.py", input=suite, status=status)
    scored = "".join(f"{moves} {score}\n" for moves, score in SCORES.items())
    for suite in (scored, "\n".join(SCORES)):
        report = judge(SCORES, suite, 0)
        assert (report["right"], report["depths"], report["nodes"]["mean"]) == (3, 3, 7)
        assert judge({**SCORES, "33445": -1}, suite, 1)["wrong"] == 1


@pytest.mark.parametrize("game", ["connect4:4x4", "hex:3", "clobber:2x3", "nim:2,3"])
def test_the_moves_sent_lead_to_the_position(posdb, game):
    report = posdb.json("judge", game, "--send", "moves", "--sample", "8", "--rows", "r.jsonl",
                        "--solver", f"tee asked | {posdb.path} baseline --depth")
    assert report["depths"] > 0
    reached = posdb("solve", game, "-", "--json",
                    input="".join((line or "start") + "\n" for line in asked())).stdout
    assert [json.loads(line)["position"] for line in reached.splitlines()] == [
        json.loads(line)["position"] for line in open("r.jsonl")]


def test_a_board_that_play_cannot_reach_has_no_moves_to_send(posdb):
    words = ("judge", "connect4:4x4", "--suite", "-", "--send", "moves", "--solver",
             f"tee asked | {posdb.path} baseline")
    assert "line 1: no play leads" in posdb(*words, input="..../..../X.../O...", status=1).stderr
    posdb(*words, input="start\n..../..../O.../X...\n")
    assert asked() == ["", "11"]


def test_a_book_and_a_game_give_their_own_positions(posdb):
    posdb("generate", "connect4:6x5", "--opening", "1", "--from", "123456654321", "-o", "b.posdb")
    for truth in ("b.posdb", C4):
        words = ("judge", truth, "--sample", "4", "--stones", "20-26", "--solver")
        assert posdb.json(*words, f"{posdb.path} baseline --depth")["depths"] == 4
        assert posdb.json(*words, "yes score=40", status=1)["wrong"] == 4


def test_an_exported_suite_keeps_its_moves(posdb):
    posdb("export", C4, "--playouts", "--sample", "4", "--stones", "26-30", "-o", "s.jsonl")
    report = posdb.json("judge", C4, "--suite", "s.jsonl", "--send", "moves", "--solver",
                        f"tee asked | {posdb.path} baseline --depth")
    assert report["depths"] == 4
    assert asked() == [json.loads(line)["moves"] for line in open("s.jsonl")]
    assert posdb.json("judge", C4, "--answers", "s.jsonl")["right"] == 4


@pytest.mark.parametrize("work, hangs", [("sleep 0.4", 0), ("sh -c 'while :; do :; done'", 1)])
def test_the_cpu_limit_counts_all_processes_and_no_waiting(posdb, ttt, work, hangs):
    report = posdb.json("judge", ttt, "--suite", "-", "--cpu-limit", "0.1s", "--timeout", "1h",
                        "--solver", f"read line; {work}; echo draw", input="start", status=hangs)
    assert (report["hangs"], report["right"]) == (hangs, 1 - hangs)
