"""Press Copy link, Present and Save figure, and check what each does."""

import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from ..support.explorer_settings import hard_settings

IN_VIEW = """el => {
  const { top, bottom, left, right } = el.getBoundingClientRect();
  return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
}"""
SCALE = "el => getComputedStyle(el).scale"
SVG = "{http://www.w3.org/2000/svg}"


def copied_link(figure):
    figure.press("Copy link")
    return figure.root.locator(".tools input").input_value()


def remark_of(figure):
    return figure.root.locator(".tools [role=status]").text_content()


def assert_in_view(part):
    part.page.wait_for_function(IN_VIEW, arg=part.element_handle())


def assert_saves_what_it_shows(figure):
    with figure.root.page.expect_download() as download:
        figure.press("Save figure")
    text = download.value.path().read_text(encoding="utf-8")
    assert not re.search(r"var\(|color\(|color-mix|<foreignObject|NaN", text)
    tree = ElementTree.fromstring(text)
    saved = re.sub(r"\s", "", "".join(tree.itertext()))
    assert "FromGatedMemory" in saved
    for label in figure.root.locator(".drawing text").all_text_contents():
        assert re.sub(r"\s", "", label) in saved
    lines = figure.root.locator(".drawing path.line").count()
    coloured = [p for p in tree.iter(f"{SVG}path") if "rgb" in p.get("stroke")]
    assert len(coloured) >= lines
    keys = figure.root.locator(".drawing .ramp:visible").count()
    assert len([*tree.iter(f"{SVG}linearGradient")]) == keys


def assert_presents(figure):
    """On a screen of 1920 by 1080, it fits, and its text is large."""
    page, drawing = figure.root.page, figure.root.locator(".drawing")
    figure.root.locator(".tools").scroll_into_view_if_needed()
    place, before = page.evaluate("scrollY"), drawing.bounding_box()["width"]
    figure.press("Present")
    screen = figure.root.locator(".screen")
    expect(screen).to_have_attribute("style", re.compile("zoom"))
    assert_in_view(figure.root.locator(".scene"))
    page.wait_for_function(
        f"el => el.getBoundingClientRect().width > 1.1 * {before}",
        arg=drawing.element_handle(),
    )
    assert 14.5 * float(figure.part(".explorer").evaluate(SCALE)) >= 18
    figure.press("Leave full screen")
    expect(screen).not_to_have_attribute("style", re.compile("zoom"))
    page.wait_for_function(f"Math.abs(scrollY - {place}) < 3")


def assert_link_restores(figure):
    figure.set_all(next(hard_settings(figure.spec)))
    link, values, page = copied_link(figure), figure.values(), figure.root.page
    figure.set_all(figure.spec["start"])
    assert figure.values() != values
    page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
    page.goto(link)
    restored = """([el, values]) => Object.keys(values).every(
      (name) => `${el.explorer.values[name]}` === `${values[name]}`)"""
    page.wait_for_function(restored, arg=[figure.part(), values])
    assert_in_view(figure.root.locator(".presets"))
