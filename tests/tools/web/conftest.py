import shutil
from pathlib import Path

import pytest
from browser import Page
from selenium import webdriver
from selenium.webdriver.chrome.service import Service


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


@pytest.fixture(scope="module")
def page():
    driver = shutil.which("chromedriver")
    # Ubuntu has Chromium only as a snap, which ./setup does not install.
    if driver is None:
        pytest.skip("needs Chromium and its driver")
    options = webdriver.ChromeOptions()
    for word in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage",
                 "--disable-background-networking", "--window-size=1100,900"):
        options.add_argument(word)
    with webdriver.Chrome(options=options, service=Service(driver)) as browser:
        yield Page(browser)
