"""Tests of the installed module. test_installed.py runs them."""
import doctest
import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

import posdb

BOARDS = np.array(list(itertools.product((0, 1, -1), repeat=9)), dtype=np.int8)


def spell(board):
    return "".join(".XO"[cell] for cell in board)


@pytest.fixture
def ttt(tmp_path):
    return posdb.generate("tictactoe", tmp_path / "ttt.posdb")


def test_single_queries(ttt):
    assert ttt.info["positions"] == 19371 and ttt.info["start"] == "D"
    assert f"{ttt.outcome('b2 b1')}" == str(ttt.outcome("b2 b1")) == "N+"
    assert ttt.moves("XX./OO./...")["right"] == {"result": "win", "best": ["c1", "c2"]}
    assert [ttt.side_to_move(text) for text in ("b2", "b2 pass", ".../.X./...")] == [
        "right", "left", "right"]
    assert ttt.moves("XXX/OOO/...") == {"position": "XXX/OOO/...", "class": "illegal"}
    assert ElementTree.fromstring(ttt.show("b2")._repr_svg_()).tag.endswith("svg")
    assert pickle.loads(pickle.dumps(ttt)).outcome("start") is posdb.Outcome.D


def test_batches_agree_with_single_queries(ttt):
    outcomes = ttt.outcomes(BOARDS.reshape(-1, 3, 3))
    assert outcomes.dtype == np.int8
    assert [posdb.CLASSES[i] for i in outcomes] == [ttt.outcome(spell(board)) for board in BOARDS]
    legal = BOARDS[outcomes != posdb.CLASSES.index("illegal")][::7].astype(float)
    sides = np.resize([1, -1], len(legal))
    for board, side, result, cells in zip(legal.astype(int), sides, ttt.results(legal, sides),
                                          ttt.move_results(legal, sides)):
        turn = ttt.moves(spell(board))["left" if side == 1 else "right"]
        assert ("loss", "draw", "win")[result + 1] == turn["result"]
        best = np.flatnonzero((cells == result).filled(False))
        assert [ttt.info["names"][cell] for cell in best] == turn["best"]
        assert cells.mask[board != 0].all()
    assert ttt.results([[1, 1, 0, -1, -1, 0, 0, 0, 1]], "auto").tolist() == [1]
    assert ttt.move_results(np.zeros((0, 3, 3)), "left").shape == (0, 3, 3)


@pytest.mark.parametrize("boards", [
    [[0, 1, 2] * 3], np.full((1, 9), 255, np.uint8), np.full((1, 9), 0.5), np.full((1, 9), np.nan),
    np.zeros((3, 3)), np.zeros(9), np.zeros((1, 9, 1)), np.zeros((1, 9), bool), ["........."]])
def test_a_wrong_board_is_a_value_error(ttt, boards):
    with pytest.raises(ValueError):
        ttt.outcomes(boards)


def test_errors_are_ordinary(ttt, tmp_path):
    for call in (lambda: ttt.results(BOARDS[:2], 0), lambda: ttt.results(BOARDS, "left"),
                 lambda: ttt.outcome("a9"), lambda: posdb.solve("go"), lambda: posdb.value("1/3")):
        with pytest.raises(ValueError):
            call()
    with pytest.raises(FileNotFoundError):
        posdb.open(tmp_path / "none")
    with pytest.raises(FileExistsError):
        posdb.generate("hex:2", tmp_path / "ttt.posdb")
    with pytest.raises(posdb.DamagedFile):
        posdb.open(__file__)
    with pytest.raises(MemoryError):
        posdb.solve("hex:6", engine="table", memory="30M")


def test_states_of_openspiel(ttt, tmp_path):
    assert ttt.moves("x..\n.o.\n...")["position"] == "X../.O./..."
    assert posdb.solve("hex:3", ". . . \n . x . \n  . . . ") == "L"
    nim = posdb.generate("nim:1,3,5,7", tmp_path / "nim.posdb", misere=True)
    assert nim.outcome("(0): 1 3 5 7") == "P"
    assert nim.results([[1, 1, 1, 0], [1, 1, 0, 0]], "auto").tolist() == [-1, 1]


@pytest.mark.parametrize("game", ["mnk:4,2,3", "y:3", "cram:3x2", "colouring:3:path:4",
                                  "nim:200,2"])
def test_boards_stand_for_positions(game, tmp_path):
    table = posdb.generate(game, tmp_path / "t.posdb")
    boards = table.sample(20, seed=1)["boards"]
    texts = table.positions(boards)
    assert len(set(texts)) == 20 and table.boards(texts).dtype == boards.dtype
    assert np.array_equal(table.boards(texts), boards) and len(table.boards([])) == 0
    for board, text in zip(boards, texts):
        assert table.moves(board) == table.moves(board.ravel().tolist()) == table.moves(text)
    board, text = boards[0], texts[0]
    assert table.show(board) == table.show(text)
    assert table.outcome(board.astype(float)) == posdb.solve(game, board) == table.outcome(text)
    assert posdb.generate(game, tmp_path / "u.posdb", from_position=board).info["from"] == text
    for bad in (boards, board + 0.5, board * 0.0 + 300, board * np.nan, board.astype(str)):
        with pytest.raises(ValueError):
            table.outcome(bad)


def test_a_sample_is_what_export_writes(tmp_path):
    table = posdb.generate("tictactoe", tmp_path / "t.posdb", depth=True)
    data = table.sample(90, 5, reachable=True, balanced=True, stones=range(3, 8))
    subprocess.run([sys.executable, "-m", "posdb", "export", "t.posdb", "--sample", "90", "--seed",
                    "5", "--reachable", "--balanced", "--stones", "3-7", "-o", "t.npz"],
                   cwd=tmp_path, check=True)
    saved = np.load(tmp_path / "t.npz")
    assert list(data) == list(saved) == ["boards", "to_move", "results", "move_results", "depths"]
    for name, array in data.items():
        assert np.array_equal(array, saved[name]) and array.dtype == saved[name].dtype
    assert np.array_equal(data["results"], table.results(data["boards"], data["to_move"]))
    assert np.array_equal(data["move_results"],
                          table.move_results(data["boards"], data["to_move"]).filled(-2))


def test_filters_of_a_sample(ttt):
    data = ttt.sample(10, classes=["L", posdb.Outcome.N_PLUS], stones=4, to_move=-1)
    assert {ttt.outcome(board) for board in data["boards"]} <= {"L", "N+"}
    assert (data["to_move"] == -1).all() and np.count_nonzero(data["boards"]) == 40
    assert len(ttt.sample(None, reachable=True, unfinished=True)["results"]) == 5478 - 958
    with pytest.warns(UserWarning, match="only 1 "):
        ttt.sample(2, stones=0)
    for name, bad in (("seed", -1), ("stage", "late"), ("classes", "Q"), ("stones", (5, 3)),
                      ("to_move", 0), ("max_rows", 1)):
        with pytest.raises(ValueError, match=name):
            ttt.sample(2, **{name: bad})


def test_values():
    up, star = posdb.value("^"), posdb.value("[nim:1]")
    assert (up + star).atomic_weight == 1 and (up + 1).atomic_weight is None
    assert str(up + star) == "^*" and str(-up) == "v" and (1 - up).outcome == "L"
    assert up > 0 and up + up > star and up >= up
    assert not (up < star or up > star or up == star or up <= star)
    assert {posdb.value("{0|1}"): 1}[Fraction(1, 2)] == 1


def test_a_table_does_not_replace_the_file_of_its_game(tmp_path):
    graph = tmp_path / "graph.txt"
    graph.write_text("a b\nb c\n")
    with pytest.raises(ValueError, match="would overwrite the input"):
        posdb.generate(f"col:{graph}", graph, force=True)
    assert graph.read_text() == "a b\nb c\n"


def test_a_forecast_has_a_range():
    needs = posdb.forecast("hex:5")
    assert needs["fits"] and needs["memory_range"][0] < needs["memory_bytes"]
    assert not posdb.forecast("hex:5", memory="1M")["fits"]


def test_ctrl_c_stops_a_job_while_other_threads_run(tmp_path):
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        posdb.generate("hex:6x7", tmp_path / "t.posdb", memory="4G")
    assert not (tmp_path / "t.posdb").exists()


def test_the_examples_in_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = os.path.join(os.path.dirname(__file__), "../../docs/library.md")
    failed, tried = doctest.testfile(manual, module_relative=False, encoding="utf-8")
    assert failed == 0 and tried > 0


def test_a_table_is_compact_unless_it_is_full(tmp_path):
    compact = posdb.generate("mnk:4,4,4", tmp_path / "compact.posdb", engine="frontier").info
    full = posdb.generate("mnk:4,4,4", tmp_path / "full.posdb", engine="frontier", full=True).info
    assert compact["searched_cells"] > 0 == full["searched_cells"]
    assert compact["classes"] == full["classes"]


def test_a_game_that_can_repeat_stores_depths_unless_told_not_to(tmp_path):
    assert posdb.generate("quixo:3", tmp_path / "a.posdb").moves("start")["left"]["depth"] == 7
    assert not posdb.generate("quixo:3", tmp_path / "b.posdb", no_depth=True).info["depth"]
    assert posdb.forecast("tictactoe", engine="dense", no_depth=True)["engine"] == "dense"
    with pytest.raises(ValueError):
        posdb.generate("quixo:3", tmp_path / "c.posdb", depth=True, no_depth=True)


def test_arrays_where_pieces_move(tmp_path):
    table = posdb.generate("amazons:3x3", tmp_path / "t.posdb", from_position="start")
    assert not table.info["whole"]
    assert table.boards(["XA./.../..O"]).tolist() == [[[1, 2, 0], [0, 0, 0], [0, 0, -1]]]
    assert table.side_to_move("a1-b1/c1") == "right"
    data = table.sample(300, reachable=True)
    boards, movers = data["boards"], data["to_move"]
    assert np.array_equal(table.boards(table.positions(boards)), boards)
    assert np.array_equal(table.results(boards, movers), data["results"])
    assert np.array_equal(table.move_results(boards, movers).filled(-2), data["move_results"])
    assert table.move_results(boards[:0], "left").shape == (0, 9, 9)
    with pytest.raises(ValueError, match="from -1 to 2"):
        table.outcomes(np.full((1, 9), 3))
    with pytest.raises(ValueError, match="whose turn"):
        table.results(boards, "auto")


def test_arrays_end_with_the_hands(tmp_path):
    table = posdb.generate("morris:6", tmp_path / "t.posdb", from_position="XX..OO..........:1,1")
    assert table.boards(["XO./.../..../.../...:2,2"]).tolist() == [[1, -1] + [0] * 14 + [2, 2]]
    data = table.sample(300)
    boards, movers = data["boards"], data["to_move"]
    assert np.array_equal(table.boards(table.positions(boards)), boards)
    assert np.array_equal(table.results(boards, movers), data["results"])
    assert np.array_equal(table.move_results(boards, movers).filled(-2), data["move_results"])
    assert data["move_results"].shape == (300, 16, 16)
    assert table.toughest_move("XX..OO..........:1,1", "left") in ("g1xd2", "g1xf2")
    with pytest.raises(ValueError, match="a hand holds -1"):
        table.outcomes([[0] * 16 + [-1, 1]])


def test_a_game_needs_no_file():
    table = posdb.game("connect4:7x6", memory="200M", depth=True)
    assert (table.result("33445"), table.depth("33445"), table.score("33445")) == ("loss", 2, -18)
    assert table.result("112233", "right") == "win"
    assert table.info["start"] is None and pickle.loads(pickle.dumps(table)).score("3344") == 18
    data = table.sample(3, stones="28-32")
    boards, movers = data["boards"], data["to_move"]
    assert [table.score(board) for board in boards] == data["scores"].tolist()
    assert np.array_equal(table.results(boards, movers), data["results"])
    assert np.array_equal(table.move_results(boards, movers).filled(-2), data["move_results"])


def test_a_book_and_a_search_answer_as_the_table_does(tmp_path):
    whole = posdb.game("connect4:4x4", depth=True)
    posdb.generate("connect4:4x4", tmp_path / "b.posdb", opening=2)
    book = posdb.open(tmp_path / "b.posdb", depth=True)
    assert (book.info["opening"], whole.info["opening"]) == (2, None)
    boards = whole.sample(2, per_tier=True, reachable=True)["boards"]
    for table in (book, posdb.game("connect4:4x4", engine="search", depth=True)):
        assert np.array_equal(table.outcomes(boards), whole.outcomes(boards))
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(table.turn, boards)) == [whole.turn(board) for board in boards]
        assert table.show("12").svg == whole.show("12").svg


def test_a_search_stops_at_its_limit_and_on_ctrl_c():
    table = posdb.game("hex:11", threads=1, memory="200M")
    with pytest.raises(TimeoutError, match="time limit"):
        table.with_time_limit(0.05).result("a1")
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        table.result("a1")
    assert table.depth(" ".join(f"a{row} c{row}" for row in range(1, 11))) == 1
    with pytest.raises(ValueError, match="only Connect Four"):
        table.score("a1")


def test_what_a_table_holds(ttt):
    assert sum(ttt.info["by_stones"][1].values()) == 18 and "longest" not in ttt.info
    table = posdb.game("tictactoe", depth=True)
    info = table.info
    assert table.depth(info["longest_position"], info["longest_to_move"]) == info["longest"]
    assert info["longest"] == max(table.sample(None, to_move=side)["depths"].max()
                                  for side in ("left", "right"))


def test_selecting_puzzles_and_values():
    data = posdb.game("connect4:4x4", depth=True).sample(
        20, result="win", depth=(3, 5), only_move=True, distinct=True)
    assert set(data["depths"]) == {3, 5}
    assert (data["move_results"] == 1).sum(axis=(1, 2)).tolist() == [1] * 20
    data = posdb.game("domineering:2x2").sample(None, stones=0, value=True)
    assert [data[key].tolist() for key in ("values", "means", "temperatures")] == [
        ["+-1"], [0], [1]]


def test_whole_games(ttt):
    assert ttt.toughest_move("XX./OO./...") == "c1" and ttt.toughest_move("XXX/OO./...") is None
    assert ttt.judge(ttt.toughest_move, 10)["kept"] == 10

    def first_empty(position, to_move):
        return ttt.info["names"][position.replace("/", "").index(".")]

    report = ttt.judge(first_empty, 10, seed=1)
    assert not report["ok"] and report["kept"] + report["thrown_away"] == 10
    assert ttt.judge(lambda *_: "z9", 2)["failed"] == 2
    with pytest.raises(ZeroDivisionError):
        ttt.judge(lambda *_: 1 / 0)
