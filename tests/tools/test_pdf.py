"""The PDF's links, which are made from those of the one-page build."""

import re

import pytest

from tools.book.pdf import mend_links


@pytest.mark.parametrize(
    ("built", "printed"),
    [
        ("book/index.html#contests", ["#contests"]),
        (
            "../03-gru/a-b.html#explorer=c&amp;t=1",
            ["#document-book/03-gru/a-b"],
        ),
        ("https://example.org/a.html#b", ["https://example.org/a.html#b"]),
        ("../slides/02-lstm.html", []),
    ],
)
def test_no_link_names_a_local_file(built, printed):
    link = mend_links(f'<a class="reference" href="{built}">text</a>')
    assert re.findall('href="([^"]*)"', link) == printed


@pytest.mark.parametrize("name", ["figure-1", "equation-1"])
def test_a_number_leads_to_its_own_section(name):
    section = (
        f'<span id="document-a"></span><p id="{name}"><a href="#{name}">1</a>'
    )
    page = mend_links(2 * section)
    targets = re.findall('<p id="([^"]*)"', page)
    assert re.findall('href="#([^"]*)"', page) == targets
    assert len(set(targets)) == 2


def test_a_link_to_a_claim_leads_to_its_section():
    page = mend_links(
        '<span id="document-a"></span><a href="book/index.html#check-it">'
        '<span id="document-b"></span><div id="check-it">'
    )
    assert re.findall('href="([^"]*)"', page) == ["#document-b"]
