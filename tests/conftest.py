"""Runs the program as a user would, in a folder of its own."""
import json
import os
import subprocess
from pathlib import Path

import pytest

SKIPPED = 77


def pytest_sessionfinish(session, exitstatus):
    """CTest sees only the exit status, and pytest's own is the same for a skip as for a pass."""
    reports = session.config.pluginmanager.get_plugin("terminalreporter").stats
    if exitstatus == pytest.ExitCode.OK and "skipped" in reports:
        session.exitstatus = SKIPPED


class Posdb:
    path = os.environ.get("POSDB", os.path.abspath("build/posdb"))

    def __call__(self, *words, status=0, **options):
        options.setdefault("input", "")
        done = subprocess.run([self.path, *words], capture_output=True, text=True, timeout=300,
                              **options)
        assert done.returncode == status, done.stderr
        return done

    def json(self, *words, **options):
        return json.loads(self(*words, "--json", **options).stdout)

    def start(self, *words, **options):
        for stream in ("stdin", "stdout", "stderr"):
            options.setdefault(stream, subprocess.PIPE)
        return subprocess.Popen([self.path, *words], text=True, **options)


@pytest.fixture
def posdb(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Posdb()


@pytest.fixture
def ttt(posdb):
    posdb("generate", "tictactoe", "-o", "ttt.posdb")
    return "ttt.posdb"


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[1]
