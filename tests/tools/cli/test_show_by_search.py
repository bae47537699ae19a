"""Pictures of positions that no table holds."""
from pathlib import Path


def test_what_is_not_proved_in_time_is_unknown(posdb):
    done = posdb("show", "hex:9x9", "--time-limit", "0.2s")
    assert "the class is unknown" in done.stdout and done.stdout.count("to move: unknown") == 2
    assert done.stdout.count(" ?") == 2 * 81 + 1 and "time ran out" in done.stderr
    posdb("show", "mnk:9,9,5", "--time-limit", "0.2s", "-o", "p.svg")
    assert Path("p.svg").read_text().count(">?<") == 2 * 81


def test_a_proved_move_is_not_withheld_for_the_others(posdb):
    text = posdb("show", "connect4:9x7", "a7 i7 a6 i6 a5 e7", "--time-limit", "0.3s").stdout
    assert "Left (X) to move: win" in text and "  4 + ." in text and "? is unknown" in text


def test_a_search_draws_what_a_table_does(posdb):
    for flags in ((), ("--depth",)):
        posdb("generate", "connect4:4x4", *flags, "--force", "-o", "t.posdb")
        for position in ("start", "b4 a4 b3 a3", "a4 b4 a3 b3 a2 b2"):
            done = posdb("show", "connect4:4x4", position, *flags)
            assert (done.stdout, done.stderr) == (posdb("show", "t.posdb", position).stdout, "")


def test_a_book_is_drawn_as_its_game(posdb):
    posdb("generate", "hex:3", "--opening", "1", "--no-depth", "-o", "book.posdb")
    assert posdb("show", "book.posdb", "a1 b2").stdout == posdb("show", "hex:3", "a1 b2").stdout
    for name, source in (("book.dot", "book.posdb"), ("game.dot", "hex:3")):
        posdb("tree", source, "--levels", "2", "-o", name)
    assert Path("book.dot").read_text() == Path("game.dot").read_text()
