"""The page round the explorers: its column, its margin and its figures."""

import pytest
from playwright.sync_api import expect

from .buttons import assert_in_view
from .visit import PAGES, SITE, address_of

LAPTOP = {"width": 1366, "height": 650}
PHONE = {"width": 390, "height": 700, "has_touch": True, "is_mobile": True}
LETTERS = "el => parseFloat(getComputedStyle(el).fontSize) * el.getCTM().a"


def test_a_mark_in_the_margin_opens_the_claim_its_test_and_its_code(visit):
    page = visit("02-lstm/whole-cell", **LAPTOP)
    fold = page.locator("details.proof", has_text="equal those of nn.LSTMCell")
    mark, text = fold.locator("summary"), fold.locator("xpath=preceding::p[1]")
    beside, paragraph = mark.bounding_box(), text.bounding_box()
    assert beside["x"] > paragraph["x"] + paragraph["width"]
    assert 0 < beside["y"] - paragraph["y"] < paragraph["height"]
    assert not fold.locator(".claim").is_visible()
    mark.click()
    assert "Tested by gap < 1e-10" in fold.locator(".claim").inner_text()
    assert "theirs = nn.LSTMCell" in fold.inner_text()


def test_a_link_to_a_claim_opens_its_fold(visit):
    page = visit("09-review/claims", **LAPTOP)
    page.locator("td a", has_text="✓").first.click()
    assert_in_view(page.locator(".claim:target"))
    expect(page.locator(".claim:target")).to_be_visible()


def test_a_workbook_reads_without_a_kernel(visit):
    page = visit("09-review/workbook-cells", **LAPTOP)
    assert not page.locator("pre", has_text="globals").count()
    assert not page.locator("pre", has_text="not attempted").count()
    page.get_by_role("link", name="Solution", exact=True).nth(3).click()
    opened = page.locator("details.solution[open]")
    expect(opened).to_contain_text("def book_lstm_step")


def test_one_switch_shows_all_the_code_and_is_remembered(visit):
    page = visit("02-lstm/forget-gate", **LAPTOP)
    assert page.locator("details.fold[open]").count() == 0
    page.get_by_role("switch", name="All code").check()
    page.goto(address_of("03-gru/reset-gate"))
    assert page.locator("details.fold[open]").count() > 3
    assert page.locator("details.fold:not([open])").count() == 0
    page.get_by_role("switch", name="All code").uncheck()
    assert page.locator("details.fold[open]").count() == 0


@pytest.mark.parametrize("screen", [LAPTOP, PHONE])
def test_a_term_is_explained_at_its_first_use(visit, screen):
    page = visit("02-lstm/whole-cell", **screen)
    term = page.locator(".term", has_text="cell state")
    term.tap() if screen is PHONE else term.hover()
    expect(page.locator(".gloss")).to_contain_text("The LSTM's memory")
    assert_in_view(page.locator(".gloss"))
    page.locator("article h1").click(position={"x": 2, "y": 5})
    expect(page.locator(".gloss")).to_have_count(0)


def test_the_books_contents_open_over_a_laptops_page(visit):
    page = visit("02-lstm/whole-cell", **LAPTOP)
    link = page.locator(".bd-links a", has_text="The forget gate")
    expect(link).to_be_hidden()
    for _ in range(2):
        page.locator(".primary-toggle").click()
        expect(link).to_be_visible()
        page.keyboard.press("Escape")
        expect(link).to_be_hidden()


def test_a_plots_text_is_the_pages_own(visit):
    inks = set()
    for scheme in ("light", "dark"):
        page = visit("02-lstm/forget-gate", color_scheme=scheme, **LAPTOP)
        label = page.locator("#figure-2 text").first
        assert label.evaluate(LETTERS) == pytest.approx(16, abs=0.5)
        inks.add(label.evaluate("el => getComputedStyle(el).fill"))
    assert len(inks) == 2
    assert page.locator("#figure-2 figcaption a").inner_text() == "Figure 2."
    assert page.locator("#equation-1 .number").inner_text() == "(1)"


def test_no_page_sets_its_maths_as_it_loads_and_the_fonts_are_light():
    for name in PAGES:
        assert b"tex-chtml" not in (SITE / f"book/{name}.html").read_bytes()
    fonts = [f.stat().st_size for f in SITE.glob("_static/fonts/*.woff2")]
    assert 0 < sum(fonts) <= 200_000


@pytest.mark.parametrize("screen", [LAPTOP, PHONE])
def test_a_link_to_a_figure_far_down_lands_on_it(visit, screen):
    address = address_of("10-attention/attention") + "#explorer=sounds"
    page = visit(address, maths=True, **screen)
    assert_in_view(page.locator("[data-explorer=sounds] .presets"))


def test_pointing_at_a_forecast_gives_the_time_and_the_value(visit):
    page = visit("07-applications/forecasting", **LAPTOP)
    root = page.locator("[data-explorer=forecast]")
    chart = root.locator(".chart").first
    chart.scroll_into_view_if_needed()
    box = chart.locator(".cursor").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2 + 1, box["y"] + 40)
    said = root.locator(".probe text").all_text_contents()
    data = root.evaluate("el => JSON.parse(el.dataset.state).data")
    hires = data["known"][data["first"] + 52]
    assert said == ["Wed 14 Nov 2012, 04:00", f"actual {hires:.0f}"]
