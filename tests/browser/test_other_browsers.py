"""Every explorer in Firefox, or every page in the BOOK_OTHER_BROWSER named.

Playwright drives only its own builds of these two, so this uses Selenium.
"""

import os
import re
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from ..support.explorer_settings import notches
from ..support.races import finish, recipes_of
from ..support.stored_explorers import as_script_reads
from .drive import assert_equals_python
from .visit import PAGES, REVEAL, SITE, STRAYS, WITH_EXPLORERS, address_of

pytestmark = pytest.mark.xdist_group("another browser")
CHOSEN = os.environ.get("BOOK_OTHER_BROWSER")
WITH_FORMULAS = ["index", "02-lstm/whole-cell", "10-attention/state-space"]
NO_FIREFOX = (
    "Firefox or geckodriver is not on the PATH. Install both (Debian: apt-get "
    "install firefox-esr, and geckodriver from conda-forge or from Mozilla)."
)
FAULTS = """return (async () => {
  await window.MathJax?.startup?.promise;
  const broken = ".math:not(:has(mjx-container)), mjx-merror";
  const lifeless = [...document.querySelectorAll("[data-explorer]")].filter(
    (el) => !el.explorer);
  const blank = [...document.querySelectorAll("article img")].filter(
    (image) => !image.naturalWidth);
  return [...document.querySelectorAll(broken), ...lifeless, ...blank].map(
    (el) => el.outerHTML.slice(0, 80));
})()"""


def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    if not (program and driver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_FIREFOX)
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="module")
def driver():
    with {"firefox": firefox, "webkit": webkit}[
        CHOSEN or "firefox"
    ]() as driver:
        driver.set_window_size(1400, 1200)
        yield driver


class Figure:
    def __init__(self, driver, root):
        self.driver, self.root = driver, root
        self.spec = self.script("JSON.parse(el.dataset.state)")

    def script(self, expression, *arguments):
        return self.driver.execute_script(
            "const [el, argument] = arguments;"
            f"const root = el.firstChild.shadowRoot; return {expression}",
            self.root,
            *arguments,
        )

    def state(self):
        return self.script("el.explorer")

    def values(self):
        return self.script("el.explorer.values")

    def find(self, selector):
        part = self.script("root.querySelector(argument)", selector)
        centre = "{ block: 'center', behavior: 'instant' }"
        self.script(f"argument.scrollIntoView({centre})", part)
        return part


def move(figure, control):
    """Change a control by keyboard. Returns the value that it should have."""
    name, kind = control["name"], control["kind"]
    figure.script(f"({REVEAL})(root.querySelector('[name={name}]'))")
    field, old = figure.find(f"[name={name}]"), figure.values()[name]
    if kind == "Slider":
        field.send_keys(Keys.END, Keys.ARROW_LEFT)
        return notches(control)[-2]
    if kind == "Choice":
        field.send_keys(Keys.END)
        return control["options"][-1]
    if kind == "Toggle":
        field.send_keys(Keys.SPACE)
        return not old
    text = "not bad"[: control["most"]] if kind == "Text" else "1 0 -1"
    field.send_keys(Keys.CONTROL, "a")
    field.send_keys(text)
    return as_script_reads(figure.spec, figure.spec["start"] | {name: text})[
        name
    ]


def undecorated(name, copy):
    """The address of a copy of a page that has no formulas or icons to set."""
    html = (SITE / f"book/{name}.html").read_text(encoding="utf-8")
    html = re.sub("<script[^>]*/(mathjax/|fontawesome).*?</script>", "", html)
    base = f'<head><base href="{address_of(name)}">'
    copy.write_text(html.replace("<head>", base), encoding="utf-8")
    return copy.as_uri()


@pytest.mark.parametrize("name", PAGES if CHOSEN else WITH_EXPLORERS)
def test_the_page_draws_and_every_control_moves(driver, name, tmp_path):
    if CHOSEN or name in WITH_FORMULAS:
        driver.get(address_of(name))
        assert driver.execute_script(FAULTS) == []
    else:
        driver.get(undecorated(name, tmp_path / "page.html"))
    roots = driver.find_elements("css selector", "[data-explorer]")
    assert bool(roots) == (name in WITH_EXPLORERS)
    for figure in (Figure(driver, root) for root in roots):
        moved = {c["name"]: move(figure, c) for c in figure.spec["controls"]}
        assert_equals_python(figure, **moved)
        assert figure.script(f"({STRAYS})(root.lastChild)") == []


def test_a_mouse_drags_a_handle_and_a_dot(driver):
    driver.get(address_of("index"))
    root = driver.find_element("css selector", "[data-explorer]")
    figure, drag = Figure(driver, root), webdriver.ActionChains(driver, 50)
    drag.drag_and_drop_by_offset(figure.find("[name=b_f]"), -160, 0).perform()
    drag.drag_and_drop_by_offset(figure.find(".knob"), 0, 26).perform()
    assert figure.state()["values"]["inputs"][0] == -1
    assert_equals_python(figure, b_f=-12)


def test_a_race_ends_on_the_same_weights_as_in_deno(driver):
    """Deno has Chromium's engine, whose Math rounds in another way."""
    driver.get(address_of("04-comparison/playground"))
    root = driver.find_element("css selector", "[data-explorer]")
    figure = Figure(driver, root)
    figure.find(".presets button:nth-child(3)").click()  # Clipping rescues
    ends = [len(end["losses"]) for end in finish(recipes_of(figure.values()))]
    figure.find(".play").click()
    WebDriverWait(driver, 120).until(
        lambda _: (
            figure.script("root.querySelector('.play').textContent") == "Play"
        )
    )
    assert figure.state()["numbers"]["updates"] == ends
