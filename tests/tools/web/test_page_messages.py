"""Messages and broken links, on a phone."""
from pathlib import Path

import pytest
from browser import serving
from selenium.webdriver import ActionChains


def test_long_names_do_not_widen_the_page(page, posdb):
    name, vertex = "a_long_name_" * 6, "v" * 70
    Path(f"{name}.txt").write_text(f"a {vertex}\na b\n")
    with serving(posdb, f"arckayles:{name}.txt") as (_, address), page.narrowed(375):
        page.open(f"{address}#table={name}")
        assert page.in_sight("#error") and page.in_sight("#table")
        page.click("a:")
        assert vertex in page.text("#choices")


def test_a_message_takes_the_tap_and_can_be_closed(page, server):
    with page.narrowed(375):
        page.open(server + "#position=b2")
        page.click("b2")
        page.browser.execute_script(
            "const top = (id) => document.getElementById(id).getBoundingClientRect().top;"
            "scrollBy(0, top('second') - top('error'))")
        assert page.in_sight("#second")
        ActionChains(page.browser, duration=0).click(page.find("#second")).perform()
        page.expect()
        assert page.value("#position") == ".../.X./..." and page.in_sight("#error")
        page.double_click("#trouble .close")
        assert page.value("#position") == ".../.X./..." and page.text("#error") == ""


def test_what_is_said_is_in_sight(page, server):
    with page.narrowed(375):
        page.open(server)
        page.enter("XXX/OOO/...")
        assert not page.in_sight("#verdict") and page.in_sight("#information")
        assert page.text("#information") == "This position breaks a rule. " + page.text("#forecast")
        assert page.copy_link() == page.browser.current_url
        assert page.text("#information") == "The link is copied." and page.in_sight("#information")
        page.press("#notice .close")
        assert not page.find("#notice").is_displayed()


@pytest.mark.parametrize("link, fault, stones", [
    ("table=ttt&position=XX&you=right", "2 cells", 1),
    ("table=tt&position=b2", "choose one from the Table menu", 0),
    ("table=ttt&position=b2&side=up", "its side must be", 1)])
def test_a_broken_link_stays_to_be_corrected(page, server, link, fault, stones):
    address = f"{server}#{link}&mode=play&hints=off"
    page.open(address)
    assert fault in page.text("#error") and page.browser.current_url == address
    assert page.value("#mode :checked") == "play" and not page.find("#hints").is_selected()
    assert len(page.marked("stone")) == stones
    page.press("#best")
    assert "steps=" in page.browser.current_url
    page.browser.back()
    page.until(lambda: fault in page.text("#error"))
    assert page.browser.current_url == address


def test_only_the_ending_that_happened_is_named(page, posdb):
    Path("order.toml").write_text('board = "grid:3x1"\nplaces = ["X", "O"]\nfull = "right"\n'
                                  'left.wins = [{ line = "XXX" }, { line = "OOO" }]\n')
    with serving(posdb, "rules:order.toml") as (_, address):
        page.open(address)
        for position, winner, named in [("XXX", "Left", {"XXX"}), ("OOO", "Left", {"OOO"}),
                                        ("XOX", "Right", {"full"})]:
            page.enter(position)
            assert page.text("#verdict") == f"{winner} won"
            said = page.text("#forecast")
            assert {word for word in ("XXX", "OOO", "full") if word in said} == named, said


def test_stones_that_do_not_tell_the_mover(page, posdb):
    Path("either.toml").write_text('board = "grid:5x1"\nstates = "X"\nleft.places = "X"\n'
                                   'right.places = ["X", "XX"]\n')
    with serving(posdb, "rules:either.toml") as (_, address):
        page.open(address + "#position=XXX..", ".....")
        assert "name the side to move" in page.text("#error")
        page.open(address + "#position=XXX..&side=right", "XXX..")
        assert page.text("#error") == "" and "Right" in page.text("#forecast")
        page.open(address)
        page.enter("XXX..")
        assert page.value("#position") == "XXX.." and "Left" in page.text("#forecast")
