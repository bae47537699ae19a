"""Ranks on this machine alone: over shared memory, and over TCP on loopback."""
import os
import signal
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ.get("POSDB", "build/posdb")).absolute().parent
pytestmark = pytest.mark.skipif(not (BUILD / "posdb-mpi").exists(), reason="MPI was not found")
LONG = ("generate", "mnk:11,2,4", "--engine", "frontier", "-o", "t.posdb", "--threads", "1")


def mpirun(ranks, *words, over="vader", program="posdb-mpi"):
    return ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "--mca", "pml",
            "ob1", "--mca", "btl", f"self,{over}", "--mca", "btl_tcp_if_include", "lo", "--mca",
            "btl_vader_single_copy_mechanism", "none", "-n", str(ranks), BUILD / program, *words]


def run(words, status=0):
    done = subprocess.run(words, capture_output=True, text=True, timeout=300)
    assert done.returncode == status, done.stderr
    return done


@pytest.mark.parametrize("ranks, over, job", [
    (1, "vader", ["mnk:4,4,4"]), (2, "tcp", ["mnk:5,4,4", "--threads", "2"]),
    (3, "vader", ["mnk:5,4,4", "--misere", "--full"]), (7, "vader", ["tictactoe"]),
    (2, "vader", ["mnk:5,4,4", "--memory", "32M"])])
def test_the_file_is_that_of_one_process(posdb, ranks, over, job):
    job = ["generate", *job, "--engine", "frontier", "-o"]
    posdb(*job, "one.posdb")
    assert run(mpirun(ranks, *job, "t.posdb", over=over)).stdout.count("digest") == 1
    assert Path("t.posdb").read_bytes() == Path("one.posdb").read_bytes()
    assert sorted(os.listdir()) == ["one.posdb", "t.posdb"]


def test_a_deep_check(posdb):
    posdb("generate", "mnk:5,4,4", "-o", "t.posdb")
    assert "follows" in run(mpirun(3, "verify", "t.posdb", "--deep", over="tcp")).stdout


def signal_at(words, news, how, whom):
    """Signals some ranks once the job says so, and returns the exit status and what was said."""
    with subprocess.Popen([*words, "--progress", "json"], stderr=subprocess.PIPE, text=True) as job:
        said = ""
        while news not in said:
            said += job.stderr.readline() or pytest.fail(said)
        for task in Path(f"/proc/{job.pid}/task").iterdir():
            for rank in (task / "children").read_text().split()[whom]:
                os.kill(int(rank), how)
        said += job.stderr.read()
    return job.returncode, said


def test_any_ranks_resume_what_others_left(posdb):
    posdb(*LONG[:4], "-o", "one.posdb")
    status, said = signal_at(mpirun(2, *LONG), "for 18 stones", signal.SIGTERM, slice(None))
    assert status == 75 and "checkpoint is saved" in said
    status, said = signal_at(mpirun(3, *LONG, over="tcp"), "bytes for", signal.SIGUSR1, slice(2, 3))
    assert status == 75 and "resuming" in said and "for 20 stones" not in said
    status, said = signal_at(mpirun(4, *LONG), "bytes for", signal.SIGKILL, slice(1, 2))
    assert status not in (0, 75) and "resuming" in said
    assert "resuming" in posdb(*LONG).stderr
    assert Path("t.posdb").read_bytes() == Path("one.posdb").read_bytes()


def test_one_error_ends_all_with_one_message(posdb, monkeypatch):
    for words, status, cause in [(("generate", "hex:3", "-o", "t.posdb"), 1, "one node"),
                                 (("generate", "--nonsense"), 2, "--help")]:
        said = run(mpirun(3, *words), status).stderr
        assert said.count("posdb: ") == 1 and cause in said
    # With no work folder named, only the leader spills beside the table.
    words = mpirun(3, "generate", "mnk:5,4,4", "-o", "t.posdb", "--memory", "32M")
    words[1:1] = ["-x", "TMPDIR=/dev/null"]
    said = run(words, 1).stderr
    assert said.count("posdb: rank 1: ") == 1 and "rank 2" not in said
    run([*words, "--restart", "--work-dir", "work"], 0)


def test_a_message_goes_in_pieces(posdb):
    run(mpirun(3, "1000", "100001", program="tests/posdb_exchange_check"))


def test_ranks_divide_the_cores_that_they_are_allowed(posdb):
    cores = sorted(os.sched_getaffinity(0))[:2]
    allowed = ["taskset", "-c", ",".join(map(str, cores))]
    for ranks, each in [(1, len(cores)), (2, 1), (3, 1)]:
        check = mpirun(ranks, "1000", "1", program="tests/posdb_exchange_check")
        assert run([*allowed, *check]).stdout.split() == [str(each)] * ranks


def test_tasks_that_mpi_did_not_join_are_refused(posdb):
    words = mpirun(1, "generate", "tictactoe", "-o", "t.posdb")
    words[-5:-5] = ["env", "-u", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS=3"]
    assert "--mpi=pmix" in run(words, 1).stderr and not os.listdir()
