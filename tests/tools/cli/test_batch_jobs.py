import fcntl
import json
import os
import pty
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest


def stop_at(posdb, job, percent, how, phase=b"solving"):
    """Signals a job once its progress line shows so much, and returns the first share shown."""
    screen, terminal = pty.openpty()
    with posdb.start(*job, "--threads", "1", stderr=terminal) as process:
        os.close(terminal)
        seen, shares = b"", []
        while not shares or shares[-1] < percent:
            seen += os.read(screen, 1000)
            shares = [int(share) for share in re.findall(phase + rb"[^\r]* (\d+)%", seen)]
        process.send_signal(how)
        assert process.wait() == (-how if how == signal.SIGKILL else 75)
    os.close(screen)
    return shares[0]


@pytest.mark.parametrize("game, engine", [("col:grid:5x6", "diagram"), ("mnk:11,2,4", "frontier")])
def test_a_job_cut_into_slots_keeps_its_work_and_gives_the_same_table(posdb, game, engine):
    posdb("generate", game, "--engine", engine, "-o", "whole.posdb")
    job = ("generate", game, "--engine", engine, "-o", "t.posdb", "--work-dir", "scratch/a")
    with posdb.start(*job, "--time-limit", "0.1s", "--threads", "1") as stopped:
        assert "time limit" in stopped.stderr.read() and not os.path.exists("t.posdb")
        assert stopped.wait() == (75 if list(Path().glob("scratch/a/*.checkpoint")) else 1)
    stop_at(posdb, job, 45, signal.SIGTERM)
    assert stop_at(posdb, job, 0, signal.SIGKILL) >= 25
    assert "resuming" in posdb(*job, "--force").stderr
    assert Path("t.posdb").read_bytes() == Path("whole.posdb").read_bytes()
    assert os.listdir("scratch/a") == []


def test_a_deep_check_that_is_stopped_resumes(posdb):
    posdb("generate", "col:grid:5x6", "-o", "t.posdb")
    job = ("verify", "t.posdb", "--deep", "--work-dir", "scratch")
    stop_at(posdb, job, 20, signal.SIGTERM, b"proving")
    done = posdb(*job)
    assert "resuming" in done.stderr and "every result follows" in done.stdout
    assert os.listdir("scratch") == []


@pytest.mark.parametrize("game, megabytes", [("col:grid:5x6", 200), ("mnk:5,4,4", 24)])
def test_memory_is_a_ceiling(posdb, game, megabytes):
    # A child's peak starts at its parent's size, so a small parent does the measuring.
    done = subprocess.run(["/usr/bin/time", "-f", "%M", posdb.path, "generate", game, "-o",
                           "t.posdb", "--threads", "2", "--memory", f"{megabytes}M"],
                          capture_output=True, text=True, check=True)
    assert int(done.stderr) <= megabytes << 10


def test_progress_is_json_lines(posdb):
    done = posdb("generate", "hex:5x6", "-o", "t.posdb", "--progress", "json")
    lines = [json.loads(line) for line in done.stderr.splitlines()]
    assert lines[-1]["phase"] == "finished" and all(line["memory_bytes"] > 1e6 for line in lines)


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


def test_a_table_is_compact_unless_it_is_to_be_full(posdb):
    compact = posdb.json("generate", "mnk:4,4,4", "-o", "t.posdb")
    full = posdb.json("generate", "mnk:4,4,4", "-o", "full.posdb", "--full")
    assert full["searched_cells"] == 0
    assert compact["searched_cells"] > 0 and compact["bytes"] < full["bytes"]
    assert compact["classes"] == full["classes"]
    posdb("generate", "mnk:4,4,4", "-o", "full.posdb", "--skip-existing")
    said = posdb("generate", "mnk:4,4,4", "-o", "t.posdb", "--skip-existing", "--full", status=1)
    assert "compact" in said.stderr and "--full" in said.stderr


def test_the_work_folder_may_be_a_link(posdb):
    os.mkdir("scratch")
    os.symlink("scratch", "t.posdb.work")
    posdb("generate", "hex:2", "-o", "t.posdb")
    assert os.path.islink("t.posdb.work")


@pytest.mark.parametrize("words, output", [
    (("generate", "col:grid:5x6", "--force"), "t.posdb"),
    (("export", "hex4.posdb", "--sample", "30000", "--graded", "--work-dir", "w"), "rows.tsv")])
def test_finished_work_survives_a_folder_in_its_way(posdb, words, output):
    posdb("generate", "hex:4", "-o", "hex4.posdb")
    with posdb.start(*words, "-o", output, "--threads", "1") as job:
        while not os.path.exists(output + ".partial"):
            time.sleep(0.001)
        os.mkdir(output)
        assert output + ".partial" in job.stderr.read() and job.wait() == 1
    finished = Path(output + ".partial").read_bytes()
    os.rmdir(output)
    assert "resuming" in posdb(*words, "-o", output).stderr
    assert Path(output).read_bytes() == finished and not os.path.exists(output + ".partial")


def test_a_hopeless_job_is_refused_with_advice(posdb):
    said = posdb("generate", "hex:11", "-o", "t.posdb", "--memory", "100M", status=1).stderr
    assert "--from" in said and "solve" in said and "of memory" in said and not os.listdir()


def test_jobs_that_share_a_work_folder_leave_each_other_alone(posdb):
    os.mkdir("a")
    os.mkdir("b")
    first = ("generate", "hex:5x6", "-o", "a/t.posdb", "--work-dir", "w")
    second = ("generate", "hex:3", "-o", "b/t.posdb", "--work-dir", "w", "--restart", "--force")
    stop_at(posdb, first, 5, signal.SIGTERM)
    saved = sorted(os.listdir("w"))
    posdb(*second)
    assert sorted(os.listdir("w")) == saved
    assert "resuming from w/t.posdb." in posdb(*first).stderr
    assert os.listdir("w") == []


def test_a_table_under_a_lease_opens(posdb, ttt):
    with open(ttt, "r+b") as held:
        before = signal.signal(signal.SIGIO, lambda *_: held.close())
        fcntl.fcntl(held, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        assert posdb("query", ttt, "start").stdout == ".../.../...\tD\n" and held.closed
        signal.signal(signal.SIGIO, before)


def test_the_quickest_wins_are_told_from_the_others(posdb):
    words = ("tictactoe", ".O./.X./XOO", "--depth")
    assert "left win in 1: c1; in 3: a1 a2" in posdb("solve", *words, "--moves").stdout
    assert posdb.json("solve", *words, "--moves")["left"]["depths"] == {
        "a1": 3, "c1": 1, "a2": 3, "c2": 3}
    assert "1 + O !" in posdb("show", *words).stdout
    posdb("show", *words, "-o", "p.svg")
    assert Path("p.svg").read_text().count(">!<") == 1


def test_an_existing_table_is_skipped_only_if_it_is_the_one_asked_for(posdb, ttt):
    job = ("generate", "tictactoe", "-o", ttt, "--skip-existing")
    assert "normal play" in posdb(*job, "--misere", status=1).stderr
    assert "without --depth" in posdb(*job, "--depth", status=1).stderr
    with open(ttt, "r+b") as table:
        table.seek(100)
        table.write(b"abc")
    assert "chunk" in posdb(*job, status=1).stderr


def test_a_stopped_export_resumes_to_the_same_rows(posdb):
    posdb("generate", "hex:4", "-o", "t.posdb")
    job = ("export", "t.posdb", "--sample", "30000", "--graded")
    assert "--work-dir" in posdb(*job, "--restart", status=2).stderr
    saving = (*job, "-o", "rows.tsv", "--work-dir", "w")
    with posdb.start(*saving, "--threads", "1") as stopped:
        while not any(log.stat().st_size for log in Path().glob("w/*.log0")):
            time.sleep(0.001)
        stopped.terminate()
        assert "the same command resumes" in stopped.stderr.read()
        assert stopped.wait() == 75 and not os.path.exists("rows.tsv")
    assert "--restart" in posdb(*saving, "--seed", "2", status=1).stderr
    assert "resuming" in posdb(*saving).stderr
    assert Path("rows.tsv").read_text() == posdb(*job).stdout and os.listdir("w") == []
