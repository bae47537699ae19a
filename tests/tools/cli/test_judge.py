import csv
import json
import sys
import xml.dom.minidom
from pathlib import Path

import pytest

ALWAYS_WIN = "while read line; do echo win; done"


def test_judging_a_file(posdb, ttt):
    answers = "start draw b2\nXX./OO./... left win a3\nX../.../... win\nXO./.../... win a1\n"
    report = posdb.json("judge", ttt, "--answers", "-", input=answers, status=1)
    assert [report[key] for key in ("wrong_results", "bad_moves", "nonsense")] == [1, 1, 1]
    assert report["failures"][0]["position"] == "X../.../..."
    answers = "\tPosition\tResult\tseconds\n0\tstart\t0\tNaN\n1\tXX\t1\n"
    report = posdb.json("judge", ttt, "--answers", "-", input=answers, status=1)
    assert [report[key] for key in ("ok", "nonsense", "unreadable_lines")] == [False, 0, 1]


@pytest.mark.parametrize("game", [("tictactoe",), ("hex:3", "--misere")])
def test_the_example_solver_is_right_only_at_full_depth(posdb, root, game):
    posdb("generate", *game, "-o", "t.posdb")
    solver = f"{sys.executable} {root}/examples/alpha_beta.py"
    report = posdb.json("judge", "t.posdb", "--solver", solver)
    assert report["ok"] and report["random_bad_moves"] > 5 and report["seconds"]["mean"] > 0
    assert "smallest" in posdb("judge", "t.posdb", "--solver", solver + " 1", status=1).stdout


@pytest.mark.parametrize("solver, fault", [
    ("sleep 60", "hangs"), ("yes '#'", "hangs"), ("read line; exit 3", "crashes"),
    ("yes banana", "nonsense"), ("cat /dev/zero", "nonsense")])
def test_a_broken_solver_is_scored_and_the_run_goes_on(posdb, ttt, solver, fault):
    timeout = "0.1" if fault == "hangs" else "60"
    done = posdb("judge", ttt, "--solver", solver, "--sample", "3", "--timeout", timeout, "--json",
                 status=1)
    assert json.loads(done.stdout)[fault] == 3


HANGS = "sh -c 'echo $$ >> pids; exec sleep 600'"


def survivors():
    return [pid for pid in Path("pids").read_text().split() if Path("/proc", pid).exists()]


@pytest.mark.parametrize("solver", [f"timeout 600 {HANGS}; :", f"setsid {HANGS}; :",
                                    f"setsid -f {HANGS}", f"(setsid {HANGS} &); sleep 600"])
def test_no_solver_outlives_the_judge(posdb, ttt, solver):
    report = posdb.json("judge", ttt, "--solver", solver, "--sample", "2", "--timeout", "0.5",
                        status=1)
    assert report["hangs"] == 2 and survivors() == []


def test_no_solver_outlives_a_judge_that_is_killed(posdb, ttt):
    solver = "setsid -f sh -c 'echo $$ > pids; echo started >&2; exec sleep 600'; sleep 600"
    with posdb.start("judge", ttt, "--solver", solver, "--timeout", "600") as judge:
        assert judge.stderr.readline() == "started\n" and survivors()
        judge.kill()
        judge.communicate(timeout=200)  # Each of them holds standard error open while it lives.


def test_a_solver_that_is_not_there(posdb, ttt):
    assert "cannot run" in posdb("judge", ttt, "--solver", "./none", status=1).stderr


@pytest.mark.parametrize("row", [
    '{"position":"XX./OO./...","left":{"result":"loss"}}',
    '{"position":"XX./OO./...","right":{"best":["a3"]}}',
    '{"position":"XX./OO./...","right":{"depth":3}}',
    '{"position":"XX./OO./...","class":"N","line":["a3"]}',
    '{"position":"start","result":"draw","depth":9}',
    '{"position":"XX./OO./...","result":"win","difficulty":"hard"}',
    "position,result,depth\nXX./OO./...,win,7",
    "XX./OO./...\tN\tleft win in 3: c1",
    "XX./OO./...\tN\tleft win in 1: c1; in 5: c2",
    '{"position":"XX./OO./...","left":{"result":"win","depths":{"c1":3}}}',
    "XX./OO./...\tN\tright draw:"])
def test_every_column_of_our_own_is_checked(posdb, row):
    posdb("generate", "tictactoe", "--depth", "-o", "t.posdb")
    assert posdb.json("judge", "t.posdb", "--answers", "-", input=row, status=1)["wrong"] == 1


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_our_own_answers_are_right(posdb, ttt, form):
    posdb("generate", "tictactoe", "--depth", "-o", "t.posdb")
    asked = "start\nXX./OO./...\nXXX/OOO/...\nb2 b1\nXXX/OO./...\n"
    said = posdb("solve", "tictactoe", "-", "--moves", "--depth", "--line", "--to-move", "auto",
                 *form, input=asked).stdout
    report = posdb.json("judge", "t.posdb", "--answers", "-", input=said)
    assert (report["right"], report["unchecked"]) == (5, 0)
    assert posdb.json("judge", ttt, "--answers", "-", input=said)["depths"] == 3


def test_a_move_that_cannot_be_checked_is_not_right(posdb):
    words = ("judge", "hex:11", "--suite", "-", "--solver", "yes win a1", "--timeout", "0.5s",
             "--rows", "r.jsonl")
    report = posdb.json(*words, input="start left win", status=1)
    assert [report[key] for key in ("ok", "right", "wrong", "unchecked_move")] == [False, 0, 0, 1]
    assert json.load(open("r.jsonl"))["verdict"] == "unchecked_move"
    text = posdb(*words, input="start left win", status=1).stdout
    assert "move could not be checked" in text and "no move" not in text
    assert posdb.json(*words, input="start left win a1")["right"] == 1


def test_a_constant_answer_gets_no_credit(posdb):
    posdb("generate", "hex:3", "-o", "t.posdb")
    words = ("judge", "t.posdb", "--critical", "--solver", ALWAYS_WIN)
    report = posdb.json(*words)
    assert report["constant"] == {"result": "win", "right": report["positions"]}
    assert (report["moves"], report["random_bad_moves_where_moved"]) == (0, 0)
    text = posdb(*words).stdout
    assert "no move" in text and "no better" in text and "Every answer" not in text


def test_solvers_side_by_side(posdb, ttt):
    Path("suite.txt").write_text("b2 b1 win\nstart\tdraw\nXX./OO./... right win\nb2 b1 win\n")
    solvers = [f"{posdb.path} baseline", f"tee asked | {ALWAYS_WIN} # <&", "yes unknown nodes=7"]
    words = ["judge", "tictactoe", "--suite", "suite.txt", "--rows", "r.csv", "--plot", "p.svg"]
    words += [word for solver in solvers for word in ("--solver", solver)]
    cards = posdb.json(*words, status=1)["solvers"]
    assert [(card["right"], card["wrong"], card["unknown"], card["moves"]) for card in cards] == [
        (4, 0, 0, 4), (3, 1, 0, 0), (0, 0, 4, 0)]
    assert Path("asked").read_text() == (".O./.X./... left\n.../.../... left\n"
                                         "XX./OO./... right\n.O./.X./... left\n")
    assert cards[2]["nodes"] == {"mean": 7, "median": 7, "worst": 7}
    assert [(part["stage"], part["positions"]) for part in cards[0]["by_stage"]] == [
        ("opening", 3), ("middle", 1)]
    rows = list(csv.DictReader(open("r.csv")))
    assert [row["solver"] for row in rows] == solvers * 4 and rows[4]["verdict"] == "wrong"
    assert rows[0]["nodes"] == rows[9]["nodes"]
    assert xml.dom.minidom.parse("p.svg").getElementsByTagName("polyline").length == 3
    assert "Solver 3: yes" in posdb(*words, status=1).stdout


@pytest.mark.parametrize("count", ["1,000", "1.234"])
def test_a_grouped_count_of_nodes_is_not_taken_for_one(posdb, ttt, count):
    report = posdb.json("judge", ttt, "--suite", "-", "--solver", f"yes 'draw\tnodes={count}'",
                        input="start", status=1)
    assert "nodes" not in report and "not a count of nodes" in report["failures"][0]["detail"]


def test_a_suite_keeps_every_turn_of_a_position(posdb):
    posdb("generate", "hex:3", "-o", "t.posdb")
    posdb("judge", "t.posdb", "--suite", "-", "--solver", f"tee asked | {posdb.path} baseline",
          input="b1 swap\nb2 pass a1\n1. b2 2. a1 win\n")
    assert Path("asked").read_text() == (".../O../... left\nX../.X./... right\n"
                                         "O../.X./... left\n")


def test_what_a_solver_spends_is_measured(posdb, ttt):
    Path("solver.py").write_text("""import sys, time
time.sleep(0.6)
for number, line in enumerate(sys.stdin):
    began, held = time.process_time(), b"x" * (40 << 20 if number == 1 else 1)
    while time.process_time() < began + 0.1:
        pass
    del held
    time.sleep(0.1)
    print("draw", flush=True)
""")
    report = posdb.json("judge", ttt, "--suite", "-", "--solver", f"{sys.executable} solver.py; :",
                        "--rows", "r.jsonl", input="start\na1\nb2\n")
    _, first, second = map(json.loads, open("r.jsonl"))
    assert report["startup_seconds"] >= 0.3 and second["seconds"] > second["cpu_seconds"] >= 0.1
    assert first["peak_memory_bytes"] > 40 << 20 > second["peak_memory_bytes"]
    report = posdb.json("judge", ttt, "--sample", "1", "--solver", "sleep 9", "--timeout", "0.1",
                        status=1)
    assert report["seconds"]["worst"] == report["cpu_seconds"]["worst"] == 0.1


def test_the_benchmark_lines_of_connect_four(posdb):
    def judge(suite, solver, status):
        return posdb("judge", "connect4:7x6", "--suite", "-", "--solver", solver, "--json",
                     input=suite, status=status)
    suite = "112233 18\r\n3344\t+18\r\n33445 -18\r\n"
    assert json.loads(judge(suite, f"{posdb.path} baseline", 0).stdout)["moves"] == 3
    assert json.loads(judge(suite, ALWAYS_WIN, 1).stdout)["wrong"] == 1
    assert "turns a win into a loss" in judge("121212 18", "yes win 7", 1).stdout
    assert "line 1: this could be two columns" in judge("4 4", ALWAYS_WIN, 1).stderr


@pytest.mark.parametrize("truth, suite, cause", [
    ("tictactoe", "start win", "another game"),
    ("ttt.posdb", "start win", "another game"),
    ("ttt.posdb", "a1 b2 d9", "'d9': tictactoe has no such cell"),
    ("ttt.posdb", "XXX/OOO/...", "illegal"), ("ttt.posdb", "", "no position")])
def test_a_bad_suite_is_refused(posdb, ttt, truth, suite, cause):
    assert cause in posdb("judge", truth, "--suite", "-", "--solver", ALWAYS_WIN, input=suite,
                          status=1).stderr


def test_a_suite_is_not_filtered(posdb, ttt):
    assert "--reachable" in posdb("judge", ttt, "--suite", "-", "--solver", ALWAYS_WIN,
                                  "--reachable", input="start", status=2).stderr


@pytest.mark.parametrize("game", [("hex:4", "--misere"), ("nim:2,3",), ("cram:3x3",)])
def test_the_baseline_is_right(posdb, game):
    posdb("generate", *game, "-o", "t.posdb")
    report = posdb.json("judge", "t.posdb", "--solver", f"{posdb.path} baseline", "--sample", "9")
    assert report["moves"] == report["right"] > 5


RULES = 'board = "g.txt"\nleft.places = "X"\nright.places = "O"\nillegal = {pair = "XX"}\n'


@pytest.mark.parametrize("game, file, text, name", [
    ("rules:r.toml", "other", "", "rules:r.toml"),
    ("rules:r.toml", "r.toml", RULES.replace("XX", "OO"), "rules:/"),
    ("rules:r.toml", "g.txt", "a c\nb d\n", "json:/"), ("col:g.txt", "g.txt", None, "json:/"),
    ("colouring:2:g.txt", "g.txt", "a b\n", "json:/"),
    ("lines:g.txt", "g.txt", "a b c\nb c d\n", "json:/")])
@pytest.mark.parametrize("ending", [(), ("--misere",)])
def test_solvers_get_the_rules_of_the_table(posdb, game, file, text, name, ending):
    Path("r.toml").write_text(RULES)
    Path("g.txt").write_text("a b\nb c\nc d\nd e\n")
    posdb("generate", game, *ending, "-o", "t.posdb")
    Path(file).unlink() if text is None else Path(file).write_text(text)
    solver = f"echo $POSDB_GAME > name; {posdb.path} baseline"
    report = posdb.json("judge", "t.posdb", "--all", "--solver", solver)
    assert report["right"] == report["positions"] > 5 and Path("name").read_text().startswith(name)


@pytest.mark.parametrize("change, cause", [
    ({"groups": [[0, 2]]}, "inconsistent"), ({"groups": [[0, -1]]}, "inconsistent"),
    ({"groups": [[0, 2**32 + 1]]}, "out of range"), ({"colours": 0.5}, "out of range"),
    ({"columns": -1, "rows": -2}, "inconsistent"), ({"names": 2}, "no game")])
def test_a_game_in_json_is_checked(posdb, change, cause):
    game = {"name": "pair", "family": "nodekayles", "columns": 0, "rows": 0, "shape": 0,
            "layers": 1, "board_family": "",
            "names": ["a", "b"], "groups": [[0, 1]], "heaps": [], "colours": 0, "rule_file": ""}
    Path("g").write_text(json.dumps(game, indent=2) + "\n\n")
    assert posdb("value", "json:g").stdout == "*\n"
    Path("g").write_text(json.dumps(game | change))
    assert cause in posdb("value", "json:g", status=1).stderr


def test_the_baseline_gives_up_at_its_limit(posdb):
    said = posdb("baseline", "hex:11", "--time-limit", "0.1s", input="start left\n").stdout
    assert said.startswith("unknown nodes=")
