import json
import subprocess
from pathlib import Path

import pytest


def rows(posdb, *words, **options):
    return [line.split("\t") for line in posdb("sweep", *words, **options).stdout.splitlines()]


def period(posdb, *words):
    return rows(posdb, *words, "--period")[-1][0]


def test_ranges_run_in_order(posdb):
    assert rows(posdb, "domineering:2..3x1..2") == [
        ["domineering:2x1", "R"], ["domineering:2x2", "N"],
        ["domineering:3x1", "R"], ["domineering:3x2", "N"]]
    assert posdb.json("sweep", "snort:path:3..3", "--value") == {
        "game": "snort:path:3", "class": "N", "value": "+-2", "mean": "0", "temperature": "2"}


@pytest.mark.parametrize("family", [
    "domineering:1..4x1..4", "cram:1..4x1..3", "snort:path:1..15", "col:cycle:3..8",
    "col:grid:1..3x1..5", "snort:star:1..5", "nodekayles:path:1..20", "nodekayles:cycle:3..12",
    "arckayles:path:1..12", "toads:3..8", "clobber:1..3x2", "nogo:path:1..6", "nim:0..2,1..2",
    "rules:far.toml@path:1..14", "rules:runs.toml@path:1..14", "rules:gap.toml@path:1..10"])
def test_a_range_has_the_values_of_its_games_alone(posdb, family):
    Path("far.toml").write_text('states = "X"\nillegal = { pair = "XX", distance = [1, 2] }')
    Path("runs.toml").write_text('states = "X"\nplaces = ["XX", "XXXXX"]')
    Path("gap.toml").write_text('states = "X"\nplaces = ["X?X", "XX"]')
    swept = rows(posdb, family, "--value", "--threads", "2")
    alone = posdb("value", "-", input="\n".join(row[0] for row in swept)).stdout.split()
    assert [row[2] for row in swept] == alone and len(alone) > 2
    assert rows(posdb, family) == [row[:2] for row in swept]


@pytest.mark.parametrize("words", [["mnk:2..3,3,3"], ["hex:1..3x2"], ["nim:1..3", "--misere"]])
def test_a_range_of_games_without_values(posdb, words):
    swept = rows(posdb, *words)
    assert len(swept) > 1
    for game, outcome in swept:
        assert posdb.json("solve", game, *words[1:])["class"] == outcome


def test_published_periods_are_proved_from_just_enough_terms(posdb, root):
    """Dawson's Chess (0.137), Kayles (0.77) and Dawson's Kayles (0.07), as in Winning Ways."""
    assert period(posdb, "nodekayles:path:1..174") == "period 34 from 52, proved"
    short = posdb("sweep", "nodekayles:path:1..173", "--period")
    assert short.stdout.endswith("period 34 from 52, seen\n") and "174" in short.stderr
    assert period(posdb, f"rules:{root}/examples/rules/kayles.toml@path:1..167") == (
        "period 12 from 71, proved")
    last = posdb("sweep", "arckayles:path:1..200", "--period", "--json").stdout.splitlines()[-1]
    assert json.loads(last) == {"period": 34, "from": 53, "proved": True}


def test_a_period_without_a_theorem_is_only_seen(posdb):
    assert period(posdb, "col:path:1..12") == "period 1 from 2, seen"
    assert period(posdb, "nodekayles:complete:1..20") == "period 1 from 1, seen"
    assert period(posdb, "nodekayles:path:1..60") == "no period is seen"
    assert period(posdb, "nim:1..20") == "no period is seen"


@pytest.mark.parametrize("rule, verdict", [
    ("", "proved"), ('illegal = { pair = "XX", distance = 300 }', "seen"),
    (f'illegal = "#{"X" * 40}#"', "seen"), ('illegal = { count = "X", at_least = 100 }', "seen")])
def test_a_rule_that_only_longer_rows_feel_spoils_a_proof(posdb, rule, verdict):
    Path("take.toml").write_text(f'states = "X"\n{rule}')
    assert period(posdb, "rules:take.toml@path:1..8") == f"period 2 from 1, {verdict}"


def test_bad_ranges(posdb):
    for words, status, cause in [
            (["hex:5..3"], 1, "from 5"), (["hex:1..30"], 1, "from 1 to 19"),
            (["hex:1.."], 1, "nor has it a range"), (["nim:0..999,0..999"], 1, "limit"),
            (["hex:1..2", "--value"], 1, "no value"), (["hex:1..2", "g.g6"], 2, "no stream"),
            (["hex:1..2x1..2", "--period"], 2, "one range"), (["col", "--period"], 2, "one range")]:
        done = posdb("sweep", *words, status=status)
        assert cause in done.stderr and done.stdout == ""
    assert rows(posdb, "col:cycle:2..3", status=1) == [["col:cycle:2", "error"],
                                                       ["col:cycle:3", "P"]]


@pytest.mark.parametrize("options", [[], ["--value"], ["--misere"]])
def test_a_rule_file_on_a_stream(posdb, options):
    Path("v1..2.toml").write_text('board = "grid:2x2"\nillegal = { pair = "XO" }')
    graphs = "@\nA?\n" + subprocess.check_output(["nauty-geng", "-q", "5"], text=True)
    assert rows(posdb, "rules:v1..2.toml", *options, input=graphs) == rows(
        posdb, "snort", *options, input=graphs)


def test_a_stream_follows_the_rules_and_not_the_edges(posdb):
    Path("far.toml").write_text('states = "X"\nillegal = { pair = "XX", distance = 2 }')
    assert rows(posdb, "rules:far.toml", "--value", input="Bg\nBw\n") == [
        ["Bg", "P", "0"], ["Bw", "N", "*"]]


def test_pieces_move_on_the_graphs_that_suit_their_start(posdb):
    Path("c.toml").write_text('start = "XOO"\nmoves = { pair = "XO -> .X" }')
    assert rows(posdb, "rules:c.toml", input="Bg\nA_\n", status=1) == [["Bg", "R"], ["A_", "error"]]
