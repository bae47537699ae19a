"""No output replaces a table, an input of its own command, or another of its outputs."""
import os
import subprocess
from pathlib import Path

import pytest

GRAPH = "a b\nb c\n"
SUITE = "start draw\n"
RULES = 'board = "{}"\nleft.places = "X"\nright.places = "O"\n'
SOLVER = ("--solver", "yes draw")
# What the file IN holds, and a command that reads it and writes OUT.
READERS = {
    "graph": (GRAPH, "tree", "col:IN", "-o", "OUT"),
    "colouring": (GRAPH, "show", "colouring:2:IN", "-o", "OUT"),
    "sum": (GRAPH, "tree", "[col:IN] + 1", "-o", "OUT"),
    "value": (GRAPH, "value", "col:IN", "--thermograph", "OUT"),
    "lines": (GRAPH, "generate", "lines:IN", "-o", "OUT", "--force"),
    "rules": (RULES.format("path:2"), "generate", "rules:IN", "-o", "OUT", "--force"),
    "board": (GRAPH, "generate", "rules:outer.toml", "-o", "OUT", "--force"),
    "record": ("(;GM[11]SZ[2];B[a1])", "show", "--sgf", "IN", "-o", "OUT"),
    "suite": (SUITE, "judge", "tictactoe", "--suite", "IN", *SOLVER, "--plot", "OUT"),
    "answers": (SUITE, "judge", "ttt.posdb", "--answers", "IN", "--plot", "OUT")}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("name", ["out.svg", "sub/../out.svg", "link", "hard", "out.svg.partial"])
def test_no_output_replaces_an_input(posdb, ttt, reader, name):
    text, *words = READERS[reader]
    kept = Path("out.svg.partial" if name.endswith("partial") else "out.svg")
    kept.write_text(text)
    os.mkdir("sub")
    os.symlink(kept, "link")
    os.link(kept, "hard")
    Path("outer.toml").write_text(RULES.format(name))
    words = [word.replace("IN", name) for word in words]
    said = posdb(*(word.replace("OUT", "out.svg") for word in words), status=1).stderr
    assert "the output out.svg would overwrite the input" in said and kept.read_text() == text
    posdb(*(word.replace("OUT", "other.svg") for word in words))


def test_a_job_does_not_clear_away_its_input(posdb):
    os.mkdir("t.work")
    for name, status in ("t.work/t.log0", 1), ("t.work/graph.txt", 0):
        Path(name).write_text(GRAPH)
        posdb("generate", f"col:{name}", "-o", "t", status=status)
        assert Path(name).read_text() == GRAPH


@pytest.mark.parametrize("line, cause", [
    ("judge ttt.posdb --answers - --rows s.tsv < s.tsv", "the file on standard input"),
    ("judge ttt.posdb --answers /dev/stdin --rows s.tsv < s.tsv", "the file on standard input"),
    ("judge ttt.posdb --answers s.tsv --rows s.tsv", "the input s.tsv"),
    ("query ttt.posdb < s.tsv >> s.tsv", "the file on standard input"),
    ("export ttt.posdb >> ttt.posdb", "the input ttt.posdb"),
    ("judge ttt.posdb --answers s.tsv --rows r.tsv > r.tsv", "standard output"),
    ("judge ttt.posdb --answers s.tsv --rows ./p.svg.partial --plot p.svg", "the output p.svg")])
def test_redirections_and_pairs_of_outputs(posdb, ttt, line, cause):
    Path("s.tsv").write_text(SUITE)
    table = Path(ttt).read_bytes()
    done = subprocess.run(f"{posdb.path} {line}", shell=True, capture_output=True, text=True)
    assert done.returncode == 1 and f"would overwrite {cause}" in done.stderr
    assert Path("s.tsv").read_text() == SUITE and Path(ttt).read_bytes() == table


def test_a_device_may_be_both_read_and_written(posdb, ttt):
    subprocess.run(f"{posdb.path} query {ttt} < /dev/null > /dev/null", shell=True, check=True)


@pytest.mark.parametrize("words", [
    ("export", "ttt.posdb", "-o", "u.posdb"), ("show", "ttt.posdb", "-o", "u.svg"),
    ("tree", "hex:2", "-o", "u.dot"), ("judge", "ttt.posdb", "--solver", "true", "--rows", "u"),
    ("judge", "ttt.posdb", "--solver", "true", "--plot", "u.svg")])
@pytest.mark.parametrize("ending", ["", ".partial"])
def test_no_output_replaces_a_table(posdb, ttt, words, ending):
    kept = Path(words[-1] + ending)
    kept.write_bytes(Path(ttt).read_bytes())
    assert "replace the table" in posdb(*words, status=2).stderr
    assert kept.read_bytes() == Path(ttt).read_bytes()
