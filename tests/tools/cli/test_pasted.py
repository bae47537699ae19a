"""Files and positions from other programs, as the commands take them."""
import resource
from pathlib import Path

import pytest


@pytest.mark.parametrize("words", [
    ["value", "nodekayles:g"], ["graph", "g"], ["solve", "[col:g] + 1"], ["show", "col:g"],
    ["compare", "[col:g]", "0"], ["solve", "colouring:2:g"], ["baseline", "col:g"]])
def test_a_graph_file_is_announced_unless_quiet(posdb, words):
    Path("g").write_text("graph { a -- b -- c; d }")
    assert posdb(*words).stderr == "posdb: g: DOT, 4 vertices, 2 edges\n"
    assert posdb(*words, "--quiet").stderr == ""


def test_a_name_with_a_space_reads_back(posdb):
    Path("g").write_text("source,target\nOslo,New York\nNew York,Lima\n")
    posdb("generate", "nodekayles:g", "-o", "t.posdb")
    answer = posdb("query", "t.posdb", "start", "--moves").stdout
    assert answer == '...\tN\tleft win: "New York"\tright win: "New York"\n'
    assert posdb.json("judge", "t.posdb", "--answers", "-", input=answer)["bad_moves"] == 0
    assert posdb("query", "t.posdb", input='"New York"\nNew York\n').stdout == ".X.\tP\n" * 2


@pytest.mark.parametrize("start, piece", [
    ("", "X "), ("", "X,"), ("", "a1"), ("X\t", "X "), ('{"a":', "[["), ("[", "0,"), ("", "X|")])
def test_a_huge_line_is_refused_cheaply(posdb, ttt, start, piece):
    def little():
        resource.setrlimit(resource.RLIMIT_DATA, (200 << 20,) * 2)
    done = posdb("query", ttt, "--threads", "1", input=start + piece * 8_000_000 + "\n", status=1,
                 preexec_fn=little)
    assert "limit of" in done.stderr


def test_gtp_loads_a_record(posdb):
    Path("My Game.sgf").write_text("(;GM[11]SZ[2];B[b1];W[a2];B[b2];W[resign])")
    script = ["loadsgf My Game.sgf", "final_score", "undo", "dfpn-solver-find-winning b",
              "loadsgf My Game.sgf 1", "play w a2", "clear_board", "play w b1", "loadsgf none"]
    replies = posdb("gtp", input="\n".join(script)).stdout.split("\n\n")
    assert replies[:8] == ["= ", "= B+", "= ", "= b2", "= ", "= ", "= ", "= "]
    assert replies[8].startswith("? none")
