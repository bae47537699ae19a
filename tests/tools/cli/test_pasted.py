"""Files and positions from other programs, as the commands take them."""
import json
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


def test_benchmark_lines_have_one_reading(posdb):
    posdb("generate", "connect4:5x4", "-o", "t.posdb")
    games = ["3", "3323", "1"]
    answers = [posdb.json("query", "t.posdb", moves, "--to-move", "auto") for moves in games]
    scores = [{"win": 3, "draw": 0, "loss": -3}[answer["result"]] for answer in answers]
    Path("lines").write_text("".join(f"{moves} {n}\n" for moves, n in zip(games, scores)))
    solved = posdb("solve", "connect4:5x4", "-", input=Path("lines").read_text()).stdout
    assert solved.split()[::2] == [answer["position"] for answer in answers]
    assert posdb.json("judge", "t.posdb", "--answers", "lines", "--weak")["moves"] == 0
    posdb("judge", "t.posdb", "--suite", "lines", "--weak", "--solver", f"{posdb.path} baseline")
    for source in (["--answers", "-"], ["--suite", "-", "--solver", "true"]):
        assert "or one and a score" in posdb("judge", "t.posdb", *source, input="1 1\n",
                                             status=1).stderr


def test_a_writer_that_waits_gets_its_answer(posdb):
    with posdb.start("solve", "connect4:4x2", "-") as child:
        for line, answer in [("1 2", "..../XO..\t"), ('"1', '"1\terror')]:
            print(line, file=child.stdin, flush=True)
            assert child.stdout.readline().startswith(answer)


def test_an_illegal_position_gets_its_reason(posdb):
    posdb("generate", "col:path:3", "-o", "t.posdb")
    reason = "no stone may be next to one of its own colour"
    for words in (["solve", "col:path:3"], ["query", "t.posdb"]):
        done = posdb(*words, "XX.")
        assert done.stdout == "XX.\tillegal\n"
        assert done.stderr == f"posdb: XX. is illegal: {reason} (see 0, 1)\n"
        assert posdb.json(*words, "XX.")["reason"] == f"{reason} (see 0, 1)"
        assert posdb(*words, "XX.", "--quiet").stderr == ""
    assert posdb("show", "t.posdb", "XX.", "--quiet").stderr == ""
    assert reason in posdb("show", "t.posdb", "XX.").stderr
    for words in (["value"], ["play"], ["tree", "-o", "t.svg"]):
        assert reason in posdb(*words, "col:path:3", "XX.", status=1).stderr
    assert posdb("query", "t.posdb", input="XX.\n" * 100).stderr.count("\n") == 21


def test_a_bad_line_is_echoed_as_no_formula(posdb, ttt):
    for words in (["query", ttt], ["solve", "tictactoe", "-"], ["sweep", "col"]):
        assert posdb(*words, input="=1+1\n", status=1).stdout == "'=1+1\terror\n"
    assert posdb("query", ttt, input='"=1"\n', status=1).stdout == "'\"=1\"\terror\n"


def test_control_characters_never_reach_the_terminal(posdb):
    name = "r\x1b[1m.toml"
    Path(name).write_text('about = "\\u001b[31m\\u009b\\r"\nboard = "grid:2x1"\n')
    Path("g.json").write_text(json.dumps({
        "nodes": [{"id": "\x9b2J"}, {"id": "b\x9b"}],
        "links": [{"source": "\x9b2J", "target": "b\x9b"}]}))
    runs = [posdb("generate", f"rules:{name}", "-o", "r.posdb"),
            posdb("generate", "col:g.json", "-o", "g.posdb"), posdb("graph", "g.json"),
            posdb("info", name, status=1), posdb("query", "r.posdb", "\x9b\x7f", status=1)]
    for table in ("r.posdb", "g.posdb"):
        runs += [posdb(command, table) for command in ("show", "play", "info", "export")]
        runs += [posdb("query", table, "start", "--moves"), posdb("info", table, "--json")]
    for done in runs:
        assert not set(done.stdout + done.stderr) & set("\x1b\x9b\x7f"), done.args
    assert posdb.json("info", "g.posdb")["names"] == ["\x9b2J", "b\x9b"]


@pytest.mark.parametrize("fence", ["```", "```text", "```` csv"])
def test_a_list_may_stand_in_a_markdown_fence(posdb, ttt, fence):
    assert posdb("query", ttt, input=f"{fence}\nb2\n```\n").stdout == posdb(
        "query", ttt, "b2").stdout
    answers = f"{fence}\nposition,result\nb2,draw\n```\n"
    assert posdb.json("judge", ttt, "--answers", "-", input=answers)["right"] == 1


@pytest.mark.parametrize("line", ["```b2", "```start", "```xoxoxoxox", "```b2```"])
def test_a_position_on_the_line_of_a_fence_is_not_skipped(posdb, ttt, line):
    assert "line 1" in posdb("query", ttt, input=line + "\n", status=1).stderr


@pytest.mark.parametrize("write", [
    json.dumps, repr, lambda edges: json.dumps({a: [b] for a, b in edges})])
def test_escapes_in_a_list_in_brackets_are_decoded(posdb, write):
    edges = [("Zo\u00eb", "\U0001F600"), ("it's \"so\"", "a\\b"), ("soft\xadhyphen", "c")]
    Path("g").write_text(write(edges), encoding="utf-8")
    graph = posdb.json("graph", "g")
    assert {frozenset(graph["names"][v] for v in edge) for edge in graph["edge_list"]} == {
        frozenset(edge) for edge in edges}
