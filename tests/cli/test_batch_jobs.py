import json
import os
import time
from pathlib import Path

import pytest


@pytest.mark.parametrize("game", ["col:grid:5x6", "mnk:7,3,4"])
def test_a_job_cut_into_slots_gives_the_same_table(posdb, game):
    posdb("generate", game, "-o", "whole.posdb")
    job = ("generate", game, "-o", "t.posdb", "--work-dir", "scratch/a")
    stopped = posdb(*job, "--time-limit", "0.1s", "--threads", "1", status=75)
    assert "time limit" in stopped.stderr and not os.path.exists("t.posdb")
    with posdb.start(*job, "--threads", "1") as process:
        time.sleep(0.1)
        process.kill()
    posdb(*job, "--force")
    assert Path("t.posdb").read_bytes() == Path("whole.posdb").read_bytes()
    assert os.listdir("scratch/a") == []


@pytest.mark.parametrize("game, megabytes", [("col:grid:5x6", 200), ("mnk:5,4,4", 24)])
def test_memory_is_a_ceiling(posdb, game, megabytes):
    with posdb.start("generate", game, "-o", "t.posdb", "--threads", "2", "--memory",
                     f"{megabytes}M") as process:
        assert "digest" in process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    # A child's peak starts at its parent's size.
    mine = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
    assert status == 0 and usage.ru_maxrss << 10 <= max(megabytes << 20, mine)


def test_progress_is_json_lines(posdb):
    done = posdb("generate", "hex:5x6", "-o", "t.posdb", "--progress", "json")
    assert [json.loads(line) for line in done.stderr.splitlines()][-1]["phase"] == "finished"


def test_from_and_depth(posdb):
    info = posdb.json("generate", "hex:3", "--from", "b2", "--depth", "-o", "t.posdb")
    assert (info["from"], info["depth"], info["positions"]) == (".../.X./...", True, "6561")
    answer = posdb.json("query", "t.posdb", "b2", "--moves")
    assert (answer["left"]["depth"], answer["right"]["depth"]) == (3, 4)
    assert "win in 3" in posdb("show", "t.posdb").stdout
    done = posdb("query", "t.posdb", input="b2\na1\nb2 a1\n", status=1)
    assert [line.split("\t")[1] for line in done.stdout.splitlines()] == ["L", "error", "L"]
    assert "line 2" in done.stderr and "only what can follow" in done.stderr
    assert "--from" in posdb("generate", "hex:3", "-o", "t.posdb", "--skip-existing",
                             status=1).stderr
