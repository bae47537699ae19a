"""Games with no table, through the server's JSON."""
import json
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

import pytest
from browser import serving


def get(address, route, **query):
    with urllib.request.urlopen(f"{address}{route}?{urlencode(query)}") as response:
        return response.status, json.load(response)


def poll(address, route, is_ready, **query):
    for _ in range(6000):
        status, body = get(address, route, **query)
        if is_ready(status, body):
            return body
        time.sleep(0.01)
    raise AssertionError(body)


def whole(address, route, **query):
    return poll(address, route, lambda status, body: status == 200 and not body.get("searching"),
                **query)


def results(view):
    return {move["name"]: move["result"] for move in view["moves"]}


@pytest.mark.parametrize("game, positions", [
    ("connect4:4x4", ["start", "b4 b3 c4"]), ("hex:3", ["start", "b2", "a1 b1 a2 b2 a3"]),
    ("tictactoe", ["b2 b1", "XXX/OOO/..."]), ("cram:3x3", ["start"])])
def test_a_search_ends_with_what_a_table_says(posdb, game, positions):
    with serving(posdb, game) as (_, table), \
            serving(posdb, game, "--method", "search") as (_, search):
        assert "searched" not in get(table, "api/tables")[1][0]
        assert get(search, "api/tables")[1][0]["searched"]
        for position in positions:
            for route in ("api/query", "page/moves"):
                found = whole(search, route, position=position, to_move="right")
                found.pop("searching", None)
                assert found == get(table, route, position=position, to_move="right")[1]


def test_an_endless_search_is_unknown_and_blocks_no_one(posdb):
    with serving(posdb, "hex:9x9", "--memory", "48M") as (process, address):
        status, answer = get(address, "api/query", position="start")
        assert status == 202 and answer["class"] is None
        assert answer["left"]["result"] is None and len(answer["left"]["unknown"]) == 81

        def is_proved(_, view):
            hard = get(address, "page/moves", position="start", visitor="a")[1]
            assert hard["searching"] and hard["verdict"] is None
            assert {hard["result"], *results(hard).values()} == {"unknown"}
            return view["result"] == results(view)["e9"] == "win"

        column = " ".join(f"e{row} a{row}" for row in range(1, 9))
        poll(address, "page/moves", is_proved, position=column, visitor="b")
        status = Path(f"/proc/{process.pid}/status").read_text().split()
        assert int(status[status.index("VmHWM:") + 1]) <= 48 << 10


def test_a_search_ends_when_its_visitor_moves_on(posdb):
    with serving(posdb, "connect4:7x6") as (process, address):
        def is_asleep():
            return all(task.read_text().split()[2] == "S"
                       for task in Path(f"/proc/{process.pid}/task").glob("*/stat"))

        get(address, "page/moves", position="start", visitor="a")
        # The visitor keeps asking, so it is not for their silence that the search ends.
        view = poll(address, "page/moves", lambda *_: is_asleep(), position="1212121", visitor="a")
        assert view["over"] and not view["searching"]


def test_the_engine_says_when_it_guesses(posdb):
    with serving(posdb, "connect4:7x6", "--time-limit", "0.1s") as (_, address):
        assert get(address, "page/reply", position="start") == (202, {"thinking": True})
        guess = whole(address, "page/reply", position="start")
        assert guess["is_guess"] and "guess" in guess["caveat"]
        win = whole(address, "page/reply", position="121212")
        assert (win["move"], win["is_guess"], win["caveat"]) == ("a3", False, "")


def test_what_a_book_lacks_is_searched(posdb):
    posdb("generate", "connect4:4x4", "--opening", "1", "-o", "book.posdb")
    with serving(posdb, "book.posdb", "connect4:4x4") as (_, address):
        for position in ("start", "b4 b3 c4"):
            found, expected = (whole(address, "page/moves", table=name, position=position)
                               for name in ("book", "connect4:4x4"))
            assert (found["verdict"], results(found)) == (expected["verdict"], results(expected))
        assert len(get(address, "page/entry", table="book", position="b4 b3 c4")[1]) == 4
