import itertools
import json
import random
import shutil
from pathlib import Path

import pytest

THREE_IN_A_ROW = 'left.wins = { line = "XXX" }\nright.wins = { line = "OOO" }\n'
AROUND = [(1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)]


def digest(posdb, game):
    report = posdb.json("generate", game, "-o", "t.posdb", "--force")
    return report["start"], report["classes"]


@pytest.mark.parametrize("rules, board, twin", [
    ("col", "cycle:7", "col:cycle:7"), ("col", "grid:2x2x2", "col:cube:3"),
    ("col", "hexagon:2", "col:wheel:6"), ("hex", "hex:3x4", "hex:3x4"),
    ("domineering", "grid:5x1", "domineering:5x1"), ("connect4", "grid:3x3", "connect4:3x3")])
def test_a_rule_file_plays_on_another_board(posdb, root, rules, board, twin):
    assert digest(posdb, f"rules:{root}/examples/rules/{rules}.toml@{board}") == digest(posdb, twin)


def test_the_new_boards_are_graphs_too(posdb):
    assert digest(posdb, "snort:grid:2x2x2") == digest(posdb, "snort:cube:3")
    assert digest(posdb, "nogo:hexagon:2") == digest(posdb, "nogo:wheel:6")
    assert posdb.json("graph", "hexagon:4")["edges"] == 90


def test_a_table_keeps_the_board_and_the_rules(posdb):
    Path("a@b.toml").write_text('board = "petersen"\nillegal = { holds = "X" }\n')
    assert posdb.json("solve", "rules:a@b.toml")["position"] == "." * 10
    posdb("generate", "rules:a@b.toml@torus:3x3", "-o", "t.posdb")
    Path("a@b.toml").unlink()
    assert posdb.json("query", "t.posdb", "X.X/.../...")["class"] == "illegal"
    assert posdb.json("verify", "t.posdb", "--deep")["ok"]


def test_a_board_that_does_not_suit_is_refused(posdb, root):
    shutil.copy(root / "examples/rules/connect4.toml", "c.toml")
    Path("line.toml").write_text(THREE_IN_A_ROW)
    for game, words in [("c.toml@hexagon:3", "gravity"), ("c.toml@grid:2x2x2", "gravity"),
                        ("line.toml@petersen", "no rows"), ("line.toml", "rules:FILE@"),
                        ("line.toml@", "after the @"), ("line.toml@grid:9x9x9", "limit")]:
        assert words in posdb("solve", f"rules:{game}", status=1).stderr


def test_patterns_lie_along_paths_and_round_cycles(posdb):
    Path("r.toml").write_text('states = "X"\nillegal = "X?X"\n')
    assert digest(posdb, "rules:r.toml@path:9") == digest(posdb, "rules:r.toml@grid:9x1")
    assert posdb.json("solve", "rules:r.toml@cycle:6", "X...X.")["class"] == "illegal"
    assert posdb.json("solve", "rules:r.toml@path:6", "X...X.")["class"] != "illegal"
    Path("shuffled.txt").write_text("b c\na d\nd b\n")  # The path a d b c.
    assert posdb.json("solve", "rules:r.toml@shuffled.txt", "X.X.")["class"] == "illegal"


def test_a_cube_has_its_49_lines(posdb):
    Path("line.toml").write_text(THREE_IN_A_ROW + 'illegal = { count = "O", at_least = 1 }\n'
                                 'stuck = "draws"\n')
    triples = list(itertools.combinations(range(27), 3))
    boards = ["".join("X" if cell in triple else "." for cell in range(27)) for triple in triples]
    done = posdb("solve", "rules:line.toml@grid:3x3x3", "-", "--to-move", "left", "--depth",
                 "--json", "--engine", "search", input="\n".join(boards))
    won = {triple for triple, line in zip(triples, done.stdout.splitlines())
           if json.loads(line).get("depth") == 0}
    assert len(won) == 49
    for a, b, c in won:
        assert all(a // step % 3 + c // step % 3 == 2 * (b // step % 3) for step in (1, 3, 9))


def groups(cells):
    rest = set(cells)
    while rest:
        group = [rest.pop()]
        for x, y in group:
            near = {(x + dx, y + dy) for dx, dy in AROUND} & rest
            rest -= near
            group += near
        yield set(group)


def wins_havannah(own, cells, last):
    borders = [{cell for cell in cells if measure(*cell) == edge} for measure, ends in [
        (lambda x, y: x, (0, last)), (lambda x, y: y, (0, last)),
        (lambda x, y: x - y, (-last // 2, last // 2))] for edge in ends]
    rim = set().union(*borders)
    corners = {cell for cell in rim if sum(cell in border for border in borders) == 2}
    return (any(len(group & corners) >= 2
                or sum(bool(group & border - corners) for border in borders) >= 3
                for group in groups(own))
            or any(not group & rim
                   for inside in cells - rim for group in groups(cells - own | {inside})))


def test_havannah_ends_by_its_plain_rules(posdb, root):
    rows = [[(x, y) for x in range(7) if abs(x - y) <= 3] for y in range(7)]
    cells = {cell for row in rows for cell in row}
    chance = random.Random(1)
    inner = [cell for cell in sorted(cells) if max(abs(cell[0] - 3), abs(cell[1] - 3),
                                                   abs(cell[0] - cell[1])) < 3]
    owns = [set(chance.sample(chance.choice([inner, sorted(cells)]), chance.randint(8, 16)))
            for _ in range(300)]
    boards = ["/".join("".join("X" if cell in own else "." for cell in row) for row in rows)
              for own in owns]
    # Where a win is forbidden, legality tells it with no search.
    rules = (root / "examples/rules/havannah.toml").read_text().split("[left]")[1]
    Path("r.toml").write_text(rules.split("[right]")[0].replace("wins", "illegal")
                              + 'last_mover_wins = "X"\n')
    done = posdb("solve", "rules:r.toml@hexagon:4", "-", input="\n".join(boards))
    found = [line.endswith("illegal") for line in done.stdout.splitlines()]
    assert found == [wins_havannah(own, cells, 6) for own in owns]
    assert 50 < sum(found) < 250


def test_the_new_boards_are_drawn_with_their_names(posdb):
    shown = posdb("show", "col:hexagon:2", "a1 c3").stdout
    assert "XO" not in shown and "X./.../.O" in shown
    assert [line[:12].split() for line in shown.splitlines()[4:8]][1][:2] == ["1", "X"]
    posdb("show", "col:grid:2x2x2", "a1", "-o", "cube.svg")
    assert ">4</text>" in Path("cube.svg").read_text()
