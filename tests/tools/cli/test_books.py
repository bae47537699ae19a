import json
import random
import signal
from pathlib import Path

import pytest


def lines_of_play(posdb, table, longest):
    """Seeded lists of moves from the start, of every length up to the longest."""
    chooser = random.Random(1)
    lines = []
    for _ in range(2):
        moves = []
        while len(moves) < longest:
            side = ("left", "right")[len(moves) % 2]
            turn = posdb.json("query", table, " ".join(moves) or "start", "--moves")[side]
            if not turn["best"]:
                break
            moves.append(chooser.choice(turn["best"]))
            lines.append(" ".join(moves))
    return "start\n" + "\n".join(lines)


def answers(posdb, table, lines):
    done = posdb("query", table, "--moves", "--json", input=lines)
    return [{**json.loads(line), "nodes": None} for line in done.stdout.splitlines()]


@pytest.mark.parametrize("game", ["connect4:4x4", "hex:3x4", "domineering:3x4", "clobber:3x3",
                                  "nim:2,3,4", "quixo:3"])
def test_a_book_answers_as_the_table_does_within_it_and_beyond(posdb, game):
    posdb("generate", game, "--depth", "-o", "table.posdb")
    posdb("generate", game, "--depth", "--opening", "2", "-o", "book.posdb")
    lines = lines_of_play(posdb, "table.posdb", 4)
    assert answers(posdb, "book.posdb", lines) == answers(posdb, "table.posdb", lines)
    assert posdb.json("verify", "book.posdb", "--deep", "--sample", "20")["searched"] == 20


def test_a_book_counts_every_position_of_its_moves(posdb):
    info = posdb.json("generate", "connect4:5x4", "--opening", "3", "-o", "book.posdb")
    assert (info["opening"], info["positions"], info["start"]) == (3, str(1 + 5 + 25 + 95), "D")
    assert "opening    3 moves" in posdb("info", "book.posdb").stdout
    assert "nodes" not in posdb.json("query", "book.posdb", "c c c")


def test_a_book_may_begin_anywhere(posdb):
    info = posdb.json("generate", "hex:4", "--from", "b2", "--opening", "1", "-o", "book.posdb")
    assert info["positions"] == "16"
    assert posdb.json("query", "book.posdb", "c2")["class"] == "L"


def test_the_bytes_depend_neither_on_threads_nor_on_stops(posdb):
    job = ["generate", "connect4:6x4", "--opening", "3"]
    posdb(*job, "-o", "whole.posdb", "--threads", "3")
    stopped = posdb.start(*job, "-o", "parts.posdb", "--threads", "1", "--progress", "json")
    for line in stopped.stderr:
        if json.loads(line).get("done"):
            stopped.send_signal(signal.SIGTERM)
            break
    stopped.communicate()
    if stopped.returncode == 75:
        assert "resuming" in posdb(*job, "-o", "parts.posdb").stderr
    assert Path("parts.posdb").read_bytes() == Path("whole.posdb").read_bytes()


def test_what_cannot_be_a_book_is_refused(posdb):
    def refusal(*words):
        return posdb("generate", *words, "-o", "book.posdb", status=1).stderr
    assert "--engine" in refusal("hex:3", "--opening", "1", "--engine", "diagram")
    assert "--opening" in refusal("hex:3", "--engine", "search")
    assert "games of up to" in refusal("nim:1000,1000", "--opening", "1")
    posdb("generate", "hex:3", "--opening", "1", "-o", "book.posdb")
    assert "with --opening 1" in refusal("hex:3", "--opening", "2", "--skip-existing")


def test_play_says_when_it_guesses_and_not_within_a_book(posdb):
    words = ["--as", "right", "--time-limit", "1ms"]
    assert "is a guess" in posdb("play", "connect4:7x6", *words).stdout
    assert "is a guess" in posdb("gtp", "--time-limit", "1ms",
                                 input="boardsize 9\ngenmove b\n").stderr
    posdb("generate", "connect4:6x4", "--opening", "1", "-o", "book.posdb")
    played = posdb("play", "book.posdb", *words).stdout
    assert "posdb plays" in played and "guess" not in played


def test_a_search_that_is_stopped_leaves_a_checkpoint_of_its_own(posdb):
    job = ["solve", "connect4:8x7", "--work-dir", "work", "--time-limit", "0.1s"]
    assert "resuming" not in posdb(*job, status=75).stderr
    assert "resuming" in posdb(*job, status=75).stderr
    assert "resuming" not in posdb(*job, "--restart", status=75).stderr
    files = sorted(Path("work").iterdir())
    assert posdb.json("solve", "connect4:4x4", "--work-dir", "work")["class"] == "D"
    assert sorted(Path("work").iterdir()) == files
    next(path for path in files if ".records" in path.name).write_text("damaged")
    assert "--restart" in posdb(*job, status=1).stderr
