"""That a page and its explorers fit the screen, in either language."""

import re

import pytest

from ..support.explorer_settings import hard_settings
from .visit import SETTLED, STRAYS, UNCOVERED

OUTSIDE_CODE = """() => {
  const copy = document.querySelector("article.bd-article").cloneNode(true);
  copy.querySelectorAll("pre, code, script, mjx-container").forEach(
    (part) => part.remove());
  return copy.textContent;
}"""
# Marks in the margin that lie on another mark, a figure or a table.
CROWDED = """() => {
  const marks = [...document.querySelectorAll(".fold > summary")]
    .filter((mark) => mark.checkVisibility());
  const others = document.querySelectorAll("figure.live, figure svg, table");
  return marks.filter((mark) => [...marks, ...others].some((other) => {
    const a = mark.getBoundingClientRect(), b = other.getBoundingClientRect();
    return other !== mark && other.checkVisibility() &&
      a.left < b.right && b.left < a.right &&
      a.top + 3 < b.bottom && b.top + 3 < a.bottom;
  })).map((mark) => mark.parentElement.querySelector("header").textContent);
}"""
SHOW = "el => el.scrollIntoView({ behavior: 'instant' })"
TALL = "el => el.getBoundingClientRect().height"


def assert_draws_cleanly(page):
    """It starts at the width of a phone, and ends at a laptop's."""
    page.evaluate(
        "document.querySelectorAll('article details')"
        ".forEach((fold) => (fold.open = true))"
    )
    article = page.locator("article.bd-article")
    assert article.locator("h1").count() == 1
    assert article.locator(".math:not(:has(mjx-container))").count() == 0
    assert article.locator("span.math [tabindex='0']").count() == 0
    unspoken = "mjx-container:not(:has(mjx-assistive-mml math))"
    assert article.locator(unspoken).count() == 0
    assert article.locator("mjx-merror").count() == 0
    assert article.locator("mjx-mtext[style*='red']").count() == 0
    assert "$" not in page.evaluate(OUTSIDE_CODE)
    for image in article.locator("img").all():
        assert image.evaluate("image => image.naturalWidth") > 0
        assert len(re.findall(r"[A-Za-z]+|\w", image.get_attribute("alt"))) > 5
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.set_viewport_size({"width": 1366, "height": 650})
    page.evaluate(SETTLED)
    page.locator("details.fold").evaluate_all(
        "all => all.forEach((f) => (f.open = false))"
    )
    assert page.evaluate(CROWDED) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 1366


def assert_side_by_side(figure):
    drawing = figure.part(".drawing").bounding_box()
    controls = figure.part(".controls").bounding_box()
    assert drawing["x"] + drawing["width"] <= controls["x"]
    assert drawing["width"] > 2 * controls["width"]
    assert figure.part(".explorer").evaluate(STRAYS) == []


def assert_fits_a_laptop(figure):
    spec = figure.spec
    scenes = [each["values"] for each in spec["presets"] + spec["prompts"]]
    for settings in [*scenes, next(hard_settings(spec))]:
        figure.set_all(settings)
        figure.part(".scene").evaluate(SHOW)
        assert_side_by_side(figure)
        for part in (".drawing", ".presets", ".controls", ".notes"):
            assert figure.part(part).evaluate(UNCOVERED), (part, settings)
    assert float(figure.part(".drawing").evaluate("e => e.style.scale")) > 0.9


def assert_steady(figure):
    spec, height = figure.spec, figure.part().evaluate(TALL)
    scenes = [each["values"] for each in spec["presets"] + spec["prompts"]]
    for settings in [*scenes, *hard_settings(spec), spec["start"]]:
        figure.set_all(settings)
        drawing = figure.drawing()
        assert "NaN" not in drawing and "undefined" not in drawing, settings
        strays = figure.part(".explorer").evaluate(STRAYS)
        assert strays == [], settings
        now = figure.part().evaluate(TALL)
        assert now == pytest.approx(height, abs=1), settings
