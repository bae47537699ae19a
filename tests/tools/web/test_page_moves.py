"""Making a move on the page, and what is shown of it."""
import pytest
from browser import serving
from selenium.webdriver import Keys


def test_a_domino_takes_two_clicks_and_keeps_its_owner(page, posdb):
    with serving(posdb, "domineering:3x3") as (_, address):
        page.open(address)
        page.click("a1")
        assert page.marked("stone") == [] and page.marked("next") == ["a2"]
        for cell in ("a2", "c1", "b1"):
            page.click(cell)
        assert page.value("#position") == "XXX/X../..." and page.text("#error") == ""
        page.press("#side [value=right]")
        page.press("[value=setup]")
        page.click("c3")
        page.browser.refresh()
        page.expect("XXX/X../..X")
        assert page.marked("left") == ["a1", "a2"] and page.marked("right") == ["b1", "c1"]
        left, right, _, _, unowned = page.styles(".stone .disc", "fill")
        assert page.styles(".bar", "stroke") == [left, right] and len({left, right, unowned}) == 3
        page.click("a2")
        assert page.styles(".bar", "stroke") == [right]


def test_a_half_made_move_can_be_left(page, server):
    page.open(server + "#table=cram:3x2")
    page.click("a1")
    page.press("#choices :last-child", "X../X..")
    for leave in (lambda: page.press("#cancel"), lambda: page.keys(Keys.ESCAPE),
                  lambda: page.press("#undo"), lambda: page.press("[value=setup]")):
        page.click("b1")
        assert page.marked("chosen") == ["b1"] and "rest of the move" in page.text("#prompt")
        leave()
        assert page.marked("chosen") == [] and not page.find("#cancel").is_displayed()
        assert page.value("#position") == "X../X.."


def test_a_colour_is_chosen_by_keyboard(page, server):
    page.open(server + "#table=colouring:3:path:3")
    page.keys(Keys.TAB, Keys.TAB, Keys.RIGHT, Keys.ENTER)
    assert page.text("#prompt") == "Choose what to place at 1."
    swatches = page.styles(".swatch", "backgroundColor", "::before")
    page.keys(Keys.TAB, Keys.TAB, Keys.ENTER)
    assert page.value("#position") == ".B." and page.focused() == "1: B, last move"
    assert len(set(swatches)) == 3 and page.styles(".stone .disc", "fill") == [swatches[1]]


def test_the_focus_does_not_look_like_a_winning_line(page, server):
    page.open(server + "#position=XXX/OO./...")
    rings = page.styles(".ring", "stroke")
    assert page.styles("rect#cursor", "stroke") == ["none"]
    page.keys(Keys.TAB, Keys.TAB, Keys.DOWN)
    assert page.styles(".ring", "stroke") == rings
    assert page.styles("rect#cursor", "stroke")[0] not in rings


@pytest.mark.parametrize("link, control, stones", [
    ("connect4:4x3", ".spot", 1), ("ttt", ".spot", 1), ("ttt", "#best", 1),
    ("ttt&mode=play", "#best", 2)])
def test_a_double_click_plays_once(page, server, link, control, stones):
    page.open(f"{server}#table={link}")
    page.double_click(control)
    assert len(page.marked("stone")) == stones and page.text("#error") == ""


def test_who_won_does_not_change(page, server):
    page.open(server + "#table=nim:3,4&position=0,4&mode=play")
    page.click("heap 2, leave 0")
    for control in ("[value=explore]", "[value=play]"):
        page.press(control)
    assert page.text("#verdict") == "You won" and page.value("#you :checked") == "left"
    page.press("#you [value=right]")
    page.browser.refresh()
    page.expect("0,0")
    assert [page.text("#verdict"), page.text("#forecast")] == ["You won", "posdb cannot move."]
    page.open(server + "#position=XXX/OO./...&mode=play")
    assert page.text("#verdict") == "Left won"


def test_moves_are_told_in_the_games_own_words(page, server):
    page.open(server + "#table=connect4:4x3&position=222")
    page.click("b2")
    assert page.text("#error") == "No move in column b: the column is full."
    page.open(server + "#table=nim:3,4")
    page.click("heap 2, leave 1")
    assert page.text("#news") == "Left took 3 from heap 2."
    page.press("[value=play]")
    page.click("heap 2, leave 0")
    assert page.text("#news") == "posdb took 3 from heap 1."


def test_a_depth_says_what_it_counts(page, posdb):
    posdb("generate", "tictactoe", "--depth", "-o", "t.posdb")
    with serving(posdb, "t.posdb") as (_, address):
        page.open(address + "#position=b2+b1")
        assert page.text("#forecast") == "Left (X) to move: win in 5 moves, counting both sides"
        page.enter("XX./OO./...")
        assert page.text("#forecast") == "Left (X) to move: win in 1 move"
