import csv
import io
from pathlib import Path

import pytest


def rows(done):
    return list(csv.DictReader(io.StringIO(done.stdout), delimiter="\t"))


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
