"""The commands on games whose pieces move, and on dense tables."""
import collections
import csv
import io
import itertools
import json

import numpy as np
import pytest


def rows(posdb, *words):
    return list(csv.DictReader(io.StringIO(posdb("export", *words).stdout), delimiter="\t"))


@pytest.fixture
def tapatan(posdb, root):
    posdb("generate", f"rules:{root}/examples/rules/tapatan.toml", "-o", "t.posdb")
    return "t.posdb"


@pytest.mark.parametrize("game, start, longest, classes", [
    ("quixo:3", "N", 8, {"L": 6935, "N": 5813, "R": 6935}),
    ("rules:{}/examples/rules/achi.toml", "N", 11, {"L": 4235, "N": 5347, "P": 8, "R": 4235})])
def test_an_export_has_the_counts_and_depths_of_a_value_iteration(posdb, root, game, start,
                                                                  longest, classes):
    assert posdb.json("generate", game.format(root), "-o", "t.posdb")["start"] == start
    plain = rows(posdb, "t.posdb")
    assert collections.Counter(row["class"] for row in plain) == classes
    assert len({row["position"] for row in plain}) == len(plain)
    sided = rows(posdb, "t.posdb", "--moves")
    # Only the start tells its mover.
    assert len({(row["position"], row["to_move"]) for row in sided}) == 2 * len(plain) - 1
    assert len(sided) == 2 * len(plain) - 1
    assert max(int(row["depth"]) for row in sided) == longest


@pytest.mark.parametrize("game, start, wins_for_each, second_player_wins", [
    ("clobber:4x3", "P", 109433, 86133), ("konane:4x3", "P", 150166, 185435),
    ("toads:12", "P", 228066, 39599), ("breakthrough:3x4", "P", 120838, 27),
    ("amazons:3x3", "N", 65416, 43026)])
def test_short_games(posdb, game, start, wins_for_each, second_player_wins):
    info = posdb.json("generate", game, "-o", "t.posdb")
    assert info["start"] == start == posdb.json("solve", game, "--engine", "search")["class"]
    assert [int(info["classes"][name]) for name in "LRP"] == [wins_for_each, wins_for_each,
                                                              second_player_wins]
    assert posdb.json("verify", "t.posdb", "--sample", "100")["searched"] > 0
    posdb("judge", "t.posdb", "--solver", f"{posdb.path} baseline", "--sample", "15")


def test_depths_by_solve(posdb):
    found = posdb.json("solve", "clobber:4x3", "OO.X/XXXO/OXOO", "--moves", "--depth", "--line",
                       "--to-move", "right")
    assert (found["class"], found["left"]["depth"], found["right"]["depth"]) == ("R", 8, 5)
    assert len(found["line"]) == 5


def test_reachable_positions_of_dodgem(posdb, root):
    text = (root / "examples/rules/dodgem.toml").read_text()
    posdb("generate", f"rules:{root}/examples/rules/dodgem.toml", "-o", "3.posdb")
    reached = rows(posdb, "3.posdb", "--reachable")
    assert len({(row["position"], row["to_move"]) for row in reached}) == len(reached) == 1963
    for old, new in (("3x3", "4x4"), ("X../X../.OO", "X.../X.../X.../.OOO"), ("= 3", "= 4")):
        text = text.replace(old, new)
    with open("4.toml", "w") as file:
        file.write(text)
    posdb("generate", "rules:4.toml", "-o", "4.posdb")
    assert "393,900 rows" in posdb("export", "4.posdb", "--reachable", "--max-rows", "9",
                                   status=1).stderr
    assert "raise --memory" in posdb("export", "4.posdb", "--reachable", "--memory", "20M",
                                     "--threads", "1", status=1).stderr


def test_reachable_positions_of_a_wide_board(posdb):
    with open("wide.toml", "w") as file:
        file.write(f'board = "grid:40x1"\nstart = "X{"." * 38}O"\nleft.moves = "X. -> .X"\n'
                   'right.moves = ".O -> O."\nillegal = { count = "*", at_least = 3 }\n')
    posdb("generate", "rules:wide.toml", "--from", "start", "-o", "t.posdb")
    assert len(rows(posdb, "t.posdb", "--reachable")) == 39


def test_a_table_from_the_start_says_so_and_is_sampled_by_its_counts(posdb):
    info = posdb.json("generate", "amazons:3x3", "--from", "start", "-o", "t.posdb")
    assert not info["whole"] and "from       X../.../..O" in posdb("info", "t.posdb").stdout
    listed = [row["position"] for row in rows(posdb, "t.posdb")]
    assert len(set(listed)) == len(listed) == int(info["positions"]) == 36 * 4 * 2**7
    sample = rows(posdb, "t.posdb", "--sample", "4000", "--moves", "--threads", "2")
    assert sample == rows(posdb, "t.posdb", "--sample", "4000", "--moves", "--threads", "1")
    for share, test in ((1 / 2, lambda row: row["to_move"] == "left"),
                        (1 / 9, lambda row: row["position"][0] == "X"),
                        (35 / 128, lambda row: row["position"].count("A") == 3)):
        assert sum(map(test, sample)) / 4000 == pytest.approx(share, abs=0.03)
    assert posdb.json("generate", "amazons:3x3", "-o", "whole.posdb")["whole"]


@pytest.mark.parametrize("game, more", [("tictactoe", ["--from", "b2 a1"]),
                                        ("colouring:3:path:5", ["--from", "A...."])])
def test_a_dense_table_of_placements_exports_what_a_diagram_does(posdb, game, more):
    for engine in ("dense", "diagram"):
        posdb("generate", game, *more, "--engine", engine, "-o", engine)
    for options in ([], ["--reachable"]):
        dense, diagram = (sorted(posdb("export", engine, *options).stdout.splitlines())
                          for engine in ("dense", "diagram"))
        assert dense == diagram and len(dense) > 10


def test_grades(posdb, tapatan):
    for stage, counts in (("opening", {0, 1, 2}), ("middle", {3, 4}), ("end", {5, 6})):
        assert {9 - row["position"].count(".") for row in rows(
            posdb, tapatan, "--stage", stage, "--per-tier", "--sample", "1")} == counts
    graded = rows(posdb, tapatan, "--graded", "--unfinished", "--sample", "200")
    assert {row["difficulty"] for row in graded} == {"easy", "medium", "hard"}
    posdb("generate", "toads:6", "-o", "toads.posdb")
    assert "has no --stage" in posdb("export", "toads.posdb", "--stage", "end", status=1).stderr


def test_a_training_set_has_a_row_for_each_origin_and_a_column_for_each_goal(posdb):
    posdb("generate", "amazons:3x3", "-o", "t.posdb")
    choice = ["t.posdb", "--sample", "200", "--unfinished"]
    posdb("export", *choice, "-o", "t.npz")
    data = np.load("t.npz")
    assert data["move_results"].shape == (200, 9, 9)
    cells = [column + row for row, column in itertools.product("123", "abc")]
    for row, board, policy, result in zip(rows(posdb, *choice), data["boards"],
                                          data["move_results"], data["results"], strict=True):
        assert "/".join("".join(".XAO"[number] for number in line)
                        for line in board) == row["position"]
        assert ({f"{cells[i]}-{cells[j]}" for i, j in np.argwhere(policy == result)}
                == {move[:5] for move in row["best"].split()})


@pytest.mark.parametrize("options", [[], ["--moves"], ["--graded", "--json"]])
def test_judge_reads_an_export(posdb, tapatan, options):
    answers = posdb("export", tapatan, "--sample", "100", *options).stdout
    posdb("judge", tapatan, "--answers", "-", input=answers)


def test_a_drawn_line_ends_at_its_first_repetition(posdb, root, tapatan):
    game = f"rules:{root}/examples/rules/tapatan.toml"
    found = posdb.json("solve", game, "a1", "--line", "--to-move", "auto")
    assert found["result"] == "draw"
    line = ["a1", *found["line"]]
    starts = "".join(" ".join(line[:n + 1]) + "\n" for n in range(len(line)))
    seen = [(answer.split()[0], n % 2) for n, answer in
            enumerate(posdb("query", tapatan, input=starts).stdout.splitlines())]
    assert len(set(seen[:-1])) == len(seen) - 1 and seen[-1] in seen[:-1]
    posdb("judge", tapatan, "--answers", "-", input=json.dumps(found))


def test_a_won_line_ends_in_the_win(posdb):
    assert len(posdb.json("solve", "quixo:3", "--line")["line"]) == 7


def test_judge_counts_a_repetition_as_a_win_thrown_away(posdb):
    posdb("generate", "quixo:3", "-o", "t.posdb")
    # Neither move changes anything.
    claim = {"position": "XX./..X/OOX", "to_move": "left", "line": ["b1-a1", "b3-a3"]}
    report = posdb("judge", "t.posdb", "--answers", "-", input=json.dumps(claim), status=1).stdout
    assert "repeats a position, which turns a win into a draw" in report
    posdb("judge", "t.posdb", "--answers", "-",
          input=json.dumps({**claim, "line": claim["line"][:1]}))


def test_play_wins_without_depths(posdb):
    posdb("generate", "quixo:3", "--no-depth", "-o", "t.posdb")
    line = posdb.json("solve", "quixo:3", "--line")["line"]
    played = posdb("play", "t.posdb", "--as", "right", input="\n".join(line[1::2])).stdout
    assert "posdb wins" in played and played.count("posdb plays") == 4


def test_play_ends_drawn_at_a_repetition(posdb, root):
    game = f"rules:{root}/examples/rules/tapatan.toml"
    line = posdb.json("solve", game, "a1", "--line")["line"]
    played = posdb("play", game, "a1", input="\n".join(line[::2])).stdout
    assert "This position has come before.\nIt is a draw." in played


def test_values_and_refusals(posdb, tapatan):
    assert posdb("value", "[clobber:3x1 XXO] + [toads:4 X.XO]").stdout == "1/2^\n"
    assert posdb("value", "toads:4", "X.XO", "--left-only", "b1").stdout == "1\n"
    assert posdb("compare", "[toads:4 X.XO]", "1/2").stdout == "=\n"
    assert "has no value: it is loopy" in posdb("value", "quixo:3", status=1).stderr
    assert "not a whole table of Hex" in posdb("gtp", tapatan, status=1).stderr
