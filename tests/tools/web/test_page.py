import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

DRIVER = shutil.which("chromedriver")
# Ubuntu has Chromium only as a snap, which ./setup does not install.
pytestmark = pytest.mark.skipif(DRIVER is None, reason="needs Chromium and its driver")


class Page:
    def __init__(self, browser):
        self.browser = browser

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def labels(self, kind):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.ariaLabel)", kind)

    def expect(self, position):
        WebDriverWait(self.browser, 30, 0.02).until(
            lambda _: self.find("body").get_attribute("aria-busy") == "false"
            and self.find("#position").get_property("value") == position)

    def open(self, address, position):
        self.browser.get("about:blank")
        self.browser.get(address)
        self.expect(position)

    def click(self, name):
        self.find(f".spot[aria-label^='{name}']").click()


@pytest.fixture(scope="module")
def page():
    options = webdriver.ChromeOptions()
    for word in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage",
                 "--disable-background-networking", "--window-size=1100,900"):
        options.add_argument(word)
    with webdriver.Chrome(options=options, service=Service(DRIVER)) as browser:
        yield Page(browser)


def test_playing_undoing_and_sharing(page, server):
    page.open(server, ".../.../...")
    page.find("[value=play]").click()
    page.click("b2")
    page.expect("O../.X./...")
    link = page.browser.current_url
    page.find("#undo").click()
    page.expect(".../.../...")
    page.open(link, "O../.X./...")
    assert page.find("#verdict").text == "D: a draw, whoever starts"
    assert len(page.labels("#chart rect")) > 30
    fetched = page.browser.execute_script("return performance.getEntriesByType('resource')")
    assert fetched and all(entry["name"].startswith(server) for entry in fetched)


def test_hex_by_keyboard_in_a_narrow_window(page, server):
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": 340, "height": 700, "deviceScaleFactor": 1, "mobile": False})
    page.open(server + "#table=hex:4", "..../..../..../....")
    assert page.labels(".spot.win") == ["d1: win", "c2: win", "b3: win", "a4: win"]
    assert page.find(".spot.win").text == "+" and len(page.labels("polygon.ground")) == 16
    ActionChains(page.browser).send_keys(Keys.TAB, Keys.TAB, Keys.RIGHT, Keys.DOWN,
                                         Keys.ENTER).perform()
    page.expect("..../.X../..../....")
    assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 340
    page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_setting_up_and_a_bad_position(page, server):
    page.open(server + "#table=nim:3,4", "3,4")
    assert page.labels(".spot.win") == ["heap 2, leave 3: win"]
    page.find("[value=setup]").click()
    page.click("heap 1, leave 1")
    page.expect("1,4")
    page.click("heap 1, stone 2")
    page.expect("2,4")
    page.find("#position").send_keys("4", Keys.ENTER)
    WebDriverWait(page.browser, 60).until(lambda _: "heap 2 must be" in page.find("#error").text)


def test_names_stay_text(page, server):
    page.open(server + "#table=odd&position=.OX&side=left", ".OX")
    page.find("#reply").click()
    page.expect("XOX")
    assert page.find("#news").text == "posdb plays <script>alert(1)</script>"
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
    page.open(server + "#table=colouring:3:path:3", "...")
    page.click("1")
    WebDriverWait(page.browser, 30).until(lambda _: len(page.labels("#choices button")) == 3)
    page.find("#choices :last-child").click()
    page.expect(".C.")
