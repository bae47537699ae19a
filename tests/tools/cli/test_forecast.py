"""Holds forecasts against measured jobs."""
import os
import subprocess

import pytest

FAMILIES = [
    "hex:5x6", "hex:5x5 --misere", "hex:4x5 --depth", "hex:5x5 --threads 16", "y:5", "connect4:5x4",
    "col:grid:5x5", "col:path:100", "snort:grid:4x5", "nodekayles:grid:6x6", "nim:60,60,60,60",
    "makerbreaker:4,4,3", "notakto:4,4,3", "nogo:grid:3x4", "domineering:5x5", "cram:4x5",
    "arckayles:petersen", "colouring:3:grid:3x4",
    "rules:{root}/examples/rules/order-and-chaos.toml",
    "tictactoe --engine frontier", "mnk:4,4,3 --full", "mnk:5,4,4", "mnk:5,4,4 --memory 24M"]

# The peaks of docs/performance.md: memory, and disk where it was measured.
RECORDED = [("connect4:6x6", 7.5e9, None), ("hex:6x7", 5.9e9, None), ("col:grid:5x9", 10.6e9, None),
            ("mnk:5,5,4", 0.81e9, None), ("mnk:6,5,4 --memory 16G", 15.9e9, 67e9)]


def generate(job):
    return ["generate", *job.split(), *([] if "--threads" in job else ["--threads", "2"])]


def holds(ends, measured):
    return ends[0] <= measured <= ends[1]


@pytest.mark.parametrize("job", FAMILIES)
def test_the_range_holds_a_job_of_every_family(posdb, root, job):
    words = [word.format(root=root) for word in generate(job)]
    plan = posdb.json(*words, "--dry-run")
    assert plan["fits"] and plan["seconds"] > 0 and not os.listdir()
    # A child's peak starts at its parent's size, so a small parent does the measuring.
    done = subprocess.run(["/usr/bin/time", "-f", "%M", posdb.path, *words, "-o", "t.posdb"],
                          capture_output=True, text=True, check=True)
    assert holds(plan["memory_range"], int(done.stderr) << 10)
    assert holds(plan["memory_range"], plan["memory_bytes"])
    assert plan["memory_range"][1] < 150e6 + 4 * plan["memory_range"][0]
    least, most = plan["disk_range"]
    spills = "--memory" in job
    assert holds((0 if spills else least, most), os.path.getsize("t.posdb"))


@pytest.mark.parametrize("job, memory, disk", RECORDED)
def test_the_range_holds_the_recorded_peaks(posdb, job, memory, disk):
    plan = posdb.json(*generate(job), "--dry-run")
    assert holds(plan["memory_range"], memory) and 1 / 3 < plan["memory_bytes"] / memory < 3
    assert disk is None or holds(plan["disk_range"], disk)


@pytest.mark.parametrize("job", ["col:grid:5x5", "mnk:5,4,4"])
def test_the_cores_at_hand_change_no_figure(posdb, job):
    def figures(**options):
        plan = posdb.json(*generate(job), "--dry-run", **options)
        return [plan[key] for key in ("memory_bytes", "memory_range", "disk_bytes", "disk_range")]
    one_core = {min(os.sched_getaffinity(0))}
    assert figures() == figures(preexec_fn=lambda: os.sched_setaffinity(0, one_core))


def test_a_job_is_refused_below_its_range_and_told_within_it(posdb):
    said = posdb("generate", "hex:6x7", "-o", "t.posdb", "--memory", "100M", status=1).stderr
    assert "does not fit" in said and not os.listdir()
    job = (*generate("hex:5x6"), "--memory", "64M")
    assert not posdb.json(*job, "--dry-run")["fits"]
    assert "may not fit" in posdb(*job, "-o", "t.posdb").stderr


def test_an_export_that_no_disk_can_hold_is_refused(posdb):
    posdb("generate", "hex:4x8", "-o", "t.posdb")
    job = ("export", "t.posdb", "--max-rows", str(10 ** 16))
    for more in (["-o", "rows.tsv"], ["-o", "rows.npz"], ["-o", "rows.csv", "--unfinished"]):
        assert "does not fit" in posdb(*job, *more, status=1).stderr
        assert os.listdir() == ["t.posdb"]
