import os
import pty
import resource
import signal
import time
from pathlib import Path

import pytest

ENDLESS = ("generate", "hex:6x7", "--memory", "4G")


def limit(which, most):
    return lambda: resource.setrlimit(which, (most, most))


def wait_for(path):
    deadline = time.monotonic() + 60
    while not (os.path.exists(path) and os.path.getsize(path)):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_an_existing_table_is_kept(posdb, ttt):
    before = Path(ttt).read_bytes()
    assert "--force" in posdb("generate", "hex:2", "-o", ttt, status=1).stderr
    assert "another game" in posdb("generate", "hex:2", "-o", ttt, "--skip-existing",
                                   status=1).stderr
    posdb("generate", "mnk:3,3,3", "-o", ttt, "--skip-existing")
    assert Path(ttt).read_bytes() == before
    assert posdb.json("generate", "hex:2", "-o", ttt, "--force")["game"] == "hex:2"


@pytest.mark.parametrize("output, cause", [
    ("no/such/t.posdb", "No such file"), (".", "folder"), ("/dev/null", "not an ordinary file")])
def test_an_impossible_output_is_refused_before_solving(posdb, output, cause):
    assert cause in posdb(*ENDLESS, "-o", output, "--force", status=1).stderr


def test_a_full_disk_harms_nothing(posdb, ttt):
    before = Path(ttt).read_bytes()
    done = posdb("generate", "hex:5", "-o", ttt, "--force", status=1,
                 preexec_fn=limit(resource.RLIMIT_FSIZE, 10_000))
    assert "cannot write" in done.stderr
    assert Path(ttt).read_bytes() == before and os.listdir() == [ttt]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_harms_nothing(posdb, ttt, how):
    before = Path(ttt).read_bytes()
    with posdb.start(*ENDLESS, "-o", ttt, "--force") as process:
        wait_for(ttt + ".partial")
        assert "another job" in posdb("generate", "hex:2", "-o", ttt, "--force", status=1).stderr
        process.send_signal(how)
        process.wait()
        saved = os.path.exists(f"{ttt}.work/{ttt}.checkpoint")
        assert process.returncode == (-how if how == signal.SIGKILL else 75 if saved else 1)
    assert Path(ttt).read_bytes() == before
    posdb("generate", "hex:2", "-o", ttt, "--force", "--restart")
    assert os.listdir() == [ttt]


def test_outgrowing_the_memory_is_said(posdb):
    done = posdb("generate", "hex:7", "-o", "t.posdb", "--threads", "2", status=1,
                 preexec_fn=limit(resource.RLIMIT_AS, 300 << 20))
    assert "out of memory" in done.stderr and not os.path.exists("t.posdb")


def test_time_limit(posdb):
    assert "time limit" in posdb("solve", "hex:9", "--time-limit", "0.1s", status=1).stderr


@pytest.mark.parametrize("command", ["info", "verify", "query", "show"])
def test_a_bad_file_is_named(posdb, ttt, command):
    Path("cut.posdb").write_bytes(Path(ttt).read_bytes()[:-1])
    Path("other.txt").write_text("hello")
    for name in ("cut.posdb", "other.txt", "missing.posdb"):
        assert name in posdb(command, name, status=1).stderr


def test_a_terminal_sees_progress(posdb):
    screen, terminal = pty.openpty()
    with posdb.start("generate", "hex:6", "-o", "t.posdb", stderr=terminal) as process:
        os.close(terminal)
        seen = b""
        while b"% " not in seen or b"left" not in seen:
            seen += os.read(screen, 1000)
        process.terminate()
    assert b"solving" in seen
