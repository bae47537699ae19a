"""What `info` says that a table holds, against a listing of the table."""
import collections
import json

import pytest


def rows_of(posdb, *words):
    return [json.loads(line) for line in posdb("export", *words, "--json").stdout.splitlines()]


def check_longest(posdb, table):
    info = posdb.json("info", table)
    depths = {(row["position"], side): row.get("depth") for side in ("left", "right")
              for row in rows_of(posdb, table, "--to-move", side)}
    assert info["longest"] == max(depth for depth in depths.values() if depth is not None)
    assert depths[info["longest_position"], info["longest_to_move"]] == info["longest"]


@pytest.mark.parametrize("game", [
    "tictactoe", "tictactoe --misere", "connect4:4x2", "hex:3 --misere", "nim:2,3", "cram:3x3",
    "tictactoe --from XXX/OO./...", "tictactoe --misere --from XXX/OO./...", "mnk:2,2,1 --misere",
    "tictactoe --misere --from XX./OOX/XOO", "clobber:3x2", "toads:6", "amazons:3x2",
    "tictactoe --engine dense --from X../.O./..."])
def test_the_longest_win(posdb, game):
    posdb("generate", *game.split(), "--depth", "-o", "t.posdb")
    check_longest(posdb, "t.posdb")


@pytest.mark.parametrize("name", ["v1-from-depth", "v2-rules-depth", "v2-rules-misere-depth",
                                  "v3-dense-depth"])
def test_the_longest_win_of_an_old_table(posdb, root, name):
    check_longest(posdb, root / f"tests/golden/{name}.posdb")


def test_the_longest_win_among_many_chunks(posdb):
    for game in "quixo:4", "connect4:5x4", "clobber:6x3":
        info = posdb.json("generate", game, "--depth", "-o", "t.posdb", "--force")
        answer = posdb.json("query", "t.posdb", info["longest_position"], "--moves")
        assert answer[info["longest_to_move"]]["depth"] == info["longest"]
        assert info["longest"] == {"quixo:4": 22, "connect4:5x4": 19, "clobber:6x3": 16}[game]


def test_the_longest_win_of_a_book(posdb):
    info = posdb.json("generate", "hex:3", "--opening", "1", "--depth", "-o", "b.posdb")
    posdb("generate", "hex:3", "--depth", "-o", "t.posdb")
    rows = [row for side in ("left", "right")
            for row in rows_of(posdb, "t.posdb", "--stones", "0-1", "--to-move", side)]
    assert info["longest"] == max(row["depth"] for row in rows if "O" not in row["position"])


def test_no_longest_win(posdb, ttt):
    assert "longest" not in posdb.json("info", ttt)
    info = posdb.json("generate", "tictactoe", "--from", "XOX/XOO/OX.", "--depth", "-o", "d.posdb")
    assert (info["longest"], info["longest_position"]) == (None, None)


def test_counts_by_stones(posdb, ttt):
    listed = collections.Counter((9 - row["position"].count("."), row["class"])
                                 for row in rows_of(posdb, ttt))
    tiers = posdb.json("info", ttt, "--by-stones")["by_stones"]
    assert listed == {(stones, name): int(count) for stones, tier in enumerate(tiers)
                      for name, count in tier.items() if count != "0"}
    assert "by_stones" not in posdb.json("info", ttt)
    assert posdb("info", ttt, "--by-stones").stdout.splitlines()[-9].split()[:2] == ["1", "18"]
