import csv
import io
import json
import sys
from pathlib import Path

import pytest


def rows(done, delimiter="\t"):
    return list(csv.DictReader(io.StringIO(done.stdout), delimiter=delimiter))


def test_reachable_tictactoe(posdb, ttt):
    found = rows(posdb("export", ttt, "--reachable"))
    assert len(found) == 5478 and sum(row["best"] == "" for row in found) == 958


def test_a_sample_depends_on_its_seed_alone(posdb, ttt):
    def sample(*more):
        return posdb("export", ttt, "--sample", "50", *more).stdout
    assert sample("--seed", "3") == sample("--seed", "3", "--threads", "1") != sample()
    tiers = rows(posdb("export", ttt, "--sample", "2", "--per-tier", "--critical", "--reachable"))
    assert [9 - row["position"].count(".") for row in tiers] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6,
                                                                 6, 7, 7]


@pytest.mark.parametrize("game", ["tictactoe", "nim:2,3", "snort:odd.txt"])
@pytest.mark.parametrize("form", ["tsv", "csv", "jsonl"])
def test_an_export_reads_back(posdb, game, form):
    Path("odd.txt").write_text('=cmd,"a b"\n"a b","q""r"\n"q""r",-1\n')
    posdb("generate", game, "-o", "t.posdb", "--depth")
    posdb("export", "t.posdb", "--reachable", "-o", "suite." + form)
    text = Path("suite." + form).read_text()
    report = posdb.json("judge", "t.posdb", "--answers", "suite." + form)
    assert report["ok"] and report["positions"] == len(text.splitlines()) - (form != "jsonl")
    assert len(posdb("query", "t.posdb", input=text).stdout.splitlines()) == report["positions"]
    assert ",=" not in text and "\t=" not in text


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
    assert report["ok"] and report["random_bad_moves"] > 5 and report["mean_seconds"] > 0
    assert "smallest" in posdb("judge", "t.posdb", "--solver", solver + " 1", status=1).stdout


@pytest.mark.parametrize("solver, fault", [
    ("sleep 60", "hangs"), ("yes '#'", "hangs"), ("read line; exit 3", "crashes"),
    ("yes banana", "nonsense"), ("cat /dev/zero", "nonsense")])
def test_a_broken_solver_is_scored_and_the_run_goes_on(posdb, ttt, solver, fault):
    timeout = "0.1" if fault == "hangs" else "60"
    done = posdb("judge", ttt, "--solver", solver, "--sample", "3", "--timeout", timeout, "--json",
                 status=1)
    assert json.loads(done.stdout)[fault] == 3


def test_a_solver_that_is_not_there(posdb, ttt):
    assert "cannot run" in posdb("judge", ttt, "--solver", "./none", status=1).stderr
