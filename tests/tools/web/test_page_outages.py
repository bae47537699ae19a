"""The page, while its server stops and starts again."""
import signal
from pathlib import Path
from urllib.parse import urlsplit

from browser import serving

SILENCE = "The server does not answer"


def test_a_server_that_stalls_and_stops(page, posdb):
    games = ("tictactoe", "nim:2")
    with serving(posdb, *games) as (process, address):
        page.open(address, ".../.../...")
        process.send_signal(signal.SIGSTOP)
        page.find(".spot[aria-label^=b2]").click()
        page.until(lambda: page.in_sight("#waiting"))
        process.send_signal(signal.SIGCONT)
        page.expect(".../.X./...")
    for control in ("#table [value='nim:2']", "#side [value=left]"):
        page.press(control)
        assert "The server does not answer" in page.text("#error")
        assert [page.value("#table"), page.value("#side :checked")] == ["tictactoe", "right"]
    page.press("[value=play]")
    page.press("#you [value=left]")
    assert page.text("#verdict") == "posdb's move" and page.in_sight("#retry")
    with serving(posdb, *games, port=urlsplit(address).port):
        page.expect("O../.X./...")
        assert page.text("#verdict") == "Your move" and not page.find("#trouble").is_displayed()


def test_the_error_stays_and_the_link_is_the_boards(page, posdb):
    with serving(posdb, "tictactoe") as (_, address):
        page.open(address)
        page.click("b2")
        page.click("a1")
    page.click("c3")
    page.press("#hints")
    assert SILENCE in page.text("#error") and page.marked("draw") == []
    link = page.browser.current_url
    page.browser.back()
    page.until(lambda: page.browser.current_url == link)
    page.expect("O../.X./...")
    assert page.copy_link() == link and SILENCE in page.text("#error")
    with serving(posdb, "tictactoe", port=urlsplit(address).port):
        page.until(lambda: not page.find("#trouble").is_displayed())
        page.expect("O../.X./...")
        page.browser.back()
        page.expect(".../.../...")
        page.browser.forward()
        page.expect(".../.X./...")


def test_a_returning_server_plays_no_old_click_and_spares_what_is_typed(page, posdb):
    with serving(posdb, "tictactoe") as (_, address):
        page.open(address + "#mode=play")
    page.click("c3")
    page.press("#you [value=right]")
    page.find("#position").clear()
    page.find("#position").send_keys("b2 a")
    with serving(posdb, "tictactoe", port=urlsplit(address).port):
        page.browser.execute_script("document.querySelector('#retry').click()")
        page.until(lambda: page.text("#news").startswith("posdb plays"))
        page.expect("b2 a")
        assert len(page.marked("stone")) == 1 and not page.find("#trouble").is_displayed()


def test_other_tables_replace_the_old(page, posdb):
    def rules(line):
        Path("r.toml").write_text(f'board = "grid:3x3"\nleft.wins = {{ line = "{line}" }}')
        return "rules:r.toml"

    with serving(posdb, rules("XXX"), "nim:2") as (_, address):
        page.open(address + "#mode=setup")
        page.click("b2")
        assert "XXX" in page.text("#rules")
    port = urlsplit(address).port
    with serving(posdb, rules("XX"), "hex:2", port=port):
        page.press("#side [value=right]")
        assert "XX" in page.text("#rules") and "XXX" not in page.text("#rules")
        assert page.text("#table").split() == ["rules:r.toml", "hex:2"]
        assert page.marked("stone") == ["b2"] and page.value("#mode :checked") == "setup"
    with serving(posdb, "nim:2", port=port):
        page.expect("2")
        assert "no table is named 'rules:r.toml'" in page.text("#error")
        assert page.text("#information") == "The server's tables have changed."
