from browser import serving


def test_the_page_fills_in_results_and_owns_up_to_guesses(posdb, page):
    with serving(posdb, "connect4:7x6", "--time-limit", "0.2s") as (_, address):
        page.open(address)
        assert len(page.marked("unknown")) == 7 and not page.marked("win")
        assert page.text("#verdict") == "Left (X) to move: unknown"
        assert "? is unknown" in page.text("#legend") and not page.find("#census").is_displayed()
        page.press("#best")
        page.until(lambda: "posdb's guess was" in page.text("#news"))
        page.open(address + "#position=121212&mode=play")
        page.until(lambda: "a3" in page.marked("win"))
        assert page.text("#forecast") == "With best play, you win."
        page.press("#second")
        page.until(lambda: "posdb plays" in page.text("#news"))
        assert "guess" in page.text("#news")
