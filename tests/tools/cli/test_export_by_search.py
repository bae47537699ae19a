"""Suites from games and books, by playouts and from lists."""
import collections
import csv
import io
import json
import os
import signal
import time
from pathlib import Path

import numpy as np
import pytest

LATE = ("export", "connect4:7x6", "--playouts", "--stones", "20-30")


def rows(done):
    return list(csv.DictReader(io.StringIO(done.stdout), delimiter="\t"))


def column(found, *names):
    return [tuple(row[name] for name in names) for row in found]


def lines(found, name):
    return "".join(row[name] + "\n" for row in found)


@pytest.mark.parametrize("game", ["tictactoe", "nim:2,3", "toads:6", "connect4:4x3"])
def test_a_small_game_gives_what_its_table_would(posdb, game):
    posdb("generate", game, "-o", "t.posdb")
    for options in (["--moves"], ["--playouts", "--sample", "5"]):
        assert (posdb("export", game, *options).stdout
                == posdb("export", "t.posdb", *options).stdout)


@pytest.mark.parametrize("game", ["connect4:4x4", "hex:3", "domineering:4x3", "clobber:3x3",
                                  "rules:{}/examples/rules/tapatan.toml"])
def test_a_search_labels_as_the_table_does(posdb, root, game):
    words = ("export", game.format(root), "--playouts", "--sample", "25", "--moves", "--graded",
             "--with-depth", "--nodes", "--class", "L,R,N,D,N+,N-")
    searched = posdb(*words, "--engine", "search")
    assert searched.stdout == posdb(*words, "--engine", "table").stdout
    assert len(rows(searched)) == 25


@pytest.mark.parametrize("game", ["connect4:4x4", "hex:4", "domineering:4x4", "amazons:3x3",
                                  "col:path:9"])
def test_the_moves_lead_to_the_position(posdb, game):
    found = rows(posdb("export", game, "--playouts", "--sample", "30"))
    assert len(set(column(found, "position", "to_move"))) == 30
    assert rows(posdb("export", game, "--positions", "-", input=lines(found, "moves"))) == found


def test_playouts_are_not_won_at_once_and_end_when_nothing_is_new(posdb):
    done = posdb("export", "tictactoe", "--playouts", "--sample", "9999", "--with-depth")
    assert not {"0", "1"} & {row["depth"] for row in rows(done)}
    assert f"only {len(rows(done)):,} of the playouts' positions match" in done.stderr
    assert len(rows(posdb("export", "tictactoe", "--playouts", "--sample", "99", "--stones",
                          "2"))) == 72


def test_filters_hold_by_search(posdb):
    found = rows(posdb(*LATE, "--sample", "9", "--balanced", "--to-move", "right"))
    assert collections.Counter(column(found, "result", "to_move")) == {
        (result, "right"): 3 for result in ("win", "draw", "loss")}
    found = rows(posdb(*LATE, "--sample", "2", "--per-tier", "--stage", "end", "--critical"))
    assert [len(row["moves"]) for row in found] == [29, 29, 30, 30]
    assert all(row["best"] and row["result"] != "loss" for row in found)


def test_rows_depend_on_the_seed_alone(posdb):
    words = ("export", "connect4:7x6", "--playouts", "--sample", "30", "--max-nodes", "2000")
    one, many = posdb(*words, "--threads", "1"), posdb(*words, "--threads", "3", "--memory", "400M")
    assert (one.stdout, one.stderr) == (many.stdout, many.stderr)
    assert len(rows(one)) == 30 and "limit on nodes, 2,000" in one.stderr
    assert posdb(*words, "--seed", "2").stdout != one.stdout


def test_a_list_keeps_its_order_and_gets_scores_of_its_own(posdb):
    found = rows(posdb(*LATE, "--sample", "8"))
    scores = [json.loads(line)["score"] for line in posdb(
        "solve", "connect4:7x6", "-", "--depth", "--to-move", "auto", "--json",
        input=lines(found, "moves")).stdout.splitlines()]
    assert [int(row["score"]) for row in found] == scores
    Path("pons.txt").write_text("".join(f"{row['moves']} -18\n" for row in found * 2))
    assert rows(posdb("export", "connect4:7x6", "--positions", "pons.txt")) == found * 2
    posdb("export", "connect4:7x6", "--positions", "pons.txt", "-o", "set.npz")
    arrays = np.load("set.npz")
    assert list(arrays["scores"]) == scores * 2
    assert list(arrays["nodes"]) == [int(row["nodes"]) for row in found * 2]
    assert list(arrays["move_results"].max(axis=(1, 2))) == list(arrays["results"])


def test_what_is_not_proved_is_not_written(posdb):
    done = posdb("export", "connect4:7x6", "--positions", "-", "--max-nodes", "100", "--json",
                 input="start\n121212\n", status=1)
    assert [(row["moves"], row["score"]) for row in map(json.loads, done.stdout.splitlines())] == [
        ("121212", 18)]
    assert "left out 1 position" in done.stderr and "--max-nodes" in done.stderr
    done = posdb("export", "hex:9x9", "--playouts", "--sample", "5", "--stones", "2",
                 "--max-nodes", "1", status=1)
    assert not rows(done) and "left out 20 positions" in done.stderr


def test_a_book_answers_where_the_search_may_not(posdb):
    posdb("generate", "connect4:4x4", "--opening", "2", "-o", "book.posdb")
    words = ("--playouts", "--sample", "6", "--stones", "1-2")
    found = rows(posdb("export", "book.posdb", *words, "--max-nodes", "1"))
    truth = rows(posdb("export", "connect4:4x4", *words))
    assert column(found, "moves", "result", "nodes") == [
        (row["moves"], row["result"], "") for row in truth]
    assert "--playouts" in posdb("export", "book.posdb", status=1).stderr


@pytest.mark.parametrize("game, stones", [("connect4:7x6", "14-30"), ("hex:7x7", "6-16")])
def test_grades_tell_apart_the_positions_of_a_large_board(posdb, game, stones):
    found = rows(posdb("export", game, "--playouts", "--stones", stones, "--sample", "40",
                       "--graded", *(["--max-nodes", "300"] if game == "hex:7x7" else [])))
    nodes = [[int(row["nodes"]) for row in found if row["difficulty"] == grade]
             for grade in ("easy", "medium", "hard")]
    assert max(nodes[0]) < min(nodes[1]) and max(nodes[1]) < min(nodes[2])


def test_playouts_of_a_large_hex_board_are_not_decided_at_a_glance(posdb):
    found = rows(posdb("export", "hex:7x7", "--playouts", "--sample", "20", "--max-nodes", "50"))
    assert sum(int(row["nodes"]) > 1 for row in found) >= 15


def test_a_suite_that_lacks_classes_can_be_judged(posdb):
    text = posdb(*LATE, "--sample", "20", "--max-nodes", "1000").stdout
    assert "\t?\t" in text
    Path("suite.tsv").write_text(text)
    posdb("judge", "connect4:7x6", "--suite", "suite.tsv", "--solver", f"{posdb.path} baseline")


def test_one_move_played_is_not_judged_as_a_best_move(posdb):
    posdb("export", "hex:3", "--engine", "search", "--positions", "-", "-o", "suite.tsv",
          input="b2\n")
    posdb("judge", "hex:3", "--suite", "suite.tsv", "--solver", f"{posdb.path} baseline")


def test_a_stopped_search_resumes(posdb):
    words = (*LATE, "--sample", "5000", "--threads", "1")
    with posdb.start(*words, "--work-dir", "w", "-o", "rows.tsv") as job:
        while not any(path.stat().st_size for path in Path().glob("w/*.log*")):
            assert job.poll() is None
            time.sleep(0.001)
        job.send_signal(signal.SIGTERM)
        assert job.wait() == 75
    assert "resuming" in posdb(*words, "--work-dir", "w", "-o", "rows.tsv").stderr
    assert Path("rows.tsv").read_text() == posdb(*words).stdout


@pytest.mark.parametrize("words, text, status, advice", [
    ("hex:9x9 --sample 5", "", 1, "from --playouts, give your own --positions"),
    ("domineering:6x6", "", 1, "without a whole table"),
    ("hex:9x9 --playouts", "", 2, "--sample"),
    ("hex:9x9 --playouts --sample 1 --positions -", "", 2, "not both"),
    ("hex:9x9 --playouts --sample 1 --memory 50M", "", 1, "raise --memory"),
    ("connect4:7x6 --positions -", "44\n1111111\n", 1, "line 2"),
    ("tictactoe --positions -", "XXX/OOO/...\n", 1, "line 1: the position is illegal"),
    ("ttt.posdb --with-depth", "", 1, "holds no depths"),
    ("ttt.posdb --engine search", "", 2, "for a game"),
])
def test_what_cannot_work_is_refused_with_advice(posdb, ttt, words, text, status, advice):
    done = posdb("export", *words.split(), "-o", "rows.tsv", input=text, status=status)
    assert advice in done.stderr and not os.path.exists("rows.tsv")
