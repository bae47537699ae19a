import pytest
from browser import serving
from selenium.webdriver import ActionChains, Keys


def test_playing_undoing_and_sharing(page, server):
    page.open(server, ".../.../...")
    page.find("[value=play]").click()
    page.click("b2")
    page.expect("O../.X./...")
    link = page.browser.current_url
    page.find("#undo").click()
    page.expect(".../.../...")
    page.open(link, "O../.X./...")
    assert page.text("#forecast") == "With best play, it is a draw."
    page.press("[value=explore]")
    assert page.text("#verdict") == "D: a draw, whoever starts"
    assert len(page.labels("#chart .share")) > 30
    fetched = page.browser.execute_script("return performance.getEntriesByType('resource')")
    assert fetched and all(entry["name"].startswith(server) for entry in fetched)


def test_the_longest_win_is_shown(page, posdb):
    info = posdb.json("generate", "tictactoe", "--depth", "-o", "deep.posdb")
    with serving(posdb, "deep.posdb") as (_, address):
        page.open(address, ".../.../...")
        assert page.text("#moves-to-win") == f"The longest win takes {info['longest']} moves."
        page.press("#show-longest", info["longest_position"])


def test_hex_by_keyboard_in_a_narrow_window(page, server):
    with page.narrowed(340):
        page.open(server + "#table=hex:4", "..../..../..../....")
        assert page.labels(".spot.win") == ["d1: win", "c2: win", "b3: win", "a4: win"]
        assert page.text(".spot.win") == "+" and len(page.labels("polygon.ground")) == 16
        ActionChains(page.browser).send_keys(Keys.TAB, Keys.TAB, Keys.RIGHT, Keys.DOWN,
                                             Keys.ENTER).perform()
        page.expect("..../.X../..../....")


def test_setting_up_and_a_bad_position(page, server):
    page.open(server + "#table=nim:3,4", "3,4")
    assert page.labels(".spot.win") == ["heap 2, leave 3: win"]
    page.find("[value=setup]").click()
    page.click("heap 1, leave 1")
    page.expect("1,4")
    page.click("heap 1, stone 2")
    page.expect("2,4")
    page.find("#position").send_keys("4", Keys.ENTER)
    page.until(lambda: "Heap 2 must be" in page.text("#error"))


def test_names_stay_text(page, server):
    page.open(server + "#table=odd&position=.OX&side=left", ".OX")
    page.press("#best", "XOX")
    assert page.text("#news") == "A best move was <script>alert(1)</script>"
    page.click("<script>")
    assert page.text("#error").startswith("No move at <script>alert(1)</script>: ")
    assert "<img/src=x>" in page.find("#board").text
    assert len(page.labels("script, img")) == 1


def test_moves_that_are_not_one_cell(page, server):
    page.open(server + "#table=connect4:4x3", "..../..../....")
    page.click("b1")
    page.expect("..../..../.X..")
    page.open(server + "#table=cram:3x2", ".../...")
    page.click("a1")
    page.click("a2")
    page.expect("X../X..")
    assert page.marked("last") == ["a1", "a2"]
    page.open(server + "#table=colouring:3:path:3", "...")
    page.click("1")
    assert len(page.labels("#choices button")) == 3
    page.find("#choices :last-child").click()
    page.expect(".C.")


def test_history_survives_back_and_a_reload(page, server):
    page.open(server, ".../.../...")
    for cell in ("b2", "a1", "c3"):
        page.click(cell)
    page.press("#hints")
    page.browser.back()
    page.expect("O../.X./...")
    assert page.marked("last") == ["a1"] and page.marked("draw") == []
    page.browser.forward()
    page.expect("O../.X./..X")
    page.press("#undo", "O../.X./...")
    page.press("[value=setup]")
    page.browser.refresh()
    page.expect("O../.X./...")
    assert page.value("#mode :checked") == "setup" and not page.find("#hints").is_selected()
    page.press("#undo", ".../.X./...")
    page.press("#redo", "O../.X./...")
    page.press("#redo", "O../.X./..X")
    assert not page.find("#redo").is_enabled()


@pytest.mark.parametrize("link, you", [("", "left"), ("#mode=play&position=b2", "right")])
def test_your_side_survives_a_reload(page, server, link, you):
    page.open(server + link)
    page.press("[value=explore]")
    page.click("a1")
    page.browser.refresh()
    page.expect()
    page.press("#second")
    assert page.value("#you :checked") == you and len(page.marked("stone")) == 1


def test_every_list_of_moves_gives_the_mover_and_its_steps(page, server):
    page.open(server)
    for text in ("b2 a1 c3", "1. b2 a1 2. c3", "b2a1c3", '["b2", "a1", "c3"]'):
        page.enter(text)
        assert [page.value("#position"), page.value("#side :checked")] == ["O../.X./..X", "right"]
        for position in ("O../.X./...", ".../.X./...", ".../.../..."):
            page.press("#undo")
            assert page.value("#position") == position
    assert not page.find("#undo").is_enabled()


@pytest.mark.parametrize("table, text, end, before", [
    ("nim:3,4", "3,2 1,2 1,1", "1,1", "1,2"),
    ("connect4:4x3", "b b c", "..../.O../.XX.", "..../.O../.X.."),
    ("hex:4", "b1 swap c3", "..../O.../..X./....", "..../O.../..../...."),
    ("cram:3x2", "a1-a2 b1-c1 b2-c2", "XXX/XXX", "XXX/X..")])
def test_a_link_may_hold_a_list_of_moves(page, server, table, text, end, before):
    page.open(f"{server}#table={table}&position={text}")
    assert [page.value("#position"), page.value("#side :checked")] == [end, "right"]
    page.press("#undo")
    assert [page.value("#position"), page.value("#side :checked")] == [before, "left"]


def test_steps_begin_where_the_table_does(page, posdb):
    posdb("generate", "tictactoe", "--from", "b2", "-o", "t.posdb")
    with serving(posdb, "t.posdb") as (_, address):
        page.open(address, ".../.X./...")
        assert page.value("#side :checked") == "right"
        page.enter("b2 a1")
        page.press("#undo", ".../.X./...")
        assert not page.find("#undo").is_enabled()


def test_a_game_against_posdb_to_its_end(page, server):
    page.open(server + "#table=nim:3,4", "3,4")
    page.press("#second", "3,3")
    assert page.marked("last") == ["heap 2, stone 4"] and not page.find("#undo").is_enabled()
    page.click("heap 1, leave 0")
    page.expect("0,0")
    assert [page.text("#verdict"), page.text("#forecast")] == ["posdb won", "You cannot move."]
    page.press("#undo", "3,3")
    page.press("#redo", "0,0")
    page.browser.back()
    page.expect("3,3")

    page.open(server + "#table=ttt&position=b2+b1&mode=play")
    for stones in (2, 3):
        page.press("#best")
        position = page.value("#position")
        assert position.count("X") == position.count("O") == stones
        assert page.value("#you :checked") == "left"
    page.press("#best")
    assert page.text("#verdict") == "You won" and len(page.marked("decisive")) == 3


def test_a_phone_shows_errors_the_whole_position_and_the_chart(page, posdb):
    with serving(posdb, "hex:5", "nodekayles:path:12") as (_, address), page.narrowed(375):
        page.open(address + "#table=hex:5&position=XX", "/".join(["....."] * 5))
        assert page.text("#error").startswith("This link is broken: 2 cells")
        page.click("c3")
        page.click("c3")
        assert page.text("#error") == "No move at c3: the cell is taken."
        assert page.in_sight("#error") and page.in_sight("#board") and page.in_sight("#verdict")
        box = page.find("#position")
        for side in ("Width", "Height"):
            assert box.get_property("scroll" + side) <= box.get_property("client" + side)
        assert "Share of positions" in page.text("#chart") and "Stones on" in page.text("#chart")
        chart = page.find("#chart").get_property("textContent")
        assert "1 stone: " in chart and "2 stones: " in chart
        page.press("#table [value='nodekayles:path:12']", "." * 12)
        assert page.in_sight("#board") and page.find("#board").size["height"] < 60


def test_rules_are_named_and_go_keeps_the_side(page, server):
    page.open(server + "#table=odd&position=X..&side=left")
    rule = "o stone may be next to one of its own colour."
    assert "N" + rule in page.text("#rules")
    page.click("b:")
    assert page.text("#error") == "No move at b: n" + rule
    page.enter("b <img/src=x> <script>alert(1)</script>")
    assert page.text("#error") == "Move 3, '<script>alert(1)</script>': n" + rule
    page.enter(".XX")
    assert page.text("#forecast") == "N" + rule and page.marked("broken") == ["b", "<img/src=x>"]
    assert page.value("#side :checked") == "left"
    page.enter("b")
    assert page.value("#side :checked") == "right"


FAMILIES = ["connect4:4x4", "y:4", "nogo:grid:3x3", "domineering:4x4", "cram:3x3",
            "arckayles:cycle:5", "colouring:3:wheel:4", "notakto:3,3,3", "makerbreaker:3,3,3"]


@pytest.mark.parametrize("flags", [[], ["--misere"]])
def test_every_family_ends_as_it_is_solved(page, posdb, flags):
    with serving(posdb, *FAMILIES, *flags) as (_, address):
        page.open(address + "#mode=play")
        for game in FAMILIES:
            page.press(f"#table [value='{game}']")
            assert "places" in page.text("#rules") and page.marked("last") == []
            # Clicks wait their turn, and those past the end do nothing.
            page.browser.execute_script(
                "for (let i = 0; i < 8; i++) document.querySelector('#best').click()")
            page.expect()
            result = posdb.json("solve", game, "--to-move", "left", *flags)["result"]
            assert page.text("#verdict") == {
                "win": "You won", "loss": "posdb won", "draw": "The game is drawn"}[result], game
            assert page.marked("last")
