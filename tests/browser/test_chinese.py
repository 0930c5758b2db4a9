"""The Chinese pages, and the way to them and back."""

import re

import pytest

from tools.translation.words import HAN, translations

from .fitting import assert_draws_cleanly, assert_fits_a_laptop, assert_steady
from .visit import PAGES, SETTLED, SITE, Figure

# Every piece of text that is shown or spoken, but for code, the reader's own
# and a translator's output.
TEXTS = """() => {
  const skipped = `pre, code, script, style, mjx-container, audio, kbd,
    textarea, .passage, .language-switch, .btn__text-container, [download],
    .drawing > .steady:first-child`;
  const within = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.matches?.(skipped)) return [];
    const named = ["aria-label", "aria-description", "alt", "title",
      "placeholder"].map((name) => node.getAttribute?.(name) ?? "");
    const inner = [...(node.shadowRoot ?? node).childNodes];
    return [...named, ...inner.flatMap(within)];
  };
  return within(document.body);
}"""
PHRASE = "[A-Za-z]?[a-z]{3,}(?: [A-Za-z]+)*"


def chinese(name):
    return (SITE / f"zh/book/{name}.html").as_uri()


def untranslated(page, name, figures):
    """English that neither a translator nor an explorer's data put there."""
    own = translations("zh", name) | translations("zh", "shared")
    data = [[f.spec["data"], f.values()] for f in figures]
    allowed = f"{[*own.values()]} {data}".lower()
    return {
        text.strip()
        for text in page.evaluate(TEXTS)
        if not re.search(HAN, text)
        and any(w.lower() not in allowed for w in re.findall(PHRASE, text))
    }


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_in_chinese_and_fits_a_phone_and_a_laptop(visit, name):
    page = visit(chinese(name), width=390, height=700, maths=True)
    figures = Figure.all_on(page)
    if name != "reference":  # docstrings
        assert untranslated(page, name, figures) <= {"tanh"}
    assert "语言模型" in page.locator("p.translation").text_content()
    for figure in figures:
        assert_steady(figure)
    assert_draws_cleanly(page)
    for figure in figures:
        assert_fits_a_laptop(figure)


@pytest.mark.parametrize("name", PAGES)
def test_both_editions_have_the_same_anchors_and_links(name):
    def marks(edition):
        text = (SITE / edition / f"book/{name}.html").read_text("utf-8")
        article = text.partition('<article class="bd-article">')[2]
        article = article.partition("</article>")[0]
        found = re.findall(r' (?:id|href)="([^"]*)"', article)
        return sorted(mark for mark in found if "_images/" not in mark)

    assert marks("zh") == marks("") != []


def switch(page):
    """Playwright's own click would first scroll the page."""
    box = page.locator("a.language-switch").bounding_box()
    with page.expect_navigation():
        page.mouse.click(box["x"] + 15, box["y"] + 15)
    page.evaluate(SETTLED)


def test_the_switch_keeps_the_heading_and_the_settings(visit):
    page = visit("02-lstm/forget-gate", width=1366, height=650)
    Figure.all_on(page)[0].set_all({"b_f": 4.5, "inputs": "1 0 -1"})
    moved = Figure.all_on(page)[0].values()
    heading = page.locator("#forgetting-on-cue > h2")
    heading.evaluate("el => el.scrollIntoView({ behavior: 'instant' })")
    for title in ("见到信号才遗忘", "Forgetting on cue"):
        switch(page)
        assert heading.text_content().startswith(title)
        page.wait_for_function(
            "el => Math.abs(el.getBoundingClientRect().top - 70) < 70",
            arg=heading.element_handle(),
            timeout=10_000,
        )
        assert Figure.all_on(page)[0].values() == moved


def test_the_switch_keeps_each_of_two_explorers_and_typed_text(visit):
    for name, changes in {
        "index": [{"b_f": -3}, {"temperature": 1}],
        "07-applications/sentiment": [{"phrase": "not <b>bad</b> & #1 好"}],
    }.items():
        page = visit(name)
        for figure, change in zip(Figure.all_on(page), changes, strict=True):
            figure.set_all(change)
        moved = [figure.values() for figure in Figure.all_on(page)]
        switch(page)
        assert page.url.startswith(chinese(name))
        assert [figure.values() for figure in Figure.all_on(page)] == moved


@pytest.mark.parametrize("edition", ["", "zh"])
def test_the_header_has_room_for_a_published_books_buttons(visit, edition):
    address = (SITE / edition / "book/02-lstm/forget-gate.html").as_uri()
    page = visit(address, width=360, maths=True)
    page.locator(".dropdown-download-buttons > .btn").evaluate(
        """(button) => {
          const [colab, source] = [1, 2].map(() => button.cloneNode(true));
          source.classList.add("btn-source-repository-button");
          button.parentElement.before(colab, source);
        }"""
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
