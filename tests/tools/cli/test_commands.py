import re
import subprocess
from xml.etree import ElementTree

import pytest


def test_every_command_has_help_with_a_quoted_example(posdb):
    listing = posdb("--help").stdout.lower().split("subcommands:")[1]
    commands = re.findall(r"^  (\w+)", listing, re.M)
    assert "generate" in commands
    for command in set(commands) - {"posdb"}:
        assert re.search(rf"Example:\n.*posdb {command} .*'", posdb(command, "--help").stdout)
    assert re.fullmatch(r"posdb \d+\.\d+\.\d+\n", posdb("--version").stdout)


@pytest.mark.parametrize("words", [
    [], ["frobnicate"], ["generate", "hex:2"], ["solve", "hex:2", "--threads", "0"],
    ["solve", "hex:2", "--memory", "lots"], ["solve", "hex:2", "--to-move", "up"],
    ["solve", "hex:2", "--nope"], ["show", "hex:2", "-o", "x.png"]])
def test_wrong_usage_exits_2(posdb, words):
    done = posdb(*words, status=2)
    assert done.stderr and not done.stdout


def test_unexpected_arguments_are_listed_as_typed(posdb):
    assert "two three" in posdb("info", "one", "two", "three", status=2).stderr


def test_generate_and_info_report_the_same(posdb):
    made = posdb.json("generate", "hex:3", "--misere", "-o", "t.posdb")
    del made["seconds"]
    assert made == posdb.json("info", "t.posdb")
    assert (made["start"], made["positions"], made["misere"]) == ("P", "19683", True)
    assert made["classes"]["N"] == "2804"
    assert made["names"][:4] == ["a1", "b1", "c1", "a2"]
    assert "the second player wins" in posdb("info", "t.posdb").stdout
    assert posdb.json("verify", "t.posdb", "--deep", "--sample", "50")["ok"]


def test_query_takes_dashes_as_cells(posdb, ttt):
    assert posdb("query", ttt, "-o--x----", "---------", "XXX/OOO/...").stdout == (
        ".O./.X./...\tN+\n.../.../...\tD\nXXX/OOO/...\tillegal\n")
    assert posdb("solve", "col:path:2", "-o").stdout == ".O\tL\n"
    assert posdb("solve", "col:path:2", "--").stdout == "..\tP\n"


def test_query_goes_on_past_a_bad_line(posdb, ttt):
    done = posdb("query", ttt, "--to-move", "auto", input="strat\n\nb2 b1\nb2\n", status=1)
    assert done.stdout == "strat\terror\n.O./.X./...\tN+\twin\n.../.X./...\tN+\tdraw\n"
    assert "line 1" in done.stderr


def test_query_answers_each_line_before_the_next_is_written(posdb, ttt):
    with posdb.start("query", ttt) as process:
        process.stdin.write("start\r\n")
        process.stdin.flush()
        assert process.stdout.readline() == ".../.../...\tD\n"


def test_moves_in_json(posdb, ttt):
    assert posdb.json("query", ttt, "XX./OO./X.O", "--moves") == {
        "position": "XX./OO./X.O", "class": "N",
        "left": {"result": "win", "best": ["c1"]}, "right": {"result": "win", "best": ["c2"]}}
    assert posdb.json("query", ttt, "XXX/OO./...", "--moves")["right"] == {
        "result": "loss", "best": []}
    assert posdb.json("solve", "nim:3,4,5", "--moves")["left"]["best"] == ["1,4,5"]
    assert posdb.json("solve", "nim:1,1", "--moves")["left"]["best"] == ["0,1", "1,0"]
    assert posdb.json("query", ttt, 'a"1', status=1)["position"] == 'a"1'


def test_show_marks_every_move(posdb, ttt):
    text = posdb("show", ttt, "b2").stdout
    assert "Right (O) to move: draw" in text and "1 = - =" in text


def test_names_stay_text_in_svg(posdb, tmp_path):
    (tmp_path / "game.txt").write_text("<script> a&b\n")
    posdb("show", "lines:game.txt", "-o", "game.svg")
    texts = [element.text for element in ElementTree.parse("game.svg").iter()]
    assert "<script>" in texts and "a&b" in texts


def test_a_full_standard_output_is_an_error(posdb, ttt):
    with open("/dev/full", "w") as full, posdb.start("info", ttt, stdout=full) as process:
        assert "standard output" in process.stderr.read()
        assert process.wait() == 1


def test_a_closed_pipe_ends_quietly(posdb, ttt):
    done = subprocess.run(f"yes start | {posdb.path} query {ttt} | head -1", shell=True,
                          capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (".../.../...\tD\n", "")


def test_both_engines_answer_alike(posdb):
    answers = []
    for engine in ("diagram", "frontier"):
        assert posdb.json("generate", "mnk:4,3,3", "--engine", engine, "-o", engine)[
            "engine"] == engine
        posdb("verify", engine, "--deep", "--sample", "100")
        answers.append(posdb("query", engine, "start", "b2 a1", "--moves").stdout
                       + posdb("show", engine, "b2").stdout)
    assert answers[0] == answers[1]


def test_dry_run_writes_nothing(posdb, tmp_path):
    plan = posdb.json("generate", "mnk:4,4,4", "-o", "t.posdb", "--dry-run")
    assert (plan["engine"], plan["positions_bound"]) == ("frontier", str(3 ** 16))
    assert plan["memory_bytes"] > 0 and plan["disk_bytes"] > 0 and plan["seconds"] > 0
    assert "diagram" in posdb("generate", "hex:6", "--dry-run").stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("moves, side", [("a2 swap-pieces b2", "right"), ("a2 pass", "left"),
                                         ("a2 swap-sides", "right"), ("a2 pass resign", "left")])
def test_the_turn_follows_passes_and_swaps(posdb, moves, side):
    posdb("generate", "hex:3", "-o", "t.posdb")
    for words in [("solve", "hex:3", moves), ("solve", "hex:3", "-"), ("query", "t.posdb", moves),
                  ("query", "t.posdb")]:
        assert posdb.json(*words, "--to-move", "auto", input=moves)["to_move"] == side
