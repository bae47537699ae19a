"""Limits hold in every command that takes them."""
import contextlib
import json
import os
import random
import re
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

NIMBERS = "{" + ",".join(f"*{n}" for n in range(4000)) + "|0}"
ENDLESS = {
    "generate": ["hex:7", "-o", "t.posdb"], "solve": ["mnk:9,9,5"], "show": ["hex:11"],
    "tree": ["hex:11", "--levels", "1", "-o", "t.svg"], "value": ["col:grid:8x8"],
    "compare": ["col:grid:8x8", "0"], "graph": ["queens:11"], "baseline": ["hex:11"],
    "query": ["book.posdb", "start"], "gtp": [], "play": ["hex:11"], "sweep": ["game-chromatic"]}
INPUT = {"baseline": "start\n", "gtp": "boardsize 11\ngenmove b\n", "play": "a1\n",
         "sweep": "g" + "S~Gk" * 32 + "S~\n"}
LARGE = {**ENDLESS, "export": ["TABLE", "--sample", "50000"],
         "verify": ["TABLE", "--sample", "2000"], "serve": ["TABLE", "--port", "0"],
         "judge": ["TABLE", "--sample", "500", "--to-move", "left",
                   "--solver", "sed -u s/.*/win/"]}
# The exit status and the words of a command that has met its time limit, where not the usual.
STOPPED = (1, r"posdb: stopped by the time limit after")
GOES_ON = {"query": (1, r"stopped by the time limit after|out of memory"),
           "graph": (0, r"stopped early; these are the bounds"),
           "baseline": (0, r"unknown nodes="), "gtp": (0, r"= [a-k]\d"),
           "show": (0, r"time ran out, so this is only what is proved"),
           "play": (0, r"posdb plays [a-k]\d")}
# Those of a command that has done its work.
FINISHED = {"export": (0, r"position\tclass\n([.XO/]+\t\S+\n){50000}"),
            "verify": (0, r"2,?000 positions checked"), "judge": (1, r"of 500 positions")}


def expect(done, status, words):
    assert done.returncode == status and re.search(words, done.stdout + done.stderr), done.stderr


def commands_with(posdb, option):
    names = re.findall(r"^  ([a-z]+) ", posdb("--help").stdout, re.M)
    return {name for name in names if name != "posdb" and option in posdb(name, "--help").stdout}


@pytest.fixture
def book(posdb):
    """Of a game that is nearly over, so that its start is left to search."""
    nearly_across = "/".join([".....X....."] * 10 + ["OOOO...OOOO"])
    posdb("generate", "hex:11", "--from", nearly_across, "--opening", "0", "-o", "book.posdb")


def test_no_command_is_left_out(posdb):
    assert commands_with(posdb, "--time-limit") == {*ENDLESS, "serve"}
    assert commands_with(posdb, "--memory") == set(LARGE)


@pytest.mark.parametrize("words", [[name, *words] for name, words in ENDLESS.items()] + [
    ["value", NIMBERS], ["generate", "hex:7", "--dry-run"]], ids=lambda words: words[0])
def test_a_time_limit_ends_a_job_of_hours(posdb, book, words):
    done = subprocess.run([posdb.path, *words, "--time-limit", "0.1s"], capture_output=True,
                          input=INPUT.get(words[0], ""), text=True, timeout=200)
    expect(done, *GOES_ON.get(words[0], STOPPED))


def test_a_game_chromatic_number_that_is_not_found_is_a_failure(posdb):
    report = posdb.json("graph", "queens:7", "--game-chromatic", "--time-limit", "0.1s", status=1)
    assert report["game_chromatic_number"] is None


@pytest.mark.parametrize("more", [(), ("--merge",), ("--both", "--levels", "2")])
def test_a_tree_is_refused_before_it_is_large(posdb, more):
    done, peak = measured(posdb, "tree", "hex:19", "-o", "t.svg", *more)
    expect(done, 1, "over 3000 nodes")
    assert peak <= 24 << 10


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("limits") / "m544.posdb"
    program = os.environ.get("POSDB", "build/posdb")
    subprocess.run([program, "generate", "mnk:5,4,4", "--full", "-o", path], check=True)
    return path


def measured(posdb, *words, text=""):
    """A run, and its peak of resident memory in KiB."""
    done = subprocess.run(["/usr/bin/time", "-f", "%M", posdb.path, *words], text=True, input=text,
                          capture_output=True)
    return done, int(done.stderr.split()[-1])


def peak_of_server(posdb, words):
    with posdb.start(*words) as server:
        address, chance = server.stdout.readline().strip(), random.Random(1)
        for _ in range(300):
            board = "".join(chance.choices("XO.", k=20))
            urllib.request.urlopen(f"{address}api/query?position={board}").close()
        status = Path(f"/proc/{server.pid}/status").read_text()
        server.terminate()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1])


@pytest.mark.parametrize("name", LARGE)
def test_memory_is_a_ceiling_everywhere(posdb, table, book, name):
    words = [name, *(table if word == "TABLE" else word for word in LARGE[name]), "--memory", "32M"]
    if name == "serve":
        assert peak_of_server(posdb, words) <= 32 << 10
        return
    limit = ["--time-limit", "0.5s"] if name in ENDLESS else []
    done, peak = measured(posdb, *words, *limit, text=INPUT.get(name, ""))
    # An endless job may meet either limit first.
    stopped = (1, STOPPED[1] + "|posdb: (out of memory|the job does not fit).*may use")
    expect(done, *(GOES_ON | FINISHED).get(name, stopped))
    assert peak <= 32 << 10


@pytest.mark.parametrize("game, words", [
    ("tictactoe", "export -o t.npz"), ("mnk:5,4,4 --misere", "verify --deep --memory 19M"),
    ("col:grid:4x5", "export --class P --sample 5 --memory 18M")])
def test_every_spill_goes_to_the_work_folder(posdb, game, words):
    posdb("generate", *game.split(), "-o", "t.posdb")
    words = [*words.split(), "t.posdb", "--threads", "1"]
    said = posdb(*words, env={"TMPDIR": "absent"}, status=1).stderr
    assert "absent: cannot create" in said and "TMPDIR" in said
    posdb(*words, "--work-dir", "new/work", env={"TMPDIR": "absent"})
    assert os.listdir("new/work") == []


@pytest.mark.parametrize("env", [{}, {"TMPDIR": ""}])
def test_spills_go_to_a_disk_by_default(posdb, table, env):
    with posdb.start("export", table, "-o", "t.npz", "--sample", "100000000", env=env) as job:
        spills = []
        while not spills and job.poll() is None:
            with contextlib.suppress(FileNotFoundError):  # A file may close meanwhile.
                paths = map(os.path.realpath, Path(f"/proc/{job.pid}/fd").iterdir())
                spills = [path for path in paths if Path(path).name.startswith("posdb-")]
        job.kill()
    assert {Path(path).parent for path in spills} == {Path("/var/tmp").resolve()}


@pytest.mark.parametrize("granted", [
    {"SLURM_MEM_PER_NODE": "100"}, {"SLURM_MEM_PER_CPU": "100"},
    {"SLURM_MEM_PER_NODE": "0", "SLURM_MEM_PER_CPU": "25", "SLURM_CPUS_ON_NODE": "4"}])
def test_the_memory_that_slurm_grants_is_honoured(posdb, granted):
    def ceiling(*more, env):
        said = posdb("solve", "mnk:5,5,4", "--engine", "table", *more, env=env, status=1).stderr
        return re.search(r"may use ([\d.]+ \w+)", said)[1]
    assert ceiling(env=granted) == ceiling("--memory", "95M", env={})


@pytest.mark.parametrize("variable", ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"])
def test_the_cores_that_slurm_grants_are_honoured(posdb, variable):
    def threads(*more, env):
        with posdb.start("generate", "hex:6x6", "-o", "t.posdb", *more,
                         "--restart", "--progress", "json", env=env) as job:
            next(line for line in job.stderr if "solving" in line)
            tasks = len(os.listdir(f"/proc/{job.pid}/task"))
            job.kill()
        return tasks
    assert threads(env={variable: "1"}) == threads("--threads", "1", env={})


@pytest.mark.parametrize("limit", ["--as=1024000000", "--as=300000000", "--data=200000000",
                                   "--nproc=6", "--nproc=1"])
def test_tight_limits_mean_fewer_threads(posdb, limit):
    def limited(*words, **options):
        # Root has no limit on processes, so it counts them as another user's.
        user = ["setpriv", "--ruid=61234", "--bounding-set=-sys_resource,-sys_admin"]
        return subprocess.run([*(user if os.getuid() == 0 else []), "prlimit", limit, posdb.path,
                               *words, "--threads", "32"], capture_output=True, text=True,
                              timeout=200, **options)
    done = limited("generate", "hex:5x4", "-o", "t.posdb", "--json")
    assert done.returncode == 0, done.stderr
    usual = posdb.json("generate", "hex:5x4", "-o", "u.posdb")
    assert json.loads(done.stdout)["digest"] == usual["digest"]
    assert limited("query", "t.posdb", input="a1\n" * 50000).stdout.count("\n") == 50000
    assert limited("solve", "nogo:grid:4x3").stdout == posdb("solve", "nogo:grid:4x3").stdout
    assert "time limit" in limited("solve", "hex:11", "--time-limit", "0.1s").stderr


def test_little_memory_means_fewer_threads(posdb):
    assert posdb.json("solve", "hex:4", "--engine", "table", "--memory", "64M", "--threads",
                      "32")["class"] == "N"


def test_a_lack_of_memory_is_not_blamed_on_the_disk(posdb):
    said = posdb("solve", "mnk:5,5,4", "--engine", "table", "--memory", "40M", status=1).stderr
    assert "memory" in said and "disk" not in said


def test_a_job_with_nothing_to_save_does_not_ask_to_be_resumed(posdb):
    said = posdb("generate", "hex:11", "-o", "t.posdb", "--time-limit", "0.1s", status=1).stderr
    assert "no progress" in said and not os.listdir()


@pytest.mark.parametrize("game, how, to_all, cancelled, requeued", [
    ("hex:6x6", signal.SIGTERM, False, False, True), ("hex:6x6", signal.SIGUSR1, True, False, True),
    ("hex:6x6", signal.SIGTERM, True, True, False), ("hex:13", signal.SIGTERM, True, False, False)])
def test_the_slurm_script(posdb, root, game, how, to_all, cancelled, requeued):
    script = re.search(r"#!/bin/bash.*?(?=```)", (root / "docs/batch-jobs.md").read_text(), re.S)[0]
    Path("job.sh").write_text(script.replace("col:grid:6x6", f"{game} --threads 1"))
    Path("scontrol").write_text(f"""#!{sys.executable}
import sys
assert sys.argv[1] == "requeue" and sys.argv[-1] == "7"
if "Incomplete" not in sys.argv or not {cancelled}:
    open("requeued", "w").close()
""")
    os.chmod("scontrol", 0o755)
    path = f"{os.getcwd()}:{Path(posdb.path).parent}:{os.environ['PATH']}"
    with subprocess.Popen(["bash", "job.sh"], env={"PATH": path, "SLURM_JOB_ID": "7"}, text=True,
                          stderr=subprocess.PIPE, start_new_session=True) as job:
        phase = "solving" if game == "hex:6x6" else "estimating"
        next(line for line in job.stderr if phase in line)
        for _ in range(2):
            (os.killpg if to_all else os.kill)(job.pid, how)
        job.stderr.read()
    saved = Path("col66.posdb.work/col66.posdb.checkpoint").exists()
    assert (saved, job.returncode) == ((True, 75) if phase == "solving" else (False, 1))
    assert Path("requeued").exists() == requeued
