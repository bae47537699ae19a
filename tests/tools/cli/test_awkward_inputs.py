"""What awkward inputs mean. How they are read or refused is tested in tests/formats."""
import resource
from pathlib import Path

import pytest


@pytest.mark.parametrize("game, position, expected", [
    ("tictactoe", "XXX/.../XXX", "L"), ("tictactoe", "XXX/OOO/...", "illegal"),
    ("hex:3x2", "start", "L"), ("hex:2x3", "start", "R"), ("hex:3x1", "X..", "L"),
    ("nim:100", "start", "N")])
def test_odd_positions(posdb, game, position, expected):
    assert posdb.json("solve", game, position)["class"] == expected


@pytest.mark.parametrize("rules, text, expected", [
    ("nodekayles", "@", "*"), ("nodekayles", "?", "0"), ("nodekayles", ":CcJ", "0"),
    ("nodekayles", "c x\np edge 3 1\ne 1 2", "0"), ("snort", "a b\nb c\nc d\nd a", "0")])
def test_odd_graphs(posdb, rules, text, expected):
    Path("graph").write_text(text + "\n")
    assert posdb("value", rules + ":graph").stdout == expected + "\n"


def test_a_large_heap(posdb):
    assert posdb("value", "nim:100").stdout == "*100\n"


def test_a_table_in_place_of_a_game(posdb, ttt):
    assert "posdb query reads tables" in posdb("solve", "ttt.posdb", status=1).stderr


def little():
    resource.setrlimit(resource.RLIMIT_DATA, (400 << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60,) * 2)


@pytest.mark.parametrize("words, text, limit", [
    (["solve", "hex:1000000"], "", "19"),
    (["solve", "col:complete:99999"], "", "10000"),
    (["solve", "col:file"], "".join(f"v{i} w{i}\n" for i in range(300)), "512"),
    (["graph", "file"], "".join(f"v{i} w{i}\n" for i in range(50_000)), "10000"),
    (["graph", "file"], ":~~~~~~~~", "10000"),
    (["solve", "lines:file"], "1 2\n" * 100_001, "100000"),
    (["graph", "/dev/zero"], "", "16 MiB"),
    (["value", "(" * 50_000 + "0" + ")" * 50_000], "", "800"),
    (["solve", "--sgf", "file"], "(" + ";AE[a1]" * 100_001 + ")", "100000")], ids=range(9))
def test_past_a_limit_comes_a_refusal_that_names_it(posdb, words, text, limit):
    Path("file").write_text(text)
    assert limit in posdb(*words, status=1, preexec_fn=little).stderr.replace(",", "")


def test_a_title_is_never_taken_in_silence(posdb, ttt):
    Path("game").write_text("Corners\na b\nb c\n")
    assert "line 1: shares no cell" in posdb("solve", "lines:game", status=1).stderr
    assert "start it with #" in posdb("query", ttt, input="Hard cases\n", status=1).stderr


def test_bytes_that_are_no_text_get_a_message_after_the_answers_above_them(posdb, ttt):
    Path("list").write_bytes(b"start\ncaf\xe9\n")
    with open("list") as positions:
        done = posdb("query", ttt, stdin=positions, input=None, status=1)
    assert done.stdout.count("\n") == 1 and "line 2: this is not text in UTF-8" in done.stderr
