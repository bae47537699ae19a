from pathlib import Path

import pytest


@pytest.fixture
def server(posdb, ttt):
    """The address of a server of our own, on a free port."""
    Path("odd.txt").write_text("<script>alert(1)</script> b\nb <img/src=x>\n")
    posdb("generate", "col:odd.txt", "-o", "odd.posdb")
    with posdb.start("serve", ttt, "odd.posdb", "hex:4", "nim:3,4", "connect4:4x3", "cram:3x2",
                     "colouring:3:path:3", "--allow-host", "tables.example",
                     "--port", "0") as process:
        yield process.stdout.readline().strip()
        process.terminate()
        assert process.wait() == 0
