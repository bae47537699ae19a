"""Graded and balanced suites, and arrays."""
import collections
import csv
import hashlib
import io
import os
from pathlib import Path

import numpy as np
import pytest


def rows(done):
    return list(csv.DictReader(io.StringIO(done.stdout), delimiter="\t"))


def results(found):
    return collections.Counter(row["result"] for row in found)


def stones(row):
    return row["position"].count("X") + row["position"].count("O")


@pytest.mark.parametrize("game, options, digest", [
    ("tictactoe", "--reachable", "dff34062d0f4615a"),
    ("hex:3", "--class P,N --moves --format jsonl", "27f1adca8f4a9195"),
    ("hex:4", "--sample 3000 --critical --seed 9", "143c2b4ef56eeab8"),
    ("tictactoe", "--sample 40 --per-tier --reachable --format csv", "f673eacbbd17f9c1"),
    ("col:path:70", "--sample 300 --moves", "1309d3df215552d7"),
    ("hex:4", "--sample 999 --critical --stones 14 --tries 50 --per-tier", "5915218a7fac06d7"),
])
def test_rows_are_those_of_the_first_release(posdb, game, options, digest):
    posdb("generate", game, "-o", "t.posdb")
    for more in (["--threads", "1"], ["--threads", "5", "--memory", "24M"]):
        text = posdb("export", "t.posdb", *options.split(), *more).stdout
        assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def test_unfinished_and_stages_divide_the_rows(posdb, ttt):
    everything = rows(posdb("export", ttt, "--reachable"))
    assert rows(posdb("export", ttt, "--reachable", "--unfinished")) == [
        row for row in everything if row["best"]]
    for stage, counts in (("opening", range(4)), ("middle", range(4, 7)), ("end", range(7, 10))):
        assert rows(posdb("export", ttt, "--reachable", "--stage", stage)) == [
            row for row in everything if stones(row) in counts]


def test_balanced(posdb, ttt):
    def export(*more):
        return posdb("export", ttt, "--reachable", "--unfinished", *more)
    everything = rows(export())
    fewest = min(results(everything).values())
    for more, each, note in ((["--sample", "90"], 30, ""), (["--sample", "91"], 30, "divide"),
                             (["--sample", "4000"], fewest, "losses are short"),
                             ([], fewest, "losses are short")):
        done = export("--balanced", *more)
        assert results(rows(done)) == {"win": each, "draw": each, "loss": each}
        assert len(set(done.stdout.splitlines())) == 3 * each + 1
        assert note in done.stderr and bool(note) == bool(done.stderr)
    tiers = export("--balanced", "--per-tier", "--sample", "60")
    assert tiers.stdout == export("--balanced", "--per-tier", "--sample", "60", "--threads", "3",
                                  "--memory", "20M").stdout
    for count in range(9):
        present = results(row for row in everything if stones(row) == count)
        each = min(60 // len(present), *present.values())
        assert results(row for row in rows(tiers) if stones(row) == count) == dict.fromkeys(
            present, each)


@pytest.mark.parametrize("more", [(), ("--sample", "8"), ("--sample", "8", "--per-tier")])
def test_one_result_is_not_balanced(posdb, more):
    posdb("generate", "hex:3", "-o", "t.posdb")
    words = ("t.posdb", "--critical", "--balanced", *more)
    assert "only wins match" in posdb("export", *words, "-o", "s.tsv", status=1).stderr
    assert "only wins match" in posdb("judge", *words, "--solver", "yes win", status=1).stderr
    assert not os.path.exists("s.tsv")


@pytest.mark.parametrize("game", ["hex:5x5", "mnk:4,4,4", "connect4:5x4"])
def test_every_difficulty_occurs(posdb, game):
    posdb("generate", game, "-o", "t.posdb")
    options = ["export", "t.posdb", "--reachable", "--unfinished", "--stones", "2-8"]
    graded = rows(posdb(*options, "--graded", "--sample", "600"))
    assert list(graded[0]) == ["position", "class", "to_move", "result", "best", "difficulty"]
    for grade in ("easy", "medium", "hard"):
        first = [row for row in graded if row["difficulty"] == grade][:1]
        assert first and rows(posdb(*options, "--difficulty", grade, "--sample", "1")) == first


def test_arrays_say_what_rows_do(posdb):
    posdb("generate", "mnk:3,2,3", "-o", "t.posdb", "--depth")
    found = rows(posdb("export", "t.posdb", "--moves"))
    posdb("export", "t.posdb", "-o", "set.npz")
    posdb("export", "t.posdb", "-o", "set.bin", "--format", "npz", "--threads", "1")
    assert Path("set.npz").read_bytes() == Path("set.bin").read_bytes()
    arrays = dict(np.load("set.npz"))
    assert arrays["boards"].shape == arrays["move_results"].shape == (len(found), 2, 3)
    for i, row in enumerate(found):
        board, result = arrays["boards"][i], arrays["results"][i]
        assert "/".join("".join(".XO"[cell] for cell in line) for line in board) == row["position"]
        assert ("", "left", "right")[arrays["to_move"][i]] == row["to_move"]
        assert ("draw", "win", "loss")[result] == row["result"]
        assert ["abc"[x] + "12"[y] for y, x in np.argwhere(arrays["move_results"][i] == result)
                ] == row["best"].split()
        assert (arrays["move_results"][i][board != 0] == -2).all()
        assert arrays["depths"][i] == int(row["depth"] or -1)


def test_large_and_empty_arrays(posdb):
    posdb("generate", "nim:300,20,10", "-o", "t.posdb")
    posdb("export", "t.posdb", "--stones", "0-80", "-o", "few.npz")
    posdb("export", "t.posdb", "--class", "L", "-o", "none.npz")
    assert np.load("none.npz")["boards"].shape == (0, 3)
    posdb("export", "t.posdb", "--stones", "0-130", "-o", "many.npz")
    few, many = np.load("few.npz")["boards"], np.load("many.npz")
    assert (many["boards"][:len(few)] == few).all() and many["boards"].max() == 130
    assert ((np.bitwise_xor.reduce(many["boards"], axis=1) != 0) == (many["results"] == 1)).all()


@pytest.mark.parametrize("words, message", [
    (["-o", "x.parquet"], "rows as .parquet"), (["-o", "x.NPY"], "rows as .npy"),
    (["--format", "npz"], "give -o"), (["--graded", "-o", "x.npz"], "no array of grades"),
    (["--stage", "late"], "opening, middle or end"), (["--difficulty", "1"], "medium or hard")])
def test_refusals(posdb, ttt, words, message):
    assert message in posdb("export", ttt, *words, status=2).stderr
    assert not list(Path().glob("x.*"))
