"""The built book as a whole."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup

import helpers
from tools.book import notebooks

from ..support.serving import serving
from .visit import PAGES, SITE, Figure, page_name


def test_the_contents_list_every_page_and_each_was_built():
    contents = (notebooks.ROOT / "_toc.yml").read_text(encoding="utf-8")
    listed = re.findall(r"(?:root|file): book/(\S+)", contents)
    assert sorted(listed) == PAGES
    assert all((SITE / f"book/{name}.html").is_file() for name in listed)


@pytest.mark.parametrize("name", PAGES)
def test_local_links_lead_somewhere_and_no_button_is_dead(name):
    page = SITE / f"book/{name}.html"
    markup = page.read_text(encoding="utf-8")
    for link in re.findall(r'(?:href|src)="([^"#?:]+)["#?]', markup):
        assert (page.parent / unquote(link)).exists(), link
    if 'REPOSITORY = ""' in notebooks.setup_source():
        assert "colab.research" not in markup
        assert "github.com/executablebooks" not in markup


@pytest.fixture(scope="module")
def home():
    with serving(SITE.parent) as address:
        yield f"{address}/{SITE.name}"


def test_works_from_a_sub_path_of_a_server(home, visit):
    page = visit(f"{home}/book/02-lstm/whole-cell.html", maths=True)
    (figure,) = Figure.all_on(page)
    figure.press("Count")
    assert figure.state()["numbers"]["c"][5] == pytest.approx(3, abs=0.01)
    assert page.locator("mjx-container").count() > 0


def test_the_landing_page_opens_on_the_cell(visit):
    page = visit("index", width=1366, height=650, maths=True)
    assert page.locator(".challenge").count() == 0
    cell = page.locator("[data-explorer]").first
    assert cell.locator("[type=range]:visible").count() == 4
    assert page.locator("article a[href$='symptoms.html']").count() == 1
    for part in [".schematic", "[name=b_o]"]:
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] < page.viewport_size["height"]


def test_solutions_are_folded_with_their_code(visit):
    solution = visit("02-lstm/whole-cell").locator("details.solution").first
    code = solution.locator(".cell_input")
    assert code.count() == 1 and not code.is_visible()
    solution.locator("> summary").click()
    assert code.is_visible()


def test_each_claim_leads_to_the_cell_that_printed_it(visit):
    links = visit("09-review/claims").locator("td a", has_text="✓")
    assert links.count() >= 21
    found = "links => links.map((a) => [a.href, a.textContent])"
    for href, claim in links.evaluate_all(found):
        address = urlsplit(href)
        html = Path(url2pathname(address.path)).read_text(encoding="utf-8")
        target = BeautifulSoup(html, "html.parser").find(id=address.fragment)
        cell = target.css.closest(".claim")
        assert re.sub("[‘’]", "'", claim[2:]) in cell.get_text()


def test_the_reference_has_every_public_name(visit):
    headings = visit("reference").locator("article h2 code")
    assert sorted(headings.all_text_contents()) == sorted(helpers.__all__)


def search(visit, home, words):
    page = visit(f"{home}/search.html?q={words}")
    page.locator(".search-summary:not(:empty)").wait_for()
    return page.locator("ul.search li")


@pytest.mark.parametrize(
    "words, page",
    [
        ("forget gate", "02-lstm/forget-gate"),
        ("遗忘", "02-lstm/forget-gate"),
        ("双向", "05-variants/bidirectional"),
        ("BPTT", "01-long-range/vanishing-gradients"),
        ("BiLSTM", "05-variants/bidirectional"),
        ("Expected hidden size", "06-implementation/built-in-layers"),
        (
            "RuntimeError: Expected hidden[0] size (1, 4, 8), got [4, 1, 8]",
            "09-review/symptoms",
        ),
        ("my loss becomes nan", "09-review/symptoms"),
        ("why does my loss go to NaN", "09-review/symptoms"),
        ("Keras", "07-applications/your-own-model"),
    ],
)
def test_search_puts_the_page_that_answers_first(home, visit, words, page):
    first = search(visit, home, words).locator("a").first
    assert first.get_attribute("href").startswith(f"book/{page}.html")


@pytest.mark.parametrize(
    "words, page",
    [
        ("梯度消失", "01-long-range/vanishing-gradients"),
        ("遗忘门", "02-lstm/forget-gate"),
        ("门控循环单元", "03-gru/whole-cell"),
        ("Expected hidden size", "06-implementation/built-in-layers"),
        ("为什么我的损失变成NaN", "09-review/symptoms"),
        ("唐诗", "07-applications/text-generation"),  # in no heading or list
    ],
)
def test_search_answers_in_chinese_too(home, visit, words, page):
    first = search(visit, f"{home}/zh", words).locator("a").first
    assert first.get_attribute("href").startswith(f"book/{page}.html")


def test_an_excerpt_quotes_the_text_and_not_what_is_round_it(home, visit):
    results = search(visit, home, "peephole")
    results.locator("p.context").nth(results.count() - 1).wait_for()
    for excerpt in results.locator("p.context").all_text_contents():
        assert "peephol" in excerpt.lower()
        assert not re.search("Contents|System Settings|Allow scripts", excerpt)


def test_only_the_search_page_loads_the_index():
    loading = [
        path.name
        for path in SITE.rglob("*.html")
        if b"searchindex.js" in path.read_bytes()
    ]
    assert loading == ["search.html"] * 2  # one in each language


def test_the_download_button_gives_a_file_with_no_server(visit):
    page = visit("02-lstm/gradient-flow")
    page.get_by_label("Download this page").hover()
    with page.expect_download() as download:
        page.locator(".btn-download-source-button").click()
    assert download.value.suggested_filename == "gradient-flow.ipynb"
    copy = SITE / "_sources/book/02-lstm/gradient-flow.ipynb"
    assert download.value.path().read_bytes() == copy.read_bytes()


@pytest.mark.parametrize("path", notebooks.all_notebooks(), ids=page_name)
def test_a_download_has_the_code_and_needs_no_neighbour(path):
    copy = SITE / "_sources" / path.relative_to(notebooks.ROOT)
    given = json.loads(copy.read_bytes())["cells"]
    for cell, original in zip(
        given, notebooks.read(path)["cells"], strict=True
    ):
        if cell["cell_type"] == "markdown":
            text = notebooks.source_of(cell)
            assert not re.search(r"\]\((?!https?://|#)[\w./-]+\.\w+[#)]", text)
        else:
            assert cell == original


def test_tab_stops_at_a_formula_only_if_it_scrolls(visit):
    page = visit("02-lstm/gradient-flow", width=320, maths=True)
    page.keyboard.press("Tab")
    formulas = page.locator("div.math mjx-container:visible")
    kinds = formulas.evaluate_all(
        "all => all.map((f) => [f.scrollWidth > f.clientWidth, f.tabIndex])"
    )
    assert {*map(tuple, kinds)} == {(True, 0), (False, -1)}
    wide = formulas.nth(kinds.index([True, 0]))
    wide.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")


# Each piece of text, with its contrast against white paper.
INK = """() => [...document.querySelectorAll("article *")]
  .filter((el) => el.checkVisibility() && !el.closest("[data-explorer]"))
  .filter((el) => el.matches("mjx-container") || [...el.childNodes].some(
    (node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
  .map((el) => {
    const [r, g, b] = getComputedStyle(el).color.match(/[\\d.]+/g).map(
      (v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    const light = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    return [(el.closest("td") ?? el).localName, 1.05 / (light + 0.05)];
  })"""


@pytest.mark.parametrize("mode", ["dark", "auto"])
def test_a_dark_page_prints_dark_on_white_and_then_goes_back(visit, mode):
    page = visit(
        "04-comparison/choosing", shared=False, color_scheme="dark", maths=True
    )
    root = page.locator("html")
    root.evaluate("(el, mode) => (el.dataset.mode = mode)", mode)
    assert min(contrast for _, contrast in page.evaluate(INK)) < 2
    page.emulate_media(media="print")
    page.wait_for_function(f"({INK})().every(([, ratio]) => ratio >= 4.5)")
    kinds = {kind for kind, _ in page.evaluate(INK)}
    assert kinds >= {"p", "span", "text", "td", "mjx-container"}
    page.emulate_media(media="screen")
    page.locator("html[data-theme=dark]").wait_for()
