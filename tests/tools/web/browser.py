"""Drives the page as a user would."""
import contextlib

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait


class Page:
    def __init__(self, browser):
        self.browser = browser

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def labels(self, kind):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.ariaLabel)", kind)

    def text(self, selector):
        return self.find(selector).text

    def value(self, selector):
        return self.find(selector).get_property("value")

    def until(self, condition):
        WebDriverWait(self.browser, 60, 0.02).until(lambda _: condition())

    def expect(self, position=None):
        """Waits for the page to be at rest, and if one is given, at that position."""
        self.until(lambda: self.browser.execute_script(
            "return document.body.ariaBusy === 'false' && (arguments[0] === null"
            " || document.querySelector('#position').value === arguments[0])", position))

    def open(self, address, position=None):
        self.browser.get("about:blank")
        self.browser.get(address)
        self.expect(position)

    def press(self, selector, position=None):
        # In the middle of the window, no message covers it.
        self.browser.execute_script(
            "arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        self.find(selector).click()
        self.expect(position)

    def enter(self, text):
        self.find("#position").clear()
        self.find("#position").send_keys(text, Keys.ENTER)
        self.expect()

    def marked(self, kind):
        return [label.split(":")[0] for label in self.labels(f".spot.{kind}")]

    def in_sight(self, selector):
        return self.find(selector).is_displayed() and self.browser.execute_script(
            "const box = document.querySelector(arguments[0]).getBoundingClientRect();"
            "return box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight"
            " && box.right <= innerWidth", selector)

    @contextlib.contextmanager
    def narrowed(self, width):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 667, "deviceScaleFactor": 1, "mobile": False})
        try:
            yield
            assert self.browser.execute_script(
                "return document.documentElement.scrollWidth") <= width
        finally:
            self.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})

    def click(self, name):
        self.find(f".spot[aria-label^='{name}']").click()
        self.expect()

    def double_click(self, selector):
        ActionChains(self.browser, duration=0).double_click(self.find(selector)).perform()
        self.expect()

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.expect()

    def focused(self):
        return self.browser.execute_script("return document.activeElement.ariaLabel")

    def styles(self, selector, name, part=None):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".map(e => getComputedStyle(e, arguments[2])[arguments[1]])", selector, name, part)

    def copy_link(self):
        self.browser.execute_script(
            "navigator.clipboard.writeText = async (text) => { window.copied = text; }")
        self.press("#share")
        return self.browser.execute_script("return window.copied")


@contextlib.contextmanager
def serving(posdb, *words, port=0):
    with posdb.start("serve", *words, "--port", str(port)) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()
