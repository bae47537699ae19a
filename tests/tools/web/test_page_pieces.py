"""Games whose pieces move, on the page."""
import json
import re
import urllib.parse
import urllib.request

import pytest
from browser import serving
from selenium.webdriver import Keys


@pytest.fixture
def example(root):
    return lambda name: f"rules:{root}/examples/rules/{name}.toml"


def click_all(page, moves):
    for cell in re.findall(r"[a-z]\d+", moves):
        page.click(cell + ":")


def quickest_move(address, position, side):
    query = urllib.parse.urlencode({"position": position})
    with urllib.request.urlopen(f"{address}api/query?{query}") as reply:
        turn = json.load(reply)[side]
    return min(turn["best"], key=lambda move: turn.get("depths", {}).get(move, 0))


@pytest.mark.parametrize("game", ["clobber:3x2", "konane:4x3", "toads:6", "breakthrough:2x4",
                                  "amazons:3x2", "quixo:3", "tapatan"])
def test_a_game_is_played_to_its_end(page, posdb, example, game):
    game = game if ":" in game else example(game)
    with serving(posdb, game) as (_, address):
        page.open(address)
        moves = []
        while page.find("#best").is_enabled():
            side = ("left", "right")[len(moves) % 2]
            moves.append(quickest_move(address, page.value("#position"), side))
            click_all(page, moves[-1])
            assert page.text("#error") == "" and len(moves) < 40
        end = posdb.json("solve", game, " ".join(moves), "--to-move", "auto")
        assert page.value("#position") == end["position"]
        wins = posdb.json("solve", game, "--to-move", "auto")["result"] == "win"
        assert page.text("#verdict") == ("Left won" if wins else "Right won")


def test_an_amazon_shoots_back_where_she_stood(page, posdb):
    with serving(posdb, "amazons:3x2") as (_, address):
        page.open(address)
        assert page.labels(".spot.left") == ["a1: left, win"]
        page.click("c2")
        assert "not Left's stone" in page.text("#error")
        click_all(page, "a1-b1")
        assert page.marked("next") == ["a1", "c1", "a2", "b2"] and page.marked("win") == ["b2"]
        page.press("#cancel")
        assert page.marked("chosen") == []
        click_all(page, "a1-b1/a1")
        page.open(page.copy_link(), "AX./..O")
        assert page.marked("obstacle") == ["a1"] and len(page.labels(".arrow")) == 2
        page.press("#undo", "X../..O")
        assert page.labels(".arrow") == []
        page.enter("a1-a2/b1")
        assert page.marked("last") == ["b1", "a2"]


def test_a_car_may_leave_or_turn(page, posdb, example):
    with serving(posdb, example("dodgem")) as (_, address):
        page.open(address + "#position=..X/X../.OO&side=left")
        page.click("a2")
        page.click("c1")
        assert page.marked("chosen") == ["c1"] and page.marked("next") == ["c2"]
        assert "c1 off the board" in page.text("#choices :first-child")
        page.press("#choices :first-child", ".../X../.OO")


def test_a_position_that_recurs_is_a_draw(page, posdb, example):
    with serving(posdb, example("dodgem")) as (_, address):
        page.open(address)
        click_all(page, "a2-a3 c3-c2 a3-a2 c2-b2 a2-a3")
        assert page.text("#verdict") != "The game is drawn"
        click_all(page, "b2-c2")
        assert page.text("#verdict") == "The game is drawn"
        assert not page.find("#best").is_enabled()
        page.press("#undo")
        assert page.find("#best").is_enabled()


def test_setting_up_passes_through_what_the_table_lacks(page, posdb, example):
    posdb("generate", "amazons:3x2", "--from", "start", "-o", "amazons.posdb")
    with serving(posdb, "amazons.posdb", example("dodgem")) as (_, address):
        page.open(address + "#mode=setup")
        page.click("b1")
        assert page.text("#verdict") == "This position is not in the table"
        click_all(page, "b1 b1")
        assert page.value("#position") == "XA./..O" and page.find("#best").is_enabled()
        page.press("#table :last-child", "X../X../.OO")
        page.click("b1")
        assert page.text("#verdict") == "This position breaks a rule"


def test_posdb_replies_with_an_arrow(page, posdb):
    with serving(posdb, "clobber:3x3") as (_, address):
        page.open(address + "#mode=play")
        click_all(page, "a1-b1")
        page.until(lambda: "posdb plays" in page.text("#news"))
        assert page.marked("last") == [page.text("#news")[-2:]] and len(page.labels(".arrow")) == 1


def test_the_rules_are_in_words(page, posdb, example):
    with serving(posdb, "breakthrough:2x4", example("dodgem")) as (_, address):
        page.open(address)
        assert "Left wins if X is on the top row." in page.text("#rules")
        assert "#" not in page.text("#rules")
        page.press("#table :last-child", "X../X../.OO")
        assert 'or changes "X#" into ".#" (/ starts a row; . is empty; # is' in page.text("#rules")


def test_morris_has_hands_and_asks_for_the_stone_to_take(page, posdb):
    with serving(posdb, "morris:6") as (_, address):
        page.open(address, "................:6,6")
        click_all(page, "a1 b2 d1 d2 g1")
        assert page.text("#prompt").startswith("Click the stone to take")
        assert page.marked("next") == ["b2", "d2"]
        page.click("d2")
        page.open(page.copy_link(), "XXXO............:3,4")
        assert page.value("#hands input") == "3"

        page.press("#mode [value=setup]")
        page.find("#hands input").send_keys(Keys.ARROW_DOWN)
        page.expect("XXXO............:2,4")
        page.find("#hands input").send_keys(Keys.ARROW_DOWN)
        page.expect("XXXO............:1,4")
        assert "does not reach these hands" in page.text("#forecast")

        page.open(address + "#position=XX./.../...X/.O./O.O:0,0&side=left")
        click_all(page, "g4-g1xd6")
        assert page.text("#verdict") == "Left won" and len(page.labels(".arrow")) == 1
