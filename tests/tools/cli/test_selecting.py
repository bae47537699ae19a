"""Selecting by result, depth, only move and symmetry, and the columns of values."""
import csv
import json
from fractions import Fraction

import pytest


def rows_of(posdb, *words, **options):
    done = posdb("export", *words, "--json", **options)
    return [json.loads(line) for line in done.stdout.splitlines()]


def orbit(position):
    rows, images = position.split("/"), set()
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1])]
        images |= {"/".join(rows), "/".join(rows[::-1])}
    return min(images)


@pytest.mark.parametrize("options, test", [
    ("--result draw", lambda row: row["result"] == "draw"),
    ("--result win,loss", lambda row: row["result"] != "draw"),
    ("--depth 2-3", lambda row: row.get("depth") in (2, 3)),
    ("--only-move", lambda row: len(row["best"]) == 1),
    ("--result win --depth 5 --only-move",
     lambda row: row.get("depth") == 5 and len(row["best"]) == 1)])
def test_a_filter_keeps_what_it_says(posdb, options, test):
    every = rows_of(posdb, "tictactoe", "--reachable", "--with-depth")
    wanted = [row["position"] for row in every if test(row)]
    found = rows_of(posdb, "tictactoe", "--reachable", *options.split())
    assert wanted and [row["position"] for row in found] == wanted
    listed = every[::40]
    searched = rows_of(posdb, "tictactoe", "--engine", "search", "--positions", "-",
                       *options.split(), input="\n".join(row["position"] for row in listed))
    assert [row["position"] for row in searched] == [row["position"] for row in listed if test(row)]


def test_distinct_positions(posdb, ttt):
    rows = rows_of(posdb, ttt, "--reachable", "--distinct")
    assert len(rows) == len({orbit(row["position"]) for row in rows}) == 765
    words = ttt, "--playouts", "--sample", "60", "--distinct"
    sample = rows_of(posdb, *words, "--threads", "1")
    assert len({orbit(row["position"]) for row in sample}) == 60
    assert sample == rows_of(posdb, *words, "--threads", "3")
    assert len(rows_of(posdb, "nim:2,2", "--distinct")) == 6


def test_fifty_puzzles(posdb):
    rows = rows_of(posdb, "connect4:4x4", "--result", "win", "--depth", "5", "--only-move",
                   "--distinct", "--sample", "50")
    assert [(row["result"], row["depth"], len(row["best"])) for row in rows] == [("win", 5, 1)] * 50


def test_values_are_columns(posdb):
    posdb("export", "domineering:3x3", "--value", "-o", "v.csv")
    with open("v.csv") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 512
    for row in rows[::50]:
        own = posdb.json("value", "domineering:3x3", row["position"])
        assert row["value"] == own["value"]
        assert all(float(row[key]) == Fraction(own[key]) for key in ("mean", "temperature"))
    assert posdb.json("judge", "domineering:3x3", "--answers", "v.csv")["right"] == 512
    assert rows_of(posdb, "domineering:2x2", "--value", "--stones", "0")[0]["temperature"] == 1


@pytest.mark.parametrize("options, status, words", [
    ("--depth 3", 1, "holds no depths"), ("--value", 1, "value"), ("--result tie", 2, "'tie'"),
    ("--depth 5-3", 2, "--depth"), ("--result loss --critical", 1, "never --critical"),
    ("--value -o v.npz", 2, "no array of values")])
def test_refusals(posdb, ttt, options, status, words):
    assert words in posdb("export", ttt, *options.split(), status=status).stderr
